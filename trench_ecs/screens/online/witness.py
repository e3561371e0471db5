"""Keeps the record of an online match whole: what arrives as it happens, and what the server tells later."""

import logging
from collections import deque
from collections.abc import Callable
from time import monotonic, perf_counter

from components import View
from trench_ecs.net.client import Change, News
from trench_ecs.net.replies import Error
from trench_ecs.net.story_messages import Bookmark, Page, Recall, Story
from trench_ecs.net.story_reading import change_in, opening_in, updates_in
from trench_ecs.screens.battle.history.record import Record

log = logging.getLogger(__name__)
PATIENCE = 90
"""The seconds for which the server may say nothing of a story."""
MOST_UPDATES = 50_000
FIRST_TURN = Bookmark(1, 0)


class Witness:
    """Its record is not `complete` while a story is read. What happens meanwhile is added after that."""

    def __init__(self, view: View, match: int, ask: Callable[[Recall], bool]) -> None:
        """`ask` says whether the server could be asked."""
        self.record, self.bookmark = Record(view), Bookmark.at_start_of(view.turn)
        """The bookmark is that of the record's end."""
        self.is_whole = False
        """Whether nothing is missing since the record's opening, so that it can go on from the bookmark."""
        self.is_partial = False
        """Whether that opening is only a recent turn's start."""
        self.first_unseen: int | None = None
        """The command that follows the bookmark that was given to `recall`, once it has been read."""
        self._seen: Bookmark | None = None
        self._match, self._ask = match, ask
        self._latest = self._goal = view
        self._later: list[Change] = []
        """What has happened since the view to which the story leads."""
        self._unread: deque[Page | str] = deque()
        self._is_begun = self._is_ended = self._is_from_opening = False
        self._heard_at, self._count = 0.0, 0

    def recall(self, view: View, seen: Bookmark | None = None) -> None:
        """Find out what led to this position. If `seen` is given, what came after it is enough."""
        self._latest, self._seen = view, seen
        if self.record.complete:
            self.first_unseen = None
        self._start()

    def take(self, change: Change) -> None:
        self._latest = change.view
        self._add(change) if self.record.complete else self._later.append(change)

    def hear(self, news: News) -> None:
        if self.record.complete:
            return
        if isinstance(news, Story) and news.match == self._match and not self._is_begun:
            self._is_begun, self._goal, self._later, self._heard_at = True, self._latest, [], monotonic()
            if self._is_from_opening:
                self.is_partial = news.partial
        elif isinstance(news, Page) and self._is_begun and not self._is_ended:
            self._unread.append(news)
            self._is_ended, self._heard_at = news.last, monotonic()
        elif isinstance(news, Error) and not (news.seq or self._is_begun):
            self._give_up()

    def read(self, seconds: float) -> None:
        """Go on reading for about so long."""
        if self.record.complete:
            return
        deadline = perf_counter() + seconds
        try:
            while self._unread:
                self._read(self._unread.popleft())
                if perf_counter() > deadline:
                    break
        except Exception as error:  # Events that make no sense can fail in any way as they are put in words.
            log.warning("the server's story cannot be read: %.200r", error)
            self._give_up()
        else:
            if self._is_ended and not self._unread:
                self._conclude()
            elif monotonic() - self._heard_at > PATIENCE and not self._unread:
                self._give_up()

    def _start(self) -> None:
        self._goal, self._later, self._heard_at, self._count = self._latest, [], monotonic(), 0
        self._is_begun = self._is_ended = self.record.complete = False
        self._is_from_opening = not self.is_whole
        self._unread.clear()
        if self.is_whole:
            self._note_if_seen()
        request = (
            Recall(self._match, self.bookmark) if self.is_whole else Recall(self._match, recent=self._seen)
        )
        if not self._ask(request):
            self._give_up()

    def _read(self, item: Page | str) -> None:
        self._count += 1
        if self._count > MOST_UPDATES:
            raise ValueError("it has no end")
        if isinstance(item, str):
            self._add(change_in(item, self.record.view))
            self._note_if_seen()
            return
        if not self.is_whole:
            self._open(opening_in(item, self._goal.rules))
        self._unread.extendleft(reversed(updates_in(item)))

    def _open(self, opening: View) -> None:
        self.record, self.bookmark = Record(opening), Bookmark.at_start_of(opening.turn)
        self.record.complete, self.is_whole, self.first_unseen = False, True, None
        if opening.turn.round > 1 and not self.is_partial:
            self.record.note_gap(opening)
        self._note_if_seen()

    def _add(self, change: Change) -> None:
        record = self.record
        record.take_back(change.view) if change.undone else record.add(change.events or (), change.view)
        self.bookmark = self.bookmark.after_update(change.view.turn)
        if self.first_unseen is not None:
            self.first_unseen = min(self.first_unseen, len(record.commands))

    def _note_if_seen(self) -> None:
        if self.first_unseen is None and (not self._seen or self.bookmark.has_reached(self._seen)):
            self.first_unseen = len(self.record.commands)

    def _conclude(self) -> None:
        if self.record.ends_at(self._goal):
            self._finish()
        elif self._is_from_opening:
            self._give_up()
        else:
            # The server may have been put back to a copy of its files.
            self.is_whole = False
            self._start()

    def _give_up(self) -> None:
        """The record goes on from the position."""
        record, turn = self.record, self._goal.turn
        self._unread.clear()
        if not record.ends_at(self._goal) or not (record.commands or FIRST_TURN.is_in(turn)):
            record.note_gap(self._goal)
        if not self.bookmark.is_in(turn):
            self.bookmark = Bookmark.at_start_of(turn)
        self.is_whole, self.first_unseen = False, None
        self._finish()

    def _finish(self) -> None:
        later, self._later, self.record.complete = self._later, [], True
        for change in later:
            self._add(change)
