"""Match set-up: the ruleset, the map, the seed, and who plays each seat."""

from secrets import randbelow

from components import Map, Owner, Ruleset
from components.inputs import Action
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.queries.chance import noise
from systems.queries.words import description_of, name_of, phrase, team_name
from trench_ecs.ai.roster import player_description, player_names
from trench_ecs.match.match import DEFAULT_RULESET, SEEDS, Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.seats import HUMAN, seat_title
from trench_ecs.screens.minimap import minimap
from trench_ecs.screens.parts import (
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
from trench_ecs.screens.screen import Panel, Screen

PREVIEW = (396, 216)
OPPONENT = "normal"


class Setup(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._ruleset, self._map, self._seed = DEFAULT_RULESET, "", str(randbelow(SEEDS))
        self._players = [HUMAN, OPPONENT, OPPONENT, OPPONENT]
        self._fog = False
        self._previewed: tuple[object, Match, bytes] | None = None

    def build(self) -> Node:
        kit, (ruleset, layout) = self.game.kit, self._chosen()
        seats = [
            row(
                text("heading", team_name(seat), Owner(seat), width=116),
                icon("human" if player == HUMAN else "computer", "big_icon"),
                chooser("seat", seat_title(player, kit), seat, grow=1),
                gap=10,
            )
            for seat, player in enumerate(self._players[: len(layout.sides)])
        ]
        form = column(
            field(phrase("setup.ruleset"), chooser("ruleset", name_of(ruleset), grow=1)),
            field(phrase("setup.map"), chooser("map", name_of(layout), grow=1)),
            field(phrase("setup.seed"), text_field("seed", self._seed, "0", grow=1), button("new_seed")),
            seats,
            bool(ruleset.sight) and checkbox(Action("fog"), self._fog, text("body", phrase("setup.fog"))),
            grow=1,
        )
        computers = dict.fromkeys(player for player in self._players[: len(layout.sides)] if player != HUMAN)
        about = [
            description_of(ruleset),
            *(
                phrase(
                    "setup.computer", name=seat_title(name, kit), about=player_description(name, kit.catalog)
                )
                for name in list(computers)[:1]
            ),
        ]
        preview = node(
            "well",
            node("portrait", Image(self._preview()[1], None), width=PREVIEW[0], height=PREVIEW[1]),
            padding=(6, 6),
        )
        return dialog(
            phrase("setup.title"),
            row(
                form,
                column(preview, [text("faded", line) for line in about], width=PREVIEW[0] + 12),
                gap=24,
                align="start",
                height=340,
            ),
            buttons=[button("start"), button("back")],
            width=920,
        )

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped([one.id for one in self.game.kit.catalog.all(Ruleset)], self._ruleset, step)
        self._map = ""

    def on_map(self, step: int) -> None:
        self._map = stepped([one.id for one in self.game.kit.catalog.all(Map)], self._chosen()[1].id, step)

    def on_fog(self) -> None:
        self._fog = not self._fog

    def on_seed(self, typed: str) -> None:
        self._seed = typed

    def on_new_seed(self) -> None:
        self._seed = str(randbelow(SEEDS))

    def on_seat(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        self._players[seat] = stepped(
            [HUMAN, *player_names(self.game.kit.catalog)], self._players[seat], step
        )

    def on_start(self) -> None:
        match = Match(self._preview()[0].snapshot)
        self.game.show(Battle(self.game, match, Details(players=tuple(self._players))))

    on_confirm = on_start

    def _chosen(self) -> tuple[Ruleset, Map]:
        """What was chosen, unless a reload has taken it away."""
        catalog = self.game.kit.catalog
        ruleset = catalog.find(Ruleset, self._ruleset) or catalog.get(Ruleset, DEFAULT_RULESET)
        return ruleset, catalog.find(Map, self._map) or catalog.get(Map, ruleset.map)

    def _preview(self) -> tuple[Match, bytes]:
        kit, (ruleset, layout), typed = self.game.kit, self._chosen(), self._seed.strip() or "0"
        # Any word makes a seed.
        seed = int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= 18 else noise(typed)
        scenario = {
            "ruleset": ruleset.id,
            "map": layout.id,
            "seed": seed,
            "fog": self._fog and bool(ruleset.sight),
        }
        if self._previewed is None or self._previewed[0] != (scenario, kit):
            match = Match.from_catalog(kit.catalog, scenario)
            self._previewed = (scenario, kit), match, minimap(match.snapshot, kit, PREVIEW)
        return self._previewed[1:]
