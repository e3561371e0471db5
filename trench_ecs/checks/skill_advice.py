"""Warnings about skills, traits and doctrines that cannot do what they say."""

from collections.abc import Iterator

from components import (
    Advance,
    Afflict,
    Doctrine,
    Effect,
    Hardening,
    Prefab,
    Ruleset,
    Skill,
    Stat,
    Summon,
    Trait,
    UnitEffect,
    Unload,
)
from trench_ecs.checks.condition_advice import proviso_faults
from trench_ecs.checks.effect_advice import effect_faults, forgotten_percent, modifier_faults
from trench_ecs.checks.usage import Usage, is_written
from trench_ecs.content.problems import Fault

TOUCHES = {
    "self": ("friend", "all"),
    "enemy": ("enemy", "all", "all_others"),
    **dict.fromkeys(("friend", "reserve"), ("friend", "other_friends", "all", "all_others")),
}
"""By what a skill is aimed at, the words for `on` that take in whoever is on that tile."""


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
    for id, cost in skill.spends.items():
        if (highest := usage.highest(id)) and cost > highest:
            yield (*keys, "spends", id), f'nobody can use it: "{id}" goes no higher than {highest}'
    lacks = {what: f'a skill has no "{what}"' for what in ("amount", "cause")}
    if skill.target == "free":
        lacks["other"] = 'it is aimed at a "free" tile, so there is no "other"'
    yield from proviso_faults(skill.if_, skill.unless, keys, lacks, usage, "nobody can use it")
    for index, effect in enumerate(skill.effects):
        place = *keys, "effects", index
        faults = dict(effect_faults(effect, place, lacks, usage))
        cause = _out_of_reach(effect, skill) or faults.get(place) or _empty(effect, skill)
        if cause := cause or _undone(index, skill):
            faults[place] = cause
        yield from faults.items()
        yield from forgotten_percent(effect, place, usage.content.lineages[prefab.id])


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
        yield from modifier_faults(bonus.modifiers, keys, usage)


def doctrine_faults(prefab: Prefab, doctrine: Doctrine, usage: Usage) -> Iterator[Fault]:
    keys = "components", "Doctrine"
    if not (usage.offered_by[prefab.id] or usage.is_brought(prefab.id)):
        yield (*keys, "rulesets"), f'"{prefab.id}" is never offered: no ruleset with doctrines lists it'
    if not doctrine.modifiers and sum(isinstance(part, Stat) for part in prefab.components) == 1:
        yield keys, "it gives nothing: it has no modifiers, and no other component for the rules"
    if (hardening := prefab.get(Hardening)) and not hardening.percent:
        yield ("components", "Hardening", "percent"), "at 0, this does nothing"
    yield from modifier_faults(doctrine.modifiers, keys, usage)


def _out_of_reach(effect: Effect, skill: Skill) -> str | None:
    """Why nobody and nothing in the skill's area is what the effect needs."""
    if skill.size or skill.shape == "board" or (skill.shape == "line" and skill.target != "self"):
        return None
    aimed = f'it is aimed at "{skill.target}"'
    if isinstance(effect, Summon | Unload) and skill.target not in ("free", "tile"):
        return f'it brings nobody: {aimed}, and with a "size" of 0 no tile is free'
    if not isinstance(effect, UnitEffect) or effect.on in ("self", "subject", "other"):
        return None
    if skill.target == "free":
        return f'it touches nobody: {aimed}, and its "size" is 0'
    if effect.on not in TOUCHES.get(skill.target, (effect.on,)):
        return f'it touches nobody: {aimed}, but "on" is "{effect.on}"; set "on", or a "size"'
    return None


def _empty(effect: Effect, skill: Skill) -> str | None:
    """Why the effect changes nothing in this skill."""
    match effect:
        case Afflict(on="self", turns=1) if not skill.free:
            return 'it ends with the turn in which it is used, after its user has acted; give it "turns": 2'
        case Advance() if not effect.movement or skill.target == "self":
            return 'it moves nobody: that takes some "movement", and a target other than "self"'
    return None


def _undone(index: int, skill: Skill) -> str | None:
    effect = skill.effects[index]
    for later in skill.effects[index + 1 :] if isinstance(effect, Afflict) else ():
        assert isinstance(effect, Afflict)
        if (
            isinstance(later, Afflict)
            and not (later.if_ or later.unless)
            and later.on in (effect.on, "all")
            and later.trait in (effect.trait, None)
        ):
            return "a later condition replaces it, as a unit has one from each skill; write the two as one"
    return None
