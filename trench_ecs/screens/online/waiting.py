"""A room before a match, and between matches: what it plays, the seats, and the chat."""

from dataclasses import replace
from typing import NamedTuple

from components import Phrase
from systems.frontend.interface.fitting import dialog_room, is_small, unlabelled
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    column,
    dialog,
    row,
    space,
    stepped,
    text,
)
from systems.queries.words import description_of, phrase, verbatim
from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.keeping import has_map
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.older_clients import WITH_SETUPS
from trench_ecs.net.paces import is_slow
from trench_ecs.net.replies import Person
from trench_ecs.net.requests import Appoint, Assign, Ready, Sit
from trench_ecs.screens.campaign.briefing import Briefing
from trench_ecs.screens.menus.commanders import CommanderPicker
from trench_ecs.screens.online.chat import Chat, spoken
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.create import RoomForm
from trench_ecs.screens.online.freeing import ask_to_free
from trench_ecs.screens.online.inviting import Inviting
from trench_ecs.screens.online.lending import lender, stage_at
from trench_ecs.screens.online.room_card import (
    RoomRules,
    changes,
    fog_and_clock,
    in_short,
    keep_map,
    map_caption,
    map_well,
    ruleset_line,
    what_changed,
)
from trench_ecs.screens.online.seat_rows import SeatRows
from trench_ecs.screens.online.widgets import pace_words, wrapped
from trench_ecs.screens.screen import Screen


class Sizes(NamedTuple):
    picture: tuple[int, int]
    seat: int
    """A seat's height, in a room for more than two."""
    right: int
    """The width of the seats and the chat."""
    changes: int
    """How many lines tell the differences."""


ROOMY, SMALL = Sizes((372, 196), 54, 740, 4), Sizes((228, 100), 42, 540, 1)
BESIDES_CHAT = 142
"""The height of the invitation, the guide and the line to type in, with their gaps."""
LEAST_CHAT, LINE = 140, 20
"""The height from which the chat has room for its pages, and that of one line."""


class WaitingRoom(Inviting, Chat):
    def __init__(self, screen: Screen, connection: Connection, client: Client) -> None:
        super().__init__(screen, client)
        assert client.room
        self._connection, self._room = connection, client.room
        self._stage: Stage | None = None
        was_changed = client.returned and self._room.setup.revision and not client.match
        self._change = phrase("room.changed") if was_changed else None
        """What the host has changed since this player was last ready."""

    def opened(self) -> None:
        """Enter is for getting ready, until the chat is clicked."""

    def tick(self) -> None:
        before, self._room = self._room.setup, self._client.room or self._room
        if before.revision != self._room.setup.revision:
            self._change = what_changed(before, self._room.setup)
            self._close_panels_above()
            if self._room.you != self._room.host:
                self.screen.cues.sounds.append("refusal")
        if self._me.ready:
            self._change = None
        if self._stage is not (stage := stage_at(self._client)):
            self._stage, self.screen.lend = stage, lender(self._client)
            self.screen.adopt(self.game.resources)
            if not (
                self._client.view or self._room.playing or self._me.ready or self._room.you == self._room.host
            ):
                self.on_briefing()

    @property
    def _me(self) -> Person:
        return self._room.people[self._room.you]

    def build(self) -> Node:
        room, me, small = self._room, self._me, is_small()
        sizes, gap, count = SMALL if small else ROOMY, 4 if small else 6, len(room.computers)
        height = sizes.seat + (10 if count == 2 else 0)
        chat = min(dialog_room()[1], 585) - BESIDES_CHAT - count * (height + gap)
        seats = SeatRows(self._client, room, self._stage, self.screen.resources)
        right = column(
            [seats.seat(seat, height) for seat in range(count)],
            self._chat(sizes.right, max(44, chat - 24 * bool(watchers := self._watchers()))),
            watchers,
            gap=gap,
            grow=1,
        )
        buttons = [
            button("online_unready" if me.ready else "ready", refusal=self._unseated()),
            button("room_change", refusal=self._why_no_change()) if room.you == room.host else None,
            button("online_stand", refusal=self._unseated()),
            button("online_leave"),
            button("back"),
        ]
        return dialog(
            phrase("online.room", code=room.code),
            self.invitation_row(),
            row(self._card(sizes), right, gap=10 if small else 20, align="stretch"),
            text("guide", self._guide()),
            buttons=buttons,
            width=sizes.picture[0] + sizes.right + (70 if small else 80),
        )

    def on_ready(self) -> None:
        # An older server knows no revisions, and its rooms have none.
        revision = self._room.setup.revision if self._client.protocol >= WITH_SETUPS else None
        self._client.send(Ready(not self._me.ready, revision))

    on_confirm = on_ready

    def on_change(self) -> None:
        self.screen.push(RoomForm(self.screen, self._client, bool(self._connection.hosted)))

    def on_chat(self) -> None:
        self.screen.push(Chat(self.screen, self._client))

    def on_rules(self) -> None:
        self.screen.push(RoomRules(self.screen, self._room.setup, self._stage))

    def on_keep_map(self) -> None:
        if self._stage:
            keep_map(self.game, self._stage)

    def on_briefing(self) -> None:
        def to_battle() -> None:
            self._close_panels_above()
            if self._me.seat is not None and not self._me.ready:
                self.on_ready()

        if (stage := self._stage) and stage.mission and (opening := stage.opening(self._room.setup)):
            scenario = stage.mission.scenario | {"map": replace(stage.layout, look=stage.look)}
            self.screen.push(
                Briefing(
                    self.screen, replace(stage.mission, scenario=scenario), opening, to_battle, self._me.seat
                )
            )

    def on_sit(self, seat: int) -> None:
        self._client.send(Sit(seat))

    def on_stand(self) -> None:
        self._client.send(Sit())

    def on_seat(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        self._client.send(
            Assign(seat, stepped(["", *self._client.computers], self._room.computers[seat], step))
        )

    def on_commander(self, seat: int) -> None:
        """Anybody may read what another seat's commander brings."""
        room, offered = self._room, self._client.offered

        def appoint(id: str) -> None:
            self._client.send(Appoint(seat, id))

        if offered and room.commanders:
            is_mine = seat == self._me.seat or (bool(room.computers[seat]) and room.you == room.host)
            then = appoint if is_mine and not room.playing else None
            self.screen.push(CommanderPicker(self.screen, *offered, seat, room.commanders[seat], then))

    def on_free(self, seat: int) -> None:
        if sitter := next((one for one in self._room.people if one.seat == seat), None):
            ask_to_free(self.screen, self._client, sitter)

    def _unseated(self) -> Phrase | None:
        return phrase("net.spectator") if self._me.seat is None else None

    def _why_no_change(self) -> Phrase | None:
        for one in self._room.people:
            if one.unseen and one.seat is not None and one is not self._me:
                return phrase("net.result_unseen", name=verbatim(one.nickname))
        return phrase("room.old_server") if self._client.protocol < WITH_SETUPS else None

    def _close_panels_above(self) -> None:
        while self in self.screen.panels[:-1]:
            self.screen.pop()

    def _chat(self, width: int, height: int) -> Node:
        """With little room it is only the last lines, and a button opens all of it."""
        if height >= LEAST_CHAT:
            return self._box(width, height)
        self._read()
        most, say = max(1, (height - 16) // LINE), self.screen.resources.say
        last = [say(spoken(said)) for said in list(self._client.chat)[-most:]]
        rows = [one for words in last for one in wrapped(words, "small", width - 84)][-most:]
        lines = [text("small", one) for one in rows] or text("aside", phrase("online.silence"))
        well = node("well", lines, height=height, justify="end", gap=1, grow=1)
        whole = unlabelled(button("online_chat"), keyed=False, width=36)
        return column(row(well, whole, align="end"), self._entry(width), width=width)

    def _card(self, sizes: Sizes) -> Node:
        setup, stage, small = self._room.setup, self._stage, is_small()
        lines = changes(setup, stage)
        second = button("room_briefing", grow=1) if stage and stage.mission else None
        if stage and not (stage.mission or stage.has_stock_map):
            refusal = phrase("room.has_map") if has_map(self.game.resources.catalog, stage) else None
            second = button("room_keep", refusal=refusal, grow=1)
        return column(
            map_well(setup, stage, self.screen.resources, sizes.picture),
            map_caption(setup, stage),
            fog_and_clock(setup),
            not small and text("room_pace", pace_words(setup.clock, bool(self._connection.hosted))),
            ruleset_line(setup, stage),
            in_short(lines, sizes.changes),
            stage and not (lines or small) and text("faded", description_of(stage.mission or stage.ruleset)),
            space(),
            row(
                button("room_rules", grow=1),
                unlabelled(second, grow=0, width=44) if small and second else second,
                gap=6,
            ),
            width=sizes.picture[0] + 12,
            gap=2 if small else 3,
        )

    def _guide(self) -> Phrase:
        room, me = self._room, self._me
        taken = {one.seat for one in room.people}
        if not self._client.connected:
            return phrase("online.reconnecting")
        if self._change and me.seat is not None:
            return self._change
        if me.ready and is_slow(room.setup.clock):
            return phrase("room.guide_slow_hosted" if self._connection.hosted else "room.guide_slow")
        if any(not name and seat not in taken for seat, name in enumerate(room.computers)):
            return phrase("online.guide_fill" if room.you == room.host else "online.guide_seats")
        return phrase("online.guide_others" if me.ready or me.seat is None else "online.guide_ready")
