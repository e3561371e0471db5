"""Views as arrays, and commands as numbers."""

import numpy as np
from numpy.typing import NDArray

from components import (
    ActionPoints,
    Attack,
    Buy,
    Command,
    Dig,
    EndTurn,
    Entity,
    ExtraOffer,
    Headquarters,
    Health,
    Mobility,
    Move,
    NextPhase,
    Purse,
    Reroll,
    Shop,
    View,
    Weapon,
)
from systems.queries.board import on_field
from systems.queries.options import legal_commands

PLANES = (
    *("field", "trench", "remains"),
    *("own", "enemy", "hq", "slot", "prefab", "hp", "damage", "range", "movement", "ap", "acted"),
    *("seat", "round", "to_play", "buy_phase", "move_phase", "attack_phase", "gold"),
)
"""The first planes of an observation. One more follows for each offer."""


class Encoding:
    """The shapes that one ruleset and map give to observations and actions."""

    def __init__(self, view: View) -> None:
        shop, self.width = view.ruleset.shop, view.board.width
        offers = shop.offers + shop.extra_offers if shop else 0
        self.tiles = view.board.height * self.width
        self.shape = view.board.height, self.width, len(PLANES) + offers
        self.general: list[Command] = [
            EndTurn(),
            NextPhase(),
            Reroll(),
            ExtraOffer(),
            *map(Buy, range(offers)),
        ]
        self.actions = len(self.general) + min(view.ruleset.economy.max_units, self.tiles) * self.tiles
        self.prefabs = {id: number for number, id in enumerate(sorted(view.rules.prefabs), 1)}

    def legal_actions(self, view: View) -> dict[int, Command]:
        """After the general commands comes a board for each unit, in tile order. Its own tile digs."""
        slots = {unit.tile: slot for slot, unit in enumerate(view.army(view.turn.player))}

        def number(command: Command) -> int:
            match command:
                case Move(unit, (x, y)) | Attack(unit, (x, y)) | Dig((x, y) as unit):
                    return len(self.general) + slots[unit] * self.tiles + y * self.width + x
            return self.general.index(command)

        return {number(command): command for command in legal_commands(view)}

    def observation(self, view: View, player: int) -> NDArray[np.float32]:
        array = np.zeros(self.shape, np.float32)
        planes = {name: array[:, :, index] for index, name in enumerate(PLANES)}
        for y, x in np.ndindex(self.shape[:2]):
            planes["field"][y, x] = on_field(view, (x, y))
        for name, tiles in (("trench", view.trenches), ("remains", view.remains)):
            for x, y in tiles:
                planes[name][y, x] = 1
        for (x, y), entity in view.occupants.items():
            for name, value in self._features(view, entity, player).items():
                planes[name][y, x] = value
        for slot, unit in enumerate(view.army(player), 1):
            planes["slot"][unit.tile[::-1]] = slot
        seat, turn = view.players[player], view.turn
        planes["seat"][:], planes["round"][:], planes["gold"][:] = player, turn.round, seat[Purse].gold
        planes["to_play"][:], planes[f"{turn.phase}_phase"][:] = turn.player == player, 1
        for index, offer in enumerate(seat[Shop].offers, len(PLANES)):
            array[:, :, index] = self.prefabs[offer] if offer else 0
        return array

    def _features(self, view: View, entity: Entity, player: int) -> dict[str, int]:
        weapon, legs, points = entity.get(Weapon), entity.get(Mobility), entity.get(ActionPoints)
        return {
            "own" if entity.owner == player else "enemy": 1,
            "hq": Headquarters in entity,
            "prefab": self.prefabs[entity.prefab],
            "hp": entity[Health].current,
            "damage": weapon.damage if weapon else 0,
            "range": weapon.range if weapon else 0,
            "movement": legs.range if legs else 0,
            "ap": points.left if points else 0,
            "acted": bool(points and entity.owner == view.turn.player and points.acted_in == view.turn.phase),
        }
