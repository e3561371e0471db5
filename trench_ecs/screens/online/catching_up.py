"""The add-on that shows one who comes back to an online match what they have missed."""

from components import Phrase, View
from systems.queries.words import phrase
from trench_ecs.engine.encoding import state_hash
from trench_ecs.net.client import Change, Client, News
from trench_ecs.net.client_parts.bookmarks import Watched, keep_watched, read_watched, seat_of
from trench_ecs.net.story_messages import Bookmark, Recall
from trench_ecs.screens.battle.history.missed import Missed
from trench_ecs.screens.battle.history.playback import Playback
from trench_ecs.screens.battle.history.recorder import SLICE
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.online.witness import FIRST_TURN, Witness

SHORT_CLOCK = 3600
"""With no more seconds left of the player's own turn, nothing is shown unasked."""
COVERED_SLICE = 0.05
"""The seconds of a frame that go to reading while nothing else is to be seen."""


class CatchingUp(Missed, Listener):
    def __init__(self, client: Client) -> None:
        super().__init__()
        assert client.view and client.ticket
        self._client, self._match, self._seat = client, client.match, client.seat
        self._name = seat_of(client.ticket, watching=client.seat is None)
        self.witness = Witness(client.view, client.match, self._ask)
        self._earlier: Witness | None = None
        """It reads the match from its opening, behind the scenes, while `witness` has only the last turns."""
        self._shown: tuple[Bookmark, View] | None = None
        """How far the picture has come."""
        self._kept: tuple[Bookmark, View] | None = None
        self._seen_up_to: Bookmark | None = None
        self._expects_news = False

    def opened(self) -> None:
        view = self.battle.view
        watched = read_watched(self._name, self._match, self.battle.game.unwritten)
        if watched:
            self._recall(view, watched.bookmark, is_news=watched.view != state_hash(view))
        else:
            is_back = self._client.returned and self._seat is not None
            self._recall(view, None, is_back and not FIRST_TURN.is_in(view.turn))

    def resume(self, before: View, position: View) -> None:
        """After a drop. `before` is the last view that had arrived."""
        if self.witness.record.complete and not self.is_on:
            self._seen_up_to = self.witness.bookmark
        # The player's own orders, whose answers were lost, are no news.
        is_own = bool(self._client.pending) and Bookmark.at_start_of(before.turn).is_in(position.turn)
        self._recall(position, self._seen_up_to, not is_own and state_hash(before) != state_hash(position))

    def heard(self, news: News) -> None:
        self.witness.hear(news)
        if self._earlier:
            self._earlier.hear(news)

    def take(self, change: Change) -> None:
        self.witness.take(change)
        if self._earlier:
            self._earlier.take(change)

    def tick(self, dt: float) -> None:
        self.witness.read((COVERED_SLICE if self.is_on else SLICE) if dt else 0)
        self._read_earlier(SLICE / 2 if dt else 0)
        witness = self.witness
        if self._expects_news and witness.record.complete:
            self._expects_news = False
            if not witness.is_whole:
                self._notify(phrase("missed.untold" if self._can_ask else "missed.old_server"))
        if self.is_on and self._is_hurried:
            self.stop()
            self._notify(phrase("missed.clock"))
        super().tick(dt)
        if witness.record.complete and self.battle.settled and not self.is_on:
            self._shown = witness.bookmark, witness.record.view
            kept = self._kept and self._kept[1]
            if not kept or not witness.bookmark.is_in(kept.turn) or kept.outcome != self._shown[1].outcome:
                self.keep_work()

    def keep_work(self) -> None:
        if self._shown and self._shown != self._kept and self._can_ask:
            bookmark, view = self._kept = self._shown
            keep_watched(
                Watched(self._name, self._match, bookmark, state_hash(view)), self.battle.game.unwritten
            )

    @property
    def _can_ask(self) -> bool:
        return self._client.can_send(Recall(self._match))

    @property
    def _is_hurried(self) -> bool:
        room, view = self._client.room, self.battle.view
        is_due = view.turn.player == self._seat and not view.outcome
        return bool(is_due and room and room.clock and self._client.remaining(room.clock) <= SHORT_CLOCK)

    def _read_earlier(self, seconds: float) -> None:
        witness, earlier = self.witness, self._earlier
        if earlier is None:
            if witness.is_partial and witness.record.complete and not self._client.entering:
                self._earlier = Witness(witness.record.view, self._match, self._ask)
                self._earlier.recall(witness.record.view)
        elif not earlier.record.complete:
            earlier.read(seconds)
        elif not earlier.is_whole:
            self._earlier, witness.is_partial = None, False
        elif not any(isinstance(panel, Playback) for panel in self.battle.panels):
            self.witness, self._earlier = earlier, None

    def _ask(self, request: Recall) -> bool:
        if self._can_ask:
            self._client.send(request)
        return self._can_ask

    def _recall(self, position: View, seen: Bookmark | None, is_news: bool) -> None:
        self._seen_up_to, self._expects_news = seen, self._expects_news or is_news
        self._earlier = None
        self.witness.recall(position, seen)
        # One who has a menu open, or is typing, is not interrupted.
        if is_news and not self.witness.record.complete and len(self.battle.panels) == 1:
            self.show(self._first_unseen)

    def _first_unseen(self) -> int:
        """With no bookmark, it is what followed the player's own last command."""
        commands, first = self.witness.record.commands, self.witness.first_unseen
        if first is None:
            return len(commands)
        # What a stand-in or a skip did in the player's seat is news too.
        notes = (one.note for one in self._client.chat.unread if one.note and one.match == self._match)
        if self._seen_up_to or any(note.key in ("deed.stand_in", "deed.skipped") for note in notes):
            return first
        return max((at + 1 for at, one in enumerate(commands) if one.mover == self._seat), default=first)

    def _notify(self, words: Phrase) -> None:
        self.battle.game.notify(words, "replay")
