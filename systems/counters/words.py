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
    if count.max != Count().max:
        facts.append(phrase("bounds.at_most", value=counter_value(counter.id, count.max, rules)))
    facts += [phrase("counter.wraps")] * count.wraps
    labels = [key_or_words(label) for label in count.labels]
    lines = [listed(facts), *([phrase("counter.labels", labels=listed(labels))] if labels else [])]
    return [capitalised(line) for line in lines]
