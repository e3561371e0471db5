"""A battle on the map that is being edited. Every way out of it leads back to the editor."""

from secrets import randbelow

from components import Map, Ruleset, View
from systems.frontend.interface.nodes import Node, node
from systems.queries.words import phrase
from trench_ecs.match.match import SEEDS, Match
from trench_ecs.match.opening import opening
from trench_ecs.match.scenario import Scenario
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.pause import Pause
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.battle.seats import HUMAN
from trench_ecs.screens.parts import button, column, dialog, row
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.sim.schedule import USUAL


def start_test(editor: Screen, layout: Map, ruleset: Ruleset, seat: int) -> None:
    """The user takes this seat, and the computer the others. Raises `BadInput`."""
    view = opening(Scenario(ruleset.id, map=layout, seed=randbelow(SEEDS)), editor.game.kit.catalog)
    players = tuple(HUMAN if player == seat else USUAL for player in range(len(layout.sides)))
    editor.game.show(MapTest(editor, Match(view), Details(players=players)))


class MapTest(Battle):
    def __init__(self, editor: Screen, match: Match, details: Details) -> None:
        self._editor = editor
        super().__init__(editor.game, match, details)

    def tools(self) -> list[Node]:
        return [button("editor_return"), *super().tools()]

    def push(self, panel: Panel) -> None:
        super().push(MapTestPause(self) if type(panel) is Pause else panel)

    def results(self) -> Results:
        return MapTestResults(self)

    def restarted(self, opening: View) -> Battle:
        return MapTest(self._editor, Match(opening), self.details)

    def autosave(self) -> None:
        """Tests do not push real matches off the shelf."""

    def on_editor(self) -> None:
        # The window, the settings or the mods may have changed meanwhile.
        self._editor.adopt(self.game.kit)
        self.game.show(self._editor)


class MapTestPause(Pause):
    def build(self) -> Node:
        entries = [button(name) for name in ("resume", "editor_return", "settings", "manual", "restart")]
        return dialog(phrase("pause.title"), column(entries, gap=6), buttons=[], width=340)

    def on_editor(self) -> None:
        _leave(self)


class MapTestResults(Results):
    def build(self) -> Node:
        buttons = row([button(name, grow=1) for name in ("editor_return", "rematch", "look")])
        return node("shade", node("panel", self._headline(), self._table(), buttons, width=860))

    def on_editor(self) -> None:
        _leave(self)


def _leave(panel: Panel) -> None:
    assert isinstance(panel.screen, MapTest)
    panel.screen.on_editor()
