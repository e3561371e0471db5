"""An offer's numbers as the unit would arrive, and why they are so."""

from components import Phrase, View
from systems.economy.breakdown import arrival, price_parts
from systems.frontend.describing import unit_words
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.sums import in_full, marked
from systems.frontend.interface.widgets import icon, row
from systems.hooks import CAUTIONS
from systems.queries.breakdown import Breakdown, unit_numbers
from systems.queries.memo import per_view
from systems.queries.words import capitalised, joined, phrase
from trench_ecs.screens.battle.unit_facts import shown_as

ON_THE_CARD = "health", "damage", "range", "movement", "armour"
TOLD_ELSEWHERE = "caution.reserve", "caution.sheltered", "weapon."
"""What holds for every recruit, and what `unit_words` has said."""


def offer_stats(view: View, prefab: str) -> list[Node]:
    _, unit = arrival(view, prefab)
    return [
        row(icon(number.name), marked(number, shown_as(unit, number)), gap=3, grow=1)
        for number in _numbers(view, prefab)
    ]


def offer_price(view: View, prefab: str, style: str = "small") -> Node:
    return row(icon("gold"), marked(price_parts(view, prefab), style=style), gap=3)


@per_view
def offer_words(view: View, prefab: str) -> list[Phrase]:
    """The card's tooltip: its numbers, the parts of those that have several, and its rules."""
    (then, unit), numbers = arrival(view, prefab), _numbers(view, prefab)
    spelt = joined("list", [phrase(f"stat.{one.name}", value=shown_as(unit, one)) for one in numbers])
    sums = [in_full(one) for one in (price_parts(view, prefab), *numbers) if len(one.parts) > 1]
    cautions = [
        one
        for one in CAUTIONS(then, unit)
        if one.weight != "aside" and not one.brief.key.startswith(TOLD_ELSEWHERE)
    ]
    chances = [one.words for one in cautions if one.weight == "chance"]
    rules = [capitalised(one.brief) for one in cautions if one.weight != "chance"]
    about = unit_words(view.rules.prefabs[prefab], view.rules)
    return [spelt, *sums, *about, *[joined("dotted", rules)] * bool(rules), *chances]


@per_view
def _numbers(view: View, prefab: str) -> list[Breakdown]:
    return [one for one in unit_numbers(*arrival(view, prefab)) if one.name in ON_THE_CARD]
