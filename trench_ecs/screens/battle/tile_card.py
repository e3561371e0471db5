"""The card of whatever is under the pointer: a unit, whose numbers open into parts, and the ground."""

from components import ActionPoints, Entity, Health, Owner, Tile, View
from components.inputs import Action
from components.screen import Control, Fill
from systems.frontend.hooks import UNIT_NOTES, UNIT_TAGS
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.sums import marked
from systems.frontend.interface.widgets import column, icon, key_cap, row, space, stat, text
from systems.frontend.resources import Resources
from systems.hooks import Caution
from systems.queries.growth import level_of, stars_of
from systems.queries.naming import name_in, unit_name
from systems.queries.soldiers import own_name
from systems.queries.words import capitalised, joined, phrase
from systems.world import single
from trench_ecs.screens.battle.compact import size_of
from trench_ecs.screens.battle.ground_facts import ground_at
from trench_ecs.screens.battle.pinning import subject
from trench_ecs.screens.battle.unit_facts import cautions_of, numbers_of, shown_as

UNIT_WIDTH, ROOMY_UNIT_WIDTH, GROUND_WIDTH = 360, 440, 140
MOST_FACTS, SIGN, PADDING = 3, 23, 10
IN_A_ROW = "damage", "range", "movement", "cover", "armour", "sight"


def tile_card(
    view: View, tile: Tile | None, chosen: Entity | None, resources: Resources, width: int | None = None
) -> Node:
    """It is 84 high. Given a `width` too small for both halves, it leaves out the ground."""
    piece, tile = subject(view, tile, chosen)
    has_ground = width is None or width >= UNIT_WIDTH + GROUND_WIDTH
    own = max(UNIT_WIDTH, min(ROOMY_UNIT_WIDTH, (width or 600) - 180)) if has_ground else width or 0
    face = _piece(view, piece, resources, own) if piece else _nobody()
    return row(
        node("sheet", face, width=own, padding=(PADDING, 2), justify="centre"),
        has_ground and _ground(view, tile, chosen),
        align="stretch",
        grow=1,
        gap=4,
    )


def sign(caution: Caution) -> Node:
    """A rule's icon. What a unit cannot do is crossed out."""
    cross = caution.weight == "limit" and icon("barred")
    return row(icon(caution.icon), cross, flow="stack")


def _nobody() -> Node:
    return row(text("note", phrase("hud.point_at_unit")), justify="centre")


def _piece(view: View, piece: Entity, resources: Resources, width: int) -> Node:
    stars, level, numbers = stars_of(piece), level_of(piece), numbers_of(view, piece)
    kind = [name_in(piece.prefab, view.rules)] * bool(own_name(view, piece.uid))
    notes = [*kind, *UNIT_NOTES(view, piece)]
    heading = row(
        text("label", unit_name(view, piece)),
        stars > 1 and node("star_plate", [icon("star") for _ in range(stars)]),
        level > 1 and stat("level", level),
        text("small", joined("dotted", notes), grow=1) if notes else space(),
        row(
            Control(Action("explain"), tooltip=phrase("why.about")),
            text("tiny", phrase("why.button")),
            key_cap("explain"),
            gap=3,
        ),
        gap=5,
        height=20,
    )
    health, points = piece[Health], piece.get(ActionPoints)
    vitals = row(
        _opens(
            "health",
            text("label", phrase("stat.health", value=f"{health.current}/{health.max}")),
            node("progress_bar", Fill(health.current / health.max), Owner(piece.player), grow=1, height=12),
            grow=1,
        ),
        points and _opens("ap", text("small", phrase("stat.ap", value=f"{points.left}/{points.max}"))),
        height=20,
    )
    figures = [
        _opens(name, marked(number, shown_as(piece, number)))
        for name in IN_A_ROW
        if (number := numbers.get(name)) and (name != "cover" or number.total or number.shift)
    ]
    side = 72 if width >= ROOMY_UNIT_WIDTH - 20 else 56
    face = node(
        "portrait",
        resources.portrait(piece.prefab, piece.player),
        Owner(piece.player),
        width=side,
        height=side,
    )
    lines = (
        heading,
        vitals,
        row(figures, gap=5 if len(figures) > 4 else 12, height=18),
        _signs(view, piece, width - 2 * PADDING - side - 6),
    )
    return row(face, column(*lines, gap=0, grow=1), gap=6)


def _opens(name: str, *items: object, grow: int = 0) -> Node:
    return row(Control(Action("number", name)), icon(name), *items, gap=2 + 2 * grow, grow=grow)


def _signs(view: View, piece: Entity, width: int) -> Node:
    """Its rules, and whatever the features add. The weightiest rule is in words, if those have room."""
    tags = UNIT_TAGS(view, piece)
    spare = width - size_of(row(tags, gap=2))[0] - 4
    shown = [one for one in cautions_of(view, piece) if one.weight != "aside"][: max(0, spare) // SIGN]
    signs = [_sign(place, one) for place, one in enumerate(shown)]
    if shown:
        worded = _sign(0, shown[0], text("tiny", capitalised(shown[0].brief)))
        # The others are in the box of details too.
        if (left := spare - size_of(worded)[0]) >= 0:
            signs = [worded, *signs[1:][: left // SIGN]]
    return row(row(signs, gap=3), row(width=2), tags, gap=2, height=18)


def _sign(place: int, caution: Caution, words: Node | None = None) -> Node:
    look = {"alert": "sign_alert", "chance": "sign_chance"}.get(caution.weight, "row")
    control = Control(Action("rule", place), tooltip=capitalised(caution.words))
    return node(look, control, sign(caution), words, words and row(width=4), gap=2)


def _ground(view: View, tile: Tile | None, walker: Entity | None) -> Node:
    if (ground := ground_at(view, tile, walker, single(Resources).texts)) is None:
        return space()
    return node(
        "well",
        Control(Action("ground"), tooltip=joined("lines", [ground.name, *ground.all_facts])),
        row(
            text("label", ground.name, grow=1),
            bool(ground.cover) and stat("cover", f"{ground.cover}%"),
            gap=4,
        ),
        [text("aside", fact) for fact in ground.facts[:MOST_FACTS]],
        grow=1,
        gap=0,
        justify="centre",
        padding=(8, 2),
    )
