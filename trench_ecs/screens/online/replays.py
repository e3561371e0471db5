"""The add-on that fetches a finished online match, keeps it as a save, and opens its replay."""

from collections.abc import Callable

from components import Phrase
from components.phase import Forfeit
from systems.queries.words import joined, name_of, phrase, verbatim
from trench_ecs.engine.encoding import state_hash
from trench_ecs.engine.spectators import public_view
from trench_ecs.match import Match
from trench_ecs.net.client import Change, Client, News
from trench_ecs.net.limits import LONGEST_NICKNAME
from trench_ecs.net.protocol import as_text
from trench_ecs.net.replies import ContentName, Said
from trench_ecs.net.story_messages import AskReplay, Entrant, FinishedMatch, Lineup
from trench_ecs.net.story_reading import match_in
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.choices import Choice, inserted
from trench_ecs.screens.battle.history.recorder import SLICE, Recorder
from trench_ecs.screens.battle.parts import AddOn
from trench_ecs.screens.battle.replay_keeping import keep_replay, replay_details, replay_path
from trench_ecs.screens.battle.replay_source import ReplaySource
from trench_ecs.screens.battle.results import Report
from trench_ecs.screens.battle.whole_layout import WholeLayout
from trench_ecs.screens.campaign.goals import GoalDisplay
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.seats import HUMAN, is_remote, remote, seat_title


class Replays(Listener):
    """A spectator may watch it too, but gets no save."""

    def __init__(self, connection: Connection, client: Client, go_to_lobby: Callable[[], None]) -> None:
        assert client.room
        self._connection, self._client, self._go_to_lobby = connection, client, go_to_lobby
        self._request, self._seat, self._setup = AskReplay(client.match), client.seat, client.room.setup
        self._nickname = client.room.people[client.room.you].nickname
        self._is_asked = False
        self._refusal: Phrase | None = phrase("refusal.replay_coming")
        self._finished: tuple[Match, Details, Recorder] | None = None

    def opened(self) -> None:
        if self._can_ask:
            self._note_defeat()
        else:
            self._refusal, self._is_asked = phrase("refusal.replay_old_server"), True

    def tick(self, dt: float) -> None:
        if self._finished and dt and self.battle.source.held_at is None:
            self._finished[2].catch_up(SLICE)
        elif self.battle.view.outcome and not (self._is_asked or self._client.entering):
            self._is_asked = True
            self._client.send(self._request)

    def heard(self, news: News) -> None:
        if self._finished:
            return
        if isinstance(news, Said) and news.note and self._can_ask:
            self._note_defeat()
        elif isinstance(news, Change) and news.events is None:
            self._is_asked = not self._can_ask
        elif isinstance(news, FinishedMatch) and news.match == self._request.match and self._is_asked:
            self._take(news)

    def guide(self, usual: Phrase) -> Phrase:
        return phrase("replay.out") if self.battle.knocked_out and self.battle.source.defeat_note else usual

    def watched(self) -> tuple[object, ...]:
        return self._refusal, self._finished and self._finished[2].record(0).complete

    def report(self, report: Report) -> Report:
        choices = inserted(report.choices, "online_room", replay=Choice(self._watch, self._refusal))
        report = report._replace(choices=choices)
        if not self._finished:
            return report
        match, details, recorder = self._finished
        report = report._replace(
            refereed=any(isinstance(one, Forfeit) for one in match.history.commands[-1:])
        )
        if self._seat is not None and replay_path(details) not in self.battle.game.unwritten:
            report = report._replace(notes=[*report.notes, phrase("replay.kept")])
        # The story of the results is that of the whole match, also of what the fog hid.
        whole = recorder.record(0)
        return report._replace(record=whole, replay=self._watch) if whole.complete else report

    @property
    def _can_ask(self) -> bool:
        return self._client.can_send(self._request)

    def _note_defeat(self) -> None:
        """One who was put out is told by whom."""
        notes = (one.note for one in self._client.chat if one.note and one.match == self._request.match)
        own = ("name", verbatim(self._nickname))
        why = [note for note in notes if note.key == "deed.put_out" and own in note.values]
        self.battle.source.defeat_note = joined("lines", [*why[-1:], phrase("replay.later")])

    def _take(self, finished: FinishedMatch) -> None:
        battle = self.battle
        if not finished.opening:
            self._refusal = phrase("refusal.replay_none")
            return
        try:
            match = match_in(finished)
            if state_hash(public_view(match.snapshot)) != state_hash(battle.view):
                raise ValueError("it is of another match")
        except ValueError as error:
            self._refusal = phrase("refusal.replay_damaged", cause=as_text(str(error), 120))
            return
        lineup = finished.lineup or Lineup(self._setup.map.id, self._setup.map.name)
        if len(lineup.entrants) == len(battle.source.players):
            battle.source.players = tuple(map(self._player, lineup.entrants, battle.source.players))
        names = [self._name(player) for player in battle.source.players]
        keep = replay_details if self._seat is None else keep_replay
        place = name_of(ContentName(lineup.map, lineup.map_name))
        details = keep(battle, match, state_hash(match.history.opening), place, names)
        self._finished, self._refusal = (match, details, Recorder(match, ())), None

    @staticmethod
    def _player(entrant: Entrant, now: str) -> str:
        """Whoever began in a seat, who may have left the room since."""
        if now == HUMAN or (is_remote(now) and now.endswith(f"\n{entrant.nickname}")):
            return now
        return (
            remote(as_text(entrant.nickname, LONGEST_NICKNAME), "")
            if entrant.nickname
            else entrant.computer or now
        )

    def _name(self, player: str) -> str:
        resources = self.battle.resources
        return self._nickname if player == HUMAN else resources.say(seat_title(player, resources))

    def _watch(self, position: int = 0) -> None:
        assert self._finished
        game, (match, details, _) = self.battle.game, self._finished
        with game.telling():
            source = ReplaySource(match, details, position=position, lend=self.battle.source.lend)
            add_ons = GoalDisplay(), _StaysInRoom(self._connection, self._go_to_lobby)
            game.show(Battle(game, source, WholeLayout(), add_ons))


class _StaysInRoom(AddOn[Battle]):
    """Keeps the connection while the replay is watched. Back leads to the room."""

    def __init__(self, connection: Connection, go_to_lobby: Callable[[], None]) -> None:
        self._connection, self._go_to_lobby = connection, go_to_lobby

    def opened(self) -> None:
        self._connection.holder = self.battle

    def tick(self, dt: float) -> None:
        for _ in self._connection.news(self.battle):
            pass

    def leave(self) -> None:
        self._connection.release(self.battle)

    def on_back(self) -> None:
        self._go_to_lobby()
