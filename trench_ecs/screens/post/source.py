"""A match by post as a battle's source: the player's own turn, and the computers' that come before it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from components import Command, EndTurn, NextPhase, Phrase, Resign, View
from components.phase import Forfeit
from systems.frontend.resources import Resources
from systems.queries.words import phrase, team_name, verbatim
from trench_ecs.ai.roster import player_names
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.net.absence_messages import STAND_IN
from trench_ecs.post import store
from trench_ecs.post.opening import look_of
from trench_ecs.post.order import choosing, next_writer, writer_of
from trench_ecs.post.records import PostMatch, Ruling
from trench_ecs.post.referee import MOST_COMMANDS
from trench_ecs.post.writing import with_draft, with_resignation, with_ruling, with_turn
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.computer import Computer
from trench_ecs.screens.battle.hints import idle_words, unchosen_words
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.history.recorder import SLICE, Recorder
from trench_ecs.screens.battle.parts import Source
from trench_ecs.screens.post.lending import lent
from trench_ecs.screens.screen import Game
from trench_ecs.screens.seats import HUMAN, remote


class PostSource(Source[Battle]):
    """Each command is stored as it is played, so that opening the match again gives no second try."""

    def __init__(self, post: PostMatch, game: Game) -> None:
        """Raises `BadInput`."""
        # Whoever gave no name at first can still give one in the profile.
        post = replace(post, name=post.name or game.resources.settings.nickname)
        self.post, self._game, self._computer = post, game, Computer(game)
        self.details = Details(look=look_of(post.setup), mission=post.setup.map if post.setup.mission else "")
        self._resume()
        self.has_news = post.watched < len(self.match.history.commands)

    def lend(self, own: Resources) -> Resources:
        return lent(self.post, own)

    def opened(self) -> None:
        self._lock = store.claim(self.post.id)

    def leave(self) -> None:
        self._lock.release()

    @property
    def viewer(self) -> int:
        return self.post.seat

    @property
    def view(self) -> View:
        return self.match.view(self.viewer)

    @property
    def record(self) -> Record:
        return self._recorder.record(self.viewer)

    @property
    def is_writing(self) -> bool:
        return writer_of(self.post) == self.viewer and not choosing(self.post.standing)

    @property
    def commanding(self) -> bool:
        is_own = self.match.snapshot.turn.player == self.viewer
        return self.is_writing and is_own and not self._referee.seats[self.viewer].skipped

    def change(self, change: Callable[[PostMatch], PostMatch]) -> None:
        if (after := change(self.post)) != self.post:
            self.post = after
            store.keep(after, self._game.unwritten)

    def mark_watched(self) -> None:
        self.change(partial(replace, watched=len(self.match.history.commands)))

    def tick(self, dt: float) -> None:
        self._recorder.catch_up(SLICE if dt else 0)

    def ends_phases(self, by_itself: bool) -> bool:
        """The turn itself never ends without a word from the player."""
        return by_itself and self.view.turn.phase != self.view.ruleset.phases[-1]

    def why_not(self, command: Command) -> Phrase | None:
        if not self.commanding:
            return self.battle.barred
        is_too_long = len(self._referee.draft) >= MOST_COMMANDS - 10 and command != EndTurn()
        return phrase("refusal.post_too_long") if is_too_long else self.match.why_not(command)

    def play(self, command: Command) -> None:
        view = self.view
        is_last = view.turn.phase == view.ruleset.phases[-1]
        ends_turn = command == EndTurn() or (command == NextPhase() and is_last)
        if reason := self.why_not(command):
            self.battle.refuse(reason)
        elif ends_turn and not (idle_words(view) or unchosen_words(view)):
            # With any of those doubts, the battle has asked already.
            self.battle.ask(phrase("ask.end_turn"), phrase("post.end_turn"), partial(self._play, command))
        else:
            self._play(command)
            if self.commanding and self.battle.goes_further(command):
                self.play(command)

    def advance(self, dt: float) -> None:
        if not self.is_writing:
            return
        battle, standing = self.battle, self._referee.standing
        if leaving := [seat for seat in self.post.resigned if seat in standing.playing]:
            self._play(Forfeit(leaving[0]))
        elif standing.seats[standing.player].skipped:
            self._play(EndTurn())
        elif not self.commanding:
            player = self.players[standing.player]
            if command := self._computer.next_command(player, self.match, dt if battle.settled else None):
                self._play(command)
        elif battle.settled and battle.phase_is_spent() and not battle.selection.free:
            self.play(NextPhase())

    def resign(self) -> None:
        if self.is_writing:
            self._play(Resign() if self.commanding else Forfeit(self.viewer))
        else:
            self._act_out_of_turn(with_resignation)

    def rule(self, ruling: Ruling) -> None:
        self._act_out_of_turn(partial(with_ruling, ruling=ruling))

    def guide(self, usual: Phrase) -> Phrase:
        if dots := self._computer.dots:
            return phrase("guide.thinking", team=team_name(self.view.turn.player), dots=verbatim("." * dots))
        return usual

    def watched(self) -> tuple[object, ...]:
        return self._computer.dots, self.record.complete

    def _resume(self) -> None:
        self._referee = store.resumed(self.post)
        self.match = self._referee.match
        self._recorder = Recorder(self.match, [self.viewer])
        # A message is data, so it may not name a bot's module.
        known = PASSIVE, *player_names(self._game.resources.catalog)
        self.players = tuple(
            HUMAN
            if index == self.viewer
            else (seat.computer if seat.computer in known else STAND_IN)
            if seat.computer
            else remote(seat.name or self._game.resources.say(phrase("post.friend")), seat.commander or "")
            for index, seat in enumerate(self._referee.seats)
        )

    def _act_out_of_turn(self, change: Callable[[PostMatch], PostMatch]) -> None:
        with self._game.telling():
            self.change(change)
            self._resume()
            self.battle.catch_up()
            self.battle.place_commanders()

    def _play(self, command: Command) -> None:
        referee, before, was_own = self._referee, self.match.snapshot.turn, self.commanding
        events = referee.play(command, self.battle.run_rules)
        now = referee.standing
        has_ended = was_own and (now.round, now.player) != (before.round, before.player)
        is_done = has_ended or next_writer(now, self.post.resigned) != self.viewer
        self.change(partial(with_turn if is_done else with_draft, referee=referee))
        self._computer.forget(keep_plan=now.player == before.player and not self.commanding)
        self._recorder.follow(events)
        count = len(self.match.history.commands)
        self.battle.show_played(before.player, self.match.events_for(self.viewer), count)
