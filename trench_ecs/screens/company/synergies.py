"""The synergies that a line-up would have in a battle."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from components import Bonus, Phrase, Trait
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import emblem, row, text
from systems.queries.modifiers import traits_of
from systems.queries.naming import modifier_words
from systems.queries.words import joined, phrase
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.company.facts import AnyRuleset, carried_words, rules_about, title_of


class Tally(NamedTuple):
    kinds: int
    """How many different units have the trait."""
    reached: Bonus | None
    goal: int
    """The kinds that the next step needs, or the last."""


def tallies(soldiers: Iterable[Veteran], ruleset: AnyRuleset) -> dict[str, Tally]:
    """By trait, for those that have a synergy."""
    ids = sorted({one.prefab for one in soldiers})
    rules, found = rules_about(ruleset, *ids), {}
    counts = Counter(trait for id in ids if id in rules.prefabs for trait in traits_of(rules.prefabs[id]))
    for trait, kinds in sorted(counts.items()) if rules.ruleset.synergies else ():
        if steps := rules.prefabs[trait][Trait].bonuses:
            reached = next((one for one in reversed(steps) if one.units <= kinds), None)
            goal = next((one for one in steps if one.units > kinds), steps[-1])
            found[trait] = Tally(kinds, reached, goal.units)
    return found


def gains(soldiers: Iterable[Veteran], recruit: Veteran, ruleset: AnyRuleset) -> list[Phrase]:
    """The synergies that the recruit would switch on or raise."""
    line = [*soldiers]
    before = {trait: one.reached for trait, one in tallies(line, ruleset).items()}
    rules = rules_about(ruleset, *sorted({one.prefab for one in (*line, recruit)}))
    return [
        phrase("company.gain", trait=title_of(trait), bonus=modifier_words(one.reached.modifiers, rules))
        for trait, one in tallies([*line, recruit], ruleset).items()
        if one.reached and one.reached != before.get(trait)
    ]


def synergy_row(soldiers: Iterable[Veteran], ruleset: AnyRuleset, named: bool) -> Node | None:
    """Those that are switched on come first, and each has its steps as a tooltip."""
    found = sorted(tallies(soldiers, ruleset).items(), key=lambda item: not item[1].reached)
    badges = [
        row(
            Control(
                Action("about", trait),
                tooltip=joined("lines", [title_of(trait), *carried_words(trait, ruleset)]),
            ),
            emblem(trait),
            named and one.reached and text("small", title_of(trait)),
            node("badge_lit" if one.reached else "key_cap", text("tiny", f"{one.kinds}/{one.goal}")),
            gap=3,
        )
        for trait, one in found
    ]
    title = named and text("gold", phrase("rail.synergies"))
    return row(title, badges, gap=12 if named else 6, justify="centre", wrap=True) if badges else None
