"""Draws a place's rewards, and a depot's stock."""

from dataclasses import replace
from typing import get_args

from components import Catalog, MarchRules, Recruit
from components.march import RewardKind, Stage
from components.march_events import Rarity
from components.veterans import Kit
from trench_ecs.march.pools import kit_pool, march_doctrines, recruit_pool
from trench_ecs.march.seeds import drawn
from trench_ecs.march.state import Offer, Reward

SPARE_OFFERS = 3
"""They stand in for doctrines that the company has, and for what a mod took with it."""
LEVEL_PRICE = 20
"""What each level above the first adds to a recruit's price, in percent."""
RARITIES: tuple[Rarity, ...] = get_args(Rarity)


class Supply:
    """All that a march can offer."""

    def __init__(self, march: MarchRules, catalog: Catalog) -> None:
        self._march = march
        self._recruits = {one.id: one[Recruit] for one in recruit_pool(march, catalog)}
        self._kit = {one.id: one[Kit] for one in kit_pool(march, catalog)}
        self._doctrines = march_doctrines(march, catalog)

    def has(self, kind: RewardKind) -> bool:
        return bool({"recruit": self._recruits, "kit": self._kit, "doctrine": self._doctrines}[kind])

    def reward(self, kind: RewardKind, stage: Stage, better: bool, number: int) -> Reward:
        count = self._march.company.choices + SPARE_OFFERS
        return Reward(
            kind, tuple(replace(one, price=0) for one in self._offers(kind, stage, better, count, number))
        )

    def stock(self, stage: Stage, number: int) -> tuple[Offer, ...]:
        counts = sorted(self._march.depot.items(), reverse=True)
        return tuple(one for kind, count in counts for one in self._offers(kind, stage, False, count, number))

    def _offers(self, kind: RewardKind, stage: Stage, better: bool, count: int, number: int) -> list[Offer]:
        if kind == "doctrine":
            ids = drawn(dict.fromkeys(self._doctrines, 1), count, number)
            return [Offer(kind, id, price=self._march.doctrine_price) for id in ids]
        if kind == "kit":
            ids = drawn(self._kit_weights(stage, better), count, number + 1)
            return [Offer(kind, id, price=self._kit[id].price) for id in ids]
        level = min(stage.level + better, self._march.company.top_level)
        percent = 100 + LEVEL_PRICE * (level - 1)
        ids = drawn(self._recruit_weights(stage, better), count, number + 2)
        return [
            Offer(kind, id, level, min(self._recruits[id].cost * percent // 100, 1_000_000)) for id in ids
        ]

    def _kit_weights(self, stage: Stage, better: bool) -> dict[str, int]:
        """A rarity's odds are shared among its pieces, so a mod's kit does not shift them."""
        odds = {one: stage.rarities.get(one, 0) if stage.rarities else 1 for one in RARITIES}
        counts = {one: sum(kit.rarity == one for kit in self._kit.values()) for one in RARITIES}
        weights = {id: odds[kit.rarity] * 1000 // counts[kit.rarity] for id, kit in self._kit.items()}
        finer = {id: weight for id, weight in weights.items() if self._kit[id].rarity != RARITIES[0]}
        wanted = finer if better and any(finer.values()) else weights
        return wanted if any(wanted.values()) else dict.fromkeys(self._kit, 1)

    def _recruit_weights(self, stage: Stage, better: bool) -> dict[str, int]:
        """A better reward leans to the dearest that it may have."""
        top = max(stage.tier + better, min((one.tier for one in self._recruits.values()), default=0))
        return {
            id: max(1, one.weight) * (one.tier**2 if better else 1)
            for id, one in self._recruits.items()
            if one.tier <= top
        }
