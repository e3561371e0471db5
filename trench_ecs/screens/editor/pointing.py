"""What the editor says about the tile under the pointer: marks on the board, and a line of text."""

from collections.abc import Sequence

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
    draft: Draft, stock: Stock, box: Toolbox, cursor: Tile | None, faults: Sequence[Fault]
) -> dict[str, frozenset[Tile]]:
    """Where the tool and its images would paint, and where the problems are, by the theme's pictures."""
    tip = frozenset(filter(draft.holds, box.tip(draft, stock, cursor) if cursor else ()))
    images = frozenset(tile for image in reflections(draft, stock, box.mirror) for tile in image.tiles(tip))
    wrong = frozenset(fault.tile for fault in faults if fault.tile)
    return {
        "area": images - tip,
        "move": tip,
        "attack": wrong,
        "icon.warning": wrong,
        "cursor": frozenset([cursor] if cursor else ()),
    }


def guide(draft: Draft, stock: Stock) -> Phrase:
    resources, tile = single(Resources), single(Selection).cursor
    keys = {name: key_name(resources.keys[name]) for name in ("confirm", "buttons")}
    advice = phrase("editor.guide.keys", **keys) if single(Focus).by_keys else phrase("editor.guide.mouse")
    if tile is None:
        return advice
    there = ink_name(ink_at(draft, stock, tile)[0], resources, stock, single(DraftPicture).look)
    return phrase("editor.guide.at", tile=str(list(tile)), name=there, advice=advice)
