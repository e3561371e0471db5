"""Between the match world and its snapshots: `snapshot` takes one, and `restore` goes back to one."""

from dataclasses import dataclass, field

import esper

from components import MATCH_UID, Entity, Identity, Player, Position, View
from systems.world import Journal


@dataclass(slots=True)
class LatestSnapshot:
    """The latest snapshot, kept so that the next one shares every entity that has not changed."""

    view: View
    journal: Journal = field(default_factory=Journal)
    parts: dict[int, tuple[object, ...]] = field(default_factory=dict)
    """Each entity's components, by esper's number."""
    uids: dict[int, int] = field(default_factory=dict)
    numbers: dict[int, int] = field(default_factory=dict)


def _latest() -> LatestSnapshot:
    """`restore` makes it the world's first entity."""
    return esper.component_for_entity(1, LatestSnapshot)


def snapshot() -> View:
    """The current world as an immutable view, for asking queries."""
    latest = _latest()
    if not latest.journal.is_complete():
        _catch_up(latest, {*latest.parts, *esper.get_entities()})
    elif latest.journal.entities:
        _catch_up(latest, latest.journal.entities)
    return latest.view


def _catch_up(latest: LatestSnapshot, suspects: set[int]) -> None:
    """Read these entities again. Only those with an `Identity` belong in a snapshot."""
    gone, new = [], []
    # The oldest first, as a new one may have the uid of one that has gone.
    for number in sorted(suspects):
        if esper.try_component(number, Identity):
            parts: tuple[object, ...] = esper.components_for_entity(number)
            if parts != latest.parts.get(number):
                new.append(entity := Entity(parts))
                latest.parts[number], latest.uids[number], latest.numbers[entity.uid] = (
                    parts,
                    entity.uid,
                    number,
                )
        elif latest.parts.pop(number, None):
            gone.append(uid := latest.uids.pop(number))
            del latest.numbers[uid]
    if new or gone:
        latest.view = latest.view.changed(new, gone)
    latest.journal.start()


def number_of(entity: Entity) -> int:
    """esper's number for an entity of the latest snapshot."""
    return _latest().numbers[entity.uid]


def entity_of(number: int) -> Entity:
    """The components of the entity that has this number in esper."""
    latest = _latest()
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
    return _latest().numbers[MATCH_UID]


def seat(player: int) -> int:
    """The entity that holds a player's purse, shop and tally."""
    return next(number for number, held in esper.get_component(Player) if held.index == player)


def is_taken(uid: int) -> bool:
    """Whether an entity of the current world has this uid. It spares a snapshot if it can."""
    latest = _latest()
    if not latest.journal.is_complete():
        return uid in snapshot().entities
    changed = latest.journal.entities
    if uid in latest.numbers and latest.numbers[uid] not in changed:
        return True
    return any(held.uid == uid for number in changed if (held := esper.try_component(number, Identity)))


def adjust_to(view: View) -> None:
    """Like `restore` in a world that has had one, and quicker if little differs. Its order may differ."""
    esper.clear_dead_entities()
    held, latest = snapshot().entities, _latest()
    for uid in held.keys() - view.entities.keys():
        _forget(latest, uid)
    for uid, entity in view.entities.items():
        if (old := held.get(uid)) is not entity:
            if old:
                _forget(latest, uid)
            _enter(latest, entity)
    latest.view = view
    latest.journal.start()


def restore(view: View) -> None:
    """Make the current world hold exactly this snapshot."""
    esper.clear_database()
    latest = LatestSnapshot(view)
    esper.create_entity(latest, latest.journal)
    for entity in view.entities.values():
        _enter(latest, entity)
    latest.journal.start()


def _enter(latest: LatestSnapshot, entity: Entity) -> None:
    parts = tuple(entity.parts.values())
    number = esper.create_entity(*parts)
    latest.parts[number], latest.uids[number], latest.numbers[entity.uid] = parts, entity.uid, number


def _forget(latest: LatestSnapshot, uid: int) -> None:
    number = latest.numbers.pop(uid)
    esper.delete_entity(number, immediate=True)
    del latest.parts[number], latest.uids[number]
