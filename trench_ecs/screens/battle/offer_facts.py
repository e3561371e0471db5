"""An offer's numbers as the unit would arrive, and why they are so."""

from components import Phrase, View
from systems.economy.breakdown import arrival, price_parts
from systems.frontend.describing import unit_words
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.sums import bare, marked
from systems.frontend.interface.widgets import icon, row
from systems.hooks import CAUTIONS
from systems.queries.breakdown import Breakdown, unit_numbers
from systems.queries.memo import per_view
from systems.queries.naming import signed
from systems.queries.words import capitalised, joined, phrase
from trench_ecs.screens.battle.unit_facts import shown_as

ON_THE_CARD = "health", "damage", "range", "movement", "armour"
TOLD_ELSEWHERE = "caution.reserve", "caution.sheltered", "weapon."
"""What holds for every recruit, and what `unit_words` has said."""
KINDS = "unit.tier", "unit.traits", "unit.vehicle", "weapon."


def offer_stats(view: View, prefab: str, on_dark: bool) -> list[Node]:
    _, unit = arrival(view, prefab)
    return [
        row(icon(number.name), marked(number, shown_as(unit, number), on_dark=on_dark), gap=3, grow=1)
        for number in _numbers(view, prefab)
    ]


def offer_price(view: View, prefab: str, on_dark: bool) -> Node:
    return row(icon("gold"), marked(price_parts(view, prefab), style="strong", on_dark=on_dark), gap=3)


@per_view
def offer_words(view: View, prefab: str) -> list[Phrase]:
    """The card's tooltip: its kind, its numbers and what changes them, its gifts, and its rules."""
    (then, unit), numbers = arrival(view, prefab), _numbers(view, prefab)
    spelt = joined("list", [phrase(f"stat.{one.name}", value=shown_as(unit, one)) for one in numbers])
    changes = [_changes(one) for one in (price_parts(view, prefab), *numbers) if len(one.parts) > 1]
    cautions = [
        one
        for one in CAUTIONS(then, unit)
        if one.weight != "aside" and not one.brief.key.startswith(TOLD_ELSEWHERE)
    ]
    chances = [one.words for one in cautions if one.weight == "chance"]
    rules = [capitalised(one.brief) for one in cautions if one.weight != "chance"]
    about = [_shortened(line) for line in unit_words(view.rules.prefabs[prefab], view.rules)]
    kinds = [line for line in about if _is_kind(line)]
    return [
        *[phrase("tip.aside", words=joined("dotted", kinds))] * bool(kinds),
        phrase("tip.numbers", words=spelt),
        *[phrase("tip.aside", words=joined("dotted", changes))] * bool(changes),
        *(line for line in about if line not in kinds),
        *[phrase("tip.rules", words=joined("dotted", rules))] * bool(rules),
        *(phrase("tip.chance", words=line) for line in chances),
    ]


def _changes(number: Breakdown) -> Phrase:
    """Such as "Move: Rain −1"."""
    parts = [
        phrase("part.brief", words=bare(one.source), change=signed(one.change)) for one in number.parts[1:]
    ]
    return phrase("tip.changes", name=phrase(f"figure.{number.name}"), parts=joined("list", parts))


def _is_kind(line: Phrase) -> bool:
    """Whether it only names a tier, a kind of weapon or traits."""
    return _first(line, "list").key.startswith(KINDS)


def _shortened(line: Phrase) -> Phrase:
    """An ability or a skill gets a heading. Of a skill, the first sentence says enough to buy by."""
    values = {name: value for name, value in line.values if isinstance(value, Phrase)}
    if line.key == "ability.named" and len(values) == 2:
        return phrase("tip.section", name=values["name"], words=values["words"])
    if line.key == "unit.skill" and (gist := _first(values["about"], "spaced")).key.startswith("about."):
        return phrase("tip.section", name=phrase("tip.skill", skill=values["skill"]), words=gist)
    return line


def _first(whole: Phrase, key: str) -> Phrase:
    """The first of the parts that were joined by this text."""
    half = dict(whole.values).get("first")
    return _first(half, key) if whole.key == key and isinstance(half, Phrase) else whole


@per_view
def _numbers(view: View, prefab: str) -> list[Breakdown]:
    return [one for one in unit_numbers(*arrival(view, prefab)) if one.name in ON_THE_CARD]
