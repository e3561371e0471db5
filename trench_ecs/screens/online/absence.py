"""The add-on for the turn's clock, for players who are late or gone, and for resigning."""

from typing import NamedTuple

from components import Owner, Phrase
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, emblem, row, text
from systems.queries.sides import enemies_of, players_left
from systems.queries.words import phrase, verbatim
from trench_ecs.net.absence_messages import WITH_ABSENCE, ResignNow, TakeBack
from trench_ecs.net.client import Client, News
from trench_ecs.net.paces import MINUTE, is_slow, spoken_time
from trench_ecs.net.replies import Person, RoomState
from trench_ecs.screens.battle.choices import Choice, Choices, inserted
from trench_ecs.screens.battle.pause import Menu, Pause
from trench_ecs.screens.online.late_player import can_be_replaced, is_late, late_menu
from trench_ecs.screens.online.listener import Listener
from trench_ecs.screens.online.widgets import as_clock, pace_words

HURRY = 10
"""The seconds from which a clock that ends the turn is red."""
WARNING = 5 * MINUTE
"""A room with no clock shows only so much of the agreed time."""


class Missing(NamedTuple):
    """A player whom the match waits for, or who has dropped."""

    person: Person
    words: Phrase
    can_act: bool


class Absence(Listener):
    def __init__(self, client: Client) -> None:
        assert client.room
        self._client, self._room = client, client.room
        self._asking: tuple[Pause, int | None] | None = None
        """The open menu about a late player, and that player's seat."""

    def heard(self, news: News) -> None:
        if isinstance(news, RoomState):
            self._room = news
        if self._asking and self._asking[1] not in [
            one.person.seat for one in self._missing() if one.can_act
        ]:
            # The player has moved or come back, or somebody else was quicker.
            while self._asking[0] in self.battle.panels:
                self.battle.pop()
            self._asking = None

    def watched(self) -> tuple[object, ...]:
        return self._clock(), self._own_trouble(), *self._missing()

    def ends_phases(self, by_itself: bool) -> bool:
        return by_itself and not self._has_stand_in

    def guide(self, usual: Phrase) -> Phrase:
        """In a slow match there is no need to sit and wait."""
        seat = self.battle.view.turn.player
        mover = next((one for one in self._room.people if one.seat == seat), None)
        if mover and mover.away and not self._room.computers[seat] and is_slow(self._room.setup.clock):
            key = "absent.keep_hosting" if self._client.keeper.hosted else "absent.may_leave"
            key = "absent.title" if is_late(self._client, mover) else key
            return (
                phrase(key, name=verbatim(mover.nickname)) if self._is_in and self.battle.settled else usual
            )
        return usual

    def notes(self, boxes: list[Node]) -> list[Node]:
        own = []
        if clock := self._clock():
            own.append(node("notice", emblem("button_end_turn"), text(*clock), padding=(10, 3), gap=6))
        if trouble := self._own_trouble():
            back = self._has_stand_in and button("absent_take_back", height=34)
            own.append(node("well", text("note", trouble), back, padding=(8, 6), gap=4))
        return [*own, *map(self._box, self._missing()[:1]), *boxes]

    def menu(self, menu: Menu) -> Menu:
        choices, more = menu.choices, Choices()
        if "resign" in choices and self._client.protocol >= WITH_ABSENCE:
            choices = choices | {"resign": self._resigning()}
        # It always has one entry here, so that no button moves under the pointer.
        if self._has_stand_in and self._is_in:
            more["absent_take_back"] = Choice(self.on_take_back)
        elif self._me.seat is not None:
            is_anybody = any(one.can_act for one in self._missing())
            more["absent_menu"] = Choice(self.on_late_player, None if is_anybody else phrase("absent.nobody"))
        about = pace_words(self._room.setup.clock, bool(self._client.keeper.hosted))
        pace = self._client.protocol >= WITH_ABSENCE and text("faded", about)
        return menu._replace(choices=inserted(choices, "settings", **more), below=[menu.below, pace])

    def on_take_back(self) -> None:
        self.battle.pop()
        self._client.send(TakeBack())

    def on_late_player(self) -> None:
        if not (first := next((one.person for one in self._missing() if one.can_act), None)):
            return

        def menu() -> Menu:
            person = next((one for one in self._room.people if one.seat == first.seat), first)
            return late_menu(self.battle, self._client, self.battle.view, person)

        self.battle.pop()
        self._asking = Pause(self.battle, menu), first.seat
        self.battle.push(self._asking[0])

    @property
    def _me(self) -> Person:
        return self._room.people[self._room.you]

    @property
    def _is_on(self) -> bool:
        return self._room.playing and not (self._client.entering or self.battle.over)

    @property
    def _is_in(self) -> bool:
        return self._is_on and self._me.seat in players_left(self._client.view or self.battle.view)

    @property
    def _has_stand_in(self) -> bool:
        return self._me.seat is not None and bool(self._room.computers[self._me.seat])

    def _resigning(self) -> Choice:
        def resign() -> None:
            self.battle.pop()
            self._client.send(ResignNow())

        view, seat = self.battle.view, self._me.seat
        refusal = None if self._is_in else self.battle.source.barred or phrase("net.you_are_out")
        others = [one for one in players_left(view) if one != seat]
        goes_on = any(set(enemies_of(view, one)) - {seat} for one in others)
        detail = phrase("ask.resign_others_detail" if goes_on else "ask.resign_online_detail")
        return Choice(resign, refusal, (phrase("ask.resign"), detail))

    def _clock(self) -> tuple[str, Phrase] | None:
        """A style, and the words."""
        room, seat = self._room, (self._client.view or self.battle.view).turn.player
        if not self._is_on:
            return None
        if room.clock is not None and not is_slow(room.setup.clock):
            left = self._client.remaining(room.clock)
            return "harm" if left <= HURRY else "label", verbatim(as_clock(left))
        due = next((one.due for one in room.people if one.seat == seat and not room.computers[seat]), None)
        left = self._client.remaining(due or 0)
        if not left or (not room.setup.clock and (left > WARNING or not self._is_awaited(seat))):
            return None
        return "label", phrase("absent.left", time=spoken_time(left))

    def _own_trouble(self) -> Phrase | None:
        if self._has_stand_in and self._is_in:
            return phrase("absent.stood_in")
        is_due = is_late(self._client, self._me) and self._is_in and self._is_awaited(self._me.seat)
        return phrase("absent.you_are_late") if is_due else None

    def _is_awaited(self, seat: int | None) -> bool:
        """Whether another person is there to mind that this seat takes long."""
        others = (one for one in self._room.people if one.seat not in (None, seat))
        return any(not one.away or is_slow(self._room.setup.clock) for one in others)

    def _missing(self) -> list[Missing]:
        """Those about whom something can be done come first."""
        client, found = self._client, []
        for one in self._room.people:
            if one is self._me or one.seat is None:
                continue
            if self._room.computers[one.seat] and not self._can_put_out(one):
                continue
            if is_late(client, one):
                words = phrase("absent.late")
            elif one.grace is not None:
                left = client.remaining(one.grace)
                words = phrase("absent.dropped", time=as_clock(left)) if left else phrase("online.away")
            else:
                continue
            if self._is_on and one.seat in players_left(client.view or self.battle.view):
                found.append(Missing(one, words, self._is_in and can_be_replaced(client, one)))
        return sorted(found, key=lambda one: not one.can_act)

    def _can_put_out(self, person: Person) -> bool:
        """It is all that is left to do about a player for whom a computer stands in."""
        view, seat = self._client.view or self.battle.view, self._me.seat
        return seat is not None and is_late(self._client, person) and person.seat in enemies_of(view, seat)

    def _box(self, missing: Missing) -> Node:
        name = text("small", verbatim(missing.person.nickname), Owner(missing.person.seat or 0))
        act = missing.can_act and button("absent_menu", height=34)
        return node("well", row(name), text("faded", missing.words), act, padding=(8, 6), gap=2)
