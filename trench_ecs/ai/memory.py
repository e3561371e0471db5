"""What a player remembers under fog. It is made only of that player's views and the events that it saw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from components import (
    MATCH_UID,
    Damaged,
    Destroyed,
    Embarked,
    Entity,
    Event,
    Health,
    Mobility,
    Moved,
    Player,
    Position,
    Removed,
    Tile,
    View,
)
from systems.queries.fog import is_clear, is_foggy
from systems.queries.making import make
from systems.queries.modifiers import stats
from systems.queries.sides import allies
from systems.queries.walking import walks_of

SPAN = 4
"""A unit that has not been seen for more rounds than this is forgotten."""


class Sighting(NamedTuple):
    unit: Entity
    """As it was when last seen."""
    round: int


Sightings = Mapping[int, Sighting]
"""The latest of each enemy unit that is out of sight, by uid."""


@dataclass(frozen=True)
class Memory:
    """On the match entity of a computer player's view. It is no `Component`, so no hash or file has it."""

    player: int
    sightings: tuple[Sighting, ...]


def remembered(view: View) -> list[Sighting]:
    """The enemy units that are out of sight, each on a free tile where it may well be. The latest come first.

    A copy from `Match.from_view` has them in that player's turns only, and not once they are on its board.
    """
    memory = view.entities[MATCH_UID].get(Memory)
    if memory is None or memory.player != view.turn.player:
        return []
    return [
        one
        for one in memory.sightings
        if one.unit.uid not in view.entities and view.occupants.keys().isdisjoint(one.unit.tiles)
    ]


def needs_memory(truth: View) -> bool:
    """Without fog on the ground, there is no tile for a remembered unit to stand on."""
    return is_foggy(truth) and not is_clear(truth)


def noticed(earlier: Sightings, player: int, before: View, events: list[Event], after: View) -> Sightings:
    """The sightings after a command, from the player's views around it and the events that it saw."""
    now, side = after.turn.round, allies(after, player)
    found = {uid: one for uid, one in earlier.items() if now - one.round <= SPAN}
    for unit in before.units:
        if unit.owner not in side:
            found[unit.uid] = Sighting(unit, before.turn.round)
        if unit.uid not in after.entities and _has_vanished(unit, events, after):
            found.pop(unit.uid, None)
    for event in events:
        if isinstance(event, Destroyed | Removed | Embarked):
            found.pop(event.uid, None)
        elif isinstance(event, Moved) and event.player not in side:
            found[event.uid] = Sighting(_passing(event, found.get(event.uid), after), now)
        elif isinstance(event, Damaged) and (hurt := found.get(event.uid)):
            health = replace(hurt.unit[Health], current=event.hp)
            found[event.uid] = hurt._replace(unit=hurt.unit.having(health))
    return {uid: one for uid, one in found.items() if uid not in after.entities}


def reminded(view: View, sightings: Sightings) -> View:
    """The view of the player whose turn it is, with these sightings for `remembered` to find."""
    if not (placed := tuple(_placed(view, sightings))):
        return view
    return view.having(view.entities[MATCH_UID].having(Memory(view.turn.player, placed)))


def _has_vanished(unit: Entity, events: list[Event], after: View) -> bool:
    """Whether it went from a tile in sight without a step, as the parts of a merge do."""
    walked = any(isinstance(event, Moved) and event.uid == unit.uid for event in events)
    return not walked and unit.tile in (after.seen or ())


def _passing(event: Moved, earlier: Sighting | None, view: View) -> Entity:
    """A move shows only a unit's kind. What was seen of it in an earlier round may no longer hold."""
    if earlier and earlier.round == view.turn.round:
        return earlier.unit.having(Position(*event.path[-1]))
    return make(view.rules, event.prefab, event.uid, event.path[-1], event.player)


def _placed(view: View, sightings: Sightings) -> Iterator[Sighting]:
    known_empty = set(view.seen or ()) | view.occupants.keys()
    for one in sorted(sightings.values(), key=lambda one: (-one.round, one.unit.tile, one.unit.uid)):
        unit, age = one.unit, view.turn.round - one.round
        if unit.uid in view.entities or age > SPAN or view.players[unit.player][Player].defeated:
            continue
        places = (unit.having(Position(*tile)) for tile in _within_reach(view, unit, age + 1))
        if there := next((place for place in places if known_empty.isdisjoint(place.tiles)), None):
            known_empty.update(there.tiles)
            yield Sighting(there, one.round)


def _within_reach(view: View, unit: Entity, turns: int) -> Iterator[Tile]:
    """Its own tile, and then those that it can walk to, the nearest first."""
    yield unit.tile
    if Mobility in unit:
        costs = walks_of(view, unit, unit.tile, stats(view, unit).movement * turns).costs
        yield from sorted(costs, key=lambda tile: (costs[tile], tile))
