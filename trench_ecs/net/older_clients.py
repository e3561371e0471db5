"""Clients of protocol 1: which rules they can play by, and what they are told."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from components import Phrase, Rules
from components.base import package_of
from systems.queries.lasting import has_abilities
from trench_ecs.content.shapes import default_of, shape_of
from trench_ecs.net.protocol import OLDEST_VERSION, VERSION, Refused
from trench_ecs.net.released_keys import RELEASED_CHOICES, RELEASED_KEYS
from trench_ecs.net.replies import ContentName, Listing, Reply, Rooms, RoomSetup, RoomState

UPDATE = "This room needs a newer Trench ECS. Update the game to play or watch it."
"""An older game has no text for this refusal, so the words go with it."""


def protocol_for(rules: Rules) -> int:
    """The oldest protocol whose clients can all play by these rules."""
    parts = rules.ruleset, rules.prefabs, rules.terrain
    return OLDEST_VERSION if _is_released(parts) and not has_abilities(rules) else VERSION


def check_can_play(protocol: int, setup: RoomSetup) -> None:
    if protocol < setup.protocol:
        raise Refused(Phrase("net.update_game", default=UPDATE))


def for_older_client(reply: Reply) -> Reply:
    """The reply without the keys that protocol 1 lacks, as a client refuses what it does not know."""
    match reply:
        case Rooms(rooms):
            return Rooms(tuple(map(_listed, rooms)))
        case RoomState():
            return replace(reply, setup=_plain(reply.setup), commanders=())
    return reply


def _listed(room: Listing) -> Listing:
    setup = _plain(room.setup)
    if room.setup.protocol > OLDEST_VERSION:
        # With no id, the client has no name of its own to show in place of this one.
        setup = replace(setup, ruleset=ContentName("", f"Update the game for {setup.ruleset.name}"))
    return replace(room, setup=setup)


def _plain(setup: RoomSetup) -> RoomSetup:
    return replace(setup, protocol=OLDEST_VERSION, commanders=())


def _is_released(value: Any, key: str = "") -> bool:
    """Whether the first release knows every record, key and word that is written for this value."""
    if isinstance(value, str):
        return value in RELEASED_CHOICES.get(key, (value,))
    if isinstance(value, Mapping | tuple):
        return all(
            _is_released(one, key) for one in (value.values() if isinstance(value, Mapping) else value)
        )
    if not is_dataclass(value):
        return True
    known = RELEASED_KEYS.get(type(value).__name__)
    if known is None or package_of(type(value).__module__) != "components":
        return False
    settable = shape_of(type(value)).settable.values()
    unusual = (one.name for one in settable if getattr(value, one.name) != default_of(one))
    return all(name in known and _is_released(getattr(value, name), name) for name in unusual)
