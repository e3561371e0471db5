"""A new match by post: match set-up, with a name and an agreed time in place of the seed."""

from collections.abc import Callable
from dataclasses import replace

from components import Map, Owner, Phrase
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    dialog,
    field,
    icon,
    row,
    space,
    stepped,
    text,
    text_field,
)
from systems.queries.characters import only_printable
from systems.queries.words import phrase, team_name
from trench_ecs.match import Match
from trench_ecs.post.opening import set_up
from trench_ecs.post.records import WEEK, PostMatch, PostSeat
from trench_ecs.post.writing import begun
from trench_ecs.screens.menus.commanders import commander_button
from trench_ecs.screens.menus.remembered import SEATS, SetupChoices
from trench_ecs.screens.menus.setup import SetupForm
from trench_ecs.screens.post.words import DAY, HOUR, agreed_time, trust
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.seats import HUMAN, seat_title

TIMES = HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, WEEK, 0


class PostSetupForm(SetupForm):
    MEMORY = "post"

    def __init__(self, screen: Screen, begin: Callable[[PostMatch], None]) -> None:
        self._begin, self._time, self._name = begin, 3 * DAY, screen.game.resources.settings.nickname
        self._chosen_seat: int | None = None
        super().__init__(screen)
        if self.choices.players == SetupChoices().players:
            self._choose(players=(HUMAN,) * SEATS)

    def build(self) -> Node:
        small, name = is_small(), text_field("nickname", self._name, phrase("post.name_hint"), grow=1)
        form = column(
            self.field_rows(),
            field(phrase("post.name"), name),
            field(phrase("post.time"), chooser("time", agreed_time(self._time), grow=1)),
            field(phrase("post.side"), chooser("own_seat", team_name(self._own or 0), grow=1)),
            [self._seat(seat, 200 if small else 230) for seat in range(len(self.seats))],
            space(),
            small and self.fog_box(),
            row(button("terms"), text("guide", self._terms_in_short(), grow=1), not small and self.fog_box()),
            grow=1,
            gap=2 if small else 4,
        )
        return dialog(
            phrase("post.setup_title"),
            trust(),
            row(form, self.showcase(self._first_step()), gap=12 if small else 24, align="stretch"),
            buttons=[button("start", refusal=self._why_not()), button("back")],
            width=1120,
        )

    def seat_row(self, seat: int) -> Node:
        player, person = self.seats[seat], phrase("post.you" if seat == self._own else "post.friend")
        shown = person if player == HUMAN else seat_title(player, self.game.resources)
        return row(
            text("heading", team_name(seat), Owner(seat), width=60 if is_small() else 116),
            icon("human" if player == HUMAN else "computer", "big_icon"),
            chooser("seat", shown, seat, grow=1),
            gap=10,
            grow=1,
        )

    def on_nickname(self, typed: str) -> None:
        self._name = typed

    def on_time(self, step: int) -> None:
        self._time = stepped(TIMES, self._time, step)

    def on_own_seat(self, step: int) -> None:
        if self._own is not None:
            self._chosen_seat = stepped(self._people, self._own, step)

    def on_start(self) -> None:
        if reason := self._why_not():
            self.screen.refuse(reason)
        else:
            super().on_start()

    def open(self, match: Match) -> None:
        preview, own, name = self._preview(), self._own, only_printable(self._name).strip()
        assert preview.layout and own is not None
        layout, scenario, resources = preview.layout, self._scenario(), self.game.resources
        if not isinstance(self._source(), Map):
            layout = replace(layout, name=resources.say(phrase("maker.generated")))
        seats = [
            PostSeat(computer=player, commander=leader)
            if player != HUMAN
            else PostSeat(name, commander=leader)
            if seat == own
            else PostSeat(commander=leader and "")
            for seat, (player, leader) in enumerate(zip(self.seats, self._leaders(), strict=True))
        ]
        if not resources.settings.nickname:
            self.game.change_settings(nickname=name)
        with self.game.telling():
            setup, content = set_up(resources.catalog, scenario, layout, seats, preview.look)
            self._begin(begun(replace(setup, host=own, time=self._time), content, own))

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player == HUMAN]

    @property
    def _own(self) -> int | None:
        """Until one is chosen, the seat with which the match begins soonest."""
        if self._chosen_seat in (people := self._people):
            return self._chosen_seat
        return people[-1 if self._commanders() else 0] if people else None

    def _is_own(self, seat: int) -> bool:
        return seat == self._own

    def _seat(self, seat: int, width: int) -> Node:
        offered, leader = self._commanders(), None
        if offered and self.seats[seat] == HUMAN and seat != self._own:
            leader = row(text("aside", phrase("post.own_choice")), width=width, justify="centre")
        elif offered:
            leader = commander_button(offered.get(self._wishes()[seat]), seat, width)
        return row(self.seat_row(seat), leader, gap=10, height=40)

    def _first_step(self) -> Phrase:
        if self._people[:1] != [self._own]:
            return phrase("post.first.friend")
        return phrase("post.first.answer" if self._commanders() else "post.first.you")

    def _why_not(self) -> Phrase | None:
        return phrase("refusal.post_needs_two") if len(self._people) < 2 else self._preview().trouble
