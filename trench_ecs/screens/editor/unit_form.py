"""The form for one unit on the board: its name, level, stars and kit."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from components import Placement, Prefab, Rank, Ruleset, Tile
from components.maps import LONGEST_NAME
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, chooser, column, dialog, field, stepped, text
from systems.queries.growth import most_stars
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.missions.opening import mission_catalog
from trench_ecs.missions.veterans import KIT_SLOTS, Veteran, fits
from trench_ecs.screens.company.facts import growth_words, summary_words, title_of
from trench_ecs.screens.editor.controls import long_field, verdict
from trench_ecs.screens.editor.model.soldiers import Unit, unit_at, with_unit
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.screen import Panel


class UnitForm(Panel):
    """Its changes go into the draft at once, and are one step to undo."""

    def __init__(self, editor: Editing, tile: Tile, round: int) -> None:
        super().__init__(editor.screen)
        self._editor, self._tile, self._round = editor, tile, round
        self._ruleset = _ruleset_in_force(editor)

    @property
    def _unit(self) -> Unit:
        unit = unit_at(self._editor.work.draft, self._tile, self._round)
        assert unit
        return unit

    def build(self) -> Node:
        unit = self._unit
        rows = [field(phrase("editor.unit.level"), chooser("level", unit.level, grow=1))]
        stars = unit.stars if isinstance(unit, Placement) else 1
        if isinstance(unit, Placement):
            name = long_field("unit_name", unit.name, phrase("editor.unit.no_name"), LONGEST_NAME)
            rows.insert(0, field(phrase("editor.rules.name"), name))
            if max(stars, most_stars(self._ruleset)) > 1:
                rows.append(field(phrase("editor.unit.stars"), chooser("stars", stars, grow=1)))
        grown = growth_words(Veteran(unit.prefab), Veteran(unit.prefab, unit.level, stars), self._ruleset)
        rows.append(field("", [text("faded", words) for words in grown]))
        if isinstance(unit, Placement):
            rows += [self._slot(unit, slot) for slot in range(max(KIT_SLOTS, len(unit.carries)))]
        else:
            rows.append(text("faded", phrase("editor.unit.coming")))
        return dialog(
            title_of(unit.prefab),
            column(rows, gap=4),
            verdict(self._editor),
            buttons=[button("editor_done")],
            width=640,
        )

    def on_unit_name(self, typed: str) -> None:
        self._put(name=typed)

    def on_level(self, step: int) -> None:
        prefab = self.game.resources.catalog.find(Prefab, self._unit.prefab)
        ranks = len(self._ruleset.promotions) if prefab and prefab.get(Rank) else 0
        self._put(level=stepped(range(1, ranks + 2), self._unit.level, step))

    def on_stars(self, step: int) -> None:
        if isinstance(unit := self._unit, Placement):
            self._put(stars=stepped(range(1, most_stars(self._ruleset) + 1), unit.stars, step))

    def on_kit(self, choice: tuple[int, int]) -> None:
        """Steps through the kit that fits it, by name. It carries no piece twice."""
        (slot, step), unit, resources = choice, self._unit, self.game.resources
        assert isinstance(unit, Placement)
        before, after = unit.carries[:slot], unit.carries[slot + 1 :]
        free = (one.id for one in resources.catalog.prefabs("kit") if one.id not in (*before, *after))
        fitting = [id for id in free if fits(id, Veteran(unit.prefab), resources.catalog)]
        fitting.sort(key=lambda id: resources.say(title_of(id)))
        held = stepped(["", *fitting], "".join(unit.carries[slot : slot + 1]), step)
        self._put(carries=tuple(filter(None, (*before, held, *after))))

    def on_confirm(self) -> None:
        self.on_back()

    def _slot(self, unit: Placement, slot: int) -> Node:
        id = "".join(unit.carries[slot : slot + 1])
        shown = title_of(id) if id else phrase("editor.unit.no_kit")
        return column(
            field(phrase("editor.unit.kit", number=slot + 1), chooser("kit", shown, slot, grow=1)),
            field("", bool(id) and text("editor_verdict", summary_words(id, self._ruleset), grow=1)),
            gap=0,
        )

    def _put(self, **values: Any) -> None:
        self._editor.edit(
            with_unit(self._editor.work.draft, self._round, replace(self._unit, **values)), self
        )


def _ruleset_in_force(editor: Editing) -> Ruleset:
    """With a mission's own changes, if they are sound."""
    if plan := editor.work.draft.plan:
        with suppress(BadInput):
            return mission_catalog(plan.mission, editor.game.resources.catalog).get(
                Ruleset, editor.ruleset.id
            )
    return editor.ruleset
