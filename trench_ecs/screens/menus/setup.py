"""Match set-up: the ruleset, the map, the seed, and who plays each seat."""

from dataclasses import replace
from secrets import randbelow

from components import Map, Owner, Ruleset
from components.inputs import Action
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
    stepped,
    text,
    text_field,
)
from systems.queries.chance import noise
from systems.queries.words import description_of, name_of, phrase, team_name
from trench_ecs.ai.roster import player_description, player_names
from trench_ecs.engine.scenario import Scenario
from trench_ecs.maps.brief import PLAYERS, Brief
from trench_ecs.match import DEFAULT_RULESET, SEEDS, Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.menus.commanders import CommanderChoice
from trench_ecs.screens.menus.map_maker import MapMaker, cheapest_units
from trench_ecs.screens.menus.preview import Preview, Previewer
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN, seat_title

PREVIEW = (396, 216)
OPPONENT = "normal"


class SetupForm(Panel):
    """A subclass changes where the match is played by overriding `open`."""

    TITLE = "setup.title"
    FOG = True
    """Whether fog is on offer."""
    SIDES: int | None = None
    """If set, only maps for this many players are on offer."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._ruleset, self._seed = DEFAULT_RULESET, str(randbelow(SEEDS))
        self._map: str | None = ""
        """An id, nothing for the ruleset's own map, or `None` for a generated one."""
        self._brief = Brief(players=self.SIDES or PLAYERS[0])
        self._players = [HUMAN, OPPONENT, OPPONENT, OPPONENT]
        self._changed = 0
        """The seat whose player was chosen last."""
        self._fog = False
        self._commanders = CommanderChoice()
        self._previewer = Previewer(PREVIEW)

    def build(self) -> Node:
        resources, ruleset, source, preview = (
            self.game.resources,
            self._rules(),
            self._source(),
            self._preview(),
        )
        title = name_of(source) if isinstance(source, Map) else phrase("maker.generated")
        form = column(
            field(phrase("setup.ruleset"), chooser("ruleset", name_of(ruleset), grow=1)),
            field(phrase("setup.map"), chooser("map", title, grow=1)),
            field(phrase("setup.seed"), text_field("seed", self._seed, "0", grow=1), button("new_seed")),
            [self._with_commander(seat, preview) for seat in range(len(self.seats))],
            self._offers_fog() and checkbox(Action("fog"), self._fog, text("body", phrase("setup.fog"))),
            grow=1,
        )
        latest_first = (*self.seats[self._changed :], *self.seats)
        computers = [player for player in latest_first if player != HUMAN]
        about = [
            description_of(ruleset),
            *(
                phrase(
                    "setup.computer",
                    name=seat_title(name, resources),
                    about=player_description(name, resources.catalog),
                )
                for name in computers[:1]
            ),
        ]
        showcase = column(
            preview.well(),
            row(button("regenerate", grow=1), button("generator", grow=1)),
            [text("faded", line) for line in about],
            width=PREVIEW[0] + 12,
        )
        return dialog(
            phrase(self.TITLE),
            row(form, showcase, gap=24, align="start", height=388),
            buttons=[button("start", refusal=preview.trouble), button("back")],
            width=1220 if ruleset.commanders else 920,
        )

    @property
    def seats(self) -> tuple[str, ...]:
        """Who plays each of the chosen map's sides."""
        source = self._source()
        return tuple(self._players[: len(source.sides) if isinstance(source, Map) else source.players])

    def seat_row(self, seat: int) -> Node:
        player = self._players[seat]
        return row(
            text("heading", team_name(seat), Owner(seat), width=116),
            icon("human" if player == HUMAN else "computer", "big_icon"),
            chooser("seat", seat_title(player, self.game.resources), seat, grow=1),
            gap=10,
        )

    def _with_commander(self, seat: int, preview: Preview) -> Node:
        who = self.seat_row(seat)
        if not (self._rules().commanders and preview.opening):
            return who
        leader = self._commanders.widgets(self.game.resources, preview.opening, seat)
        return row(column(who, grow=1), leader, gap=10)

    def open(self, match: Match) -> None:
        self.game.open.match(match, Details(players=self.seats))

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped(
            [one.id for one in self.game.resources.catalog.all(Ruleset)], self._ruleset, step
        )
        self._map = self._map and ""

    def on_map(self, step: int) -> None:
        now = source.id if isinstance(source := self._source(), Map) else None
        self._map = stepped([*(one.id for one in self._maps()), None], now, step)

    def on_regenerate(self) -> None:
        if (count := len(self.seats)) != self._brief.players:
            self._brief = replace(self._brief, players=count, size=None, flags=None)
        self._map = None
        self.on_new_seed()

    def on_generator(self) -> None:
        def adopt(_: Map) -> None:
            if maker.brief.seed != self._number():
                self._seed = str(maker.brief.seed)
            self._brief, self._map = maker.brief, None

        maker = MapMaker(self.screen, adopt, self._briefed(), self._rules().id, self.SIDES)
        self.screen.push(maker)

    def on_fog(self) -> None:
        self._fog = not self._fog

    def on_seed(self, typed: str) -> None:
        self._seed = typed

    def on_new_seed(self) -> None:
        self._seed = str(randbelow(SEEDS))

    def on_seat(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        self._changed = seat
        self._players[seat] = stepped(
            [HUMAN, *player_names(self.game.resources.catalog)], self._players[seat], step
        )

    def on_commander(self, choice: tuple[int, int]) -> None:
        if view := self._preview().opening:
            self._commanders.step(self.game.resources.catalog, view, *choice)

    def on_start(self) -> None:
        if view := self._preview().opening:
            self.open(Match(view))

    def on_confirm(self) -> None:
        self.on_start()

    def _rules(self) -> Ruleset:
        """What was chosen, unless a reload has taken it away."""
        catalog = self.game.resources.catalog
        return catalog.find(Ruleset, self._ruleset) or catalog.get(Ruleset, DEFAULT_RULESET)

    def _maps(self) -> list[Map]:
        maps = [one for one in self.game.resources.catalog.all(Map) if self.SIDES in (None, len(one.sides))]
        return sorted(maps, key=lambda one: len(one.sides))

    def _source(self) -> Map | Brief:
        maps = {one.id: one for one in self._maps()} if self._map is not None else {}
        return maps.get(self._map or "") or maps.get(self._rules().map) or self._briefed()

    def _briefed(self) -> Brief:
        """The match's seed is the map's too, so that one number brings the whole battle back."""
        units = cheapest_units(self.game.resources.catalog, self._rules(), len(self._brief.units))
        return replace(self._brief, seed=self._number(), units=units)

    def _number(self) -> int:
        """Any word makes a seed."""
        typed = self._seed.strip() or "0"
        return int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= 18 else noise(typed)

    def _offers_fog(self) -> bool:
        return self.FOG and bool(self._rules().sight)

    def _preview(self) -> Preview:
        leaders = self._commanders.chosen(self.game.resources.catalog, len(self.seats))
        scenario = Scenario(
            self._rules().id, seed=self._number(), fog=self._fog and self._offers_fog(), commanders=leaders
        )
        return self._previewer.of(self.game.resources, scenario, self._source())
