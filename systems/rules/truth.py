"""Between the match world and its snapshots: `look` takes one, and `restore` goes back to one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import esper

from components import MATCH_UID, Entity, Identity, Player, View
from systems.world import single


@dataclass(slots=True)
class Mirror:
    """The latest snapshot, kept so that the next one shares every entity that has not changed."""

    view: View
    rows: Sequence[object] = ()
    parts: dict[int, tuple[object, ...]] = field(default_factory=dict)
    """Each entity's components, by esper's number."""
    uids: dict[int, int] = field(default_factory=dict)
    numbers: dict[int, int] = field(default_factory=dict)


def look() -> View:
    """The truth as it stands, for asking queries."""
    mirror = single(Mirror)
    rows = esper.get_component(Identity)
    # esper hands out the same list until any entity or component changes.
    if rows is not mirror.rows:
        before, read = mirror.parts, esper.components_for_entity
        now: dict[int, tuple[object, ...]] = {number: read(number) for number, _ in rows}
        new = {number: Entity(parts) for number, parts in now.items() if parts != before.get(number)}
        gone = [mirror.uids.pop(number) for number in before.keys() - now.keys()]
        for uid in gone:
            del mirror.numbers[uid]
        for number, entity in new.items():
            mirror.uids[number], mirror.numbers[entity.uid] = entity.uid, number
        mirror.rows, mirror.parts, mirror.view = rows, now, mirror.view.changed(new.values(), gone)
    return mirror.view


def restore(snapshot: View) -> None:
    """Make the current world hold exactly this snapshot."""
    esper.clear_database()
    mirror = Mirror(view=snapshot)
    esper.create_entity(mirror)
    for entity in snapshot.entities.values():
        parts = tuple(entity.parts.values())
        number = esper.create_entity(*parts)
        mirror.parts[number], mirror.uids[number], mirror.numbers[entity.uid] = parts, entity.uid, number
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
