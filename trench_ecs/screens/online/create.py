"""A new room: match set-up, with a password and a clock in place of the seats and the seed."""

from dataclasses import replace

from components import Map, Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    dialog,
    field,
    row,
    stepped,
    text,
)
from systems.queries.words import phrase
from trench_ecs.maps.recognising import with_look_in_id
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client import Client
from trench_ecs.net.content import exported, plugins_for
from trench_ecs.net.protocol import Refused
from trench_ecs.net.requests import Create
from trench_ecs.screens.menus.setup import SetupForm
from trench_ecs.screens.online.widgets import as_clock, long_field, warning
from trench_ecs.screens.screen import Screen

CLOCKS = 0, 30, 60, 120, 180, 300, 600


class RoomForm(SetupForm):
    MEMORY = "room"

    def __init__(self, screen: Screen, client: Client) -> None:
        super().__init__(screen)
        self._client, self._password, self._clock = client, "", CLOCKS[0]
        self.trouble: Phrase | None = None

    def build(self) -> Node:
        clock = as_clock(self._clock) if self._clock else phrase("online.none")
        secret = long_field("password", self._password, phrase("online.none"), 280, "secret")
        form = column(
            self.field_rows(),
            field(phrase("online.clock"), chooser("clock", clock, grow=1)),
            field(phrase("online.password"), secret),
            self.fog_box(),
            text("faded", phrase("online.create_about", players=len(self.seats))),
            warning(self.trouble),
            grow=1,
        )
        barred = phrase("online.wait") if self._client.entering else self._preview().trouble
        return dialog(
            phrase("online.create_title"),
            row(form, self.showcase(), gap=24, align="start", height=388),
            buttons=[button("online_create", refusal=barred), button("back")],
            width=920,
        )

    def on_clock(self, step: int) -> None:
        self._clock = stepped(CLOCKS, self._clock, step)

    def on_password(self, typed: str) -> None:
        self._password = typed

    def open(self, match: Match) -> None:
        """The preview's match stays here: the server makes its own, with dice that nobody knows."""
        ruleset, layout, self.trouble = self._rules(), self._preview().layout, None
        if layout and not self._client.entering:
            catalog, fog = self.game.resources.catalog, self._scenario().fog
            # A map that the game has, or that a language names, is known by its id as it is.
            if not (load_catalog().find(Map, layout.id) or f"name.{layout.id}" in self.game.resources.texts):
                layout = with_look_in_id(layout)
            plugins = plugins_for(catalog, ruleset, layout)
            wish = Create(ruleset.id, layout.id, fog, self._password, self._clock, plugins)
            if not isinstance(self._source(), Map):
                layout = replace(layout, name=self.game.resources.say(phrase("maker.generated")))
            try:
                self._client.create(wish, exported(catalog, ruleset, layout))
            except Refused as refusal:
                self.trouble = refusal.reason
