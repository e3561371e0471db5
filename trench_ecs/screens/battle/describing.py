"""Units, skills, traits and doctrines in words, with their numbers taken from their data."""

from collections.abc import Iterator

from components import (
    Armour,
    Barrage,
    Doctrine,
    Entity,
    Hardening,
    Health,
    Mobility,
    Morale,
    Phrase,
    Prefab,
    Recruit,
    Rules,
    Skill,
    Trait,
    Vehicle,
    View,
    Weapon,
)
from components.bonuses import Modifier
from components.skills import (
    Advance,
    Afflict,
    Harm,
    Mend,
    Push,
    Release,
    Reshape,
    Reveal,
    SkillEffect,
    Summon,
)
from systems.queries.modifiers import stats, traits_of
from systems.queries.words import description_of, joined, name_of, phrase, verbatim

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
    if ruleset.synergies and (traits := traits_of(unit)):
        lines.append(phrase("unit.traits", traits=joined("list", [_named(id, rules) for id in traits])))
    if ruleset.morale and (morale := unit.get(Morale)) and (skill := rules.prefabs.get(morale.skill)):
        lines.append(phrase("unit.skill", skill=name_of(skill), about=description_of(skill)))
    return lines


def power_words(power: Prefab, rules: Rules) -> list[Phrase]:
    """The numbers of a skill, trait or doctrine, a line each."""
    return list(_power(power, rules))


def _power(power: Prefab, rules: Rules) -> Iterator[Phrase]:
    if skill := power.get(Skill):
        reach = (
            [] if skill.range is None or skill.target == "self" else [phrase("stat.range", value=skill.range)]
        )
        area = [phrase(f"area.{skill.shape}", size=skill.size)] if skill.size or skill.shape == "line" else []
        yield joined("list", [phrase("stat.morale", value=skill.morale), *reach, *area])
        yield from (effect_words(effect, rules) for effect in skill.effects)
    for bonus in (power.get(Trait) or Trait(())).bonuses:
        yield phrase("synergy.bonus", units=bonus.units, bonus=_modifiers(bonus.modifiers))
    if modifiers := (power.get(Doctrine) or Doctrine()).modifiers:
        yield _modifiers(modifiers)
    if hardening := power.get(Hardening):
        yield phrase("quantity.health", amount=f"+{hardening.percent} %")
    if barrage := power.get(Barrage):
        yield phrase("doctrine.barrage", shells=max(barrage.shells), damage=barrage.damage)


def effect_words(effect: SkillEffect, rules: Rules) -> Phrase:
    match effect:
        case Harm(hits=hits):
            each = _amount(effect.percent, effect.amount)
            return (
                phrase("effect.hits", hits=hits, amount=each)
                if hits > 1
                else phrase("effect.damage", amount=each)
            )
        case Mend():
            return phrase("effect.heal", amount=_amount(effect.percent, effect.amount))
        case Afflict():
            burns = [phrase("effect.burn", damage=effect.damage)] if effect.damage else []
            changes = _changes([*([_modifiers(effect.modifiers)] if effect.modifiers else []), *burns])
            return phrase("effect.condition", changes=changes, turns=effect.turns)
        case Push():
            return phrase("effect.push", tiles=effect.tiles)
        case Advance():
            return phrase("effect.move", tiles=effect.movement)
        case Reshape():
            return phrase(
                "effect.leaves", what=Phrase(f"name.{effect.terrain}", default=effect.terrain.capitalize())
            )
        case Release():
            return phrase("effect.cloud", what=_named(effect.cloud, rules), turns=effect.turns)
        case Summon():
            return phrase("effect.leaves", what=_named(effect.unit, rules))
        case Reveal():
            return phrase("effect.reveal", turns=effect.turns)


def _amount(percent: int, flat: int) -> Phrase:
    key = "amount.both" if percent and flat else "amount.share" if percent else "amount.flat"
    return phrase(key, percent=percent, flat=flat)


def _modifiers(modifiers: tuple[Modifier, ...]) -> Phrase:
    def words(one: Modifier) -> Phrase:
        amounts = [f"{one.add:+d}"] * bool(one.add) + [f"{one.percent:+d} %"] * bool(one.percent)
        return phrase(f"quantity.{one.stat}", amount=" ".join(amounts).replace("-", "−"))

    return _changes([words(one) for one in modifiers])


def _changes(parts: list[Phrase]) -> Phrase:
    """A mod's bonus or condition may change nothing."""
    return joined("list", parts) if parts else verbatim("–")


def _named(id: str, rules: Rules) -> Phrase:
    return name_of(rules.prefabs.get(id) or Prefab(id))
