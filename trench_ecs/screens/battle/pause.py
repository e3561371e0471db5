"""The pause menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from components import Resign
from systems.frontend.interface.nodes import Node
from systems.queries.words import phrase
from trench_ecs.screens.dialogs import Question
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.saves import LoadList, SaveForm
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.parts import button, column, dialog
from trench_ecs.screens.screen import Panel

if TYPE_CHECKING:
    from trench_ecs.screens.battle.battle import Battle


class Pause(Panel):
    def __init__(self, battle: "Battle") -> None:
        super().__init__(battle)
        self._battle = battle

    def build(self) -> Node:
        entries = column(
            [button(name) for name in ("resume", "save", "load", "settings", "manual", "restart")],
            button("resign", refusal=self._battle.barred),
            [button(name) for name in ("leave", "quit")],
            gap=6,
        )
        return dialog(phrase("pause.title"), entries, buttons=[], width=340)

    def on_save(self) -> None:
        self.screen.push(SaveForm(self.screen, self._battle.match, self._battle.described()))

    def on_load(self) -> None:
        self.screen.push(LoadList(self.screen, in_battle=True))

    def on_settings(self) -> None:
        self.screen.push(SettingsForm(self.screen))

    def on_manual(self) -> None:
        self.screen.push(Manual(self.screen, self._battle.view.ruleset.id))

    def on_restart(self) -> None:
        battle = self._battle
        self._ask("restart", lambda: self.game.show(battle.restarted(battle.match.history.opening)))

    def on_resign(self) -> None:
        def resign() -> None:
            self.screen.pop()
            self._battle.play(Resign())

        self._ask("resign", resign)

    def on_leave(self) -> None:
        self.game.leave()

    def on_quit(self) -> None:
        self.game.quit()

    def _ask(self, subject: str, then: Callable[[], None]) -> None:
        self.screen.push(
            Question(self.screen, phrase(f"ask.{subject}"), phrase(f"ask.{subject}_detail"), then)
        )
