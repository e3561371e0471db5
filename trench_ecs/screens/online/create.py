"""The form for a new room, and for its host's changes: match set-up, with a clock in place of the seats."""

from dataclasses import replace
from functools import lru_cache
from secrets import token_hex
from typing import Any

from components import Catalog, Map, Mission, Phrase, Rules, Ruleset
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, chooser, column, dialog, field, row, stepped, text
from systems.frontend.resources import Resources
from systems.queries.fog import view_for
from systems.queries.words import description_of, name_of, phrase, verbatim
from trench_ecs.content.problems import BadInput
from trench_ecs.maps.brief import Brief
from trench_ecs.maps.recognising import with_look_in_id
from trench_ecs.match import Match
from trench_ecs.missions.opening import HUMAN, hero
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.content import exported, plugins_for, stage_of
from trench_ecs.net.looks import Looks, opened, packed
from trench_ecs.net.older_clients import WITH_SETUPS
from trench_ecs.net.paces import PACES, is_slow, pace_name
from trench_ecs.net.protocol import Refused, as_text
from trench_ecs.net.replies import ContentName, RoomSetup
from trench_ecs.net.requests import Configure, Create
from trench_ecs.net.setups import for_any_commander, why_not_online
from trench_ecs.net.versions import needed_for
from trench_ecs.screens.campaign.mission import missions_for_two
from trench_ecs.screens.menus.preview import Preview
from trench_ecs.screens.menus.remembered import SEATS
from trench_ecs.screens.menus.setup import PREVIEW, SMALL_PREVIEW, SetupForm
from trench_ecs.screens.menus.terms import terms_trouble
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.online.lending import stage_at
from trench_ecs.screens.online.widgets import long_field, pace_words, warning
from trench_ecs.screens.screen import Screen


class RoomForm(SetupForm):
    """In a room it changes that room, whose content stays on the server unless another is chosen."""

    MEMORY = "room"

    def __init__(self, screen: Screen, client: Client, is_hosted: bool = False) -> None:
        """On the game's own server a room is open at first, as only those who were told of it come there."""
        self._kept: Stage | None = None
        """What the room plays now, until another ruleset, map or mission is chosen."""
        self._mission = ""
        super().__init__(screen)
        self._client, self._password, self._clock = client, "", PACES[0]
        self._is_open = self._is_hosted = is_hosted
        self.trouble: Phrase | None = None
        self._as_it_is: Create | None = None
        """The room that is being changed."""
        if client.room:
            self._begin_as(client.room.setup)

    def build(self) -> Node:
        mission, small, barred = self._chosen_mission(), is_small(), self._barred()
        battle = name_of(mission) if mission else phrase("room.skirmish")
        terms = not mission and [button("terms"), text("guide", self._terms_in_short(), grow=1)]
        form = column(
            field(phrase("room.battle"), chooser("battle", battle, grow=1)),
            self._mission_rows(mission) if mission else self.field_rows(),
            field(phrase("online.clock"), chooser("clock", pace_name(self._clock), grow=1)),
            text("faded", pace_words(self._clock, self._is_hosted)),
            self._entry_rows(),
            self.fog_box(),
            terms and row(terms, gap=12),
            warning(
                self.trouble
                or (barred if barred != self._preview().trouble and not self._client.entering else None)
            ),
            grow=1,
            gap=2 if small else 8,
        )
        if mission:
            size = SMALL_PREVIEW if small else PREVIEW
            about = text("faded", self._about())
            showcase = column(replace(self._preview(), size=size).well(), about, width=size[0] + 12)
        else:
            showcase = self.showcase(self._about())
        return dialog(
            phrase("room.change_title" if self._as_it_is else "online.create_title"),
            row(form, showcase, gap=12 if small else 24, align="start", height=356 if small else 424),
            buttons=[
                button("room_apply" if self._as_it_is else "online_create", refusal=barred),
                button("back"),
            ],
            width=1040,
        )

    def on_battle(self, step: int) -> None:
        ids, now = [one.id for one in missions_for_two(self.game.resources.catalog)], self._chosen_mission()
        self._mission, self._kept = stepped(["", *ids], now.id if now else "", step), None
        if self._mission and not now:
            # Missions are made for play without it.
            self._choose(fog=False)

    def on_clock(self, step: int) -> None:
        clocks = [one for one in PACES if self._client.protocol >= WITH_SETUPS or not is_slow(one)]
        self._clock = stepped(clocks, self._clock, step)

    def on_open_to(self, _: int) -> None:
        self._is_open, self._password = bool(self._password) or not self._is_open, ""

    def on_password(self, typed: str) -> None:
        self._password = typed

    def open(self, match: Match) -> None:
        """The preview's match stays here: the server makes its own, with dice that nobody knows."""
        self.trouble = None
        if not self._barred():
            try:
                self._send(*self._upload())
            except Refused as refusal:
                self.trouble = refusal.reason

    def _begin_as(self, setup: RoomSetup) -> None:
        stage, has_map = stage_at(self._client), self.game.resources.catalog.find(Map, setup.map.id)
        usual = tuple(side.team for side in stage.layout.sides) if stage else ()
        self._choose(
            ruleset=setup.ruleset.id,
            map=setup.map.id if has_map else "",
            fog=setup.fog,
            teams=() if setup.mission or setup.teams == usual else setup.teams,
            handicaps=(*setup.handicaps, *[100] * SEATS)[:SEATS],
            bans=setup.bans,
        )
        self._kept, self._clock = stage, setup.clock
        self._as_it_is = self._wish("", "")

    def _about(self) -> Phrase:
        if self._as_it_is:
            return phrase("room.change_about")
        return phrase("online.create_about", players=self._seat_count())

    def _seat_count(self) -> int:
        mission = self._chosen_mission()
        return mission.players.count(HUMAN) if mission else len(self.seats)

    def _entry_rows(self) -> list[Node]:
        """An older server has no invitations that open a room, so only a password locks one there."""
        if self._as_it_is:
            # Invitations have been sent, so the lock stays.
            return []
        secret = long_field("password", self._password, phrase("online.none"), 280, "secret")
        whom = "password" if self._password else "anybody" if self._is_open else "invited"
        rows = [field(phrase("room.open_to"), chooser("open_to", phrase(f"room.open_{whom}"), grow=1))]
        return [
            *(rows if self._client.protocol >= WITH_SETUPS else ()),
            field(phrase("online.password"), secret),
        ]

    def _send(self, wish: Create, content: str, looks: str) -> None:
        """The waiting room closes this form when a change has come. A refusal leaves it open."""
        if self._kept and self._wish("", "") == self._as_it_is:
            self.screen.pop()
        elif self._as_it_is:
            self._client.upload(content, looks)
            self._client.send(Configure(wish, keep=bool(self._kept)))
        elif wish.password or self._is_open or self._client.protocol < WITH_SETUPS:
            self._client.create(wish, content, looks)
        else:
            # Nobody needs to know it, as an invitation has the key.
            self._client.create(replace(wish, password=token_hex(16)), content, looks)

    def _mission_rows(self, mission: Mission) -> Node:
        return column(
            text("detail", description_of(mission)), height=74 if is_small() else 80, justify="centre"
        )

    def _barred(self) -> Phrase | None:
        if self._client.entering:
            return phrase("online.wait")
        people = self._client.room.people if self._client.room else ()
        if people and sum(one.seat is not None for one in people) > self._seat_count():
            return phrase("net.too_few_seats", count=self._seat_count())
        is_too_new = needed_for(self._wish("", "")) > self._client.protocol
        return self._preview().trouble or (phrase("room.old_server") if is_too_new else None)

    def _wish(self, ruleset: str, layout: str) -> Create:
        scenario = self._scenario()
        wish = Create(ruleset, layout, scenario.fog, self._password, self._clock)
        if mission := self._chosen_mission():
            return replace(wish, map=mission.id, mission=True)
        handicaps = scenario.handicaps or ()
        handicaps = handicaps if set(handicaps) != {100} else ()
        return replace(wish, teams=scenario.teams or (), handicaps=handicaps, bans=scenario.bans)

    def _upload(self) -> tuple[Create, str, str]:
        resources, layout, mission = self.game.resources, self._preview().layout, self._chosen_mission()
        assert layout
        if self._kept:
            return self._wish(self._kept.ruleset.id, layout.id), "", ""
        # A map that the game has, or that a language names, is known by its id as it is.
        if not (mission or load_catalog().find(Map, layout.id) or f"name.{layout.id}" in resources.texts):
            layout = with_look_in_id(layout)
        if not isinstance(self._source(), Map):
            layout = replace(layout, name=resources.say(phrase("maker.generated")))
        stage = resources.catalog, self._rules(), layout, mission
        wish = replace(self._wish(self._rules().id, layout.id), plugins=plugins_for(*stage))
        return wish, exported(*stage), self._looks(*stage)

    def _looks(self, catalog: Catalog, ruleset: Ruleset, layout: Map, mission: Mission | None) -> str:
        """What cannot travel stays behind, and the host is told."""
        for pictures in (True, False):
            looks = packed(catalog, ruleset, layout, mission, pictures)
            try:
                has_pictures = bool(opened(looks).catalog.files)
            except BadInput as error:
                cause = verbatim(as_text(error.problems[0].message, 200))
                self.game.notify(phrase("room.pictures_stay", cause=cause), "warning")
                continue
            if self._client.protocol >= WITH_SETUPS:
                return looks
            if has_pictures:
                self.game.notify(phrase("room.pictures_old_server"), "warning")
            break
        return ""

    def _choose(self, **changes: Any) -> None:
        super()._choose(**changes)
        if "map" in changes or "ruleset" in changes:
            self._kept = None

    def _chosen_mission(self) -> Mission | None:
        return self._kept.mission if self._kept else self.game.resources.catalog.find(Mission, self._mission)

    def _stage(self) -> Stage | None:
        """The room's own, or a mission's. Else the ruleset and the map are chosen one by one."""
        return self._kept or _mission_stage(self.game.resources, self._mission)

    def _rules(self) -> Ruleset:
        return stage.ruleset if (stage := self._stage()) else super()._rules()

    def _source(self) -> Map | Brief:
        return replace(stage.layout, look=stage.look) if (stage := self._stage()) else super()._source()

    def _offers_fog(self) -> bool:
        mission = self._chosen_mission()
        return super()._offers_fog() and not (mission and mission.scenario.get("fog"))

    def _leaders(self) -> tuple[str | None, ...]:
        """They are chosen in the room."""
        return ()

    def _unbanned(self) -> Rules:
        rules = _shops(self._kept or self.game.resources, self._rules().id)
        return replace(rules, rosters=(tuple({id for one in rules.rosters for id in one}),))

    def _preview(self) -> Preview:
        stage, scenario = self._stage(), self._scenario()
        resources = self.screen.resources if self._kept else self.game.resources
        if stage and stage.mission:
            return _mission_preview(stage, resources, scenario.fog)
        # Which bans count depends on the commanders, so the picture is made without them.
        preview = self._previewer.of(resources, replace(scenario, bans=(), commanders=None), self._source())
        reason = terms_trouble(self._teams(), scenario.bans, self._unbanned())
        return replace(preview, trouble=reason) if reason else preview


@lru_cache(maxsize=1)
def _shops(owner: Stage | Resources, ruleset: str) -> Rules:
    """Remembered, as the form is built again after every action."""
    return for_any_commander(owner.catalog, owner.catalog.get(Ruleset, ruleset))


@lru_cache(maxsize=1)
def _mission_stage(resources: Resources, id: str) -> Stage | None:
    mission = resources.catalog.find(Mission, id)
    named = mission and stage_of(mission, resources.catalog)
    return Stage(resources.catalog, *named, mission, Looks()) if named else None


@lru_cache(maxsize=1)
def _mission_preview(stage: Stage, resources: Resources, fog: bool) -> Preview:
    assert stage.mission
    names = (ContentName(one.id, "") for one in (stage.ruleset, stage.mission))
    opening = stage.opening(RoomSetup(next(names), next(names), (), fog, mission=True))
    if (reason := why_not_online(stage.mission)) or opening is None:
        return Preview(PREVIEW, trouble=reason or phrase("room.cannot_start"))
    picture = minimap(view_for(opening, hero(stage.mission)), resources, PREVIEW, stage.look)
    return Preview(PREVIEW, stage.layout, opening, picture)
