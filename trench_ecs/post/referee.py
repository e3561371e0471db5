"""Plays a match's letters, and allows each player only what is theirs to play."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Self

import orjson

from components import Agenda, Command, EndTurn, Event, Redo, Rules, Undo
from components.phase import Forfeit
from systems.queries.characters import only_printable
from systems.queries.sides import players_left
from systems.queries.words import phrase
from systems.rules.agenda import run_owner
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.engine.commands import as_command
from trench_ecs.engine.encoding import encode, entities_of
from trench_ecs.engine.errors import refusal
from trench_ecs.engine.history import History
from trench_ecs.match import Match
from trench_ecs.net.absence_messages import STAND_IN
from trench_ecs.post.opening import opening_of
from trench_ecs.post.order import allowance, choosing, next_writer, people_in, written_at
from trench_ecs.post.records import Letter, PostMatch, PostSetup, Standing
from trench_ecs.saves.decoding import decode, decode_snapshot
from trench_ecs.saves.envelope import pack, unpack
from trench_ecs.saves.soundness import sound
from trench_ecs.saves.versions import dated

MOST_COMMANDS = 2000
"""Of one letter."""


class Referee:
    """After a refusal, which is `BadInput`, it may be halfway through a letter and must be dropped."""

    def __init__(self, setup: PostSetup, content: str, match: Match | None = None) -> None:
        self._setup, self._content, self.seats = setup, content, setup.seats
        self.match = match or Match(opening_of(setup, content, setup.seats))
        self.letters: tuple[Letter, ...] = ()
        self._settled = len(self.match.history.commands)

    @classmethod
    def after_letters(cls, post: PostMatch) -> Self:
        """At the stored position, with nothing played again."""
        data = unpack(post.position)
        rules = decode(Rules, dated(data["rules"], post.setup.rules_version))
        opening, latest = (sound(decode_snapshot(data[key], rules)) for key in ("opening", "latest"))
        texts = (letter.commands for letter in post.letters if letter.commands)
        commands = [one for text in texts for one in decode(list[Command], orjson.loads(text))]
        match = Match(latest, History(opening, commands, latest, len(commands)))
        referee = cls(post.setup, post.content, match)
        referee.seats, referee.letters = post.standing.seats, post.letters
        return referee

    @property
    def standing(self) -> Standing:
        view = self.match.snapshot
        playing = () if view.outcome else tuple(players_left(view))
        return Standing(self.seats, view.turn.round, view.turn.player, playing)

    @property
    def draft(self) -> list[Command]:
        """What has been played since the last letter."""
        return self.match.history.commands[self._settled :]

    def packed(self) -> str:
        """For `PostMatch.position`, when there is no draft."""
        now, opening = self.match.snapshot, self.match.history.opening
        return pack({"rules": now.rules, "opening": entities_of(opening), "latest": entities_of(now)})

    def play(self, command: Command, run_rules: Callable[[Agenda], None] = run_owner) -> list[Event]:
        """Add a command to the draft."""
        before = self.match.snapshot.turn
        is_ruled = isinstance(command, Forfeit)
        events = self.match.referee(command) if is_ruled else self.match.play(command, run_rules)
        after = self.match.snapshot.turn
        if (before.round, before.player) != (after.round, after.player):
            self._change(before.player, skipped=False)
        return events

    def follow(self, letter: Letter) -> None:
        """Play another player's letter."""
        commands = commands_in(letter.commands)
        if letter.seat >= len(self.seats):
            raise _fault("seat")
        if letter.ruling:
            self.rule(letter)
            if commands != self.draft:
                raise _fault("seat")
        elif choosing(self.standing):
            if commands:
                raise _fault("early")
            self.appoint(letter.seat, letter.commander)
        else:
            self._follow_turn(letter.seat, commands)
        if self.sealed(letter) != letter:
            raise _fault("position")

    def appoint(self, seat: int, commander: str) -> None:
        if seat != next_writer(self.standing) or not commander:
            raise _fault("seat")
        self._change(seat, commander=commander)
        self.match = Match(opening_of(self._setup, self._content, self.seats))

    def rule(self, letter: Letter) -> None:
        """Carry out a letter's ruling."""
        standing = self.standing
        if choosing(standing) or letter.seat not in people_in(standing):
            raise _fault("seat")
        if letter.ruling == "resign":
            self.play(Forfeit(letter.seat))
            return
        wait, absent = allowance(standing, letter.seat, self._setup.time), people_in(standing)[0]
        if wait is None or letter.at < written_at(self.letters) + wait:
            raise _fault("time")
        if letter.ruling == "claim":
            self.play(Forfeit(absent))
        elif letter.ruling == "skip":
            self._change(absent, skipped=True)
        else:
            self._change(absent, computer=STAND_IN)

    def sealed(self, letter: Letter) -> Letter:
        """Close the draft as the next letter, and return that."""
        commands = encode(self.draft).decode() if self.draft else ""
        letter = replace(letter, commands=commands, end=self.match.hash()[:12])
        self.letters, self._settled = (*self.letters, letter), len(self.match.history.commands)
        if name := only_printable(letter.name).strip():
            self._change(letter.seat, name=name)
        for index in set(range(len(self.seats))) - set(people_in(self.standing)):
            if self.seats[index].left_at is None:
                self._change(index, left_at=len(self.letters))
        return letter

    def _follow_turn(self, seat: int, commands: Sequence[Command]) -> None:
        resigned, start = forfeited(commands) - {seat}, self.standing
        for command in commands:
            standing = self.standing
            if next_writer(standing, resigned) != seat or isinstance(command, Undo | Redo):
                raise _fault("seat")
            is_own = standing.player == seat and not self.seats[seat].skipped
            is_computers = self.seats[standing.player].computer
            is_passed = self.seats[standing.player].skipped and command == EndTurn()
            if not (is_own or is_computers or is_passed or isinstance(command, Forfeit)):
                raise _fault("seat")
            self.play(command)
        end = self.standing
        is_same_turn = (start.round, start.player) == (end.round, end.player)
        if not commands or (is_same_turn and next_writer(end, resigned) == seat):
            raise _fault("unfinished")

    def _change(self, index: int, **changes: object) -> None:
        changed = replace(self.seats[index], **changes)  # type: ignore[arg-type]
        self.seats = (*self.seats[:index], changed, *self.seats[index + 1 :])


def commands_in(text: str) -> list[Command]:
    """Raises `BadInput`."""
    try:
        data = orjson.loads(text or "[]")
    except orjson.JSONDecodeError:
        data = None
    if not isinstance(data, list) or len(data) > MOST_COMMANDS:
        raise BadInput(Problem("", "", f"expected a list of at most {MOST_COMMANDS} commands"))
    return [as_command(one) for one in data]


def forfeited(commands: Collection[Command]) -> set[int]:
    return {command.player for command in commands if isinstance(command, Forfeit)}


def _fault(kind: str) -> BadInput:
    return refusal(phrase(f"post.fault.{kind}"))
