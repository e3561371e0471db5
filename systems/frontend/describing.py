"""Units, bonuses and rules in words, with their numbers taken from their data."""

from dataclasses import asdict
from typing import Any

from components import Armour, Entity, Health, Mobility, Phrase, Prefab, Recruit, Rules, Vehicle, View, Weapon
from systems.frontend.hooks import POWER_LINES, UNIT_DETAILS, UNIT_LINES, UNIT_NOTES
from systems.queries.memo import per_definition
from systems.queries.modifiers import stats
from systems.queries.words import description_of, joined, phrase

Figures = list[tuple[str, int | str]]


def figures(thing: Entity | Prefab, view: View | None = None) -> Figures:
    """The stats that it has, by the names of their icons. With a view, they include all bonuses."""
    health, weapon, mobility = thing.get(Health), thing.get(Weapon), thing.get(Mobility)
    now = stats(view, thing) if view and isinstance(thing, Entity) else None
    found: Figures = []
    if health:
        found.append(
            ("health", health.max if isinstance(thing, Prefab) else f"{health.current}/{health.max}")
        )
    if weapon:
        reach = (now or weapon).range
        found += [
            ("damage", (now or weapon).damage),
            ("range", f"{weapon.min_range}–{reach}" if weapon.min_range > 1 else reach),
        ]
    if mobility:
        found.append(("movement", now.movement if now else mobility.range))
    if armour := now.armour if now else (thing.get(Armour) or Armour(0)).amount:
        found.append(("armour", armour))
    return found


def unit_words(unit: Prefab, rules: Rules) -> list[Phrase]:
    """What the figures leave out, as far as these rules make use of it."""
    return list(_unit_words(unit, rules))


@per_definition
def _unit_words(unit: Prefab, rules: Rules) -> list[Phrase]:
    ruleset, lines = rules.ruleset, [description_of(unit)] if unit.description else []
    kinds = []
    if (recruit := unit.get(Recruit)) and ruleset.shop and ruleset.shop.tiers:
        kinds.append(phrase("unit.tier", tier=recruit.tier))
    if (weapon := unit.get(Weapon)) and ruleset.combat.direct != ruleset.combat.shells:
        kinds.append(phrase(f"weapon.{weapon.kind}"))
    if unit.get(Vehicle):
        kinds.append(phrase("unit.vehicle"))
    if kinds:
        lines.append(joined("list", kinds))
    return [*lines, *UNIT_LINES(unit, rules)]


def power_words(prefab: Prefab, rules: Rules) -> list[Phrase]:
    """All that is to be said of a prefab that is no unit."""
    return list(_power_words(prefab, rules))


@per_definition
def _power_words(prefab: Prefab, rules: Rules) -> list[Phrase]:
    return [*[description_of(prefab)] * bool(prefab.description), *POWER_LINES(prefab, rules)]


def unit_details(view: View, unit: Entity) -> list[Phrase]:
    """What the card of a unit on the board has no room for."""
    return [*UNIT_NOTES(view, unit), *UNIT_DETAILS(view, unit)]


def rule_words(key: str, section: Any = None, **values: int | str) -> Phrase:
    """A paragraph of the rulebook. A section's own numbers are its placeholders."""
    numbers = (
        {name: value for name, value in asdict(section).items() if isinstance(value, int)} if section else {}
    )
    return phrase(f"rulebook.{key}", **{**numbers, **values})
