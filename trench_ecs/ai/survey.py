"""What a player makes of one position. Each part is worked out once, when a term first asks for it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from components import MATCH_UID, Entity, Health, Position, Purse, Tile, View, Weapon
from components.minds import Weights
from systems.queries.board import distance, on_field, tiles_within
from systems.queries.combat import damage, in_range, is_sheltered
from systems.queries.economy import army_value, depth, hq_health, income
from systems.queries.making import make
from trench_ecs.ai.routes import goal_tiles, steps_to
from trench_ecs.ai.worth import UNIT, Scales, stride, weapon_of


def striking_distance(unit: Entity) -> int:
    """How far from its tile the unit can do harm in a fresh turn, if nothing is in its way."""
    weapon = weapon_of(unit)
    return weapon.range + stride(unit, keeping=weapon.ap) if weapon else 0


class Survey:
    def __init__(self, view: View, weights: Weights, player: int) -> None:
        self.view, self.weights, self.player = view, weights, player
        self.scales = Scales(view, weights)
        self.army = view.army(player)
        self.enemies = [unit for unit in view.units if unit.owner != player]
        self.goals = goal_tiles(view, player)
        self._rents: dict[int, int] = {}

    def steps(self, unit: Entity) -> Mapping[Tile, int]:
        """How far each tile is from one where this unit could fire at the goal."""
        weapon = weapon_of(unit)
        return steps_to(self.view.board, self.goals, weapon.range if weapon else 0)

    def urge(self, unit: Entity) -> int:
        """Points for each step that this unit gains. They grow as the match drags on."""
        percent = 100 + self.weights.impatience * self.view.turn.round**2 // 10
        return self.weights.advance * percent * self.scales.fresh(unit) // (100 * UNIT)

    @cached_property
    def danger(self) -> Mapping[Tile, int]:
        """The damage that a unit must expect on each tile. An enemy's one shot is shared by all near it."""
        danger: dict[Tile, int] = defaultdict(int)
        moving = self.view.turn.phase == "move"
        ours = [(unit.tile, striking_distance(unit)) for unit in self.army]
        for enemy in self.enemies:
            if reach := striking_distance(enemy):
                tile, exposed = enemy.tile, not is_sheltered(self.view, enemy)
                crowd = sum(distance(at, tile) <= max(reach, own * exposed) for at, own in ours)
                share = 2 * enemy[Weapon].damage // (1 + max(1, crowd))
                # Once nobody can move, only the tiles that units stand on matter.
                held = (at for at, _ in ours if distance(at, tile) <= reach)
                for near in tiles_within(self.view.board, tile, reach) if moving else held:
                    danger[near] += share
        for tile in self.view.zones:
            danger[tile] = 0
        return danger

    @cached_property
    def raiders(self) -> dict[Tile, int]:
        """The enemies that could hit the own HQ in their next turn, and how hard."""
        if "destroy_hq" not in self.view.ruleset.victory:
            return {}
        hq = self.view.hqs[self.player]
        return {
            enemy.tile: damage(self.view, enemy, hq.tile)
            for enemy in self.enemies
            if min(distance(enemy.tile, tile) for tile in hq.tiles) <= striking_distance(enemy)
        }

    @cached_property
    def in_check(self) -> bool:
        """Whether the raiders together could destroy the own HQ."""
        return bool(self.raiders) and sum(self.raiders.values()) >= hq_health(self.view, self.player)

    @cached_property
    def chokepoints(self) -> Mapping[Tile, int]:
        """When in check: points for the tiles that a raider needs, if they are few enough to fill."""
        points: dict[Tile, int] = defaultdict(int)
        view, hq = self.view, self.view.hqs[self.player]
        for raider in (view.occupants[tile] for tile in self.raiders if self.in_check):
            weapon = raider[Weapon]
            posts = [
                post
                for post in tiles_within(view.board, raider.tile, stride(raider, keeping=weapon.ap))
                if on_field(view, post) and any(in_range(weapon, post, tile) for tile in hq.tiles)
            ]
            if raider.tile not in posts and len(posts) <= len(self.army):
                for post in posts:
                    points[post] += self.menace(raider) // len(posts)
        return points

    @cached_property
    def stakes(self) -> dict[Tile, int]:
        """How much the loss of each own unit is feared: less when idle gold could replace it."""
        fielded = 1 + army_value(self.view, self.player)
        wealth = fielded + self.view.players[self.player][Purse].gold
        fear = self.weights.caution * fielded**2 // wealth**2
        return {unit.tile: self.scales.standing(unit) * fear // 100 for unit in self.army}

    def menace(self, enemy: Entity) -> int:
        """Points for the harm that this enemy is about to do to the own HQ."""
        if enemy.tile not in self.raiders:
            return 0
        health = self.view.hqs[self.player][Health]
        stake = self.weights.alarm if self.in_check else self.weights.defence
        return stake * min(self.raiders[enemy.tile], health.current) // health.current

    def rent(self, tile: Tile) -> int:
        """Points for the income that a unit in a trench on this tile brings."""
        column = depth(self.view, self.player, tile)
        if column not in self._rents:
            self._rents[column] = self.scales.gold(self.weights.income * self._added_income(tile))
        return self._rents[column]

    def _added_income(self, tile: Tile) -> int:
        """Asks the income rule about a board with one trench on it, with and without a unit."""
        view, trench = self.view, self.view.ruleset.trench
        if trench is None or len(self.army) >= view.ruleset.economy.max_units:
            return 0
        parts = [view.entities[MATCH_UID], *view.players, make(view.rules, trench, -1, tile)]
        empty = View({entity.uid: entity for entity in parts})
        manned = empty.having(self.army[0].having(Position(*tile)))
        return income(manned, self.player) - income(empty, self.player)
