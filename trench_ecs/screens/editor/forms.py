"""The forms for a new map, a map's size, and its players."""

from dataclasses import replace
from secrets import randbelow

from components import Map, Owner, Phrase, Ruleset, Side
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    dialog,
    field,
    icon,
    row,
    slider,
    stepped,
    text,
)
from systems.queries.words import name_of, phrase, team_name
from trench_ecs.maps.brief import PLAYERS, Brief, landscape_for
from trench_ecs.match import SEEDS
from trench_ecs.screens.editor.model.draft import draft_of, with_side
from trench_ecs.screens.editor.model.shaping import SEAMS, SIZES, blank, places_cut, resized, with_players
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.editor.work import new_work
from trench_ecs.screens.menus.map_maker import MapMaker
from trench_ecs.screens.screen import Panel

AXES = ("width", "height")
GOLD_STEP = 10


class SizeFields:
    """A width and a height. The panel that shows them takes the actions `width`, `height` and `nudge`."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = _allowed(size[0]), _allowed(size[1])

    def field(self, axis: int) -> Node:
        name, length, steps = AXES[axis], self.size[axis], len(SIZES) - 1
        bar = slider(name, SIZES.index(length) / steps, step=1 / steps, grow=1)
        return field(phrase(f"editor.{name}"), bar, chooser("nudge", length, axis, width=130))

    def on_width(self, share: float) -> None:
        self.size = SIZES[round(share * (len(SIZES) - 1))], self.size[1]

    def on_height(self, share: float) -> None:
        self.size = self.size[0], SIZES[round(share * (len(SIZES) - 1))]

    def on_nudge(self, choice: tuple[int, int]) -> None:
        (axis, step), (width, height) = choice, self.size
        self.size = (width, _allowed(height + step)) if axis else (_allowed(width + step), height)


class NewMap(Panel, SizeFields):
    def __init__(self, editor: Editing) -> None:
        Panel.__init__(self, editor.screen)
        SizeFields.__init__(self, editor.stock.size)
        self._editor, self._players = editor, PLAYERS[0]

    def build(self) -> Node:
        players = field(phrase("editor.players"), chooser("count", self._players, grow=1))
        buttons = [button("editor_blank"), button("editor_generate"), button("cancel")]
        return dialog(
            phrase("editor.new_map"), self.field(0), self.field(1), players, buttons=buttons, width=640
        )

    def on_count(self, step: int) -> None:
        self._players = stepped(PLAYERS, self._players, step)

    def on_blank(self) -> None:
        draft = blank(self._editor.stock, self.size, self._players)
        self._editor.saver.replace_with(new_work(draft, self.game.resources))

    on_confirm = on_blank

    def on_generate(self) -> None:
        """Unless the user has chosen a size, the generator takes its own for so many players."""
        size = None if self.size == self._editor.stock.size else self.size
        landscape = landscape_for(self.game.resources.catalog, self._editor.ruleset)
        brief = Brief(randbelow(SEEDS), self._players, size, landscape=landscape)
        self.screen.push(MapMaker(self.screen, self._start_from, brief, self._editor.ruleset.id))

    def _start_from(self, layout: Map) -> None:
        self._editor.saver.replace_with(new_work(draft_of(layout), self.game.resources, unsaved=True))


class ResizeForm(Panel, SizeFields):
    def __init__(self, editor: Editing) -> None:
        Panel.__init__(self, editor.screen)
        SizeFields.__init__(self, editor.work.draft.size)
        # Camps lie along the left and right edges, or else in the corners, and should stay there.
        self._editor, self._seams = (
            editor,
            ["middle", "both" if len(editor.work.draft.sides) == 2 else "middle"],
        )

    def build(self) -> Node:
        lines = [
            [self.field(axis), field(phrase(f"editor.seam.{name}"), self._seam(axis))]
            for axis, name in enumerate(AXES)
        ]
        buttons, draft = [button("editor_apply"), button("cancel")], self._editor.work.draft
        cut = places_cut(draft, self.size, (self._seams[0], self._seams[1]))
        words = phrase("editor.places_cut", count=cut) if cut else phrase("editor.places_follow")
        note = draft.plan and row(icon("warning" if cut else "ok"), text("detail", words, grow=1), height=56)
        return dialog(phrase("editor.resize"), lines, note, buttons=buttons, width=640)

    def on_seam(self, choice: tuple[int, int]) -> None:
        self._seams[choice[0]] = stepped(SEAMS, self._seams[choice[0]], choice[1])

    def on_apply(self) -> None:
        editor, (columns, rows) = self._editor, self._seams
        editor.screen.pop()
        editor.edit(resized(editor.work.draft, editor.stock, self.size, (columns, rows)))

    on_confirm = on_apply

    def _seam(self, axis: int) -> Node:
        return chooser("seam", phrase(f"editor.seam.{AXES[axis]}.{self._seams[axis]}"), axis, grow=1)


class PlayersForm(Panel):
    """All its changes are one edit."""

    def __init__(self, editor: Editing) -> None:
        super().__init__(editor.screen)
        self._editor, self._ruleset = editor, editor.ruleset
        self._count = len(editor.work.draft.sides)
        self._draft = with_players(editor.work.draft, editor.stock, PLAYERS[-1])

    def build(self) -> Node:
        seats = [
            row(
                text("heading", team_name(seat), Owner(seat), width=150),
                chooser("team", team_words(side), seat, grow=1),
                chooser("gold", gold_words(side), seat, grow=1),
                gap=10,
            )
            for seat, side in enumerate(self._draft.sides[: self._count])
        ]
        return dialog(
            phrase("editor.players"),
            field(phrase("editor.players"), chooser("count", self._count, grow=1)),
            column(seats, height=PLAYERS[-1] * 44),
            field(phrase("editor.test_rules"), chooser("ruleset", name_of(self._ruleset), grow=1)),
            buttons=[button("editor_apply"), button("cancel")],
            width=680,
        )

    def on_count(self, step: int) -> None:
        self._count = stepped(PLAYERS, self._count, step)

    def on_team(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        side = self._draft.sides[seat]
        team = stepped([None, *range(PLAYERS[-1] // 2)], side.team, step)
        self._draft = with_side(self._draft, seat, replace(side, team=team))

    def on_gold(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        side = self._draft.sides[seat]
        gold = stepped_gold(side, seat, step * GOLD_STEP, self._ruleset)
        self._draft = with_side(self._draft, seat, replace(side, gold=gold))

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped(self.game.resources.catalog.all(Ruleset), self._ruleset, step)

    def on_apply(self) -> None:
        editor = self._editor
        editor.screen.pop()
        editor.ruleset_id = self._ruleset.id
        editor.edit(with_players(self._draft, editor.stock, self._count))

    on_confirm = on_apply


def stepped_gold(side: Side, seat: int, more: int, ruleset: Ruleset) -> int | None:
    """`None` is the ruleset's own."""
    purses = ruleset.economy.starting_gold
    usual = purses if isinstance(purses, int) else purses[seat % len(purses)]
    gold = min(max(0, (usual if side.gold is None else side.gold) + more), ruleset.economy.max_gold)
    return None if gold == usual else gold


def _allowed(length: int) -> int:
    return min(max(length, SIZES[0]), SIZES[-1])


def team_words(side: Side) -> Phrase:
    return phrase("editor.alone") if side.team is None else phrase("hud.team", team=side.team + 1)


def gold_words(side: Side) -> Phrase:
    return phrase("editor.usual_gold") if side.gold is None else phrase("editor.gold", gold=side.gold)
