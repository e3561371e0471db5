"""Counters in words."""

from components import Count, Phrase, Prefab, Rules
from systems.effects.voice import counter_value
from systems.queries.naming import listed
from systems.queries.words import capitalised, key_or_words, phrase


def counter_lines(counter: Prefab, rules: Rules) -> list[Phrase]:
    """Who has one, and which values it takes."""
    count = counter.get(Count) or Count()
    facts = [
        phrase(f"counter.{count.scope}"),
        phrase("counter.start", value=counter_value(counter.id, count.start, rules)),
    ]
    if count.max not in (Count().max, len(count.labels) - 1):
        facts.append(phrase("bounds.at_most", value=counter_value(counter.id, count.max, rules)))
    facts += [phrase("counter.wraps")] * count.wraps
    labels = [key_or_words(label) for label in count.labels]
    lines = [listed(facts), *([phrase("counter.labels", labels=listed(labels))] if labels else [])]
    return [capitalised(line) for line in (*lines, *odds_lines(counter, rules))]


def odds_lines(counter: Prefab, rules: Rules) -> list[Phrase]:
    odds = (counter.get(Count) or Count()).odds
    chances = [
        phrase(
            "counter.chance", value=counter_value(counter.id, value, rules), weight=weight, total=sum(odds)
        )
        for value, weight in enumerate(odds)
        if weight
    ]
    return [capitalised(phrase("counter.drawn", chances=listed(chances)))] if chances else []
