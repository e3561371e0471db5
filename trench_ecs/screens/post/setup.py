"""A new match by post: match set-up, with a name and an agreed time in place of the seed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from components import Map, Mission, Owner, Phrase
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
from systems.frontend.resources import Resources
from systems.queries.characters import only_printable
from systems.queries.fog import view_for
from systems.queries.words import description_of, name_of, phrase, team_name, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.opening import hero
from trench_ecs.net.content import stage_of
from trench_ecs.net.paces import DAY, HOUR, WEEK
from trench_ecs.net.setups import why_not_online
from trench_ecs.post.errors import first_cause
from trench_ecs.post.opening import parts_in, set_up, set_up_mission
from trench_ecs.post.records import PostMatch, PostSeat, PostSetup
from trench_ecs.post.writing import begun
from trench_ecs.screens.campaign.mission import missions_for_two
from trench_ecs.screens.menus.commanders import commander_button
from trench_ecs.screens.menus.preview import Preview
from trench_ecs.screens.menus.remembered import SEATS, SetupChoices
from trench_ecs.screens.menus.setup import PREVIEW, SMALL_PREVIEW, SetupForm
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.post.lending import looks_for
from trench_ecs.screens.post.words import agreed_time, trust
from trench_ecs.screens.screen import Screen
from trench_ecs.screens.seats import HUMAN, seat_title

TIMES = HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, WEEK, 0


class PostSetupForm(SetupForm):
    MEMORY = "post"

    def __init__(self, screen: Screen, begin: Callable[[PostMatch], None]) -> None:
        self._begin, self._time, self._name = begin, 3 * DAY, screen.game.resources.settings.nickname
        self._chosen_seat: int | None = None
        self._mission: Mission | None = None
        self._mission_preview = Preview(PREVIEW)
        super().__init__(screen)
        if self.choices.players == SetupChoices().players:
            self._choose(players=(HUMAN,) * SEATS)

    def build(self) -> Node:
        small, name = is_small(), text_field("nickname", self._name, phrase("post.name_hint"), grow=1)
        mission = self._mission
        battle = chooser("battle", name_of(mission) if mission else phrase("room.skirmish"), grow=1)
        form = column(
            field(phrase("room.battle"), battle),
            column(text("detail", description_of(mission)), height=76, justify="centre")
            if mission
            else self.field_rows(),
            field(phrase("post.name"), name),
            field(phrase("post.time"), chooser("time", agreed_time(self._time), grow=1)),
            field(phrase("post.side"), chooser("own_seat", team_name(self._own or 0), grow=1)),
            not mission and [self._seat(seat, 200 if small else 230) for seat in range(len(self.seats))],
            space(),
            not mission and self._terms(small),
            grow=1,
            gap=2 if small else 4,
        )
        return dialog(
            phrase("post.setup_title"),
            trust(),
            row(
                form,
                self.showcase(self._first_step()),
                gap=12 if small else 24,
                align="stretch",
                height=None if small else 460,
            ),
            buttons=[button("start", refusal=self._why_not()), button("back")],
            width=1120,
        )

    @property
    def seats(self) -> tuple[str, ...]:
        return self._mission.players if self._mission else super().seats

    def showcase(self, *notes: Phrase) -> Node:
        if not self._mission:
            return super().showcase(*notes)
        size = SMALL_PREVIEW if is_small() else PREVIEW
        well = replace(self._mission_preview, size=size).well()
        return column(well, [text("faded", note) for note in notes], width=size[0] + 12)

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

    def on_battle(self, step: int) -> None:
        resources = self.game.resources
        offered = [one for one in missions_for_two(resources.catalog) if not why_not_online(one)]
        self._mission = mission = stepped([None, *offered], self._mission, step)
        if mission:
            self._mission_preview = _preview_of(mission, resources)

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
        elif self._mission:
            self._open_mission(self._mission)
        else:
            super().on_start()

    def open(self, match: Match) -> None:
        preview, resources = self._preview(), self.game.resources
        assert preview.layout
        layout = preview.layout
        if not isinstance(self._source(), Map):
            layout = replace(layout, name=resources.say(phrase("maker.generated")))
        with self.game.telling():
            seats = self._post_seats(self._leaders())
            setup, content = set_up(resources.catalog, self._scenario(), layout, seats, preview.look)
            self._open(setup, content, looks_for(self.game, self._rules(), layout, None))

    def _open_mission(self, mission: Mission) -> None:
        catalog = self.game.resources.catalog
        with self.game.telling():
            setup, content = set_up_mission(catalog, mission, self._post_seats([None] * len(self.seats)))
            self._open(setup, content, looks_for(self.game, *parts_in(catalog, setup)))

    def _open(self, setup: PostSetup, content: str, looks: str) -> None:
        assert self._own is not None
        post = begun(replace(setup, host=self._own, time=self._time), content, self._own)
        if not self.game.resources.settings.nickname:
            self.game.change_settings(nickname=post.name)
        self._begin(replace(post, looks=looks))

    def _post_seats(self, leaders: Sequence[str | None]) -> list[PostSeat]:
        """Where there are commanders, a friend's is left open."""
        return [
            PostSeat(computer=player, commander=leader)
            if player != HUMAN
            else PostSeat(only_printable(self._name).strip(), commander=leader)
            if seat == self._own
            else PostSeat(commander=leader and "")
            for seat, (player, leader) in enumerate(zip(self.seats, leaders, strict=True))
        ]

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player == HUMAN]

    @property
    def _own(self) -> int | None:
        """Until one is chosen, the seat with which the match begins soonest."""
        if self._chosen_seat in (people := self._people):
            return self._chosen_seat
        return people[-1 if self._has_commanders else 0] if people else None

    @property
    def _has_commanders(self) -> bool:
        return not self._mission and bool(self._commanders())

    def _is_own(self, seat: int) -> bool:
        return seat == self._own

    def _seat(self, seat: int, width: int) -> Node:
        offered, leader = self._commanders(), None
        if offered and self.seats[seat] == HUMAN and seat != self._own:
            leader = row(text("aside", phrase("post.own_choice")), width=width, justify="centre")
        elif offered:
            leader = commander_button(offered.get(self._wishes()[seat]), seat, width)
        return row(self.seat_row(seat), leader, gap=10, height=40)

    def _terms(self, small: bool) -> list[Node | None]:
        terms, fog = [button("terms"), text("guide", self._terms_in_short(), grow=1)], self.fog_box()
        return [fog, row(terms)] if small else [row(terms, fog)]

    def _first_step(self) -> Phrase:
        if self._people[:1] != [self._own]:
            return phrase("post.first.friend")
        return phrase("post.first.answer" if self._has_commanders else "post.first.you")

    def _why_not(self) -> Phrase | None:
        if self._mission:
            return self._mission_preview.trouble
        return phrase("refusal.post_needs_two") if len(self._people) < 2 else self._preview().trouble


def _preview_of(mission: Mission, resources: Resources) -> Preview:
    try:
        view = view_for(start_mission(mission, resources.catalog).snapshot, hero(mission))
    except BadInput as error:
        return Preview(PREVIEW, trouble=verbatim(first_cause(error)))
    stage = stage_of(mission, resources.catalog)
    return Preview(PREVIEW, picture=minimap(view, resources, PREVIEW, stage[1].look if stage else None))
