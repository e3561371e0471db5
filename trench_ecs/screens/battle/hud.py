"""The battle's buttons and panels, each at whatever size a layout asks for."""

from collections.abc import Sequence
from functools import reduce

from components import Phrase, Redo, Undo, View
from components.hud import NoticeSpot
from components.inputs import Action, Focus
from components.screen import BoardView, Control
from systems.frontend.handlers.orders import is_arranging, nobody_ready, selected
from systems.frontend.hooks import BUY_BUTTONS, UNIT_BUTTONS
from systems.frontend.interface.fitting import scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, icon, row, text
from systems.queries.turns import is_open
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.battle import cards, rails, tray
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.compact import (
    GAP,
    action_of,
    control_of,
    fitted,
    gap,
    grid,
    share,
    sized,
    tool,
    vacancy,
)
from trench_ecs.screens.battle.power_bar import side_counters, skills_and_powers
from trench_ecs.screens.overlays import sentence

EDGE = 3
"""Between the panels and the window's edge."""
SCROLL_BAR, LEAST_NOTES = 15, 24
CARD, BUTTON, TOOL = 84, 30, 38
"""Heights."""
LEAST_CARD, LABELLED = 360, 40
"""The width that the unit's card needs, and that from which a tool shows its name."""
SLIM, SLIM_TOOL, ROOMY_TOOL = ("undo", "redo"), 22, 50
HIDDEN_IF_REFUSED = {"dig", "sell", "merge"}
"""As are all tools. Any other button stays as a plain label, since it tells of a price or a skill."""


class Hud:
    """Made anew whenever the widgets are built."""

    def __init__(self, battle: Battle, view: View, shown: View) -> None:
        self.battle, self.view, self.shown, self.barred = battle, view, shown, battle.barred
        self.player = battle.source.viewer if battle.layout.seat is None else battle.layout.seat
        self.tray = next(filter(None, (part.tray() for part in battle.parts)), None)
        self.strips = [strip for part in battle.parts if (strip := part.strip())]
        self.charge_notes, self.side_notes = side_counters(shown, self.player)
        self.doctrines: list[Control] = []
        self.offers: list[Control] = []
        self.buying: list[Node] = []
        self.actions: list[Node] = []
        self.powers: list[Node] = []
        self.ending: list[Node] = []
        self._unit = selected()
        self._nobody = self.barred or (None if self._unit else nobody_ready(view))
        if not self.tray:
            self._gather_commands()
        self.tools = self._gather_tools()

    @property
    def picks_doctrine(self) -> bool:
        return bool(self.doctrines) and not self.barred

    @property
    def shops(self) -> bool:
        return bool(self.offers or self.buying) and not (self.barred or self.doctrines)

    @property
    def in_buy_phase(self) -> bool:
        """Whether the offers have the place of the unit's card."""
        return self.shops and bool(self.offers) and not is_open(self.view)

    def presses(self, action: Action) -> bool:
        """Answer the key of a button, shown or not, and say whether there was one."""
        control = self._control_for(action)
        if control and control.refusal:
            self.battle.refuse(control.refusal)
        elif control and control.command:
            self.battle.send(control.command)
        return bool(control and (control.refusal or control.command))

    def notes(self, boxes: list[Node]) -> list[Node]:
        """These boxes, and those of the add-ons."""
        return reduce(lambda so_far, part: part.notes(so_far), self.battle.parts, boxes)

    def log(self, width: int, height: int) -> Node:
        return self.battle.log.build(width, height)

    def speech(self, width: int) -> Node | None:
        return self.battle.speeches.build(self.battle.source.players, width, self.battle.resources)

    def _control_for(self, action: Action) -> Control | None:
        buttons = *self.tools, *self.buying, *self.actions, *self.ending
        known = *(self.doctrines or self.offers), *filter(None, map(control_of, buttons))
        if action == Action("power"):
            aimed = [one for one in (*self.actions, *self.powers) if action_of(one) == "aim"]
            found = [control for one in aimed if (control := control_of(one))]
            return found[-1] if found and all(one.refusal for one in found) else None
        return next((control for control in known if control.action == action), None)

    def cells(self, buttons: Sequence[Node], width: int, height: int, columns: int = 0) -> Node:
        """Buttons of one size, in rows that fill this width. Without `columns`, in one row."""
        each = share(width, columns or len(buttons))
        shown = [vacancy(each, height) if self._hides(one) else fitted(one, each, height) for one in buttons]
        return grid(shown, columns or len(buttons))

    def tool_grid(self, width: int, rows: int) -> Node:
        columns = -(-len(self.tools) // rows)
        each = min(share(width, columns), 84)
        # In one tight row, two tools that all know by their icons leave their room to the others' names.
        slim = [one for one in self.tools if rows == 1 and each < ROOMY_TOOL and action_of(one) in SLIM]
        if slim and (wider := share(width - len(slim) * (SLIM_TOOL + GAP), columns - len(slim))) >= LABELLED:
            each = wider
        else:
            slim = []
        sizes = [(one, SLIM_TOOL if one in slim else each) for one in self.tools]
        shown = [
            vacancy(size, TOOL) if self._hides(one) else tool(one, size, TOOL, size >= LABELLED)
            for one, size in sizes
        ]
        return grid(shown, columns)

    def action_grid(self, width: int, height: int) -> Node:
        """What the selected unit can do, in two rows that are filled column by column."""
        columns = max(2, -(-len(self.actions) // 2))
        each = share(width, columns)
        pairs = [self.actions[at : at + 2] for at in range(0, len(self.actions), 2)]
        shown = [self.cells(pair, each, share(height, 2), 1) for pair in pairs]
        return row(shown, gap=GAP, width=width, height=height, align="start")

    def guide(self, width: int, height: int, refusal: Phrase | None = None) -> Node:
        """What to do now, on one line or, given the height, two."""
        words = phrase("guide.doctrine") if self.picks_doctrine else self.battle.guide()
        said = [text("narrow_guide" if height >= 34 else "guide", words)]
        if refusal:
            said = [icon("warning"), text("narrow_guide", sentence(refusal))]
        line = node("hud_line", said, single(Focus).by_pad and tray.way_to_buttons(), height=height)
        return row(NoticeSpot(), line, justify="centre", width=width, height=height)

    def card(self, width: int) -> Node:
        """With nothing to tell of, it leaves its place empty."""
        if not tray.has_subject(self.shown, self.barred):
            return gap(width, CARD)
        card = tray.pointed_card(self.shown, self.barred, self.battle.resources, width)
        return sized(card, width=width, height=CARD, grow=0)

    def offer_grid(self, width: int, height: int, columns: int) -> Node:
        """The offers, each so high. One that was bought leaves its place empty."""
        each, resources = share(width, columns), self.battle.resources
        return grid([cards.offer(self.view, one, each, height, resources) for one in self.offers], columns)

    def doctrine_grid(self, width: int, height: int, columns: int = 1) -> Node:
        """The doctrines on offer, which share this room."""
        across, down = share(width, columns), min(96, share(height, -(-len(self.doctrines) // columns)))
        return grid([cards.doctrine(self.view, one, across, down) for one in self.doctrines], columns)

    def _hides(self, button: Node) -> bool:
        """A button that has the keys' focus stays, or their next press would go to the board."""
        control, focus = control_of(button), single(Focus)
        if control is None or not control.refusal or (focus.by_keys and focus.control == control.action):
            return False
        if button in self.powers:
            return False
        is_for_nobody = control.refusal == self._nobody
        return is_for_nobody or control.action.name in HIDDEN_IF_REFUSED or button in self.tools

    def _gather_commands(self) -> None:
        view, barred, unit = self.view, self.barred, self._unit
        self.ending = tray.turn_buttons(view, barred)
        self.doctrines, self.offers = (
            cards.doctrine_controls(view, barred),
            cards.offer_controls(view, barred),
        )
        shop = tray.open_shop(view)
        reserve = BUY_BUTTONS(view, unit, barred) if shop else []
        self.buying = tray.shop_buttons(view, shop, barred) if shop and view.ruleset.shop else []
        if is_open(view) or not self.offers:
            self.actions = UNIT_BUTTONS(view, unit, self._nobody)
        for one in sorted(reserve, key=lambda one: action_of(one) != "expand"):
            (self.actions if is_open(view) and action_of(one) != "expand" else self.buying).append(one)
        skills, self.powers = skills_and_powers(view, self.player, unit, barred)
        (self.actions if is_open(view) or not self.offers else self.buying).extend(skills)

    def _gather_tools(self) -> list[Node]:
        """Those that come and go are last, so that they leave no hole."""
        battle, source = self.battle, self.battle.source
        steps = [
            button(one.do, command=one, refusal=self.barred or source.why_not(one))
            for one in ((Undo(), Redo()) if source.takes_commands else ())
        ]
        given = reduce(lambda buttons, part: part.tools(buttons), battle.parts, steps)
        if source.takes_commands:
            any_unit = is_arranging() and not is_open(self.view) and self.view.army(self.player)
            given.append(button("next_unit", refusal=None if any_unit else self._nobody))
        late = ["hint", "next", "last_turn", "undo", "redo"]
        return [
            button("menu" if source.takes_commands else "back"),
            button("threats_shown" if battle.selection.threats else "threats"),
            button("log"),
            *sorted(given, key=lambda one: late.index(name) if (name := action_of(one)) in late else -1),
        ]


def board_view() -> Node:
    return node("space", BoardView())


def scrolled(boxes: list[Node], width: int, height: int) -> Node:
    """The boxes in a column of this size, which scrolls if they need more."""
    if rails.have_room(boxes, width, height):
        return column(boxes, gap=GAP, width=width, height=max(0, height))
    if height < LEAST_NOTES:
        return gap(width, max(0, height))
    return row(scroll("notes", boxes, gap=GAP, width=width - SCROLL_BAR, height=height), width=width)
