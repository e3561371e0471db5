"""Match set-up: the ruleset, the map, the seed, and who plays and leads each seat."""

from dataclasses import replace
from functools import lru_cache, partial
from secrets import randbelow
from typing import Any

from components import Commander, Map, Owner, Phrase, Rules, Ruleset
from components.inputs import Action
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    button,
    checkbox,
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
from systems.queries.chance import noise
from systems.queries.words import description_of, joined, name_of, phrase, team_name
from trench_ecs.ai.roster import player_description, player_names
from trench_ecs.content.offering import (
    RANDOM,
    commanders_of,
    drawn,
    first_ruleset,
    maps_for,
    rules_with,
)
from trench_ecs.content.rules import rules_for
from trench_ecs.engine.scenario import Scenario
from trench_ecs.engine.terms import bannable, emptied_shops
from trench_ecs.maps.brief import Brief, landscape_for
from trench_ecs.match import SEEDS, Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.menus.commanders import CommanderPicker, commander_button
from trench_ecs.screens.menus.map_maker import MapMaker, cheapest_units
from trench_ecs.screens.menus.preview import Preview, Previewer
from trench_ecs.screens.menus.remembered import OPPONENT, recalled, remember, with_entry
from trench_ecs.screens.menus.terms import Teams, TermsForm, terms_trouble
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN, commander_of, seat_title

PREVIEW, SMALL_PREVIEW = (396, 216), (264, 144)


class SetupForm(Panel):
    """A subclass changes where the match is played by overriding `open`."""

    TITLE = "setup.title"
    MEMORY = "battle"
    """The name under which its choices are kept for the next time."""
    FOG = True
    """Whether fog is on offer."""
    SIDES: int | None = None
    """If set, only maps for this many players are on offer."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.choices, self._seed = recalled(self.MEMORY, self.game.unwritten), str(randbelow(SEEDS))
        self._brief = Brief(players=self.SIDES or self.choices.seats)
        self._landscape: str | None = None
        """Until one is chosen, it goes with the ruleset."""
        self._changed = 0
        """The seat whose player was chosen last."""
        self._previewer = Previewer(PREVIEW)
        self._drop_what_is_gone()

    def build(self) -> Node:
        resources, offered = self.game.resources, self._commanders()
        leaders = [offered.get(id) for id in self._wishes()]
        small = is_small()
        seats = [
            row(
                self.seat_row(seat),
                bool(offered) and commander_button(leader, seat, 200 if small else 230),
                gap=10,
                height=40,
            )
            for seat, leader in enumerate(leaders)
        ]
        form = column(
            self.field_rows(),
            field(phrase("setup.seed"), text_field("seed", self._seed, "0", grow=1), button("new_seed")),
            seats,
            space(),
            self.fog_box(),
            row(button("terms"), text("guide", self._terms_in_short(), grow=1), gap=12),
            grow=1,
            gap=2 if small else 8,
        )
        latest_first = (*self.seats[self._changed :], *self.seats)
        about = [
            phrase(
                "setup.computer",
                name=seat_title(name, resources),
                about=player_description(name, resources.catalog),
            )
            for name in latest_first
            if name != HUMAN
        ]
        return dialog(
            phrase(self.TITLE),
            row(form, self.showcase(*about[:1]), gap=12 if small else 24, align="stretch", height=424),
            buttons=[button("start", refusal=self._preview().trouble), button("back")],
            width=1120,
        )

    @property
    def seats(self) -> tuple[str, ...]:
        """Who plays each of the chosen map's sides."""
        return self.choices.players[: len(self._usual_teams())]

    def field_rows(self) -> list[Node]:
        """The choice of the ruleset and of the map."""
        title = name_of(source) if isinstance(source := self._source(), Map) else phrase("maker.generated")
        return [
            field(phrase("setup.ruleset"), chooser("ruleset", name_of(self._rules()), grow=1)),
            field(phrase("setup.map"), chooser("map", title, grow=1)),
        ]

    def fog_box(self) -> Node | None:
        label = text("body", phrase("setup.fog"))
        return checkbox(Action("fog"), self.choices.fog, label) if self._offers_fog() else None

    def showcase(self, *notes: Phrase) -> Node:
        small = is_small()
        size = SMALL_PREVIEW if small else PREVIEW
        buttons = [button(name, grow=0 if small else 1) for name in ("regenerate", "generator")]
        return column(
            replace(self._preview(), size=size).well(),
            buttons if small else row(buttons),
            [text("faded", line) for line in (description_of(self._rules()), *notes)],
            width=size[0] + 12,
            gap=4 if small else 8,
        )

    def seat_row(self, seat: int) -> Node:
        player = self.seats[seat]
        return row(
            text("heading", team_name(seat), Owner(seat), width=60 if is_small() else 116),
            icon("human" if player == HUMAN else "computer", "big_icon"),
            chooser("seat", seat_title(player, self.game.resources), seat, grow=1),
            gap=10,
            grow=1,
        )

    def open(self, match: Match) -> None:
        self.game.open.match(match, Details(players=self.seats, look=self._preview().look))

    def on_ruleset(self, step: int) -> None:
        ids = [one.id for one in self.game.resources.catalog.all(Ruleset)]
        self._choose(ruleset=stepped(ids, self._rules().id, step))
        if self.choices.map is not None:
            self._choose(map="", teams=())

    def on_map(self, step: int) -> None:
        now = source.id if isinstance(source := self._source(), Map) else None
        self._choose(map=stepped([*(one.id for one in self._maps()), None], now, step), teams=())

    def on_regenerate(self) -> None:
        if (count := len(self.seats)) != self._brief.players:
            self._brief = replace(self._brief, players=count, size=None, flags=None)
        self._choose(map=None)
        self.on_new_seed()

    def on_generator(self) -> None:
        def adopt(_: Map) -> None:
            if maker.brief.seed != self._number():
                self._seed = str(maker.brief.seed)
            if maker.brief.landscape != self._briefed().landscape or maker.brief.mix:
                self._landscape = maker.brief.landscape
            self._brief = maker.brief
            self._choose(map=None)

        maker = MapMaker(self.screen, adopt, self._briefed(), self._rules().id, self.SIDES)
        self.screen.push(maker)

    def on_fog(self) -> None:
        self._choose(fog=not self.choices.fog)

    def on_seed(self, typed: str) -> None:
        self._seed = typed

    def on_new_seed(self) -> None:
        self._seed = str(randbelow(SEEDS))

    def on_seat(self, choice: tuple[int, int]) -> None:
        (seat, step), players = choice, self.choices.players
        player = stepped([HUMAN, *player_names(self.game.resources.catalog)], players[seat], step)
        self._changed = seat
        self._choose(players=with_entry(players, seat, player))

    def on_commander(self, seat: int) -> None:
        offered = list(self._commanders().values())
        rules = rules_with(offered, self.game.resources.catalog, self._rules())
        then = partial(self._appoint, seat)
        self.screen.push(CommanderPicker(self.screen, offered, rules, seat, self._wishes()[seat], then))

    def on_terms(self) -> None:
        self._choose(teams=self._teams())
        adopt = partial(setattr, self, "choices")
        self.screen.push(TermsForm(self.screen, self.choices, self._usual_teams(), self._unbanned(), adopt))

    def on_start(self) -> None:
        if view := self._preview().opening:
            remember(self.MEMORY, replace(self.choices, seats=len(self.seats)), self.game.unwritten)
            self.open(Match(view))

    def on_confirm(self) -> None:
        self.on_start()

    def _choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def _drop_what_is_gone(self) -> None:
        """Remembered choices must give a battle. And a file is data, so it may not name a bot's module."""
        known = HUMAN, *player_names(self.game.resources.catalog)
        self._choose(players=tuple(one if one in known else OPPONENT for one in self.choices.players))
        if self.choices.map and self.choices.map not in (one.id for one in self._maps()):
            self._choose(map="", teams=())
        if self.choices.bans and emptied_shops(self._unbanned(), self.choices.bans):
            self._choose(bans=())

    def _appoint(self, seat: int, id: str) -> None:
        """The first human's commander is the profile's, so that there is one place where it is kept."""
        if id != RANDOM and self._is_own(seat):
            self.game.change_settings(commander=id)
            id = ""
        self._choose(commanders=with_entry(self.choices.commanders, seat, id))

    def _is_own(self, seat: int) -> bool:
        return HUMAN in self.seats and seat == self.seats.index(HUMAN)

    def _rules(self) -> Ruleset:
        """What was chosen, unless a reload has taken it away."""
        catalog = self.game.resources.catalog
        return catalog.find(Ruleset, self.choices.ruleset) or first_ruleset(catalog)

    def _maps(self) -> list[Map]:
        return list(filter(self._fits, maps_for(self.game.resources.catalog, self._rules())))

    def _fits(self, layout: Map) -> bool:
        return self.SIDES in (None, len(layout.sides))

    def _source(self) -> Map | Brief:
        for id in () if self.choices.map is None else (self.choices.map, self._rules().map):
            if (layout := self.game.resources.catalog.find(Map, id)) and self._fits(layout):
                return layout
        return self._briefed()

    def _briefed(self) -> Brief:
        """The match's seed is the map's too, so that one number brings the whole battle back."""
        units = cheapest_units(self.game.resources.catalog, self._rules(), len(self._brief.units))
        landscape = self._landscape or landscape_for(self.game.resources.catalog, self._rules())
        return replace(self._brief, seed=self._number(), units=units, landscape=landscape)

    def _number(self) -> int:
        """Any word makes a seed."""
        typed = self._seed.strip() or "0"
        return int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= 18 else noise(typed)

    def _offers_fog(self) -> bool:
        return self.FOG and bool(self._rules().sight)

    def _commanders(self) -> dict[str, Commander]:
        return {one.id: one for one in commanders_of(self.game.resources.catalog, self._rules())}

    def _wishes(self) -> list[str]:
        """For each seat, a commander who is on offer, or `RANDOM`."""
        offered, own = self._commanders(), commander_of([HUMAN], 0, self.game.resources).id
        usual = [own if own in offered and self._is_own(seat) else RANDOM for seat in range(len(self.seats))]
        chosen = zip(self.choices.commanders, usual, strict=False)
        return [id if id in offered or id == RANDOM else otherwise for id, otherwise in chosen]

    def _leaders(self) -> tuple[str | None, ...]:
        return drawn(self._wishes(), list(self._commanders().values()), self._number())

    def _usual_teams(self) -> Teams:
        source = self._source()
        return (
            tuple(side.team for side in source.sides) if isinstance(source, Map) else (None,) * source.players
        )

    def _teams(self) -> Teams:
        """Those that were chosen, if they are for as many seats as there are now."""
        return self.choices.teams if len(self.choices.teams) == len(self.seats) > 2 else ()

    def _unbanned(self) -> Rules:
        return _rules_for(self.game.resources, self._rules().id, self._leaders())

    def _scenario(self) -> Scenario:
        """A ban on what this match never offers stays among the choices, but is no part of it."""
        choices = self.choices
        return Scenario(
            self._rules().id,
            seed=self._number(),
            fog=choices.fog and self._offers_fog(),
            teams=self._teams() or None,
            commanders=self._leaders(),
            handicaps=choices.handicaps[: len(self.seats)],
            bans=tuple(id for id in bannable(self._unbanned()) if id in choices.bans) if choices.bans else (),
        )

    def _terms_in_short(self) -> Phrase:
        """What is not as usual, so that a remembered handicap or ban is no surprise."""
        scenario = self._scenario()
        parts = [phrase("terms.own_teams")] * bool(scenario.teams)
        parts += [phrase("terms.a_handicap")] * (set(scenario.handicaps or ()) != {100})
        return joined(
            "list", parts + [phrase("terms.ban_count", count=len(scenario.bans))] * bool(scenario.bans)
        )

    def _preview(self) -> Preview:
        scenario = self._scenario()
        preview = self._previewer.of(self.game.resources, scenario, self._source())
        reason = preview.trouble and terms_trouble(self._teams(), scenario.bans, self._unbanned())
        return replace(preview, trouble=reason) if reason else preview


@lru_cache(maxsize=1)
def _rules_for(resources: Resources, ruleset: str, leaders: tuple[str | None, ...]) -> Rules:
    """Remembered, as the form is built again after every action."""
    return rules_for(resources.catalog, resources.catalog.get(Ruleset, ruleset), len(leaders), (), leaders)
