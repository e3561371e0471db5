"""Warnings about skills, traits and doctrines that cannot do what they say."""

from collections.abc import Iterator, Sequence

from components import (
    Advance,
    Afflict,
    Doctrine,
    Hardening,
    Harm,
    Mend,
    Modifier,
    Prefab,
    Push,
    Reshape,
    Ruleset,
    Skill,
    SkillEffect,
    Stat,
    Summon,
    Trait,
    UnitEffect,
)
from trench_ecs.checks.usage import Usage, is_written
from trench_ecs.content.problems import Fault, Keys

PLAYERS_OWN = ("income", "trench_income", "loot", "slots")
"""The stats that belong to a player, and to no unit."""


def skill_faults(prefab: Prefab, skill: Skill, usage: Usage) -> Iterator[Fault]:
    keys = "components", "Skill"
    limits = (ruleset.morale.max for ruleset in usage.catalog.all(Ruleset) if ruleset.morale)
    if skill.morale > (most := max(limits, default=skill.morale)):
        yield (*keys, "morale"), f"no unit can use it: none holds more than {most} morale"
    if not skill.effects:
        yield (*keys, "effects"), "it does nothing: it has no effects"
    if skill.range == 0 and (
        skill.target in ("enemy", "free") or (skill.target == "tile" and skill.shape != "around")
    ):
        yield (*keys, "range"), f'no unit can use it: at range 0 there is never a target "{skill.target}"'
    is_unheeded = skill.needs_line and skill.range is None
    if is_unheeded and is_written(usage.content.lineages[prefab.id], (*keys, "needs_line")):
        yield (*keys, "needs_line"), 'this does nothing without a "range": the weapon\'s rules decide'
    for index, effect in enumerate(skill.effects):
        place = *keys, "effects", index
        if cause := _out_of_reach(effect, skill, usage) or _empty(effect, skill) or _undone(index, skill):
            yield place, cause
        if isinstance(effect, Afflict):
            yield from _modifiers(effect.modifiers, place, usage, on_a_unit=True)


def trait_faults(prefab: Prefab, trait: Trait, usage: Usage) -> Iterator[Fault]:
    have = len(usage.bearers[prefab.id])
    for index, bonus in enumerate(trait.bonuses):
        keys = "components", "Trait", "bonuses", index
        # One that nobody has is either unused, which is said, or a parent.
        if 0 < have < bonus.units:
            cause = (
                f"it is never reached: that takes {bonus.units} different units with this trait, not {have}"
            )
            yield (*keys, "units"), cause
        if not bonus.modifiers:
            yield (*keys, "modifiers"), "it gives nothing: it has no modifiers"
        yield from _modifiers(bonus.modifiers, keys, usage)


def doctrine_faults(prefab: Prefab, doctrine: Doctrine, usage: Usage) -> Iterator[Fault]:
    keys = "components", "Doctrine"
    if not (usage.offered_by[prefab.id] or usage.is_brought(prefab.id)):
        yield (*keys, "rulesets"), f'"{prefab.id}" is never offered: no ruleset with doctrines lists it'
    if not doctrine.modifiers and sum(isinstance(part, Stat) for part in prefab.components) == 1:
        yield keys, "it gives nothing: it has no modifiers, and no other component for the rules"
    if (hardening := prefab.get(Hardening)) and not hardening.percent:
        yield ("components", "Hardening", "percent"), "at 0, this does nothing"
    yield from _modifiers(doctrine.modifiers, keys, usage)


def _out_of_reach(effect: SkillEffect, skill: Skill, usage: Usage) -> str | None:
    """Why nobody and nothing in the skill's area is what the effect needs."""
    only_the_target = not skill.size and (skill.shape != "line" or skill.target == "self")
    aimed = f'it is aimed at "{skill.target}"'
    if isinstance(effect, Summon) and only_the_target and skill.target in ("enemy", "friend", "self"):
        return f'it brings nobody: {aimed}, and with a "size" of 0 no tile is free'
    if not isinstance(effect, UnitEffect):
        return None
    if effect.trait and not usage.bearers[effect.trait]:
        return f'it touches nobody: no unit has the trait "{effect.trait}"'
    if not only_the_target or effect.on == "self":
        return None
    if skill.target == "free":
        return f'it touches nobody: {aimed}, and its "size" is 0'
    there = {"self": "friend", "friend": "friend", "enemy": "enemy"}.get(skill.target)
    if there and effect.on not in (there, "all"):
        return f'it touches nobody: {aimed}, but "on" is "{effect.on}"; set "on", or a "size"'
    return None


def _empty(effect: SkillEffect, skill: Skill) -> str | None:
    """Why the effect changes nothing, whatever it touches."""
    match effect:
        case Harm(percent=0, amount=0, pounds=False) | Mend(percent=0, amount=0):
            return 'it does nothing: "amount" and "percent" are both 0'
        case Afflict(modifiers=(), damage=0):
            return 'it does nothing: it has no "modifiers" and no "damage"'
        case Afflict(on="self", turns=1):
            return 'it ends with the turn in which it is used, after its user has acted; give it "turns": 2'
        case Push(on="self"):
            return "it does nothing: nobody is driven away from themselves"
        case Reshape(replaces=tuple(replaces)) if not set(replaces) - {effect.terrain}:
            return 'it does nothing: "replaces" has no other terrain'
        case Advance() if not effect.movement or skill.target == "self":
            return 'it moves nobody: that takes some "movement", and a target other than "self"'
    return None


def _undone(index: int, skill: Skill) -> str | None:
    effect = skill.effects[index]
    for later in skill.effects[index + 1 :] if isinstance(effect, Afflict) else ():
        assert isinstance(effect, Afflict)
        if (
            isinstance(later, Afflict)
            and later.on in (effect.on, "all")
            and later.trait in (effect.trait, None)
        ):
            return "a later condition replaces it, as a unit has one from each skill; write the two as one"
    return None


def _modifiers(
    modifiers: Sequence[Modifier], keys: Keys, usage: Usage, on_a_unit: bool = False
) -> Iterator[Fault]:
    for index, modifier in enumerate(modifiers):
        place = *keys, "modifiers", index
        if not (modifier.add or modifier.percent):
            yield place, 'it changes nothing: it has no "add" and no "percent"'
        elif modifier.stat in PLAYERS_OWN and (on_a_unit or modifier.trait):
            cannot = "a condition cannot change it" if on_a_unit else 'it takes no "trait"'
            yield place, f'it changes nothing: "{modifier.stat}" is the player\'s own, so {cannot}'
        elif modifier.trait and not usage.bearers[modifier.trait]:
            yield (*place, "trait"), f'it changes nothing: no unit has the trait "{modifier.trait}"'
