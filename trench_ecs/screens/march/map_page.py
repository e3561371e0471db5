"""The staff map with the branching way, and beside it what is known of one place."""

from components import Commander, Owner, Phrase
from components.inputs import Action
from components.screen import Control, Image
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, text
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.march.choices import Go
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import circumstance_lines
from trench_ecs.screens.march.lines import HEADING, catalog_now, choosing, sign, toned
from trench_ecs.screens.march.places import REWARD_SIGNS, dossier, legend, name_at, sign_at
from trench_ecs.screens.march.roads import (
    SIZE,
    START,
    Spot,
    Standing,
    point_of,
    roads_picture,
    spot_of,
    standings,
)
from trench_ecs.screens.menus.commanders import portrait

SIDE, SMALL_SIDE, RIM = 328, 244, 8
PIN = 24
"""In the map's own pixels."""
FRAMES: tuple[Standing, ...] = "ahead", "open", "chosen", "gone", "missed"


def side_width() -> int:
    return SMALL_SIDE if is_small() else SIDE


def chart(run: MarchRun, chosen: Spot | None, room: tuple[int, int]) -> Node:
    """The map, as large as fits. A click on a place asks for `stop`."""
    resources = single(Resources)
    zoom = max(0.5, min((room[axis] - 2 * RIM) / SIZE[axis] for axis in (0, 1)))
    size = {"width": int(SIZE[0] * zoom), "height": int(SIZE[1] * zoom)}
    pictures = resources.picture("staff_map"), roads_picture(run, resources.shades(0)[1])
    side = int(zoom * min(PIN, SIZE[0] // (len(run.map) + 2)))
    pins = [
        _pin(run, spot, "chosen" if spot == chosen else standing, side, zoom)
        for spot, standing in standings(run).items()
        if not (run.over and standing == "missed")
    ]
    layers = [node("portrait", Image(picture, None), **size) for picture in pictures]
    stack = row(layers, pins, flow="stack", align="start", **size)
    return node("sheet", stack, padding=(RIM, RIM), align="centre", justify="centre", grow=1)


def side_panel(run: MarchRun, shown: Spot | None, chosen: Spot | None) -> Node:
    """What is known of the `shown` place, or else the legend."""
    known = [*dossier(run, shown)] if shown else [*toned(circumstance_lines(run, catalog_now())), *legend()]
    prompt = not shown and text("gold", phrase("run.choose_way" if run.step == "way" else "run.the_way"))
    padding, gap = ((14, 10), 3) if is_small() else ((18, 16), 8)
    return node(
        "panel",
        prompt,
        scroll("dossier", known, gap=gap, grow=1),
        _onward(run, shown, chosen),
        width=side_width(),
        padding=padding,
        gap=gap,
    )


def why_not_there(run: MarchRun, spot: Spot) -> Phrase | None:
    standing = standings(run)[spot]
    if standing == "open":
        return None if run.step == "way" else phrase("refusal.run_busy")
    return phrase(f"refusal.run_{standing}")


def _onward(run: MarchRun, shown: Spot | None, chosen: Spot | None) -> Node | None:
    if run.step != "way":
        return button("leave_map")
    if chosen and chosen == shown:
        return button("march_there")._replace(parts=(choosing(run, Go(chosen[1])),))
    standing = standings(run)[shown] if shown else None
    return text("faded", phrase(f"run.place_{standing}" if standing else "run.click_place"))


def _pin(run: MarchRun, spot: Spot, standing: Standing, side: int, zoom: float) -> Node:
    place = None if spot == START else run.map[spot[0]][spot[1]]
    side = side * 4 // 3 if place and place.kind == "final" else side
    is_here, small = spot == spot_of(run), side // 3 + side // 12
    disc = Image(single(Resources).picture("stop"), FRAMES.index(standing))
    picture = sign("flag" if place is None else f"stop_{sign_at(run, spot)}", side * 2 // 3)
    marks = []
    if place and standing not in ("gone", "missed"):
        marks += [_corner(sign("skull", small), side, "start")] * (place.kind == "hard")
        marks += [_corner([sign(REWARD_SIGNS[one.kind], small) for one in place.rewards], side, "end")]
    elif standing == "gone" and place and run.path[spot[0]].won is False:
        marks += [_corner(sign("warning", small), side, "end")]
    if is_here and (commander := single(Resources).catalog.find(Commander, run.commander)):
        picture = portrait(commander, 0, side * 5 // 6)
    refusal = phrase("refusal.run_missed") if standing == "missed" else None
    control = place and Control(Action("stop", spot), None, refusal)
    if run.over:
        control = place and Control(Action("about", spot), tooltip=name_at(run, spot))
    elif is_here:
        control = Control(HEADING)
    pin = node(
        "pin",
        control,
        node("portrait", disc, Owner(0), width=side, height=side),
        picture,
        marks,
        width=side,
        height=side,
    )
    left, top = (max(0, round(length * zoom) - side // 2) for length in point_of(run, spot))
    return row(row(width=left), column(row(height=top), pin, gap=0), gap=0)


def _corner(marks: object, side: int, align: str) -> Node:
    """At the top or the bottom of a pin's right edge."""
    return row(marks, width=side, height=side, justify="end", align=align, gap=0)
