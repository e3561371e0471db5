"""Between the match world and its snapshots: `look` takes one, and `restore` goes back to one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import esper

from components import MATCH_UID, Entity, Identity, Player, View
from systems.world import single


@dataclass(slots=True)
class Mirror:
    """The latest snapshot, kept so that the next one shares every entity that has not changed."""

    rows: Sequence[object] = ()
    view: View | None = None
    seen: dict[int, tuple[tuple[object, ...], Entity]] = field(default_factory=dict)
    numbers: dict[int, int] = field(default_factory=dict)


def look() -> View:
    """The truth as it stands, for asking queries."""
    mirror = single(Mirror)
    rows = esper.get_component(Identity)
    # esper hands out the same list until any entity or component changes.
    if mirror.view is None or rows is not mirror.rows:
        before, seen = mirror.seen, {}
        for number, _ in rows:
            parts: tuple[object, ...] = esper.components_for_entity(number)
            known = before.get(number)
            seen[number] = known if known and known[0] == parts else (parts, Entity(parts))
        mirror.rows, mirror.seen = rows, seen
        mirror.numbers = {identity.uid: number for number, identity in rows}
        mirror.view = View({entity.uid: entity for _, entity in seen.values()})
    return mirror.view


def restore(snapshot: View) -> None:
    """Make the current world hold exactly this snapshot."""
    esper.clear_database()
    mirror = Mirror(view=snapshot)
    esper.create_entity(mirror)
    for entity in snapshot.entities.values():
        parts = tuple(entity.parts.values())
        number = esper.create_entity(*parts)
        mirror.seen[number], mirror.numbers[entity.uid] = (parts, entity), number
    mirror.rows = esper.get_component(Identity)


def number_of(entity: Entity) -> int:
    """esper's number for an entity of the latest snapshot."""
    return single(Mirror).numbers[entity.uid]


def entity_of(number: int) -> Entity:
    return Entity(esper.components_for_entity(number))


def the_match() -> int:
    return single(Mirror).numbers[MATCH_UID]


def seat(player: int) -> int:
    """The entity that holds a player's purse, shop and tally."""
    return next(number for number, held in esper.get_component(Player) if held.index == player)
