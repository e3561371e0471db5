"""The steps that carry out each effect. The system that owns that kind of change resolves them."""

from collections.abc import Iterator
from typing import Any

from components import (
    Advance,
    Afflict,
    ApplyCondition,
    Arrive,
    Boost,
    ChangeGold,
    ChangeKind,
    ChangeOwner,
    ChangeTerrain,
    Cleanse,
    Cloud,
    Condition,
    Convert,
    Damage,
    Deploy,
    Destroy,
    Disperse,
    Effect,
    Elevate,
    Endure,
    Entrench,
    Forbid,
    FormCloud,
    Harm,
    Heal,
    Immunity,
    Impact,
    Kill,
    Lend,
    Mend,
    Occasion,
    Pay,
    Promote,
    Push,
    Refresh,
    Release,
    Relocate,
    Remove,
    Reshape,
    Reveal,
    ShellHit,
    Shove,
    Step,
    Summon,
    Teleport,
    Transform,
    Walk,
)
from components.changes import EndConditions, MakeTrench, Restore
from components.skills import RevealArea
from systems.effects import impacts, placing
from systems.effects.queries import capped, tiles_of
from systems.effects.questions import all_hold
from systems.feature import REGISTRY, EffectRule
from systems.rules.snapshots import number_of

MOST_STEPS = 1000
"""The changes that one skill, or one chain of abilities, may make."""
FIRST, HEALING, MOVING, CHANGING, BRINGING = 10, 50, 110, 120, 130


def steps_of(effect: Effect, found: list[Impact], occasion: Occasion) -> Iterator[Step]:
    """All that carries out an effect that has these impacts."""
    for impact in found:
        yield from REGISTRY.effects[type(effect)].steps(effect, impact, occasion)
    if isinstance(effect, Harm) and effect.pounds and all_hold(effect.if_, effect.unless, occasion):
        yield from map(ShellHit, capped(tiles_of(occasion), occasion))


def arrival(found: list[Impact]) -> list[Step]:
    """What follows when all effects are done, if one of them was a walk."""
    walk = next((one for one in found if isinstance(one.effect, Advance)), None)
    return [Arrive(target_of(walk))] if walk else []


def target_of(impact: Impact) -> int:
    """esper's number for whatever an impact is on."""
    assert impact.target
    return number_of(impact.target)


def _source(occasion: Occasion) -> int | None:
    """One that explodes as it dies is no longer there."""
    return number_of(occasion.actor) if occasion.actor.uid in occasion.view.entities else None


def _credit(occasion: Occasion) -> tuple[int | None, int | None]:
    return (None, None) if occasion.is_neutral else (_source(occasion), occasion.actor.player)


def _hurt(effect: Effect, impact: Impact, occasion: Occasion) -> list[Step]:
    cause = "skill" if occasion.is_skill else "ability"
    return [Damage(target_of(impact), impact.amount, *_credit(occasion), cause)]


def leave_on(effect: Any, impact: Impact, occasion: Occasion) -> list[Step]:
    """Put an effect that has `turns` on a unit for that long."""
    modifiers = impacts.multiplied(getattr(effect, "modifiers", ()), impact.amount or 1)
    kept = None if isinstance(effect, Afflict) and occasion.is_skill else effect
    damage, player = getattr(effect, "damage", 0), occasion.actor.player
    return [
        ApplyCondition(
            target_of(impact), Condition(occasion.source, player, effect.turns, modifiers, damage, kept)
        )
    ]


def _push(effect: Push, impact: Impact, occasion: Occasion) -> Iterator[Step]:
    if impact.target and Cloud in impact.target:
        yield Relocate(target_of(impact), impact.path[-1])
    elif len(impact.path) > 1:
        yield Shove(target_of(impact), impact.path)
    if impact.amount:
        yield from _hurt(effect, impact, occasion)


def _teleport(effect: Teleport, impact: Impact, occasion: Occasion) -> list[Step]:
    return [Relocate(target_of(impact), impact.path[-1], _source(occasion) if effect.to == "swap" else None)]


def _kill(effect: Kill, impact: Impact, occasion: Occasion) -> list[Step]:
    if effect.quietly or (impact.target and Cloud in impact.target):
        return [Remove(target_of(impact))]
    return [Destroy(target_of(impact), *_credit(occasion))]


def _summon(effect: Summon, impact: Impact, occasion: Occasion) -> list[Step]:
    # Abilities that fire together have each counted on the same room.
    recheck = not occasion.is_skill
    return [Deploy(effect.unit, occasion.actor.player, impact.tile, recheck, recheck and effect.needs_slot)]


def _reveal(effect: Reveal, impact: Impact, occasion: Occasion) -> list[Step]:
    return [RevealArea(occasion.source, occasion.actor.player, impact.tile, impact.path, effect.turns)]


def _pay(effect: Pay, impact: Impact, occasion: Occasion) -> list[Step]:
    assert impact.target
    return [ChangeGold(impact.target.player, impact.amount)]


def _cleanse(effect: Cleanse, impact: Impact, occasion: Occasion) -> list[Step]:
    return [EndConditions(target_of(impact), impacts.causers(effect, occasion))]


def _release(effect: Release, impact: Impact, occasion: Occasion) -> list[Step]:
    return [FormCloud(effect.cloud, occasion.actor.player, impact.tile, effect.turns)]


def _entrench(effect: Entrench, impact: Impact, occasion: Occasion) -> list[Step]:
    return [Remove(target_of(impact)) if effect.fills else MakeTrench(impact.tile)]


RULES: list[EffectRule[Any]] = [
    EffectRule(Harm, _hurt, impacts.harm),
    EffectRule(Mend, lambda _, hit, now: [Heal(target_of(hit), hit.amount)], impacts.mend, HEALING),
    EffectRule(Afflict, leave_on, order=FIRST + 1, lasts=True),
    EffectRule(Boost, leave_on, impacts.boost, FIRST + 1, lasts=True),
    EffectRule(Forbid, leave_on, order=FIRST + 1, lasts=True),
    EffectRule(Immunity, leave_on, order=FIRST + 1, lasts=True),
    EffectRule(Endure, leave_on, order=FIRST + 1, lasts=True),
    EffectRule(Lend, leave_on, order=FIRST + 1),
    EffectRule(Cleanse, _cleanse, impacts.cleanse, FIRST),
    EffectRule(
        Refresh, lambda it, hit, _: [Restore(target_of(hit), it.ap, it.morale, it.again)], order=FIRST
    ),
    EffectRule(Elevate, lambda _, hit, now: [Promote(target_of(hit))], impacts.elevate, CHANGING),
    EffectRule(Pay, _pay, impacts.pay, FIRST),
    EffectRule(Push, _push, placing.push, MOVING),
    EffectRule(Advance, lambda _, hit, now: [Walk(target_of(hit), hit.path)], placing.advance, MOVING),
    EffectRule(Teleport, _teleport, placing.teleport, MOVING),
    EffectRule(Kill, _kill, impacts.kill, MOVING - 1),
    EffectRule(
        Transform, lambda it, hit, _: [ChangeKind(target_of(hit), it.unit)], impacts.transform, CHANGING
    ),
    EffectRule(
        Convert,
        lambda _, hit, now: [ChangeOwner(target_of(hit), now.actor.player)],
        impacts.convert,
        CHANGING,
    ),
    EffectRule(Disperse, lambda _, hit, now: [Remove(target_of(hit))], impacts.disperse, CHANGING),
    EffectRule(Summon, _summon, placing.summon, BRINGING),
    EffectRule(
        Reshape, lambda it, hit, _: [ChangeTerrain(hit.tile, it.terrain)], impacts.reshape, BRINGING + 1
    ),
    EffectRule(Entrench, _entrench, impacts.entrench, BRINGING),
    EffectRule(Release, _release, impacts.release, BRINGING),
    EffectRule(Reveal, _reveal, impacts.reveal, FIRST),
]
