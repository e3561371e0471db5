"""Whether a match has abilities at all, and which of the effects that last are on a unit."""

from dataclasses import replace
from typing import TypeVar

from components import (
    Abilities,
    Ability,
    Advance,
    Afflict,
    Boost,
    Building,
    Count,
    Effect,
    Entity,
    EntryPoint,
    Forbid,
    Harm,
    Hide,
    Immunity,
    Mend,
    Push,
    Release,
    Reshape,
    Reveal,
    Rules,
    Skill,
    Summon,
    Trait,
    View,
)
from components.effects import Action
from systems.hooks import LASTING
from systems.queries.memo import per_rules

E = TypeVar("E", bound=Effect)
PLAIN_EFFECTS = Harm, Mend, Afflict, Push, Reshape, Release, Advance, Summon, Reveal


@per_rules
def has_abilities(rules: Rules) -> bool:
    """Whether anything goes beyond plain skills. If not, all the work for abilities is spared."""
    parts = [part for prefab in rules.prefabs.values() for part in prefab.components]
    skills = [part for part in parts if isinstance(part, Skill)]
    effects = [effect for skill in skills for effect in skill.effects]
    bonuses = [bonus for part in parts if isinstance(part, Trait) for bonus in part.bonuses]
    lists = [*(getattr(one, "modifiers", ()) for one in (*parts, *effects, *bonuses))]
    return (
        rules.ruleset.abilities is not None
        or any(isinstance(part, Abilities | Ability | Building | Count | EntryPoint) for part in parts)
        or any(
            skill.cooldown or skill.free or skill.charges or skill.spends or skill.gold for skill in skills
        )
        or any(type(effect) not in PLAIN_EFFECTS for effect in effects)
        or any(
            modifier.stat in ("damage_taken", "price", "odds")
            for modifiers in lists
            for modifier in modifiers
        )
    )


def abilities_in(rules: Rules) -> list[Ability]:
    """Every ability that is written anywhere in a match's rules."""
    parts = [
        rules.ruleset.abilities,
        *(part for prefab in rules.prefabs.values() for part in prefab.components),
    ]
    listed = (one for part in parts if isinstance(part, Abilities) for one in part.list)
    return [one for one in (*parts, *listed) if isinstance(one, Ability)]


@per_rules
def awaited_triggers(rules: Rules) -> frozenset[str]:
    """The triggers for which anything in a match could ever wait."""
    return frozenset(ability.when for ability in abilities_in(rules) if ability.when)


def army_boosts(ability: Ability) -> list[Boost]:
    """A side's ability's effects, if all are standing bonuses for each of its units. It may have an `if`."""
    bare = replace(ability, effects=(), if_=(), name="")
    on = "self" if bare == Ability(()) else "friend" if bare == Ability((), shape="board") else None
    boosts = [one for one in ability.effects if isinstance(one, Boost) and one.on == on]
    return boosts if len(boosts) == len(ability.effects) else []


def effects_in(rules: Rules) -> list[Effect]:
    skills = filter(None, (prefab.get(Skill) for prefab in rules.prefabs.values()))
    return [
        *(one for skill in skills for one in skill.effects),
        *(one for ability in abilities_in(rules) for one in ability.effects),
    ]


@per_rules
def kinds_of_effect(rules: Rules) -> frozenset[type]:
    return frozenset(map(type, effects_in(rules)))


@per_rules
def can_hide(rules: Rules) -> bool:
    """Whether anything in a match could ever hide."""
    return Hide in kinds_of_effect(rules)


def lasting(view: View, thing: Entity, kind: type[E]) -> list[E]:
    """The effects of this kind that are on it now, from conditions and from abilities that always hold."""
    if kind not in kinds_of_effect(view.rules):
        return []
    return [effect for effect in LASTING(view, thing) if isinstance(effect, kind)]


def is_forbidden(view: View, unit: Entity, action: Action) -> bool:
    return Forbid in kinds_of_effect(view.rules) and any(
        action in ban.actions for ban in lasting(view, unit, Forbid)
    )


def is_immune(view: View, unit: Entity, *names: str) -> bool:
    """Whether it keeps off what has any of these names: an effect's, or the id of where that comes from."""
    return any(name in names for immunity in lasting(view, unit, Immunity) for name in immunity.to)
