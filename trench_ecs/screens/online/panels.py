"""The menu and the results of an online battle."""

from typing import TYPE_CHECKING, cast

from components import Phrase, Resign, Ruleset
from systems.frontend.interface.nodes import Node
from systems.queries.words import phrase, verbatim
from trench_ecs.content.rules import rules_for
from trench_ecs.match.snapshot import encode
from trench_ecs.net.requests import Ready
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.results import Results
from trench_ecs.screens.dialogs import Question
from trench_ecs.screens.menus.manual import Manual
from trench_ecs.screens.menus.settings import SettingsForm
from trench_ecs.screens.online.widgets import sharing
from trench_ecs.screens.parts import button, column, dialog, row, text
from trench_ecs.screens.screen import Panel

if TYPE_CHECKING:
    from trench_ecs.screens.online.battle import OnlineBattle


class OnlineMenu(Panel):
    """It pauses nothing."""

    def __init__(self, battle: "OnlineBattle") -> None:
        super().__init__(battle)
        self._battle = battle

    def build(self) -> Node:
        battle = self._battle
        entries = column(
            button("resume"),
            button("settings"),
            button("manual", refusal=self._why_no_manual()),
            button("resign", refusal=battle.barred),
            button("online_give_up", refusal=battle.offline),
            [button(name) for name in ("leave", "quit")],
            gap=6,
        )
        note = text("faded", phrase("online.menu_about"))
        title = phrase("online.room", code=battle.room.code)
        return dialog(title, sharing(battle.visit.addresses[:1]), entries, note, buttons=[], width=440)

    def on_settings(self) -> None:
        self.screen.push(SettingsForm(self.screen))

    def on_manual(self) -> None:
        self.screen.push(Manual(self.screen, self._battle.view.ruleset.id))

    def on_resign(self) -> None:
        def resign() -> None:
            self.screen.pop()
            self._battle.play(Resign())

        self.screen.push(Question(self.screen, phrase("ask.resign"), phrase("ask.resign_detail"), resign))

    def on_give_up(self) -> None:
        leave = self._battle.client.leave
        if self._battle.client.seat is None:
            leave()
        else:
            self.screen.push(
                Question(self.screen, phrase("ask.give_up"), phrase("ask.give_up_detail"), leave)
            )

    def on_leave(self) -> None:
        self._battle.go_to_title()

    def on_quit(self) -> None:
        self._battle.visit.end(self.screen, self.game.quit)

    def _why_no_manual(self) -> Phrase | None:
        """The manual is made from this game's content, and must not describe other rules than the room's."""
        catalog, view = self.game.kit.catalog, self._battle.view
        own = catalog.find(Ruleset, view.ruleset.id)
        same = own and encode(rules_for(catalog, own, len(view.players))) == encode(view.rules)
        return None if same else phrase("online.other_rules")


class OnlineResults(Results):
    def __init__(self, battle: "OnlineBattle") -> None:
        # It reads only the players and the match, which has no secrets once it is over.
        super().__init__(cast(Battle, battle))
        self._online = battle

    def build(self) -> Node:
        battle, shade = self._online, super().build()
        [panel] = shade.children
        eager = ", ".join(one.nickname for one in battle.room.people if one.ready)
        note = [text("guide", phrase("online.wants_rematch", names=verbatim(eager)))] if eager else []
        names = ("online_room", "look") if battle.client.seat is None else ("rematch", "online_room", "look")
        buttons = row([button(name, grow=1) for name in (*names, "leave")])
        return shade._replace(children=(panel._replace(children=(*panel.children[:-1], *note, buttons)),))

    def on_rematch(self) -> None:
        self._online.client.send(Ready())
        self.on_room()

    def on_room(self) -> None:
        self._online.go_to_foyer()

    def on_leave(self) -> None:
        def leave() -> None:
            self._online.client.leave()
            self.game.show_title()

        self._online.visit.end(self.screen, leave)
