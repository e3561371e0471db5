"""Which traits a player has on the field, and what they give."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from components import Bonus, Camp, Headquarters, Identity, Owner, Position, Purse, Rules, Trait, Traits, View
from systems.hooks import Grant
from systems.queries.memo import IdentityKey, reading


class Synergy(NamedTuple):
    trait: str
    prefabs: tuple[str, ...]
    """The different units with this trait that are on the field."""
    bonus: Bonus | None
    next: Bonus | None


def synergies(view: View, player: int) -> list[Synergy]:
    """Each trait that the player has on the field, sorted by id."""
    return _fielded(view, player)[0]


def synergy_bonuses(view: View, player: int) -> list[Grant]:
    return _fielded(view, player)[1] if view.ruleset.synergies else []


@reading(Rules, Camp, Identity, Owner, Position, Traits)
def _fielded(view: View, player: int) -> tuple[list[Synergy], list[Grant]]:
    zones, things = view.zones, view.occupants.values() if view.ruleset.synergies else ()
    kinds = {
        one.prefab: one.parts[Traits].ids
        for one in things
        if one.owner == player
        and one.tile not in zones
        and Traits in one.parts
        and Headquarters not in one.parts
    }
    return _synergies(IdentityKey(view.rules), frozenset(kinds.items()))


@lru_cache(maxsize=1024)
def _synergies(
    rules: IdentityKey[Rules], kinds: frozenset[tuple[str, tuple[str, ...]]]
) -> tuple[list[Synergy], list[Grant]]:
    """Most steps of a match leave the kinds of unit on the field as they were."""
    fielded: dict[str, set[str]] = {}
    for prefab, traits in kinds:
        for trait in traits:
            fielded.setdefault(trait, set()).add(prefab)
    found = []
    for trait, prefabs in sorted(fielded.items()):
        steps = (None, *rules.value.prefabs[trait][Trait].bonuses, None)
        reached = sum(1 for step in steps if step and step.units <= len(prefabs))
        found.append(Synergy(trait, tuple(sorted(prefabs)), steps[reached], steps[reached + 1]))
    return found, [Grant(one.trait, one.bonus.modifiers) for one in found if one.bonus]


def synergy_state(view: View, player: int) -> Iterator[tuple[str, object]]:
    if view.ruleset.synergies:
        active = {one.trait: one.bonus.units for one in synergies(view, player) if one.bonus}
        yield "synergies", active if Purse in view.players[player] else None
