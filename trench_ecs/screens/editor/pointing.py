"""What the editor says about the tile under the pointer: marks on the board, and a line of text."""

from collections.abc import Iterable, Sequence

from components import Phrase, Tile
from components.inputs import Focus, Selection
from systems.frontend.interface.widgets import key_name
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.editor.draft_renderer import DraftPicture
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.faults import Fault
from trench_ecs.screens.editor.model.mirrors import reflections
from trench_ecs.screens.editor.model.painting import ink_at
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.model.toolbox import Toolbox
from trench_ecs.screens.editor.palette import ink_name


def marks(
    draft: Draft,
    stock: Stock,
    tiles: Iterable[Tile],
    mirror: str,
    cursor: Tile | None,
    faults: Sequence[Fault],
) -> dict[str, frozenset[Tile]]:
    """Where the tool and its images would paint, and where the problems are, by the theme's pictures."""
    tip = frozenset(filter(draft.holds, tiles))
    images = frozenset(tile for image in reflections(draft, stock, mirror) for tile in image.tiles(tip))
    wrong = frozenset(fault.tile for fault in faults if fault.tile)
    return {
        "area": images - tip,
        "move": tip,
        "attack": wrong,
        "icon.warning": wrong,
        "cursor": frozenset([cursor] if cursor else ()),
    }


def advice_for(box: Toolbox) -> Phrase | None:
    """How to use an ink that is not simply painted."""
    if box.ink.kind == "unit" and box.round:
        return phrase("editor.guide.wave", round=box.round)
    return phrase(f"editor.guide.{box.ink.kind}") if box.ink.kind in ("area", "veteran", "landmark") else None


def guide(draft: Draft, stock: Stock, advice: Phrase | None) -> Phrase:
    resources, tile = single(Resources), single(Selection).cursor
    keys = {name: key_name(resources.keys[name]) for name in ("confirm", "buttons")}
    if single(Focus).by_keys:
        advice = (
            phrase("editor.guide.keys_too", advice=advice, **keys)
            if advice
            else phrase("editor.guide.keys", **keys)
        )
    if tile is None:
        return advice or phrase("editor.guide.mouse")
    ink = ink_at(draft, stock, tile)[0]
    advice = advice or phrase("editor.guide.unit" if ink.kind == "unit" else "editor.guide.mouse")
    there = ink_name(ink, resources, stock, single(DraftPicture).look)
    there = phrase("editor.guide.coming", name=there, round=ink.round) if ink.round else there
    return phrase("editor.guide.at", tile=str(list(tile)), name=there, advice=advice)
