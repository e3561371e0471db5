"""The title screen: a menu over a skirmish that plays itself."""

from contextlib import suppress

from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row
from systems.queries.words import phrase, verbatim
from trench_ecs.content.offering import first_ruleset
from trench_ecs.content.problems import BadInput
from trench_ecs.save_folder import latest, list_saves, unfinished
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.mods import ModList
from trench_ecs.screens.menus.profile import Profile
from trench_ecs.screens.menus.saves import LoadList
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.menus.setup import SetupForm
from trench_ecs.screens.menus.skirmish import Skirmish
from trench_ecs.screens.screen import Game, Screen


class Title(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._skirmish = Skirmish(self)
        self._read_for: bool | None = None
        self._has_saves = self._can_continue = False

    def tick(self, dt: float) -> None:
        self._skirmish.tick(dt)

    def watched(self) -> tuple[object, ...]:
        return *super().watched(), bool(self.game.unwritten)

    def build(self) -> Node:
        if len(self.panels) > 1:
            return node("centred")
        self._read_saves()
        playing = ["campaign", "new_battle", "together", "load"]
        playing = [*playing, "tutorial"] if self._has_saves else ["first_steps", *playing]
        if self._can_continue:
            playing.insert(0, "continue")
        others = ["manual", "editor", "mods", "profile", "settings", "quit"]
        lists = [column([button(name) for name in names], width=250, gap=6) for names in (playing, others)]
        menu = node("panel", row(lists, align="start", gap=12))
        return node("centred", node("logo", Image(self.resources.picture("logo"), None)), menu, gap=14)

    def on_continue(self) -> None:
        self.game.unwritten.retry()
        with self.game.telling():
            entry, problems = latest()
            for problem in problems[:2]:
                self.game.notify(verbatim(problem), "warning")
            if entry:
                self.game.open.save(entry.path)
                if problems:
                    self.game.notify(phrase("notice.older_save", name=entry.path.name))

    def on_new_battle(self) -> None:
        self.push(SetupForm(self))

    def on_campaign(self) -> None:
        self.game.open.campaign()

    def on_together(self) -> None:
        self.game.open.together()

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

    def _read_saves(self) -> None:
        """When first shown, as a battle saves itself on leaving, and again when a late save has come."""
        if self._read_for != bool(self.game.unwritten):
            self._read_for = bool(self.game.unwritten)
            # Load tells of a folder that cannot be read.
            with suppress(BadInput):
                saves = list_saves()
                self._has_saves, self._can_continue = bool(saves), any(unfinished(saves))
