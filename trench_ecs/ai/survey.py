"""What a player makes of one position. Each part is worked out once, when a term first asks for it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, lru_cache

from components import (
    Entity,
    Headquarters,
    Health,
    Purse,
    Tile,
    Trench,
    Vehicle,
    View,
)
from components.minds import Weights
from components.veterans import Soldier
from systems.economy.queries import army_value
from systems.queries.bits import frame_of
from systems.queries.board import fits_trench
from systems.queries.grid import Grid, grid_for
from systems.queries.memo import IdentityKey
from systems.queries.modifiers import stats
from systems.queries.sides import enemies_of
from trench_ecs.ai.home import Home
from trench_ecs.ai.memory import remembered
from trench_ecs.ai.mission import aims_of, garrison, is_attacking, is_pressed, is_short, mission_errands
from trench_ecs.ai.objectives import Errand, errands, flag_worth, has_toll, must_set_up
from trench_ecs.ai.rents import Rents
from trench_ecs.ai.routes import goal_tiles, range_at, steps_to
from trench_ecs.ai.siege import volley_percent
from trench_ecs.ai.threats import Threats
from trench_ecs.ai.ties import in_fair_order
from trench_ecs.ai.valuation import UNIT, valuation_for, weapon_of

LAST_ROUNDS = 4
"""With this many rounds to the limit, HQ HP begins to count for more."""
LEAST_FEAR = 10
"""The percentage of its caution that even the stronger army keeps."""
CHARGE_ADVANCE, CHARGE_SIEGE, CHARGE_FEAR = 700, 3, 40
"""In a charge: the percentage added to `advance`, the factor of `siege`, and the percentage of fear."""
KEEP_FEAR, SHORT_FEAR, WARD_FEAR = 160, 70, 100
"""In a short battle: the percentage of fear for a veteran, in a side with none, and for a ward."""
WARD_URGE = 40
"""There, the points for each step that a ward gains."""


class Survey:
    def __init__(self, view: View, weights: Weights, player: int) -> None:
        self.view, self.weights, self.player = view, weights, player
        self.valuation = valuation_for(view, weights)
        self.army = self.in_fair_order(view.army(player))
        hostile = enemies_of(view, player)
        self.enemies = self.in_fair_order([unit for unit in view.units if unit.owner in hostile])
        self.suspects = self.enemies + [sighting.unit for sighting in remembered(view)]
        """The enemies in sight, and those that it remembers."""
        self.aims = aims_of(view, player)
        self.goals = self.aims.targets or goal_tiles(view, player)
        self._covers: dict[object, dict[Tile, int]] = {}

    @cached_property
    def errands(self) -> dict[Tile, Errand]:
        if self.charged:
            return {}
        free = [unit for unit in self.army if unit not in self.garrison]
        usual = errands(self.view, self.valuation, free, self.suspects)
        return mission_errands(self.view, self.aims, self.army, usual)

    @cached_property
    def charged(self) -> Entity | None:
        """The HQ that it throws everything at, once enough of the army has gathered."""
        view, needed, aims = self.view, self.weights.charge, self.aims
        if not needed or aims.posts or aims.flags:
            return None
        hqs = (
            view.hqs[enemy] for enemy in enemies_of(view, self.player) if view.hqs[enemy].tile in self.goals
        )
        ripe = [hq for hq in hqs if volley_percent(view, self.army, hq) >= needed]
        return next(iter(self.in_fair_order(ripe)), None)

    def in_fair_order(self, things: list[Entity]) -> list[Entity]:
        """The nearest to home first, so that no tie goes against whoever sits in the west."""
        return in_fair_order(self.view, self.player, things)

    @cached_property
    def is_charging(self) -> bool:
        """It also charges against the clock, or with the same lead in strength where no HQ is the aim."""
        view, needed, (ours, theirs) = self.view, self.weights.charge, self._strengths
        if self.charged or not needed:
            return self.charged is not None
        if "destroy_hq" in view.ruleset.victory and not is_attacking(self.aims):
            return False
        return is_pressed(view, self.aims) or (ours * 100 >= theirs * needed and not self.aims.defends)

    @cached_property
    def _strengths(self) -> list[int]:
        return [sum(map(self.valuation.standing, side)) for side in (self.army, self.suspects)]

    @cached_property
    def garrison(self) -> list[Entity]:
        return garrison(self.view, self.aims, self.army)

    @cached_property
    def flag_worth(self) -> int:
        return flag_worth(self.view, self.valuation, self.player) + self.weights.mission * self.aims.flags

    def steps(self, unit: Entity) -> Mapping[Tile, int]:
        """How far each tile is from the unit's errand, or else from one where it could fire at the goal."""
        if errand := self.errands.get(unit.tile):
            near = 0 if errand.bearer else max(1, stats(self.view, unit).range - 1)
            return steps_to(self.view, errand.place.tiles, near, unit)
        return self.steps_to_goal(unit)

    def steps_to_goal(self, unit: Entity) -> Mapping[Tile, int]:
        goals = self.charged.tiles if self.charged else self.goals
        return steps_to(self.view, goals, range_at(self.view, unit, goals) if weapon_of(unit) else 0, unit)

    def urge(self, unit: Entity) -> int:
        """Points for each step that this unit gains. They grow as the match drags on."""
        if unit in self.aims.wards and is_short(self.view):
            return WARD_URGE
        return self._urge * self.valuation.fresh(unit) // (100 * UNIT)

    @cached_property
    def _urge(self) -> int:
        percent = 100 + self.weights.impatience * self.view.turn.round**2 // 10
        return self.weights.advance * (percent + CHARGE_ADVANCE * self.is_charging)

    def prize(self, target: Entity, hp: int) -> int:
        """Points for taking an enemy's last `hp`."""
        return self.bounty(target, hp) + self.home.menace(target)

    def bounty(self, target: Entity, hp: int) -> int:
        """The same, apart from the harm that this spares the own HQ."""
        if Headquarters not in target:
            return self.valuation.standing(target, hp) + self._bounties.get(target.tile, 0)
        limit = self.view.ruleset.round_limit
        haste = 1 + max(0, LAST_ROUNDS + self.view.turn.round - limit) if limit else 1
        haste *= CHARGE_SIEGE if target is self.charged else 1
        return haste * self.weights.siege * hp // target[Health].max if target.tile in self.goals else 0

    @cached_property
    def _bounties(self) -> dict[Tile, int]:
        on_flags = {tile: self.flag_worth // 2 for flag in self.view.flags for tile in flag.tiles}
        # In a short battle, the enemy also takes the chance of a veteran.
        is_tempted = is_short(self.view) and any(
            Soldier in enemy and enemy[Soldier].number for enemy in self.enemies
        )
        price = self.weights.mission // (2 if is_tempted else 1)
        bounties = on_flags | {unit.tile: price for unit in self.aims.quarry}
        for tile, points in self.home.warnings().items():
            bounties[tile] = bounties.get(tile, 0) + points
        return bounties

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.view, self.army, self.suspects)

    @cached_property
    def danger(self) -> Mapping[Tile, int]:
        """The damage that a unit must expect on each threatened tile, before cover."""
        expected = self.threats.expected
        return defaultdict(int, {tile: expected(who) for tile, who in self.threats.shooters.items()})

    def covers(self, unit: Entity) -> Mapping[Tile, int]:
        """The cover that ground and trenches would give this unit, where there is any."""
        view = self.view
        if Vehicle in unit:
            return {}
        key = IdentityKey(grid_for(view, unit)), fits_trench(view, unit)
        if key not in self._covers:
            dug = {tile: one[Trench].cover for tile, one in view.trenches.items()} if key[1] else {}
            self._covers[key] = _ground_cover(key[0]) | dug
        return self._covers[key]

    @cached_property
    def foes(self) -> list[Entity]:
        """The enemies on the field."""
        return [enemy for enemy in self.enemies if enemy.tile not in self.view.zones]

    @cached_property
    def guns(self) -> list[Entity]:
        """The enemies that could hit our HQ, and the guns that have our units in range."""
        view = self.view
        ours = frame_of(view).bits(unit.tile for unit in self.army)
        shelling = [
            one.enemy for one in self.threats.all if one.tiles & ours and must_set_up(view, one.enemy)
        ]
        return [*(view.occupants[tile] for tile in self.home.raiders), *shelling]

    @cached_property
    def home(self) -> Home:
        return Home(self.view, self.weights, self.player, self.enemies)

    @cached_property
    def stakes(self) -> dict[Tile, int]:
        """How much the loss of each own unit is feared: less when idle gold could replace it."""
        fielded = 1 + army_value(self.view, self.player)
        wealth = fielded + (self.view.players[self.player][Purse].gold if self.view.ruleset.shop else 0)
        fear = self.weights.caution * fielded**2 // wealth**2
        ours, theirs = self._strengths
        if theirs:
            lead = self.weights.boldness * (ours - theirs) // (ours + theirs)
            fear = fear * max(LEAST_FEAR, 100 - lead) // 100
        if self.view.flags and not has_toll(self.view):
            fear = fear * (100 - self.weights.nerve) // 100
        fear = fear * CHARGE_FEAR // 100 if self.is_charging else fear
        fears = dict.fromkeys(self.aims.keeps, fear * KEEP_FEAR // 100)
        if is_short(self.view):
            fear = fear if self.aims.keeps or self.is_charging else fear * SHORT_FEAR // 100
            fears |= dict.fromkeys(self.aims.wards, WARD_FEAR)
        dear = dict.fromkeys(self.aims.wards, self.weights.mission)
        return {
            unit.tile: (self.valuation.standing(unit) + dear.get(unit, 0)) * fears.get(unit, fear) // 100
            for unit in self.army
        }

    @cached_property
    def rents(self) -> Rents:
        return Rents(self.view, self.valuation, self.player)


@lru_cache(maxsize=32)
def _ground_cover(grid: IdentityKey[Grid]) -> dict[Tile, int]:
    return {tile: terrain.cover for tile, terrain in grid.value.ground.items() if terrain.cover}
