"""The editor's screen: carries strokes and buttons to the model, and drafts to the picture."""

import math
from itertools import chain
from operator import truediv

import esper

from components import Ruleset, Tile
from components.inputs import Action, Gesture
from components.screen import BoardView
from systems.frontend.acting.ground import LEGIBLE
from systems.frontend.camera import zoom
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import row, stepped
from systems.frontend.land.laying import shown_land
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from trench_ecs.content.offering import first_ruleset
from trench_ecs.screens.battle.tray import tray
from trench_ecs.screens.editor.bars import map_rail, tool_rail, top_bar
from trench_ecs.screens.editor.draft_renderer import DraftPicture, DraftSystem
from trench_ecs.screens.editor.drawing import Drawing
from trench_ecs.screens.editor.fairness import Fairness
from trench_ecs.screens.editor.forms import NewMap, PlayersForm, ResizeForm
from trench_ecs.screens.editor.goal_form import GoalForm
from trench_ecs.screens.editor.look_form import LookForm
from trench_ecs.screens.editor.map_list import MapList
from trench_ecs.screens.editor.mission_form import AimList, MissionForm
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.faults import Fault
from trench_ecs.screens.editor.model.goals import Slot, goals_of
from trench_ecs.screens.editor.model.history import History
from trench_ecs.screens.editor.model.mirrors import MIRRORS, symmetric
from trench_ecs.screens.editor.model.mission_faults import all_faults
from trench_ecs.screens.editor.model.painting import Ink, ink_at
from trench_ecs.screens.editor.model.plan import mission_of
from trench_ecs.screens.editor.model.settings import LAST_ROUND, round_limit
from trench_ecs.screens.editor.model.stock import stock_of
from trench_ecs.screens.editor.model.toolbox import BRUSH_SIZES, TOOLS, Toolbox
from trench_ecs.screens.editor.palette import SHELVES, Palette
from trench_ecs.screens.editor.pen import Pen, PenSystem, pen_tile
from trench_ecs.screens.editor.playtest import start_mission_test, start_test
from trench_ecs.screens.editor.pointing import advice_for, guide
from trench_ecs.screens.editor.saving import MapSaver
from trench_ecs.screens.editor.work import Work
from trench_ecs.screens.screen import Game, Screen, handle_action

ZOOM_STEP = 1.5
LARGE_MAP, CHECK_DELAY = 2000, 0.5
"""With more tiles than this, problems are looked for only when the pen has rested for so many seconds."""


class Editor(Screen):
    def __init__(self, game: Game, work: Work) -> None:
        super().__init__(game)
        self.stock, self.ruleset_id = (
            stock_of(self.resources.catalog),
            first_ruleset(self.resources.catalog).id,
        )
        self.toolbox, self.palette = Toolbox(Ink("terrain", self.stock.plain)), Palette()
        self.saver = MapSaver(self)
        self.faults: list[Fault] = []
        self._shown_draft, self._pen = DraftPicture(work.draft, self.stock), Pen()
        self._pen_system, self._easel_system = PenSystem(), DraftSystem()
        self._drawing = Drawing(self, self.toolbox, self._shown_draft)
        self.selector = self._drawing.selector
        with self.world:
            esper.create_entity(self._shown_draft, self._pen)
        self.selection.free, self.cues.music = True, "music_planning"
        self.take_up(work)

    @property
    def ruleset(self) -> Ruleset:
        """The rules that the map is tried under, or those of its mission."""
        catalog, plan = self.resources.catalog, self.work.draft.plan
        if plan:
            return plan.ruleset(catalog)
        return catalog.find(Ruleset, self.ruleset_id) or first_ruleset(catalog)

    @property
    def settled(self) -> bool:
        with self.world:
            land = shown_land()
        return not (self._shown_draft.stale or (land and land.stale))

    def take_up(self, work: Work) -> None:
        self.work, self.toolbox.player = work, 0
        self.palette.note(cell.terrain for cell in set(chain(*work.draft.cells)) if cell)
        self.camera.zoom = 1
        self.selector.put_away()
        self._fit_tools()
        self.check()

    def edit(self, draft: Draft, cause: object = None) -> None:
        self._go_to(self.work.history.then(draft, cause))

    def pick_up(self, ink: Ink, owner: int | None) -> None:
        self.toolbox.round = ink.round if ink.kind == "unit" else self.toolbox.round
        self.on_ink(ink._replace(round=0))
        self.on_side(0 if owner is None else owner - self.toolbox.player)
        self.palette.turn_to(self.toolbox.chosen, self.resources, self.stock, self.ruleset)

    def check(self) -> None:
        self.faults = all_faults(self.work.draft, self.stock, self.resources.catalog)
        self._check_in = math.inf
        self.refresh()

    def build(self) -> Node:
        work, box, resources = self.work, self.toolbox, self.resources
        self.palette.fit()
        board = node("space", BoardView())
        if box.tool == "select":
            below = tray(guide(work.draft, self.stock, self.selector.advice()), self.selector.buttons())
        else:
            inks = self.palette.build(box, resources, self.stock, self.ruleset, self._shown_draft.look)
            below = tray(guide(work.draft, self.stock, advice_for(box)), inks)
        return node(
            "whole_screen",
            top_bar(work, phrase("refusal.map_has_problems") if self.faults else None),
            row(
                tool_rail(box, work),
                board,
                map_rail(work, self.faults, resources),
                align="stretch",
                grow=1,
                gap=0,
            ),
            below,
        )

    def watched(self) -> tuple[object, ...]:
        top = self.panels[-1]
        progress = isinstance(top, Fairness) and top.progress
        return *super().watched(), self.focus.by_keys, progress, self._shown_draft.look

    def frame(self, dt: float) -> None:
        with self.world:
            self._pen_system.process(dt)
        super().frame(dt)

    def tick(self, dt: float) -> None:
        if isinstance(top := self.panels[-1], Fairness):
            top.poll()
        self._draw(pen_tile() if len(self.panels) == 1 else None)
        if self._pen.rising:
            self._lift()
        self._check_in -= 0 if self._drawing.stroke else dt
        if self._check_in <= 0:
            self.check()
        self._drawing.show(self.selection.cursor)
        self._easel_system.process(dt)
        self.saver.tick(dt)

    def adopt(self, resources: Resources) -> None:
        earlier = self.resources.catalog
        super().adopt(resources)
        if resources.catalog is not earlier:
            self.stock = self._shown_draft.stock = stock_of(resources.catalog)
            self.check()

    def asks_to_paste(self, gesture: Gesture) -> bool:
        """Ground that has been copied comes before what another program has."""
        return self.selector.clip is None and super().asks_to_paste(gesture)

    def keep_work(self) -> None:
        self._lift()
        self.saver.keep_safe()

    def leave(self) -> None:
        self.keep_work()
        for panel in self.panels:
            if isinstance(panel, Fairness):
                panel.stop()

    def act(self, action: Action) -> None:
        """A key that is pressed in the middle of a stroke ends the stroke first."""
        self._lift()
        shelf = {f"offer_{place + 1}": ink for place, ink in enumerate(self.palette.shown)}
        if action.name in TOOLS:
            self.toolbox.tool = action.name
            self.selector.put_away()
        elif not handle_action(self.selector, action):
            super().act(Action("ink", shelf[action.name]) if action.name in shelf else action)

    def on_tile(self, tile: Tile) -> None:
        self._pen.by_key = True
        self._draw(tile)

    def on_walk(self, point: tuple[float, float]) -> None:
        """A right click picks up what is there."""
        self.pick_up(*ink_at(self.work.draft, self.stock, (math.floor(point[0]), math.floor(point[1]))))

    def on_ink(self, ink: Ink) -> None:
        box = self.toolbox
        box.chosen, box.tool = (
            ink,
            "fill" if box.tool == "fill" and not (ink.is_piece or ink.goal) else "brush",
        )

    def on_shelf(self, shelf: str) -> None:
        self.palette.open(shelf)

    def on_next_shelf(self) -> None:
        self.palette.open(stepped(SHELVES, self.palette.shelf, 1))

    def on_page(self, step: int) -> None:
        self.palette.pages.turn(step)

    def on_side(self, step: int = 1) -> None:
        self.toolbox.player = (self.toolbox.player + step) % len(self.work.draft.sides)

    def on_arrival(self, step: int) -> None:
        plan = self.work.draft.plan
        last = min((plan and round_limit(plan, self.resources.catalog)) or LAST_ROUND, LAST_ROUND)
        self.toolbox.round = stepped([0, *range(2, last + 1)], self.toolbox.round, step)

    def on_brush_size(self) -> None:
        self.toolbox.size = stepped(BRUSH_SIZES, self.toolbox.size, 1)

    def on_mirror(self) -> None:
        self.toolbox.mirror = stepped(list(MIRRORS), self.toolbox.mirror, 1)

    def on_symmetric(self) -> None:
        self.edit(symmetric(self.work.draft, self.stock, self.toolbox.mirror, self.toolbox.player))
        if self.work.draft.plan:
            self.game.notify(phrase("editor.notice.mirrored"), "hint")

    def on_undo(self) -> None:
        self._go_to(self.work.history.undone())

    def on_redo(self) -> None:
        self._go_to(self.work.history.redone())

    def on_zoom_in(self, factor: float = ZOOM_STEP) -> None:
        left, top, width, height = self.camera.area
        zoom(self.camera, factor, left + width / 2, top + height / 2)

    def on_zoom_out(self) -> None:
        self.on_zoom_in(1 / ZOOM_STEP)

    def on_fault(self, place: int) -> None:
        for fault in self.faults[place : place + 1]:
            if fault.tile:
                self.selection.cursor = fault.tile
                self.camera.centre = fault.tile
                self.camera.zoom = max(self.camera.zoom, *map(truediv, self.camera.board, LEGIBLE))
            elif fault.homeless is not None:
                self.pick_up(Ink("hq"), fault.homeless)
            elif fault.form:
                self.on_mission_tab(fault.form if isinstance(fault.form, str) else "goals")
                if isinstance(fault.form, Slot):
                    self.push(GoalForm(self, fault.form))

    def on_name(self, typed: str) -> None:
        self.work.name = typed

    def on_resize(self) -> None:
        self.push(ResizeForm(self))

    def on_players(self) -> None:
        self.push(MissionForm(self, "sides") if self.work.draft.plan else PlayersForm(self))

    def on_edit_mission(self) -> None:
        self.selector.put_away()
        self.push(MissionForm(self, "rules") if self.work.draft.plan else AimList(self))

    def on_mission_tab(self, tab: str) -> None:
        self.push(MissionForm(self, tab))

    def on_look(self) -> None:
        self.push(LookForm(self))

    def on_new_map(self) -> None:
        self.push(NewMap(self))

    def on_open_map(self) -> None:
        self.push(MapList(self))

    def on_save_map(self) -> None:
        self.saver.save()

    def on_export(self) -> None:
        self.saver.export()

    def on_fairness(self) -> None:
        with self.game.telling():
            self.push(Fairness(self, self.work.layout(self.resources.catalog), self.ruleset))

    def on_next_phase(self) -> None:
        """Test-play shares its key with the battle's main button."""
        work, catalog = self.work, self.resources.catalog
        with self.game.telling():
            if work.draft.plan:
                start_mission_test(self, mission_of(work.body(catalog)), work.draft.look, work.note_win)
            else:
                start_test(self, work.layout(catalog), self.ruleset, self.toolbox.player)

    def on_back(self) -> None:
        if self.selector.pasting or self.selector.area:
            self.selector.put_away()
        else:
            self.saver.before_dropping(self.game.open.title)

    def _fit_tools(self) -> None:
        """Put down what the draft no longer has: a side, a goal's area, or its whole mission."""
        box, plan = self.toolbox, self.work.draft.plan
        areas = [slot for slot, goal in goals_of(plan).items() if goal.area] if plan else []
        if (box.chosen.goal and box.chosen.goal not in areas) or (box.chosen.kind == "veteran" and not plan):
            box.chosen = Ink("terrain", self.stock.plain)
        box.player, box.round = min(box.player, len(self.work.draft.sides) - 1), box.round if plan else 0
        self.palette.plan = plan

    def _go_to(self, history: History) -> None:
        if history is not self.work.history:
            if history.now.size != self.work.draft.size:
                self.selector.put_away()
            self.work.history, self._check_in = history, CHECK_DELAY
            self._fit_tools()
            self.refresh()
            if math.prod(history.now.size) <= LARGE_MAP:
                self.check()

    def _draw(self, tile: Tile | None) -> None:
        self._lift() if tile is None else self._drawing.draw(tile)

    def _lift(self) -> None:
        self._pen.by_mouse = self._pen.by_key = self._pen.rising = False
        self._drawing.lift()
