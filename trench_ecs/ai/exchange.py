"""A plan judged as a whole: what its shots take, less what the enemy's best reply would take in return.

It is a sum on paper, and plays nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from components import Entity, Headquarters, Health, Tile
from systems.combat.queries import blow
from systems.queries.sides import allies
from trench_ecs.ai.options import Order, Post
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.threats import Threat

Hits = tuple[tuple[int, int], ...]
"""The damage that each enemy could do to one of ours, the most first, each with that enemy's bit."""


class Choice(NamedTuple):
    """An order, with all that the sum needs to know of it."""

    order: Order
    points: int
    """What its post is worth apart from the enemy's reply."""
    hits: Hits
    target: int = -1
    """The place of its target among the prey."""
    damage: int = 0


class Stake(NamedTuple):
    """What there is to take from a unit or an HQ."""

    hp: int
    wounds: int
    """Points for all its HP but the last."""
    death: int

    def taken(self, damage: int) -> int:
        return self.death if damage >= self.hp else self.wounds * damage // self.hp


class Exchange:
    """Judges plans for these units, as lists with one choice for each."""

    def __init__(self, survey: Survey, units: Sequence[Entity], prey: Sequence[Entity]) -> None:
        self.survey, self.prey, view, weights = survey, prey, survey.view, survey.weights
        self._bits = {threat.enemy.tile: 1 << place for place, threat in enumerate(survey.threats.all)}
        for tile in survey.home.raiders:
            self._bits.setdefault(tile, 1 << len(self._bits))
        self._known_hits: dict[tuple[Tile, int, int], Hits] = {}
        self._replies: dict[tuple[object, ...], int] = {}
        self.prizes = [self._stake(target, survey.bounty(target, target[Health].current)) for target in prey]
        self._prey_bits = [self._bits.get(target.tile, 0) for target in prey]

        resting = [unit for unit in survey.army if unit not in units and unit.tile not in view.zones]
        hq = view.hqs[survey.player][Health]
        self._stakes = [
            *(
                self._stake(unit, survey.stakes[unit.tile] * weights.reply // 100)
                for unit in (*units, *resting)
            ),
            Stake(hq.current, weights.defence * hq.current // hq.max, weights.alarm),
        ]
        raids = sorted(
            ((damage, self._bits[tile]) for tile, damage in survey.home.raiders.items()), reverse=True
        )
        standing = (Post(0, unit.tile, cover=survey.covers(unit).get(unit.tile, 0)) for unit in resting)
        self._fixed_hits = (*map(self.hits, resting, standing), tuple(raids))

        side, self._flag = allies(view, survey.player), survey.flag_worth * weights.capture // 100
        self._flags = [
            (frozenset(flag.tiles), sum(1 << n for n, one in enumerate(prey) if one.tile in flag.tiles))
            for flag in view.flags
            if flag.owner not in side
        ]

    def hits(self, unit: Entity, post: Post) -> Hits:
        threats = self.survey.threats
        key = unit.tile, threats.shooters.get(post.end, 0), post.cover
        if key not in self._known_hits:
            able = threats.among(key[1] & threats.able_to_hit(unit))
            found = ((self._harm(one, unit, post.cover), self._bits[one.enemy.tile]) for one in able)
            self._known_hits[key] = tuple(sorted((hit for hit in found if hit[0]), reverse=True))
        return self._known_hits[key]

    def _harm(self, threat: Threat, unit: Entity, cover: int) -> int:
        """The cover is that of a post which the unit is not on yet, so the rules are told to count none."""
        power = threat.power * (10_000 - cover * threat.meets) // 10_000
        return blow(self.survey.view, threat.enemy, power, unit.tile, unit, meets=0)

    def points(self, plan: Sequence[Choice]) -> int:
        gain, silenced = self.gain(plan)
        return gain - self.reply([choice.hits for choice in plan], silenced)

    def gain(self, plan: Sequence[Choice]) -> tuple[int, int]:
        """Points for the posts, the shots and the flags; and the bits of the enemies that it kills."""
        points, dealt = 0, dict[int, int]()
        for _, worth, _, target, damage in plan:
            points += worth
            if damage:
                dealt[target] = dealt.get(target, 0) + damage
        silenced = dead = 0
        for target, damage in dealt.items():
            points += self.prizes[target].taken(damage)
            if damage >= self.prizes[target].hp:
                silenced, dead = silenced | self._prey_bits[target], dead | 1 << target
        if self._flags:
            posts = [choice.order.post.end for choice in plan]
            for tiles, holders in self._flags:
                if not holders & ~dead and not tiles.isdisjoint(posts):
                    points += self._flag
        return points, silenced

    def reply(self, hits: Sequence[Hits], silenced: int) -> int:
        """What the enemy takes, if it makes its best kills first and then fires where it hurts most."""
        key = silenced, *hits
        if (known := self._replies.get(key)) is None:
            exposed = [pair for pair in zip(self._stakes, (*hits, *self._fixed_hits), strict=True) if pair[1]]
            known = self._replies[key] = _losses(exposed, silenced)
        return known

    def _stake(self, thing: Entity, worth: int) -> Stake:
        hp = thing[Health].current
        if Headquarters in thing:
            return Stake(hp, worth, worth)
        return Stake(hp, worth * (100 - self.survey.weights.kill) // 100, worth)


def _losses(exposed: list[tuple[Stake, Hits]], spent: int) -> int:
    lost = 0
    while True:
        best, kill = 0, None
        for pair in exposed:
            (left, _, death), hits = pair
            shooters = count = 0
            for damage, bit in hits:
                if not spent & bit:
                    left, shooters, count = left - damage, shooters | bit, count + 1
                    if left <= 0:
                        if death // count > best:
                            best, kill = death // count, (pair, shooters)
                        break
        if kill is None:
            break
        exposed.remove(kill[0])
        lost, spent = lost + kill[0][0].death, spent | kill[1]
    wounding: dict[int, int] = {}
    for (hp, wounds, _), hits in exposed:
        for damage, bit in hits:
            if not spent & bit and (points := wounds * damage // hp) > wounding.get(bit, 0):
                wounding[bit] = points
    return lost + sum(wounding.values())
