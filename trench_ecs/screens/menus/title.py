"""The title screen: a menu over a skirmish that plays itself."""

from components.inputs import Action
from components.screen import Control, Image
from systems.frontend.interface.fitting import is_small, room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, space, text
from systems.queries.words import name_of, phrase
from trench_ecs.content.offering import first_ruleset
from trench_ecs.screens.copying import clipboard_text
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.mods import ModList
from trench_ecs.screens.menus.profile import Profile
from trench_ecs.screens.menus.saves import LoadList
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.menus.setup import SetupForm
from trench_ecs.screens.menus.skirmish import Skirmish
from trench_ecs.screens.menus.under_way import UnderWay, way_on
from trench_ecs.screens.screen import Game, Screen

MODES = ("campaign", "long_march"), ("new_battle", "puzzles"), ("together", "own_missions")
OTHERS = "tutorial", "load", "manual", "editor", "mods", "profile", "settings", "quit"
MODE, SMALL = 230, 104
"""The widths of their buttons."""


class Title(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._skirmish = Skirmish(self)
        self._read_for: bool | None = None
        self._way_on: UnderWay | str = "tutorial"

    def tick(self, dt: float) -> None:
        self._skirmish.tick(dt)

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), bool(self.game.unwritten), self.game.match_count

    def build(self) -> Node:
        if len(self.panels) > 1:
            return node("centred")
        self._read_files()
        modes = [row([self._mode(name) for name in pair], gap=6) for pair in MODES]
        menu = node(
            "panel",
            self._lead(),
            column(self._my_games(), modes, gap=6),
            padding=(24, 12 if is_small() else 18),
        )
        others = [name for name in OTHERS if name != self._way_on]
        bar = row([self._small(name, min(SMALL, room()[0] // len(others) - 5)) for name in others], gap=4)
        logo = node("logo", Image(self.resources.picture("logo"), None))
        return node(
            "centred", space(), logo, menu, space(), bar, gap=8 if is_small() else 14, padding=(0, 10)
        )

    def _lead(self) -> Node | None:
        """The gold button, unless that is one of the modes."""
        if isinstance(self._way_on, UnderWay):
            return button("continue", text("small", self._way_on.title), height=52)
        if self._way_on == "tutorial":
            return button("first_steps", text("small", phrase("title.start_here")), height=52)
        return None

    def _my_games(self) -> Node | None:
        listed, yours = self.game.match_count
        news = (
            phrase("my_games.your_turn_in", count=yours) if yours else phrase("my_games.count", count=listed)
        )
        return button("together_games", text("gold" if yours else "small", news)) if listed else None

    def _mode(self, name: str) -> Node:
        plain = button(name, width=MODE)
        return plain._replace(prefab="button_main") if name == self._way_on else plain

    def _small(self, name: str, width: int) -> Node:
        prefab = self.resources.catalog.widget(f"button_{name}")
        picture = node("icon", self.resources.icon_of(prefab.id))
        layout = {"flow": "column", "justify": "centre", "align": "centre", "padding": (2, 0), "gap": 1}
        return node(
            prefab.id,
            Control(Action(name)),
            picture,
            text("caption", name_of(prefab)),
            width=width,
            height=48,
            **layout,
        )

    def on_confirm(self) -> None:
        """Enter presses the gold button, unless another has the focus."""
        self.act(Action("continue" if isinstance(self._way_on, UnderWay) else self._way_on))

    def on_continue(self) -> None:
        self.game.unwritten.retry()
        with self.game.telling():
            if isinstance(self._way_on, UnderWay):
                self._way_on.resume()

    def on_new_battle(self) -> None:
        self.push(SetupForm(self))

    def on_campaign(self) -> None:
        self.game.open.campaign()

    def on_long_march(self) -> None:
        self.game.open.march()

    def on_puzzles(self) -> None:
        self.game.open.puzzles()

    def on_together(self) -> None:
        self.game.open.together()

    def on_my_games(self) -> None:
        self.game.open.my_games()

    def on_paste(self) -> None:
        self.game.open.pasted(clipboard_text(self))

    def on_own_missions(self) -> None:
        self.game.open.own_missions()

    def on_editor(self) -> None:
        self.game.open.editor()

    def on_tutorial(self) -> None:
        self.game.open.missions()

    def on_load(self) -> None:
        self.push(LoadList(self))

    def on_manual(self) -> None:
        self.push(Manual(self, first_ruleset(self.resources.catalog).id))

    def on_mods(self) -> None:
        self.push(ModList(self))

    def on_profile(self) -> None:
        self.push(Profile(self))

    def on_settings(self) -> None:
        self.push(SettingsForm(self))

    def on_quit(self) -> None:
        self.game.quit()

    def _read_files(self) -> None:
        """When first shown, as a battle saves itself on leaving, and again when a late save has come."""
        if self._read_for != bool(self.game.unwritten):
            self._read_for = bool(self.game.unwritten)
            self._way_on = way_on(self.game)
