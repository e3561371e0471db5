"""What the layouts of a whole window and of half a window have in common."""

from functools import reduce

from components import View
from components.inputs import Action
from components.screen import BoardView
from systems.frontend.interface.fitting import scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row
from trench_ecs.screens.battle import rails
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.compact import GAP, gap
from trench_ecs.screens.battle.hud import Hud
from trench_ecs.screens.battle.parts import Layout

EDGE = 3
"""Between the panels and the window's edge."""
SCROLL_BAR, LEAST_NOTES = 15, 24


class HudLayout(Layout[Battle]):
    """The board's area depends on the window and the match, and on nothing that changes in play."""

    _hud: Hud | None = None

    def build(self, view: View, shown: View) -> Node:
        self.speech_width = self.board_width(shown)
        self._hud = Hud(self.battle, view, shown)
        return node("centred", self.arrange(self._hud), flow="stack", align="stretch")

    def board_width(self, view: View) -> int:
        """Of the board's area, and so of an add-on's band above it."""
        raise NotImplementedError

    def arrange(self, hud: Hud) -> list[Node]:
        """The panels, and what lies over them."""
        raise NotImplementedError

    def presses(self, action: Action) -> bool:
        control = self._hud and self._hud.control_for(action)
        if control and control.refusal:
            self.battle.refuse(control.refusal)
        elif control and control.command:
            self.battle.send(control.command)
        return bool(control and (control.refusal or control.command))

    def on_about(self, subject: object) -> None:
        """A click on any part of a side's plate is a click on the plate."""
        match subject:
            case (str(part), int(seat)) if part != "medal":
                self.battle.act(Action("side", seat))

    def notes_of_parts(self, boxes: list[Node]) -> list[Node]:
        return reduce(lambda so_far, part: part.notes(so_far), self.battle.parts, boxes)

    def log_panel(self, width: int, height: int) -> Node:
        return self.battle.log.build(self.battle.resources, width, height)

    def speech(self, width: int) -> Node | None:
        battle = self.battle
        return battle.speeches.build(battle.source.players, width, battle.resources)


def board_view() -> Node:
    return node("space", BoardView())


def scrolled(boxes: list[Node], width: int, height: int) -> Node:
    """The boxes in a column of this size, which scrolls if they need more."""
    if rails.have_room(boxes, width, height):
        return column(boxes, gap=GAP, width=width, height=max(0, height))
    if height < LEAST_NOTES:
        return gap(width, max(0, height))
    return row(scroll("notes", boxes, gap=GAP, width=width - SCROLL_BAR, height=height), width=width)
