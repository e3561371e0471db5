"""The panel that a first message opens: what the match is, and who the player will be in it."""

from collections.abc import Callable
from secrets import randbelow

from components import Owner, Phrase
from components.inputs import Action
from components.screen import Image
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    dialog,
    field,
    row,
    stepped,
    text,
    text_field,
)
from systems.queries.characters import only_printable
from systems.queries.fog import view_for
from systems.queries.sides import allies
from systems.queries.words import joined, name_of, phrase, team_name
from trench_ecs.content.offering import RANDOM, drawn, rules_with
from trench_ecs.match import SEEDS
from trench_ecs.net.paces import spoken_time
from trench_ecs.post import writing
from trench_ecs.post.listing import title_of
from trench_ecs.post.opening import catalog_of, look_of, offered_commanders, parts_in
from trench_ecs.post.order import name_at, writer_of
from trench_ecs.post.receiving import free_seats
from trench_ecs.post.records import PostMatch, PostMessage
from trench_ecs.post.referee import Referee
from trench_ecs.screens.menus.commanders import CommanderPicker, commander_button
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.post.lending import lent
from trench_ecs.screens.post.words import conversation, spoken, trust
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN, commander_of, seat_title

PICTURE = 308, 168


class PostInvitation(Panel):
    def __init__(
        self,
        screen: Screen,
        post: PostMatch,
        message: PostMessage,
        accept: Callable[[PostMatch], None],
        seat: int | None = None,
    ) -> None:
        """`seat` is the player's, if that is known from the match before."""
        super().__init__(screen)
        resources, setup = self.game.resources, post.setup
        self._post, self._sender, self._accept = post, message.sender, accept
        free, nickname, seats = free_seats(post, message), resources.settings.nickname, post.standing.seats
        self._free = [one for one in free if one == seat] or free
        self._seat = max(
            self._free,
            key=lambda one: (bool(nickname) and seats[one].name == nickname, one == writer_of(post)),
        )
        self._name = nickname or seats[self._seat].name
        self._catalog = catalog_of(post.content)
        self._ruleset = parts_in(self._catalog, setup)[0]
        self._offered = {one.id: one for one in offered_commanders(setup, post.content)}
        usual = commander_of([HUMAN], 0, resources).id
        self._wish = usual if usual in self._offered else RANDOM
        self._opening = opening = view_for(Referee.after_letters(post).match.history.opening, self._seat)
        self._picture = minimap(opening, lent(post, resources), PICTURE, look_of(setup))

    def opened(self) -> None:
        if not (self._name or self.screen.focus.by_pad):
            self.screen.focus.control = self.screen.focus.editing = Action("nickname")

    def build(self) -> Node:
        post, (width, height) = self._post, PICTURE if not is_small() else (220, 120)
        picture = node("well", node("portrait", Image(self._picture, None), width=width, height=height))
        name = text_field("nickname", self._name, phrase("post.name_hint"), grow=1)
        leader = commander_button(self._offered.get(self._wish), self._seat, 260)
        is_open = len(self._free) > 1
        form = column(
            [self._seat_line(seat) for seat in range(len(post.standing.seats))],
            field(phrase("post.name"), name),
            is_open and field(phrase("post.side"), chooser("own_seat", team_name(self._seat), grow=1)),
            is_open and text("post_aside", phrase("post.agree_sides")),
            self._chooses and row(text("body", phrase("post.commander"), width=150), leader, gap=10),
            grow=1,
            gap=6,
        )
        notes = [spoken(post, *one) for one in conversation(post)[-3:]]
        return dialog(
            phrase(f"post.{self._occasion}", name=name_at(post.standing, self._sender)),
            row(
                column(picture, text("post_aside", self._terms()), width=width + 20),
                form,
                gap=20,
                align="start",
            ),
            bool(notes) and node("well", notes),
            trust(),
            buttons=[button("post_accept"), button("back")],
            width=860,
        )

    def on_nickname(self, typed: str) -> None:
        self._name = typed

    def on_entered(self, _: Action) -> None:
        self.on_confirm()

    def on_own_seat(self, step: int) -> None:
        seats, before = self._post.standing.seats, self._seat
        self._seat = stepped(self._free, before, step)
        if self._name == seats[before].name:
            self._name = seats[self._seat].name

    def on_commander(self, seat: int) -> None:
        def choose(id: str) -> None:
            self._wish = id

        offered = list(self._offered.values())
        rules = rules_with(offered, self._catalog, self._ruleset)
        self.screen.push(CommanderPicker(self.screen, offered, rules, seat, self._wish, choose))

    def on_confirm(self) -> None:
        name, commander = only_printable(self._name).strip(), ""
        if self._chooses:
            others = [seat.commander for seat in self._post.standing.seats]
            commander = drawn([*others, self._wish], list(self._offered.values()), randbelow(SEEDS))[-1] or ""
        if not self.game.resources.settings.nickname:
            self.game.change_settings(nickname=name)
        with self.game.telling():
            self._accept(writing.joined(self._post, self._seat, name, commander))

    @property
    def _occasion(self) -> str:
        if any(letter.seat == self._seat for letter in self._post.letters):
            return "given_back"
        return "invited_again" if self._post.setup.host is None else "invited"

    @property
    def _chooses(self) -> bool:
        return self._post.standing.seats[self._seat].commander == ""

    def _terms(self) -> Phrase:
        setup = self._post.setup
        parts = [title_of(setup), name_of(self._ruleset)]
        parts += [phrase("post.with_fog")] * setup.fog
        parts += [phrase("post.with_time", time=spoken_time(setup.time))] * bool(setup.time)
        parts += [phrase("terms.own_teams")] * bool(setup.teams)
        parts += [phrase("terms.ban_count", count=len(setup.bans))] * bool(setup.bans)
        return joined("list", parts + [phrase("post.modded")] * (not setup.stock))

    def _seat_line(self, index: int) -> Node:
        seat, setup = self._post.standing.seats[index], self._post.setup
        if seat.computer:
            who = phrase("post.computer", name=seat_title(seat.computer, self.game.resources))
        elif index == self._seat or not seat.name:
            who = phrase("post.you" if index == self._seat else "post.friend")
        else:
            who = name_at(self._post.standing, index)
        leader, share = self._offered.get(seat.commander or ""), (setup.handicaps or (100,) * 4)[index]
        parts = [who, *([name_of(leader)] if leader else [])]
        parts += [phrase("post.ally")] * (index in allies(self._opening, self._seat) - {self._seat})
        parts += [phrase("post.handicap", percent=share)] * (share != 100)
        return row(
            text("label", team_name(index), Owner(index), width=150),
            text("prose", joined("list", parts), grow=1),
            gap=10,
        )
