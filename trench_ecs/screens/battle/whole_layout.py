"""A battle that has the whole window: the top bar, the board between two rails, and the tray."""

from functools import reduce

from components import Redo, Undo, View
from components.screen import BoardView
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, space
from systems.queries.turns import is_open
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.battle.power_bar import has_power_bar
from trench_ecs.screens.battle.rails import army_notes, buy_phase_tools, ranking
from trench_ecs.screens.battle.top_bar import top_bar
from trench_ecs.screens.battle.tray import command_tray, doctrine_cards

RAIL, LOG_RAIL = 172, 250


class WholeLayout(Layout[Battle]):
    def build(self, view: View, shown: View) -> Node:
        battle, source, rail = self.battle, self.battle.source, {"padding": (6, 8), "gap": 4}
        names = (
            "menu" if source.takes_commands else "back",
            "threats_shown" if battle.selection.threats else "threats",
            "log",
        )
        notes = reduce(lambda boxes, part: part.notes(boxes), battle.parts, army_notes(shown, source.viewer))
        below, width = (battle.log.build(battle.resources), LOG_RAIL) if battle.log_open else (notes, RAIL)
        left = column([button(name) for name in names], below, width=width, **rail)
        tools = reduce(lambda buttons, part: part.tools(buttons), battle.parts, self._tools(view))
        # An open turn's doctrines take the room of a long ranking.
        crowded = (
            len(view.players) > 2 and has_power_bar(shown) and is_open(view) and doctrine_cards(view, None)
        )
        right = column(tools, space(), not crowded and ranking(shown), width=RAIL, **rail)
        middle = row(left, node("space", BoardView()), right, align="stretch", grow=1, gap=0)
        bottom = battle.tray(lambda: command_tray(view, battle.guide(), battle.barred, battle.resources))
        return node("whole_screen", top_bar(shown, source.players, battle.resources), middle, bottom)

    def _tools(self, view: View) -> list[Node]:
        source, barred = self.battle.source, self.battle.barred
        if not source.takes_commands:
            return []
        steps = [
            button(one.do, command=one, refusal=barred or source.why_not(one)) for one in (Undo(), Redo())
        ]
        return [*steps, *buy_phase_tools(view, barred)]
