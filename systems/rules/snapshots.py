"""Between the match world and its snapshots: `snapshot` takes one, and `restore` goes back to one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import esper

from components import MATCH_UID, Entity, Identity, Player, Position, View
from systems.world import single


@dataclass(slots=True)
class LatestSnapshot:
    """The latest snapshot, kept so that the next one shares every entity that has not changed."""

    view: View
    rows: Sequence[object] = ()
    parts: dict[int, tuple[object, ...]] = field(default_factory=dict)
    """Each entity's components, by esper's number."""
    uids: dict[int, int] = field(default_factory=dict)
    numbers: dict[int, int] = field(default_factory=dict)


def snapshot() -> View:
    """The current world as an immutable view, for asking queries."""
    latest = single(LatestSnapshot)
    rows = esper.get_component(Identity)
    # esper hands out the same list until any entity or component changes.
    if rows is not latest.rows:
        before, read = latest.parts, esper.components_for_entity
        now: dict[int, tuple[object, ...]] = {number: read(number) for number, _ in rows}
        new = {number: Entity(parts) for number, parts in now.items() if parts != before.get(number)}
        gone = [latest.uids.pop(number) for number in before.keys() - now.keys()]
        for uid in gone:
            del latest.numbers[uid]
        for number, entity in new.items():
            latest.uids[number], latest.numbers[entity.uid] = entity.uid, number
        latest.rows, latest.parts, latest.view = rows, now, latest.view.changed(new.values(), gone)
    return latest.view


def number_of(entity: Entity) -> int:
    """esper's number for an entity of the latest snapshot."""
    return single(LatestSnapshot).numbers[entity.uid]


def entity_of(number: int) -> Entity:
    """The components of the entity that has this number in esper."""
    return Entity(esper.components_for_entity(number))


def is_on_board(number: int) -> bool:
    """False for what an earlier step has removed, or put into a carrier."""
    return esper.entity_exists(number) and esper.has_component(number, Position)


def on_board(number: int | None) -> Entity | None:
    """Like `entity_of`, but `None` for what is no longer on the board."""
    return entity_of(number) if number is not None and is_on_board(number) else None


def the_match() -> int:
    """The entity that holds the turn, the board and the rules."""
    return single(LatestSnapshot).numbers[MATCH_UID]


def seat(player: int) -> int:
    """The entity that holds a player's purse, shop and tally."""
    return next(number for number, held in esper.get_component(Player) if held.index == player)


def restore(view: View) -> None:
    """Make the current world hold exactly this snapshot."""
    esper.clear_database()
    latest = LatestSnapshot(view)
    esper.create_entity(latest)
    for entity in view.entities.values():
        parts = tuple(entity.parts.values())
        number = esper.create_entity(*parts)
        latest.parts[number], latest.uids[number], latest.numbers[entity.uid] = parts, entity.uid, number
    latest.rows = esper.get_component(Identity)
