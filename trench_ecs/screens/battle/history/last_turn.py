"""Opens a player's turn with what the others have just done: on the board, in words, and acted out again."""

from collections.abc import Callable, Iterator
from itertools import dropwhile
from typing import Any

from components import Moved, PhaseBegan, Phrase
from components.events import Private
from components.history import Traces
from components.inputs import Action
from components.screen import Inbox
from systems.frontend.camera import keep_in_sight, lens_of
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, text
from systems.queries.naming import all_of, listed
from systems.queries.sides import allies
from systems.queries.words import joined, phrase, team_name
from systems.world import single
from trench_ecs.screens.battle.compact import action_of, size_of
from trench_ecs.screens.battle.hints import guide_words
from trench_ecs.screens.battle.history.entries import Entry, briefly
from trench_ecs.screens.battle.history.lines import TraceEntities, entry_line, is_told, weightiest
from trench_ecs.screens.battle.history.playback import Playback, is_worth_watching, rest
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.history.traces import traces_of
from trench_ecs.screens.battle.history.volleys import gathered
from trench_ecs.screens.battle.parts import AddOn, Layout, Source
from trench_ecs.screens.screen import Screen

MOST_LINES, GIST = 10, 2
"""How many entries the caption tells at most, and how many the guide line."""


class LastTurn(AddOn[Any]):
    """Its traces stay until the first order on the field. Pointing at its button brings them back."""

    def __init__(
        self, screen: Screen, source: Source[Any], layout: Layout[Any], catch_up: Callable[[], None]
    ) -> None:
        self._screen, self._source, self._layout, self._catch_up = screen, source, layout, catch_up
        self._commands = range(0)
        self._entries: list[Entry] = []
        self._told: list[Entry] = []
        self._summary: list[Entry] = []
        self._opened_on: tuple[object, ...] | None = None
        self._is_news = False
        self._turn = -1, 0
        self._read_for: tuple[object, ...] = ()
        self._drawn_for: tuple[object, ...] = ()
        self._boxed_for: tuple[object, ...] = ()
        self._boxed: Node | None = None
        self._fresh = self._is_offered = False
        self._playback: Playback | None = None
        self._played_for: tuple[object, ...] = ()
        self._shown = TraceEntities()

    @property
    def _is_up(self) -> bool:
        is_still = self._screen.settled and not self._is_playing and self._source.held_at is None
        return bool(self._commands) and self._fresh and is_still

    @property
    def _has_the_card(self) -> bool:
        """Whether the caption has the place of the unit's card."""
        return self._is_up and self._is_news and self._layout.news_room[1] > 0

    @property
    def _side(self) -> list[int]:
        viewer = self._source.viewer
        return [viewer, *sorted(allies(self._source.view, viewer) - {viewer})]

    @property
    def _is_playing(self) -> bool:
        return self._playback in self._screen.panels

    def tick(self, dt: float) -> None:
        if self._playback and self._is_playing:
            is_same = self._played_for == (self._source.record, self._source.record.commands[-1:])
            self._playback.tick(dt) if is_same else self._playback.stop()
        self._read()
        self._watch_pointer()
        self._draw()

    def tools(self, buttons: list[Node]) -> list[Node]:
        keys = self._screen.resources.keys
        # The sandbox has this key for its own button.
        self._is_offered = self._source.takes_commands and not any(
            action_of(one) == "place" and keys["place"] == keys["last_turn"] for one in buttons
        )
        return [*buttons, button("last_turn", refusal=self._why_not())] if self._is_offered else buttons

    def notes(self, boxes: list[Node]) -> list[Node]:
        caption = self._is_up and not self._has_the_card and self._caption()
        return [caption, *boxes] if caption else boxes

    def news(self) -> Node | None:
        return self._caption() if self._has_the_card else None

    def guide(self, usual: Phrase) -> Phrase:
        """The usual advice gives way to the gist, if there is no room for a caption."""
        if self._is_playing:
            return phrase("last_turn.playing")
        if not self._is_up or usual != guide_words(self._source.view, True) or self._caption():
            return usual
        gist = [words for one in self._weightiest(GIST) if (words := briefly(one, self._source.view))]
        return phrase("last_turn.gist", words=joined("last_turn.then", gist)) if gist else usual

    def watched(self) -> tuple[object, ...]:
        return (
            self._is_up,
            self._is_playing,
            self._commands,
            self._source.record.complete,
            self._is_news,
            self._layout.note_room,
        )

    def on_last_turn(self) -> None:
        if not self._is_offered:
            return
        if reason := self._why_not():
            self._screen.refuse(reason)
            return
        record, centre = self._source.record, self._screen.camera.centre

        def come_back() -> None:
            self._catch_up()
            self._screen.camera.centre = centre

        self._played_for = record, record.commands[-1:]
        self._playback = Playback(self._screen, self._steps(record), come_back)
        self._screen.push(self._playback)
        self._fresh = True

    def on_summary_line(self, index: int) -> None:
        for tile in (tile for entry in self._summary[index : index + 1] for tile in entry.tiles):
            keep_in_sight(self._screen.camera, tile)

    def _steps(self, record: Record) -> Iterator[float]:
        seen = [index for index in self._commands if is_worth_watching(record.commands[index])]
        queue = single(Inbox).queue
        queue.append(record.view_before(seen[0]))
        self._screen.animation.skip()
        for index in seen:
            queue.extend([*record.commands[index].events, record.view_after(index)])
            yield rest(self._screen)

    def _why_not(self) -> Phrase | None:
        if not self._source.commanding or self._source.view.outcome:
            return phrase("refusal.match_over" if self._source.view.outcome else "refusal.not_your_turn")
        if not self._source.record.complete:
            return phrase("refusal.still_reading")
        return None if self._commands else phrase("refusal.no_last_turn")

    def _read(self) -> None:
        source, record = self._source, self._source.record
        is_due = source.commanding and not source.view.outcome
        now = record, record.complete and record.commands[-1:], is_due, source.viewer
        if now == self._read_for:
            return
        before = self._commands
        self._read_for, self._commands = now, record.last_turn(source.viewer) if is_due else range(0)
        played = record.commands[self._commands.start : self._commands.stop]
        entries = (entry for one in played for entry in one.entries)
        self._entries = list(dropwhile(lambda entry: entry.mover == source.viewer, entries))
        self._told = [
            one for one in gathered(self._entries, source.view) if is_told(one, self._screen.resources)
        ]
        # A record of the whole match may have taken the place of one of its last turns.
        turn, self._turn = self._turn, (source.viewer, source.view.turn.round)
        if self._commands != before and not (before and turn == self._turn):
            self._opened_on, self._is_news = None, any(one.weight for one in self._told)
        since = (event for one in record.commands[self._commands.stop :] for event in one.events)
        self._fresh = all(isinstance(event, Private | PhaseBegan) for event in since)

    def _watch_pointer(self) -> None:
        """The turn is news until the player turns to the board, or takes the keys to the buttons."""
        if self._is_news and self._is_up:
            selection, focus = self._screen.selection, self._screen.focus
            now = selection.cursor, selection.unit, selection.aiming, focus.by_keys and focus.control
            self._opened_on = self._opened_on or now
            has_left_board = now[0] is None and now[1:] == self._opened_on[1:]
            self._is_news = now == self._opened_on or has_left_board

    def _draw(self) -> None:
        screen, pointed = self._screen, self._screen.focus.control
        recalled = pointed == Action("last_turn") and screen.settled and not self._is_playing
        line = pointed.value if pointed and pointed.name == "summary_line" else None
        # While a line of the log is pointed at, the board shows that alone.
        is_shown = (self._is_up or recalled) and not (pointed and pointed.name == "log_line")
        # Threats and planned shots have lines and numbers of their own.
        is_shown &= not (screen.selection.threats or screen.selection.cursor in self._source.view.occupants)
        now = is_shown and (self._entries, line, recalled, lens_of(screen.camera).tile, screen.resources)
        if (now,) == self._drawn_for:
            return
        self._drawn_for = (now,)
        if not (is_shown and self._commands):
            self._shown.show(Traces())
            return
        view = self._source.record.view_after(self._commands[-1])
        chosen = self._summary[line] if isinstance(line, int) and line < len(self._summary) else None
        wordy = recalled or bool(chosen)
        self._shown.show(traces_of(self._entries, view, screen.resources, wordy, self._side), chosen)

    def _weightiest(self, count: int) -> list[Entry]:
        return weightiest(self._told, count, self._side)

    def _caption(self) -> Node | None:
        """With as many lines as have room. One more line is worth more than the count of the rest."""
        width, height = self._layout.news_room if self._has_the_card else self._layout.note_room
        if height <= 0:
            return None
        if self._boxed_for != (now := (self._read_for, width, height, self._screen.resources)):
            boxes = (self._box(count, more) for count in range(MOST_LINES, 0, -1) for more in (True, False))
            self._boxed_for = now
            self._boxed = next((box for box in boxes if size_of(box, width)[1] <= height), None)
        return self._boxed

    def _box(self, count: int, counted: bool) -> Node:
        viewer, self._summary = self._source.viewer, self._weightiest(count)
        movers = dict.fromkeys(entry.mover for entry in self._entries if entry.mover != viewer)
        # A match's first turn may have passed with nothing to tell.
        movers = movers or {self._source.record.commands[self._commands[-1]].mover: None}
        title = phrase("last_turn.title", teams=all_of([team_name(seat) for seat in movers]))
        lines = [
            entry_line(one, Action("summary_line", at), briefly(one, self._source.view))
            for at, one in enumerate(self._summary)
        ]
        more = self._rest()
        if not (lines or more):
            more = phrase("last_turn.quiet" if self._source.view.seen is None else "last_turn.unseen")
        aside = more and (counted or not lines) and text("log_aside", more)
        return node("well", text("log_title", title), lines, aside or None, padding=(6, 4), gap=0)

    def _rest(self) -> Phrase | None:
        """What the summary leaves out, in numbers."""
        left = [one for one in self._told if not any(one is told for told in self._summary)]
        dead = {one.hit.victim.uid for one in self._summary if one.hit and one.hit.killed}
        left = [one for one in left if not (one.hit and one.hit.victim.uid in dead)]
        counts = {
            "kills": sum(bool(one.hit and one.hit.killed) for one in left),
            "hits": sum(bool(one.harmed and not (one.hit and one.hit.killed)) for one in left),
            "moves": len({one.event.uid for one in self._entries if isinstance(one.event, Moved)}),
        }
        parts = [
            phrase(f"last_turn.{name}.{'one' if count == 1 else 'many'}", count=count)
            for name, count in counts.items()
            if count
        ]
        if not parts:
            return None
        return phrase("last_turn.also", words=listed(parts)) if self._summary else listed(parts)
