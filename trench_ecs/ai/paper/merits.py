"""What simple abilities add in a turn of a fight, counted as so much more damage."""

from collections.abc import Iterable

from components import (
    Ability,
    Afflict,
    Boost,
    Building,
    Cloud,
    Effect,
    Entity,
    Entrench,
    Harm,
    Headquarters,
    Health,
    Mend,
    Modifier,
    Pay,
    Prefab,
    Refresh,
    Release,
    Requirement,
    Rules,
    Spade,
    Summon,
    Weapon,
)
from components.requirements import Figure, HasTrait, InRange, IsRole, OnTerrain, OwnTurn, StandsIn
from systems.queries.classes import UNARMED
from systems.queries.modifiers import traits_of
from trench_ecs.ai.paper.simple import HOW_OFTEN
from trench_ecs.ai.trials.stage import Typical, typical_of

Holder = Prefab | Entity
LIKE_DAMAGE = {"range": 14, "movement": 8, "sight": 1, "cover": 1, "trench_cover": 1, "morale": 1}
"""One more of each number is as good as this percentage of a typical shot."""


def paper_merit(rules: Rules, holder: Holder, abilities: Iterable[Ability]) -> int:
    """Bonuses against a class are left to `matchups`."""
    total = 0
    for ability in abilities:
        often = HOW_OFTEN[ability.when] * _chance(ability, holder) // max(1, ability.cooldown)
        for effect in ability.effects:
            total += (
                often
                * _chance(effect, holder)
                * _crowd(ability, effect, holder)
                * _good(rules, holder, effect)
            )
    return total // 100**4


def _chance(asking: Ability | Effect, holder: Holder) -> int:
    """How likely it is that its conditions hold, in percent."""
    chance = 100
    for one in asking.if_:
        chance = chance * _likelihood(one, holder) // 100
    for one in asking.unless:
        chance = chance * (100 - _likelihood(one, holder)) // 100
    return chance


def _likelihood(asked: Requirement, holder: Holder) -> int:
    match asked:
        case HasTrait():
            return {"self": 100 * (asked.trait in traits_of(holder)), "other": 0}.get(asked.of, 30)
        case IsRole():
            return 15 if asked.is_ in ("hq", "vehicle") else 90
        case StandsIn(stands_in="trench", of="self"):
            return 50 if holder.get(Spade) else 10
        case StandsIn():
            return 35
        case OnTerrain():
            return 15
        case Figure(number="distance", at_most=int(most)):
            return 100 if (holder.get(Weapon) or UNARMED).range <= most else 25
        case OwnTurn() | InRange():
            return 80
    return 45


def _crowd(ability: Ability, effect: Effect, holder: Holder) -> int:
    """How many it touches, in hundredths. Units keep nearer to their friends than to their enemies."""
    on = getattr(effect, "on", "self")
    if on in ("self", "other"):
        return 100
    around = 300 if ability.shape == "board" else min(300, 60 * ability.size)
    has_centre = on == ("friend" if ability.at == "self" else "enemy")
    if (holder.get(Headquarters) or holder.get(Building)) and ability.shape != "board":
        # It cannot follow the fight.
        around, has_centre = around // 4, False
    crowd = 100 * has_centre + (around // 2 if on == "enemy" else around)
    return crowd // 3 if getattr(effect, "trait", None) else crowd


def _good(rules: Rules, holder: Holder, effect: Effect) -> int:
    """What it does for the holder's side, each time that it touches somebody."""
    typical, own = typical_of(rules), (holder.get(Weapon) or UNARMED).damage
    on = getattr(effect, "on", "self")
    sign = -1 if on in ("enemy", "other") else 1
    match effect:
        case Harm():
            share = typical.hp * effect.of_max or own * effect.percent
            return -sign * effect.hits * (effect.amount + share // 100)
        case Mend():
            # Two times in three, nobody needs it.
            return sign * (effect.amount + (typical.hp * effect.of_max + own * effect.percent) // 100) // 3
        case Boost() | Afflict():
            damage = own if on == "self" else typical.damage
            good = sum(_of_modifier(typical, one, damage) for one in effect.modifiers)
            return sign * (good - getattr(effect, "damage", 0)) * min(3, effect.turns)
        case Refresh():
            shot = own * (effect.again in ("attack", "both")) + own * min(100, effect.morale) // 100
            return sign * (shot + typical.damage * (effect.again in ("move", "both")) // 3)
        case Entrench():
            return typical.damage // 8
        case Release():
            return rules.prefabs[effect.cloud][Cloud].damage // 3
        case Pay():
            return effect.amount * typical.hp // typical.price * (1 if effect.to == "self" else -1)
        case Summon():
            return (effect.most or 1) * rules.prefabs[effect.unit][Health].max
    return 0


def _of_modifier(typical: Typical, modifier: Modifier, damage: int) -> int:
    add, percent = modifier.add, modifier.percent
    match modifier.stat:
        case "damage":
            good = add + damage * percent // 100
        case "damage_taken":
            good = -add - typical.damage * percent // 100
        case "armour" | "healing":
            good = add
        case "income":
            good = (add + percent) * typical.hp // typical.price
        case stat:
            good = (add + percent // 25) * LIKE_DAMAGE.get(stat, 0) * typical.damage // 100
    return good // 3 if modifier.trait else good
