"""The map generator's settings, with a preview."""

from collections.abc import Callable
from dataclasses import replace
from secrets import randbelow

from components import Catalog, Map, Phrase, Prefab, Recruit, Ruleset
from components.inputs import Action
from components.maps import Landscape
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    Words,
    button,
    chooser,
    column,
    dialog,
    row,
    slider,
    stepped,
    text,
)
from systems.queries.words import name_of, phrase
from trench_ecs.content.definitions import readable
from trench_ecs.content.rules import roster
from trench_ecs.engine.scenario import Scenario
from trench_ecs.maps.brief import (
    DEFAULT_LANDSCAPE,
    HOLES,
    MIX,
    PLAYERS,
    Brief,
    flag_counts,
    landscape_for,
    outline_of,
)
from trench_ecs.match import DEFAULT_RULESET, SEEDS
from trench_ecs.screens.menus.preview import Preview, Previewer
from trench_ecs.screens.screen import Panel, Screen

PREVIEW, SMALL_PREVIEW = (480, 300), (240, 200)
ROW, ROWS = 36, 9
"""The height of a setting, and how many fit at that height."""
SCALES = (75, 100, 125, 150, 200, 300)
"""The sizes on offer, in percent of the usual one."""
TRENCHES = (0, 4, 8, 12, 16, 24)
UNITS = range(4)
MIX_STEP, HOLES_STEP = 25, 5
MIX_ACTION = "mix:"


class MapMaker(Panel):
    """Hands the map that is chosen to `then`. Its settings stay in `brief`."""

    def __init__(
        self,
        screen: Screen,
        then: Callable[[Map], object],
        brief: Brief | None = None,
        ruleset: str = DEFAULT_RULESET,
        players: int | None = None,
    ) -> None:
        """`players` fixes their number."""
        super().__init__(screen)
        self._then, self._ruleset, self._players = then, ruleset, players
        usual = landscape_for(self.game.resources.catalog, self._rules())
        self.brief = brief or Brief(randbelow(SEEDS), players or PLAYERS[0], landscape=usual)
        self._previewer = Previewer(PREVIEW)

    def build(self) -> Node:
        brief, landscape, preview = self.brief, self._landscape(), self._preview()
        outline = outline_of(landscape, brief.players)
        across, down = brief.size or outline.size
        choices: dict[str, Words] = {
            "landscape": name_of(landscape),
            "players": brief.players,
            "size": phrase("maker.tiles", width=across, height=down),
            "flags": outline.flags if brief.flags is None else brief.flags,
            "trenches": brief.trenches,
            "units": len(brief.units),
        }
        if self._players:
            del choices["players"]
        fields = [_line(phrase(f"maker.{key}"), chooser(key, it, grow=1)) for key, it in choices.items()]
        mix = [
            _share(
                Phrase(f"feature.{name}", default=readable(name)), MIX_ACTION + name, percent, MIX, MIX_STEP
            )
            for name in landscape.features
            for percent in [brief.mix.get(name, 100)]
        ]
        holes = _share(phrase("maker.holes"), "holes", brief.holes, HOLES, HOLES_STEP)
        height = min(ROW, ROW * ROWS // (len(mix) + 1))
        size = SMALL_PREVIEW if is_small() else PREVIEW
        return dialog(
            phrase("maker.title"),
            row(
                column(fields, grow=1),
                column(
                    [line._replace(layout={**line.layout, "height": height}) for line in (*mix, holes)],
                    width=250 if is_small() else 310,
                ),
                column(replace(preview, size=size).well(), button("regenerate"), width=size[0] + 12),
                gap=10 if is_small() else 20,
                align="start",
            ),
            buttons=[button("use_map", refusal=preview.trouble), button("back")],
            width=1200,
        )

    def act(self, action: Action) -> None:
        if action.name.startswith(MIX_ACTION) and isinstance(action.value, int | float):
            changed = {action.name.removeprefix(MIX_ACTION): _rounded(action.value, MIX, MIX_STEP)}
            self.brief = replace(self.brief, mix={**self.brief.mix, **changed})
        else:
            super().act(action)

    def on_landscape(self, step: int) -> None:
        ids = [one.id for one in self.game.resources.catalog.all(Landscape)]
        self.brief = replace(self.brief, landscape=stepped(ids, self.brief.landscape, step), mix={})

    def on_players(self, step: int) -> None:
        self.brief = replace(
            self.brief, players=stepped(PLAYERS, self.brief.players, step), size=None, flags=None
        )

    def on_size(self, step: int) -> None:
        width, height = usual = outline_of(self._landscape(), self.brief.players).size
        sizes = [
            (width * scale // 200 * 2, height * scale // 200 * 2) if scale != 100 else usual
            for scale in SCALES
        ]
        self.brief = replace(self.brief, size=stepped(sizes, self.brief.size or usual, step))

    def on_flags(self, step: int) -> None:
        brief = self.brief
        now = outline_of(self._landscape(), brief.players).flags if brief.flags is None else brief.flags
        self.brief = replace(brief, flags=stepped(flag_counts(brief.players), now, step))

    def on_trenches(self, step: int) -> None:
        self.brief = replace(self.brief, trenches=stepped(TRENCHES, self.brief.trenches, step))

    def on_units(self, step: int) -> None:
        count = stepped(UNITS, len(self.brief.units), step)
        self.brief = replace(
            self.brief, units=cheapest_units(self.game.resources.catalog, self._rules(), count)
        )

    def on_holes(self, share: float) -> None:
        self.brief = replace(self.brief, holes=_rounded(share, HOLES, HOLES_STEP))

    def on_regenerate(self) -> None:
        self.brief = replace(self.brief, seed=randbelow(SEEDS))

    def on_use_map(self) -> None:
        if (preview := self._preview()).layout and not preview.trouble:
            self.screen.pop()
            self._then(preview.layout)

    on_confirm = on_use_map

    def _landscape(self) -> Landscape:
        """What was chosen, unless a reload has taken it away."""
        catalog = self.game.resources.catalog
        return catalog.find(Landscape, self.brief.landscape) or catalog.get(Landscape, DEFAULT_LANDSCAPE)

    def _rules(self) -> Ruleset:
        catalog = self.game.resources.catalog
        return catalog.find(Ruleset, self._ruleset) or catalog.get(Ruleset, DEFAULT_RULESET)

    def _preview(self) -> Preview:
        return self._previewer.of(self.game.resources, Scenario(self._rules().id), self.brief)


def cheapest_units(catalog: Catalog, ruleset: Ruleset, count: int) -> tuple[str, ...]:
    """The starting units of a generated map come from the shop of the ruleset that it is played under."""
    catalog = catalog.under(ruleset.id)
    units = sorted(roster(catalog, ruleset), key=lambda id: catalog.get(Prefab, id)[Recruit].cost)
    return tuple(units[:1] * count)


def _line(label: Words, *controls: object) -> Node:
    return row(text("body", label, width=104), *controls, gap=6)


def _share(label: Words, action: str, percent: int, allowed: range, step: int) -> Node:
    knob = slider(action, percent / allowed[-1], step / allowed[-1], grow=1)
    return _line(label, knob, text("small", phrase("percent", value=percent), width=48))


def _rounded(share: float, allowed: range, step: int) -> int:
    return round(share * allowed[-1] / step) * step
