"""All that there is to know of one soldier, beside the company's cards."""

from collections.abc import Iterator

from components import Phrase, Rank
from components.inputs import Action
from components.screen import Control
from systems.frontend.describing import figures, unit_words
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import column, icon, row, stat, text
from systems.queries.soldiers import experience_lacking
from systems.queries.words import joined, phrase
from trench_ecs.missions.veterans import KIT_SLOTS, Veteran
from trench_ecs.screens.company.cards import carried_line, face, health_bar, rank_marks
from trench_ecs.screens.company.facts import (
    AnyRuleset,
    as_unit,
    carried_tip,
    record_words,
    rules_about,
    title_of,
)


def soldier_sheet(veteran: Veteran, ruleset: AnyRuleset, can_unequip: bool = False) -> Iterator[Node]:
    """Its numbers, record, kit and perks. A click on kit asks for `take_off`, if that is allowed."""
    unit, rules = as_unit(veteran, ruleset), rules_about(ruleset, veteran.prefab)
    kind = title_of(veteran.prefab)
    about = [kind, *(unit_words(rules.prefabs[veteran.prefab], rules) if unit else [phrase("company.gone")])]
    numbers = [stat(name, value) for name, value in (figures(unit) if unit else ()) if name != "health"]
    lines = (
        row(text("label", kind, grow=1), rank_marks(veteran), gap=4),
        health_bar(veteran, ruleset),
        row(numbers, gap=10),
    )
    control = Control(Action("about_soldier"), tooltip=joined("lines", about))
    yield row(control, face(veteran), column(*lines, gap=3, grow=1))
    lacking = experience_lacking(rules.ruleset, veteran.level, veteran.battles + veteran.kills)
    rises = lacking and unit and Rank in unit and phrase("soldier.next_level", count=lacking)
    yield column(text("small", record_words(veteran)), (rises and text("fine", rises)) or None, gap=0)
    yield _heading(phrase("company.kit", count=len(veteran.kit), most=KIT_SLOTS))
    for id in veteran.kit:
        tip = joined(
            "lines", [carried_tip(id, ruleset), phrase("tip.aside", words=phrase("company.take_off"))]
        )
        take_off = Control(Action("take_off", id), tooltip=tip) if can_unequip else None
        yield carried_line(id, take_off, ruleset, can_unequip and icon("take_off"))
    if not veteran.kit:
        yield text("fine", phrase("company.no_kit"))
    yield _heading(phrase("company.perks"))
    yield from (carried_line(id, None, ruleset) for id in veteran.perks)
    if not veteran.perks:
        yield text("fine", phrase("company.no_perks"))


def _heading(words: Phrase) -> Node:
    return row(text("section", words), padding=(0, 1))
