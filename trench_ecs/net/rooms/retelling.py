"""Plays a match again to find the updates that one viewer was, or would have been, sent. Any process can."""

import pickle
from collections import deque
from time import thread_time

from components import Command, Undo, View
from systems.queries.fog import is_foggy
from trench_ecs.engine.spectators import public_events, public_view
from trench_ecs.net.jobs import Viewer
from trench_ecs.net.patches import difference
from trench_ecs.net.protocol import written
from trench_ecs.net.replies import Update
from trench_ecs.net.story_messages import PAGE_BYTES, PAGE_UPDATES, Bookmark, Page
from trench_ecs.net.trail import WholeMatch
from trench_ecs.plugins import plugins_in
from trench_ecs.saves.envelope import pack

SLICE = 0.4
"""The seconds of processor time after which a worker goes to whoever is next."""
Progress = tuple[list[bytes], bytes]
"""The pages that are ready, and what `go_on` needs. It is pickled here, to spare the server's process."""


def begin(whole: WholeMatch, viewer: Viewer, after: Bookmark | None) -> Progress:
    return _Retelling(whole, viewer, after).work()


def go_on(rest: bytes) -> Progress:
    retelling: _Retelling = pickle.loads(rest)
    return retelling.work()


class _Retelling:
    def __init__(self, whole: WholeMatch, viewer: Viewer, after: Bookmark | None) -> None:
        self._match, self._commands, self._viewer = whole.opening(), deque(whole.commands()), viewer
        self._sought, self._known = after, after.updates if after else 0
        """The turn that is yet to be reached, and how many of its updates the viewer has."""
        self._opening = "" if after else pack(difference({}, self._view().entities))
        self._updates: list[str] = []

    def work(self) -> Progress:
        pages, deadline = [], thread_time() + SLICE
        while self._commands:
            self._step(self._commands.popleft())
            if len(self._updates) >= PAGE_UPDATES or sum(map(len, self._updates)) >= PAGE_BYTES:
                pages.append(self._page(last=False))
            if self._commands and thread_time() > deadline:
                return pages, pickle.dumps(self)
        return [*pages, self._page(last=True)], b""

    def _step(self, command: Command) -> None:
        if self._sought and not self._sought.is_in(self._match.snapshot.turn):
            self._match.referee(command)
            return
        self._sought, update = None, self._play(command)
        if update and self._known:
            self._known -= 1
        elif update:
            self._updates.append(written(update).decode())

    def _play(self, command: Command) -> Update | None:
        """As `jobs.advance` does it for all viewers at once."""
        match, truth, before = self._match, self._match.snapshot, self._view()
        happened = match.referee(command)
        is_public = self._viewer is None or not is_foggy(truth)
        events = public_events(happened, truth) if is_public else match.events_for(self._viewer or 0)
        patch = difference(before.entities, self._view().entities)
        if events or patch:
            return Update(events, patch, isinstance(command, Undo), plugins_in((events, patch)))
        return None

    def _view(self) -> View:
        return public_view(self._match.snapshot) if self._viewer is None else self._match.view(self._viewer)

    def _page(self, last: bool) -> bytes:
        page = Page(pack(self._updates), self._opening, last)
        self._updates, self._opening = [], ""
        return written(page)
