"""Between the match world and its snapshots: `snapshot` takes one, and `restore` goes back to one."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import esper

from components import MATCH_UID, Entity, Identity, Player, Position, View
from systems.world import Journal, single


@dataclass(slots=True)
class LatestSnapshot:
    """The latest snapshot, kept so that the next one shares every entity that has not changed."""

    view: View
    journal: Journal = field(default_factory=Journal)
    parts: dict[int, tuple[object, ...]] = field(default_factory=dict)
    """Each entity's components, by esper's number."""
    uids: dict[int, int] = field(default_factory=dict)
    numbers: dict[int, int] = field(default_factory=dict)


def snapshot() -> View:
    """The current world as an immutable view, for asking queries."""
    latest = single(LatestSnapshot)
    if not latest.journal.is_complete():
        numbers = [number for number, _ in esper.get_component(Identity)]
        _catch_up(latest, numbers, latest.parts.keys() - numbers)
    elif latest.journal.entities:
        _catch_up(latest, latest.journal.entities & latest.parts.keys(), ())
    return latest.view


def _catch_up(latest: LatestSnapshot, suspects: Iterable[int], deleted: Iterable[int]) -> None:
    gone, new = [], []
    for number in deleted:
        gone.append(latest.uids.pop(number))
        del latest.parts[number], latest.numbers[gone[-1]]
    for number in suspects:
        parts: tuple[object, ...] = esper.components_for_entity(number)
        if parts != latest.parts.get(number):
            new.append(entity := Entity(parts))
            latest.parts[number], latest.uids[number], latest.numbers[entity.uid] = parts, entity.uid, number
    if new or gone:
        latest.view = latest.view.changed(new, gone)
    latest.journal.start()


def number_of(entity: Entity) -> int:
    """esper's number for an entity of the latest snapshot."""
    return single(LatestSnapshot).numbers[entity.uid]


def entity_of(number: int) -> Entity:
    """The components of the entity that has this number in esper."""
    latest = single(LatestSnapshot)
    parts: tuple[object, ...] = esper.components_for_entity(number)
    return latest.view.entities[latest.uids[number]] if parts == latest.parts.get(number) else Entity(parts)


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
    esper.create_entity(latest, latest.journal)
    for entity in view.entities.values():
        parts = tuple(entity.parts.values())
        number = esper.create_entity(*parts)
        latest.parts[number], latest.uids[number], latest.numbers[entity.uid] = parts, entity.uid, number
    latest.journal.start()
