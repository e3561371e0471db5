"""Clients of earlier protocols: which rules they can play by, and what they are told."""

from collections.abc import Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from components import Language, Phrase, Rules
from components.base import package_of
from systems.queries.lasting import has_abilities
from systems.queries.words import say
from trench_ecs.content.shapes import default_of, shape_of
from trench_ecs.content.shipped import shipped
from trench_ecs.content.texts import ENGLISH
from trench_ecs.net.protocol import OLDEST_VERSION, refused
from trench_ecs.net.released_keys import RELEASED_CHOICES, RELEASED_KEYS
from trench_ecs.net.replies import ContentName, Error, Listing, Reply, Rooms, RoomSetup
from trench_ecs.net.versions import cut_down, is_known_in

WITH_ABILITIES = 2
"""The protocol that brought Breakthrough's rules."""
WITH_SETUPS = 3
"""The protocol that brought missions, handicaps, bans and changes of the set-up to rooms."""


def protocol_for(rules: Rules) -> int:
    """The oldest protocol whose clients can all play by these rules."""
    parts = rules.ruleset, rules.prefabs, rules.terrain
    return OLDEST_VERSION if _is_released(parts) and not has_abilities(rules) else WITH_ABILITIES


def check_can_play(protocol: int, setup: RoomSetup) -> None:
    if protocol < setup.protocol:
        raise refused("update_game")


def in_english(words: Phrase) -> str:
    return say(words, shipped().catalog.get(Language, ENGLISH).texts)


def change_in_english(setup: RoomSetup) -> str:
    """A line of chat for a client that does not tell its player of a change."""
    fog, teams = "with fog" if setup.fog else "without fog", len(setup.teams)
    return f"The host has changed the room: {setup.ruleset.name} on {setup.map.name}, for {teams}, {fog}."


def for_older_client(protocol: int, reply: Reply) -> Reply | None:
    """The reply without what that protocol lacks, as a client refuses what it does not know."""
    if isinstance(reply, Rooms):
        reply = Rooms(tuple(_listed(protocol, room) for room in reply.rooms))
    if isinstance(reply, Error):
        # It shows these words if it has no text of its own for the key.
        reply = replace(reply, reason=replace(reply.reason, default=in_english(reply.reason)))
    return cut_down(protocol, reply) if is_known_in(protocol, reply) else None


def _listed(protocol: int, room: Listing) -> Listing:
    if room.setup.protocol <= protocol:
        return room
    # With no id, the client has no name of its own to show in place of this one.
    hint = ContentName("", f"Update the game for {room.setup.ruleset.name}")
    return replace(room, setup=replace(room.setup, ruleset=hint))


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
