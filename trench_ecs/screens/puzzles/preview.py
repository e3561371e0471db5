"""A puzzle as the list shows it: its board, and what the player has to win it with."""

from components import Entity, Owner, Puzzle, Sprite
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, row, text
from systems.frontend.resources import Resources, for_team
from systems.queries.naming import name_in
from trench_ecs.puzzles.opening import PLAYER, opening_of
from trench_ecs.screens.battle.compact import flowed
from trench_ecs.screens.minimap import minimap

TALLEST = 260


class Preview:
    def __init__(self, puzzle: Puzzle, resources: Resources) -> None:
        """Raises `BadInput`."""
        self._puzzle, self._resources = puzzle, resources
        self._view = view = opening_of(puzzle, resources.catalog)
        size = view.board.width * resources.theme.tile, view.board.height * resources.theme.tile
        bare = view.without(*(hq.uid for hq in view.hqs.values()))
        self._ground = minimap(bare, resources, size, puzzle.look)

    def board(self, width: int) -> Node:
        """The minimap, with each piece standing on it."""
        view = self._view
        side = max(1, min(width // view.board.width, TALLEST // view.board.height))
        size = {"width": side * view.board.width, "height": side * view.board.height}
        pieces = [self._piece(one, side) for one in (*view.hqs.values(), *view.units)]
        ground = node("portrait", Image(self._ground, None), **size)
        return node("sheet", row(ground, pieces, flow="stack", align="start", **size), padding=(8, 8))

    def forces(self, width: int) -> Node:
        """The player's kinds of unit, and the kit, powers and doctrines."""
        puzzle, rules = self._puzzle, self._view.rules
        own = [unit for unit in puzzle.units if unit.player == PLAYER]
        signs = {
            unit.prefab: node(
                "portrait", self._resources.portrait(unit.prefab, PLAYER), Owner(PLAYER), width=28, height=28
            )
            for unit in own
        }
        means = *(id for unit in own for id in unit.carries), *puzzle.powers, *puzzle.doctrines
        signs |= {id: emblem(id, 24) for id in means}
        chips = [row(sign, text("small", name_in(id, rules)), gap=4) for id, sign in signs.items()]
        return node("well", [row(line, gap=14, justify="centre") for line in flowed(chips, width - 8, 14)])

    def _piece(self, piece: Entity, side: int) -> Node | None:
        if (sprite := self._resources.look(piece.prefab, Sprite)) is None:
            return None
        (left, top), (right, bottom) = piece.tiles[0], piece.tiles[-1]
        picture = Image(for_team(sprite.image, piece.player), left=piece.player != PLAYER)
        size = {"width": (right - left + 1) * side, "height": (bottom - top + 1) * side}
        figure = node("portrait", picture, Owner(piece.player), **size)
        return row(row(width=left * side), column(row(height=top * side), figure, gap=0), gap=0)
