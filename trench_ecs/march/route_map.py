"""Makes a run's map from its seed: ways that do not cross, and forks whose branches differ."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, pairwise, permutations
from typing import NamedTuple

from components import Catalog, MarchEvent, MarchRules
from components.encounters import Encounter
from components.march import MarchRank, PlaceKind, RewardKind, Spoils, Stage
from systems.queries.chance import noise
from trench_ecs.march.offers import Supply
from trench_ecs.march.pools import encounter_pool, event_pool
from trench_ecs.march.seeds import drawn, roll
from trench_ecs.march.state import BATTLES, Place, Reward

Ways = list[tuple[int, ...]]
"""For each place of a stage, the places of the next to which it leads."""


def make_map(
    march: MarchRules, catalog: Catalog, rank: MarchRank, seed: str
) -> tuple[tuple[Place, ...], ...]:
    """The rank changes the enemy's strength, and nothing else."""
    maker, stages = _Maker(march, catalog, rank, seed), list[list[Place]]()
    ways = [tuple(range(len(march.stages[0].places)))]
    for index, stage in enumerate(march.stages):
        width = len(stage.places)
        if stages:
            led = {onward[0] for onward in ways if len(onward) == 1}
            ways = _ways(len(stages[-1]), width, led, roll(seed, "ways", index))
            stages[-1] = [replace(one, onward=onward) for one, onward in zip(stages[-1], ways, strict=True)]
        stages.append(maker.stage(index, ways, stages[-1] if stages else []))
    return tuple(map(tuple, stages))


def _ways(width: int, next_width: int, led: set[int], number: int) -> Ways:
    """Each place's ways begin where those of the place above it end, so none cross.

    `led` are the places that can be reached without a choice. Above all, these should have a fork.
    """

    def faults(ways: Ways) -> tuple[int, int, int]:
        single = {place for place, onward in enumerate(ways) if len(onward) == 1}
        chance = noise(number, *map(len, ways))
        return len(single & led), len(single) + chance % 3, chance

    ends = (
        (0, *cuts, next_width - 1) for cuts in combinations_with_replacement(range(next_width), width - 1)
    )
    return min(([tuple(range(first, last + 1)) for first, last in pairwise(one)] for one in ends), key=faults)


class _Neighbours(NamedTuple):
    """What a place should differ from."""

    rivals: list[Place]
    """Those that share a fork with it."""
    before: list[Place]
    """Those that lead to it."""
    met: set[str]
    """The encounters and events on any way to it."""


class _Maker:
    def __init__(self, march: MarchRules, catalog: Catalog, rank: MarchRank, seed: str) -> None:
        self._march, self._rank, self._seed, self._supply = march, rank, seed, Supply(march, catalog)
        self._events = event_pool(march, catalog)
        self._encounters = {final: encounter_pool(march, catalog, final) for final in (False, True)}
        self._aims = {one.id: one.aim for pool in self._encounters.values() for one in pool}
        self._met: list[set[str]] = []
        self._used: list[str] = []

    def stage(self, index: int, ways: Ways, earlier: Sequence[Place]) -> list[Place]:
        places, met = list[Place](), []
        for number, kind in enumerate(self._order(index, ways)):
            sources = [source for source, onward in enumerate(ways) if number in onward]
            rivals = [places[other] for source in sources for other in ways[source] if other < number]
            before = [earlier[source] for source in sources if earlier]
            seen = {id for source in sources if earlier for id in self._met[source]}
            places.append(self._place(kind, index, number, _Neighbours(rivals, before, seen)))
            met.append(seen | {places[-1].encounter, places[-1].event})
        self._met = met
        return places

    def _order(self, index: int, ways: Ways) -> tuple[PlaceKind, ...]:
        """The order in which fewest forks have two of a kind, and fewest ways force a hard battle."""

        def faults(order: tuple[PlaceKind, ...]) -> tuple[int, int, int]:
            forced = sum(all(order[one] == "hard" for one in onward) for onward in ways)
            pairs = (pair for onward in ways for pair in combinations(onward, 2))
            alike = sum(order[one] == order[other] != "battle" for one, other in pairs)
            return forced, alike, roll(self._seed, "order", index, *order)

        return min(sorted(set(permutations(self._march.stages[index].places))), key=faults)

    def _place(self, kind: PlaceKind, index: int, number: int, near: _Neighbours) -> Place:
        stage, key = self._march.stages[index], (index, number)
        if kind == "depot":
            return Place(kind, stock=self._supply.stock(stage, roll(self._seed, "stock", *key)))
        if kind not in BATTLES:
            return Place(kind, event=self._pick(self._events, key, near))
        spoils: Spoils = getattr(self._march, kind)
        return Place(
            kind,
            encounter=self._pick(self._encounters[kind == "final"], key, near),
            strength=min(stage.strength * spoils.strength * self._rank.strength // 10_000, 1_000_000),
            gold=min(stage.gold * spoils.gold // 100, 1_000_000),
            score=spoils.score,
            rewards=self._rewards(spoils, stage, key, near),
        )

    def _pick(self, pool: Sequence[Encounter | MarchEvent], key: tuple[int, int], near: _Neighbours) -> str:
        """The first drawn of those that belong here and repeat the least."""
        progress = 100 * key[0] // max(1, len(self._march.stages) - 1)
        spans = {one.id: one.progress for one in pool}
        beside, behind = ({self._aims.get(one.encounter) for one in some} for some in near[:2])

        def faults(id: str) -> tuple[int, ...]:
            aim = self._aims.get(id, id)
            is_misplaced = not spans[id][0] <= progress <= spans[id][1]
            # Events and finals are seen by name, so each comes once on a map. Battles recur on new ground.
            is_repeated = id in self._used and (id not in self._aims or progress == 100)
            return is_misplaced, is_repeated, aim in beside, aim in behind, id in near.met

        order = drawn({one.id: one.weight for one in pool}, len(pool), roll(self._seed, "place", *key))
        self._used.append(min(order, key=faults, default=""))
        return self._used[-1]

    def _rewards(
        self, spoils: Spoils, stage: Stage, key: tuple[int, int], near: _Neighbours
    ) -> tuple[Reward, ...]:
        taken = {one.rewards[0].kind for one in near.rivals if one.rewards}
        rewards: list[Reward] = []
        for number, odds in enumerate(spoils.rewards):
            weights: dict[str, int] = {kind: odds[kind] for kind in odds if self._supply.has(kind)}
            order = drawn(weights, len(weights), roll(self._seed, "reward", *key, number))
            kinds: list[RewardKind] = [kind for name in order for kind in odds if kind == name]
            if kinds:
                kind = min(kinds, key=lambda kind: not rewards and kind in taken)
                draw = roll(self._seed, "offers", *key, number)
                rewards.append(self._supply.reward(kind, stage, spoils.better, draw))
        return tuple(rewards)
