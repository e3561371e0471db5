"""Which abilities are simple: their effects are plain to see, and set nothing further off."""

from components import (
    Abilities,
    Ability,
    Afflict,
    Boost,
    Effect,
    Entrench,
    Harm,
    Mend,
    Pay,
    Prefab,
    Refresh,
    Release,
    Rules,
    Summon,
)
from systems.queries.holders import listed
from systems.queries.lasting import abilities_in
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of

HOW_OFTEN: dict[str | None, int] = {
    None: 100,
    "turn_began": 100,
    "turn_ended": 100,
    "fired": 80,
    "attacked": 80,
    "killed": 25,
    "destroyed": 25,
    "deployed": 20,
    "merged": 10,
    "captured": 8,
}
"""The simple triggers, and in how many of a hundred turns of a fight a unit meets each."""


def is_simple(rules: Rules, ability: Ability) -> bool:
    verdict = _verdicts(rules).get(id(ability))
    # A unit that was loaded from a file has its own copies.
    return _judged(rules, ability) if verdict is None else verdict


def own_abilities(rules: Rules, prefab: Prefab) -> list[Ability]:
    """A prefab's abilities, with those of its traits."""
    lenders = prefab, *filter(None, map(rules.prefabs.get, traits_of(prefab)))
    lists = ((one.id, abilities) for one in lenders if (abilities := one.get(Abilities)))
    return [held.ability for source in lists for held in listed(rules, *source)]


@per_rules
def _verdicts(rules: Rules) -> dict[int, bool]:
    """By identity, since an ability is slow to hash."""
    return {id(one): _judged(rules, one) for one in abilities_in(rules)}


def _judged(rules: Rules, ability: Ability) -> bool:
    return (
        ability.when in HOW_OFTEN
        and ability.whose == "self"
        and ability.shape in ("around", "board")
        and not (ability.area or ability.uses)
        and all(_is_plain(rules, ability, effect) for effect in ability.effects)
    )


def _is_plain(rules: Rules, ability: Ability, effect: Effect) -> bool:
    if getattr(effect, "times", None) or getattr(effect, "on", "") in ("all", "all_others", "subject"):
        return False
    if isinstance(effect, Release):
        return not rules.prefabs[effect.cloud].get(Abilities)
    if ability.when is None:
        return isinstance(effect, Boost)
    is_known = isinstance(effect, Harm | Mend | Afflict | Boost | Refresh | Entrench | Pay | Summon)
    return is_known and not getattr(effect, "share", 0)
