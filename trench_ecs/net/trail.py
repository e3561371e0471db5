"""A match as a room keeps it: packed, with a checkpoint to go on from and every command since its opening."""

import logging
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache

from components import Command, Entity, Rules, Turn, View, record
from trench_ecs.ai.memory import Sighting, Sightings
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.encoding import Parts, by_name
from trench_ecs.match import Match
from trench_ecs.net.checkpoints import unpacked_position
from trench_ecs.net.protocol import refused
from trench_ecs.net.turn_starts import TurnStart, with_start
from trench_ecs.saves.decoding import decode
from trench_ecs.saves.envelope import pack, unpack

log = logging.getLogger(__name__)
LONGEST_MATCH = 10_000
"""After so many commands the earlier ones are let go. The match plays on, and its replay begins there."""


@record
class Trail:
    """A checkpoint from the start of this turn, the commands since, and what led to it."""

    rules: str
    checkpoint: str
    turn: Turn
    commands: tuple[Command, ...] = ()
    over: bool = False
    opening: str = ""
    """The oldest position that is kept. It is empty while that is the checkpoint."""
    earlier: tuple[str, ...] = ()
    """The commands from the opening to the checkpoint, packed a turn at a time, so waking reads none."""
    opening_at: int = 0
    checkpoint_at: int = 0
    """How many commands led to each."""
    starts: tuple[TurnStart, ...] = ()

    @property
    def start(self) -> TurnStart:
        return TurnStart(
            self.turn.round, self.turn.player, self.checkpoint, self.checkpoint_at, len(self.earlier)
        )

    @property
    def played(self) -> int:
        """It counts undo and redo too, so it only rises. Under fog no player may be told it."""
        return self.checkpoint_at + len(self.commands)

    def after(self, command: Command, turn: Turn) -> "Trail":
        return replace(self, turn=turn, commands=(*self.commands, command))

    def checkpointed(self, command: Command, turn: Turn, checkpoint: str, over: bool) -> "Trail":
        """After a command that led to this checkpoint."""
        played = self.played + 1
        if played - self.opening_at > LONGEST_MATCH and not over:
            return Trail(self.rules, checkpoint, turn, opening_at=played, checkpoint_at=played)
        opening, earlier = self.opening or self.checkpoint, (*self.earlier, pack((*self.commands, command)))
        starts = with_start(self.starts, self.start)
        return Trail(
            self.rules, checkpoint, turn, (), over, opening, earlier, self.opening_at, played, starts
        )

    def position(self, packed: str) -> View:
        return unpacked_position(packed, shared_rules(self.rules))

    def restored(self) -> Match:
        """The match as it stands. Its history, and so its undo, begins at the checkpoint."""
        with _damage_refused():
            return _after(Match(self.position(self.checkpoint)), self.commands)


@record
class WholeMatch:
    """All that is kept of a match. It is cheap to make and to pickle; its methods are a worker's work.

    They raise `Refused` if it is damaged.
    """

    trail: Trail

    @property
    def skipped(self) -> int:
        """How many of the `trail.played` commands lie before the opening. None, but in a very long match."""
        return self.trail.opening_at

    def opening(self) -> Match:
        """For a room from before format 3, it is the turn in which this server found it."""
        with _damage_refused():
            return Match(self.trail.position(self.trail.opening or self.trail.checkpoint))

    def commands(self) -> list[Command]:
        """As they were played, with each `Undo` and `Redo`. Give them to the opening's `referee`."""
        earlier = (one for turn in self.trail.earlier for one in decode(list[Command], unpack(turn)))
        with _damage_refused():
            return [*earlier, *self.trail.commands]

    def replayed(self) -> Match:
        """The match as it stands, with its whole history, in which nothing is left of what was undone."""
        with _damage_refused():
            return _after(self.opening(), self.commands())


def _after(match: Match, commands: Iterable[Command]) -> Match:
    for command in commands:
        match.referee(command)
    return match


@contextmanager
def _damage_refused() -> Iterator[None]:
    """What is packed is first read when it is needed, so only then does damage to it show."""
    try:
        yield
    except (BadInput, KeyError, ValueError, TypeError, zlib.error) as error:
        log.error("a stored match cannot be read: %r", error)
        raise refused("room_unreadable") from None


def packed_memories(memories: Mapping[int, Sightings]) -> str:
    found = [
        (seat, one.round, by_name(one.unit.parts.values()))
        for seat, sightings in memories.items()
        for one in sightings.values()
    ]
    return pack(found) if found else ""


def unpacked_memories(packed: str) -> dict[int, Sightings]:
    """Damaged ones are forgotten: only a computer player is the worse for it."""
    memories: dict[int, dict[int, Sighting]] = {}
    with suppress(ValueError, KeyError, TypeError, zlib.error):
        for seat, round, parts in decode(list[tuple[int, int, Parts]], unpack(packed)) if packed else ():
            unit = Entity(parts)
            memories.setdefault(seat, {})[unit.uid] = Sighting(unit, round)
    return dict(memories)


@lru_cache(maxsize=16)
def shared_rules(packed: str) -> Rules:
    """Rooms that play by the same rules share them."""
    return decode(Rules, unpack(packed))
