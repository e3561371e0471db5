"""Views as arrays, and commands as numbers."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from components import (
    ActionPoints,
    Buy,
    Command,
    EndTurn,
    Entity,
    Expand,
    ExtraOffer,
    Headquarters,
    Health,
    Lock,
    Morale,
    NextPhase,
    Phase,
    PickDoctrine,
    Purse,
    Reroll,
    Shop,
    Tile,
    View,
)
from systems.combat.queries import cover
from systems.doctrines.queries import doctrines_of
from systems.hooks import UNIT_STATE
from systems.queries.board import on_field
from systems.queries.grid import grid
from systems.queries.growth import star_rules, stars_of
from systems.queries.modifiers import stats
from systems.queries.options import aim_of, legal_commands
from systems.queries.sides import are_enemies
from systems.queries.sight import walls
from systems.queries.turns import allows, has_used, is_open
from systems.reserve.queries import free_slots
from trench_ecs.gym.abilities import Extras

PLANES = (
    *("field", "trench", "remains"),
    *("own", "enemy", "hq", "slot", "prefab", "hp", "damage", "range", "movement", "ap", "acted"),
    *("seat", "round", "to_play", "buy_phase", "move_phase", "attack_phase", "gold"),
    *("move_cost", "cover", "wall", "cloud", "seen", "flag", "own_flag", "enemy_flag"),
    *("ally", "stars", "morale", "armour", "watching", "free_slots", "locked"),
)
"""The first planes of an observation. One more follows for each offer, and each doctrine on offer."""
BOARDS = {"move": 0, "attack": 0, "arrange": 0, "dig": 0, "sell": 0, "skill": 1, "merge": 1}
"""The commands that name a unit and a tile, and which of the unit's boards holds each."""
OPEN_BOARDS = BOARDS | {"sell": 2, "merge": 2}
"""In an open turn, these two would share their places with digging and skills."""
PHASES: tuple[Phase, ...] = "buy", "move", "attack"


class Encoding:
    """The shapes that one ruleset and map give to observations and actions."""

    def __init__(self, view: View) -> None:
        ruleset, shop, self.width = view.ruleset, view.ruleset.shop, view.board.width
        self.offers = shop.offers + shop.extra_offers if shop else 0
        choices = ruleset.doctrines.choices if ruleset.doctrines else 0
        self.tiles = view.board.height * self.width
        self.general: list[Command] = [
            *(EndTurn(), NextPhase(), Reroll(), ExtraOffer()),
            *map(Buy, range(self.offers)),
            *([Lock()] if shop and shop.lock else []),
            *([Expand()] if ruleset.reserve else []),
            *map(PickDoctrine, range(choices)),
        ]
        self.slots = min(ruleset.economy.max_units, self.tiles)
        layers = 2 if ruleset.morale or star_rules(ruleset) else 1
        self.boards = OPEN_BOARDS if is_open(view) else BOARDS
        layers = 3 if is_open(view) and (ruleset.reserve or star_rules(ruleset)) else layers
        self.extras = Extras(view, self.slots)
        self._first_extra, self._usual_planes = layers * self.slots, len(PLANES) + self.offers + choices
        self.shape = view.board.height, self.width, self._usual_planes + len(self.extras.planes)
        self.actions = len(self.general) + (self._first_extra + self.extras.boards) * self.tiles
        self.prefabs = {id: number for number, id in enumerate(sorted(view.rules.prefabs), 1)}

    def legal_actions(self, view: View) -> dict[int, Command]:
        """After the general commands comes a board for each unit, in tile order. Then skills and merges."""
        slots = {unit.tile: slot for slot, unit in enumerate(view.army(view.turn.player))}
        actions = {}
        for command in legal_commands(view):
            if (board := self._board(view, command, slots)) is not None and (to := aim_of(command)):
                actions[len(self.general) + board * self.tiles + to[1] * self.width + to[0]] = command
            elif command in self.general:
                actions[self.general.index(command)] = command
        return actions

    def _board(self, view: View, command: Command, slots: dict[Tile, int]) -> int | None:
        if command.do in self.boards:
            slot = slots[attrgetter("unit")(command)]
            return self.boards[command.do] * self.slots + slot if slot < self.slots else None
        extra = self.extras.board_of(view, command, slots)
        return None if extra is None else self._first_extra + extra

    def observation(self, view: View, player: int) -> NDArray[np.float32]:
        array = np.zeros(self.shape, np.float32)
        planes = {name: array[:, :, index] for index, name in enumerate(PLANES)}
        for y, x in np.ndindex(self.shape[:2]):
            planes["field"][y, x] = on_field(view, (x, y))
            planes["seen"][y, x] = view.seen is None or (x, y) in view.seen
        for (x, y), terrain in grid(view).ground.items():
            planes["move_cost"][y, x] = terrain.move_cost
            planes["cover"][y, x] = cover(view, (x, y)) if (x, y) in view.trenches else terrain.cover
        for name, tiles in _marks(view, player):
            for x, y in tiles:
                planes[name][y, x] = 1
        for (x, y), entity in view.occupants.items():
            for name, value in self._features(view, entity, player).items():
                planes[name][y, x] = value
        for slot, unit in enumerate(view.army(player), 1):
            planes["slot"][unit.tile[::-1]] = slot
        seat, turn = view.players[player], view.turn
        planes["seat"][:], planes["round"][:], planes["gold"][:] = player, turn.round, seat[Purse].gold
        planes["to_play"][:] = turn.player == player
        for phase in PHASES:
            planes[f"{phase}_phase"][:] = allows(view, phase)
        planes["free_slots"][:], planes["locked"][:] = max(0, free_slots(view, player)), seat[Shop].locked
        for first, offers in ((0, seat[Shop].offers), (self.offers, doctrines_of(view, player).offered)):
            for index, offer in enumerate(offers, len(PLANES) + first):
                array[:, :, index] = self.prefabs[offer] if offer else 0
        for plane, tiles, value in self.extras.values(view, player):
            for x, y in tiles:
                array[y, x, self._usual_planes + plane] = value
        return array

    def _features(self, view: View, entity: Entity, player: int) -> dict[str, int]:
        numbers, points = stats(view, entity), entity.get(ActionPoints)
        other = "enemy" if are_enemies(view, player, entity.owner) else "ally"
        return {
            "own" if entity.owner == player else other: 1,
            "hq": Headquarters in entity,
            "prefab": self.prefabs[entity.prefab],
            "hp": entity[Health].current,
            "damage": numbers.damage,
            "range": numbers.range,
            "movement": numbers.movement,
            "armour": numbers.armour,
            "stars": stars_of(entity),
            "morale": entity[Morale].current if Morale in entity else 0,
            "watching": dict(UNIT_STATE(view, entity)).get("watching", 0),
            "ap": points.left if points else 0,
            "acted": _acted(view, points) if points and entity.owner == view.turn.player else 0,
        }


def _acted(view: View, points: ActionPoints) -> int:
    """In an open turn, 1 for the move and 2 for the attack."""
    if is_open(view):
        return has_used(points, "move") + 2 * has_used(points, "attack")
    return points.acted_in == view.turn.phase


def _marks(view: View, player: int) -> Iterator[tuple[str, Iterable[Tile]]]:
    yield from (("trench", view.trenches), ("remains", view.remains), ("wall", walls(view)))
    yield "cloud", [cloud.tile for cloud in view.clouds]
    for flag in view.flags:
        yield "flag", flag.tiles
        if flag.owner is not None:
            yield "enemy_flag" if are_enemies(view, player, flag.owner) else "own_flag", flag.tiles
