"""The add-on that shows the turn's clock, and who has dropped out."""

import math

from components import Owner
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, emblem, row, text
from systems.queries.words import phrase, verbatim
from trench_ecs.net.client import Client, News
from trench_ecs.net.replies import Person, RoomState
from trench_ecs.net.requests import Assign
from trench_ecs.net.room import STAND_IN
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.online.widgets import as_clock

HURRY = 10
"""The seconds from which the clock is red."""


class TurnClock(Listener):
    def __init__(self, client: Client) -> None:
        assert client.room
        self.client, self.room = client, client.room

    def heard(self, news: News) -> None:
        if isinstance(news, RoomState):
            self.room = news

    def notes(self, boxes: list[Node]) -> list[Node]:
        clock = []
        if (left := self._clock()) is not None and not self.client.entering:
            digits = text("harm" if left <= HURRY else "label", as_clock(left))
            clock = [node("notice", emblem("button_end_turn"), digits, padding=(10, 3), gap=6)]
        return [*clock, *map(self._absence, self._absent()[:1]), *boxes]

    def watched(self) -> tuple[object, ...]:
        return self._clock(), *(math.ceil(self.client.remaining(one.grace or 0)) for one in self._absent())

    def on_hand_over(self, seat: int) -> None:
        self.client.send(Assign(seat, STAND_IN))

    def _clock(self) -> int | None:
        return None if self.room.clock is None else math.ceil(self.client.remaining(self.room.clock))

    def _absent(self) -> list[Person]:
        """Those who have dropped and have no stand-in yet."""
        seated = ((one, one.seat) for one in self.room.people if one.seat is not None and self.room.playing)
        return [one for one, seat in seated if one.grace is not None and not self.room.computers[seat]]

    def _absence(self, person: Person) -> Node:
        left = self.client.remaining(person.grace or 0)
        wait = phrase("net.spectator") if self.client.seat is None else phrase("net.grace") if left else None
        return node(
            "well",
            text("small", verbatim(person.nickname), Owner(person.seat or 0)),
            row(text("aside", phrase("online.away"), grow=1), bool(left) and text("small", as_clock(left))),
            button("online_hand_over", value=person.seat, refusal=wait, height=34),
            padding=(8, 6),
            gap=2,
        )
