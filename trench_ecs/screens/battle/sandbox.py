"""The sandbox: a battle in which any unit can be put down for either side."""

from components import Headquarters, Owner, Prefab, Tile, View
from components.inputs import Action
from systems.frontend.interface.nodes import Node, node
from systems.queries.grid import grid
from systems.queries.words import name_of, phrase, team_name
from trench_ecs.content.loading import load_catalog
from trench_ecs.match.editing import with_unit
from trench_ecs.match.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.tray import tray
from trench_ecs.screens.game import Game
from trench_ecs.screens.parts import Pages, button, chooser, column, line, row, text


class Sandbox(Battle):
    def __init__(self, game: Game, match: Match, details: Details) -> None:
        super().__init__(game, match, details)
        self.selection.free = True
        self._pages, self._side = Pages(7), 0
        self._chosen = self._units()[0].id

    def tools(self) -> list[Node]:
        return [button("try" if self.selection.free else "place"), *super().tools()]

    def tray(self, view: View) -> Node:
        if not self.selection.free:
            return super().tray(view)
        cards = [self._card(unit) for unit in self._pages.of(self._units())]
        choices = column(
            chooser("side", team_name(self._side)), self._pages.chooser(), width=230, justify="centre"
        )
        return tray(phrase("guide.sandbox"), row(cards, align="stretch", grow=1, gap=4), choices)

    def autosave(self) -> None:
        """Experiments do not push real matches off the shelf."""

    def on_place(self) -> None:
        self.selection.free = not self.selection.free

    def on_choose(self, unit: str) -> None:
        self._chosen = unit

    def on_side(self, step: int = 1) -> None:
        self._side = (self._side + step) % len(self.players)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def on_tile(self, tile: Tile) -> None:
        there, prefab = self.view.occupants.get(tile), self.kit.catalog.find(Prefab, self._chosen)
        if tile not in grid(self.view).ground or (there and Headquarters in there):
            self.refuse(phrase("refusal.occupied"))
        elif there:
            self.edit(lambda snapshot: snapshot.without(there.uid))
        elif prefab and prefab.kind == "unit":
            self.edit(lambda snapshot: with_unit(snapshot, self.kit.catalog, prefab.id, self._side, tile))

    def _units(self) -> list[Prefab]:
        """The units of mods come first, then those of this ruleset."""
        shipped, roster = load_catalog().definitions, self.view.rules.rosters[0]
        return sorted(
            self.kit.catalog.prefabs("unit"), key=lambda unit: (unit.id in shipped, unit.id not in roster)
        )

    def _card(self, unit: Prefab) -> Node:
        return line(
            Action("choose", unit.id),
            node("portrait", self.kit.portrait(unit.id, self._side), Owner(self._side)),
            text("small", name_of(unit)),
            chosen=unit.id == self._chosen,
            flow="column",
            height=None,
            width=136,
            justify="centre",
            gap=2,
        )
