"""A battle's opening as a picture: the ground, the marks of its aim, and every unit, with a tooltip."""

from components import Entity, Owner, Phrase, Sprite, Tile, View
from components.inputs import Action
from components.scenery import MapLook
from components.screen import Control, Image
from components.veterans import Soldier
from systems.frontend.describing import figures
from systems.frontend.graphics.gallery import LARGEST
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row
from systems.frontend.resources import Resources, for_team
from systems.queries.growth import stars_of
from systems.queries.words import joined, name_of, phrase, verbatim
from systems.world import single
from trench_ecs.screens.battle.arrivals import coming
from trench_ecs.screens.campaign.goals import marked_tiles
from trench_ecs.screens.march.lines import sign
from trench_ecs.screens.minimap import minimap


def ground_of(view: View, look: MapLook | None, resources: Resources) -> bytes:
    """It is slow, so keep it."""
    tile = resources.theme.tile
    size = min(LARGEST, tile * view.board.width), min(LARGEST, tile * view.board.height)
    return minimap(view, resources, size, look)


def board_picture(view: View, ground: bytes, room: tuple[int, int]) -> Node:
    resources, board = single(Resources), view.board
    side = max(1, min(room[0] // board.width, room[1] // board.height))
    size = {"width": side * board.width, "height": side * board.height}

    def placed(tile: Tile, *items: object, tiles: int = 1) -> Node:
        cell = row(*items, flow="stack", align="start", width=side * tiles, height=side * tiles)
        return row(row(width=side * tile[0]), column(row(height=side * tile[1]), cell, gap=0), gap=0)

    def mark(name: str, tile: Tile) -> Node:
        return placed(tile, node("portrait", Image(resources.picture(name)), width=side, height=side))

    def figure(unit: Entity) -> Node:
        sprite, tiles = resources.look(unit.prefab, Sprite), 1 + unit.tiles[-1][0] - unit.tile[0]
        assert sprite
        picture = Image(for_team(sprite.image, unit.player), left=unit.player > 0)
        body = node("portrait", picture, Owner(unit.player), width=side * tiles, height=side * tiles)
        stars = stars_of(unit) > 1 and row([sign("star", side // 3)] * stars_of(unit), gap=0)
        # The company has its own cards, and fewer stops make the keys' walk shorter.
        about = unit.player > 0 and Control(Action("about", unit.uid), tooltip=_about(view, unit))
        return placed(unit.tile, about, body, stars, tiles=tiles)

    marks = marked_tiles(view)
    arrivals = {unit.at for wave in coming(view) for unit in wave.units}
    return row(
        node("portrait", Image(ground, None), **size),
        [mark("goal_area", tile) for tile in sorted(marks.pop("goal_area"))],
        [mark("arrival", tile) for tile in sorted(arrivals)],
        [placed(flag.tile, row(sign("flag", side * 2 // 3), padding=(2, 2))) for flag in view.flags],
        [figure(unit) for unit in dict.fromkeys(view.occupants.values())],
        [mark(name, tile) for name, tiles in marks.items() for tile in sorted(tiles)],
        flow="stack",
        align="start",
        **size,
    )


def _about(view: View, unit: Entity) -> Phrase:
    numbers = [phrase(f"stat.{name}", value=value) for name, value in figures(unit, view)]
    named = [verbatim(soldier.name)] if (soldier := unit.get(Soldier)) else []
    kind = name_of(view.rules.prefabs[unit.prefab])
    return joined("lines", [kind, *named, phrase("tip.numbers", words=joined("list", numbers))])
