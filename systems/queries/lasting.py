"""Whether a match has abilities at all, and which of the effects that last are on a unit."""

from typing import TypeVar

from components import (
    Abilities,
    Advance,
    Afflict,
    Building,
    Effect,
    Entity,
    Forbid,
    Harm,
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
        or any(isinstance(part, Abilities | Building) for part in parts)
        or any(skill.cooldown or skill.free or skill.charges or skill.spends for skill in skills)
        or any(type(effect) not in PLAIN_EFFECTS for effect in effects)
        or any(modifier.stat == "damage_taken" for modifiers in lists for modifier in modifiers)
    )


def lasting(view: View, thing: Entity, kind: type[E]) -> list[E]:
    """The effects of this kind that are on it now, from conditions and from abilities that always hold."""
    if not has_abilities(view.rules):
        return []
    return [effect for effect in LASTING(view, thing) if isinstance(effect, kind)]


def is_forbidden(view: View, unit: Entity, action: Action) -> bool:
    return has_abilities(view.rules) and any(action in ban.actions for ban in lasting(view, unit, Forbid))
