"""What threatens a player's own HQ."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from components import Entity, Health, Tile, View
from components.minds import Weights
from systems.combat.queries import blow, can_aim
from systems.movement.threats import firing_positions
from systems.queries.bits import bits_of, frame_of
from systems.queries.board import distance_to
from trench_ecs.ai.siege import besiegers, siege_distance
from trench_ecs.ai.threats import next_power, reached_by


class Home:
    def __init__(self, view: View, weights: Weights, player: int, enemies: Sequence[Entity]) -> None:
        self.view, self.weights, self.player, self.enemies = view, weights, player, enemies
        self.hq = view.hqs[player]
        self.hp = max(1, self.hq[Health].current)

    @cached_property
    def raiders(self) -> dict[Tile, int]:
        """The enemies that could hit it in their next turn if nobody barred the way, and how hard."""
        view, hq = self.view, self.hq
        if "destroy_hq" not in view.ruleset.victory:
            return {}
        near = (one for one in self.enemies if distance_to(one.tile, hq) <= siege_distance(view, one))
        return {
            enemy.tile: blow(view, enemy, next_power(view, enemy), hq.tile)
            for enemy in near
            if self._can_strike(enemy)
        }

    def _can_strike(self, enemy: Entity) -> bool:
        view, frame, reach = self._unguarded, frame_of(self.view), self.view.ruleset.combat.hq_reach
        if not reached_by(view, enemy) & bits_of(frame, self.hq.tiles):
            return False
        return reach is None or any(
            distance_to(post, self.hq) <= reach for post in firing_positions(view, enemy)
        )

    @cached_property
    def in_check(self) -> bool:
        """Whether the raiders together could destroy it."""
        return sum(self.raiders.values()) >= self.hp

    def menace(self, enemy: Entity) -> int:
        """Points for the harm that this enemy is about to do to it."""
        if enemy.tile not in self.raiders:
            return 0
        stake = self.weights.alarm if self.in_check else self.weights.defence
        return stake * min(self.raiders[enemy.tile], self.hp) // self.hp

    def warnings(self) -> dict[Tile, int]:
        """Points for the harm that each enemy could do to it in two turns."""
        coming = besiegers(self.view, self.enemies, self.hq) if self.weights.vigilance else {}
        # The nearer all of them together come to destroying it, the more each counts.
        stake = self.weights.defence * self.weights.vigilance * min(sum(coming.values()), self.hp) // 100
        return {enemy.tile: stake * min(hit, self.hp) // self.hp**2 for enemy, hit in coming.items()}

    @cached_property
    def chokepoints(self) -> Mapping[Tile, int]:
        """When in check: points for the tiles that a raider needs, if they are few enough to fill."""
        points: dict[Tile, int] = defaultdict(int)
        for tile in self.raiders if self.in_check else ():
            view, raider = self._unguarded, self.view.occupants[tile]
            posts = [
                post
                for post in firing_positions(view, raider)
                if any(can_aim(view, raider, post, aim) for aim in self.hq.tiles)
            ]
            if tile not in posts and len(posts) <= len(self.view.army(self.player)):
                for post in posts:
                    points[post] += self.menace(raider) // len(posts)
        return points

    @cached_property
    def _unguarded(self) -> View:
        """Without the own units. The tiles that they block now are among those to hold."""
        return self.view.without(*(unit.uid for unit in self.view.army(self.player)))
