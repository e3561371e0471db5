"""What a set of orders comes to: the harm that they do, less that of the enemy's focused reply."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from components import Entity, Headquarters, Health, Morale, Tile, View, Weapon
from systems.combat.queries import can_reach, damage, weapon_rules
from systems.movement.threats import striking_distance, threatened_tiles
from systems.queries.board import distance, distance_to
from systems.queries.modifiers import stats
from systems.queries.sides import allies, enemies_of
from trench_ecs.ai.siege import siege_distance
from trench_ecs.ai.sparring.shots import Shot
from trench_ecs.ai.sparring.stance import Stance
from trench_ecs.ai.sparring.worth import LAST_HP, is_armed, own_skill, scales_for, skill_percent

VICTORY = 1_000_000
OWN_HQ = 4000
"""Points for all its HP."""


class Prize(NamedTuple):
    """A unit or an HQ, as something to shoot at."""

    hp: int
    wounds: int
    """Points for nearly all of these HP."""
    kill: int
    """Points for all of them."""

    def loss(self, harm: int) -> int:
        if harm >= self.hp:
            return self.kill
        # Each wound counts for more than the last, which draws the fire together.
        return self.wounds * harm * (3 * self.hp + harm) // (4 * self.hp**2)


class Threat(NamedTuple):
    foe: Entity
    harm: int
    meets: int
    """The percentage of cover that helps against it."""


class Order(NamedTuple):
    """One unit's turn."""

    unit: Entity
    post: Tile
    shot: Shot | None
    points: int
    """For standing there."""
    incoming: dict[int, int]
    """What each enemy could do to it there, by uid."""


class Exchange:
    def __init__(self, view: View, stance: Stance) -> None:
        self.view, self.stance, self.player = view, stance, view.turn.player
        hostile, hq = enemies_of(view, self.player), view.hqs[self.player]
        foes = [unit for unit in view.units if unit.owner in hostile]
        self.targets = [view.hqs[enemy] for enemy in hostile] + [e for e in foes if e.tile not in view.zones]
        self.prizes = {one.uid: self._prize(one) for one in (*self.targets, hq, *view.army(self.player))}
        self.threats: dict[Tile, list[Threat]] = {}
        raids: dict[int, int] = {}
        for foe in filter(is_armed, foes):
            tiles, percent = self._reached_by(foe), _hardest(view, foe)
            threat = Threat(
                foe, stats(view, foe).damage * percent // 100, weapon_rules(view, foe[Weapon]).cover
            )
            for tile in tiles - view.zones:
                self.threats.setdefault(tile, []).append(threat)
            is_far = view.ruleset.combat.hq_reach is not None and distance_to(foe.tile, hq) > siege_distance(
                view, foe
            )
            if "destroy_hq" in view.ruleset.victory and not (is_far or tiles.isdisjoint(hq.tiles)):
                raids[foe.uid] = damage(view, foe, hq.tile) * percent // 100
        self._home = [Order(hq, hq.tile, None, 0, raids)] if raids else []
        self._flags = [
            (set(flag.tiles), {foe.uid for foe in foes if foe.tile in flag.tiles})
            for flag in view.flags
            if flag.owner not in allies(view, self.player)
        ]

    def incoming(self, unit: Entity, post: Tile, cover: int) -> dict[int, int]:
        """What each enemy could do to the unit on this post, behind this much cover."""
        armour = stats(self.view, unit).armour
        return {
            foe.uid: max(1, harm * (100 - cover * meets // 100) // 100 - armour)
            for foe, harm, meets in self.threats.get(post, ())
            if can_reach(self.view, foe, unit)
        }

    def alone(self, order: Order) -> int:
        """A first guess at one order's points, as if friends drew most of the enemy's fire."""
        risk = self.prizes[order.unit.uid].loss(sum(order.incoming.values())) * self.stance.caution // 300
        flag = self.stance.flag * any(order.post in tiles and not foes for tiles, foes in self._flags)
        return order.points + flag - risk + (self.gain(order.shot.hits) if order.shot else 0)

    def gain(self, hits: dict[int, int]) -> int:
        return sum(self.prizes[uid].loss(harm) for uid, harm in hits.items() if uid in self.prizes)

    def points(self, orders: Collection[Order]) -> int:
        hits: dict[int, int] = {}
        for order in orders:
            for uid, harm in order.shot.hits.items() if order.shot else ():
                hits[uid] = hits.get(uid, 0) + harm
        dead = {uid for uid, harm in hits.items() if uid in self.prizes and harm >= self.prizes[uid].hp}
        posts = {order.post for order in orders}
        flags = sum(foes <= dead and not tiles.isdisjoint(posts) for tiles, foes in self._flags)
        gains = self.gain(hits) + flags * self.stance.flag + sum(order.points for order in orders)
        return gains - self._reply([*self._home, *orders], dead) * self.stance.caution // 100

    def _reply(self, orders: Iterable[Order], dead: set[int]) -> int:
        """The enemy kills what it can, the dearest first. Who is left wounds whom it hurts most."""
        spent, loss, alive = set(dead), 0, []
        exposed = ((self.prizes[order.unit.uid], order.incoming) for order in orders if order.incoming)
        for prize, incoming in sorted(exposed, key=lambda one: -one[0].kill * 100 // one[0].hp):
            left, firing = prize.hp, []
            for uid, harm in incoming.items():
                if left > 0 and uid not in spent:
                    left -= harm
                    firing.append(uid)
            if left > 0:
                alive.append((prize, incoming))
            else:
                loss += prize.kill
                spent.update(firing)
        worst: dict[int, int] = {}
        for prize, incoming in alive:
            for uid, harm in incoming.items():
                if uid not in spent:
                    worst[uid] = max(worst.get(uid, 0), prize.wounds * harm // prize.hp)
        return loss + sum(worst.values())

    def _prize(self, target: Entity) -> Prize:
        health, scales = target[Health], scales_for(self.view.rules)
        hp = max(1, health.current)
        if Headquarters not in target:
            wounds = scales.fresh(target) * (100 - LAST_HP) * hp // (100 * health.max)
            return Prize(hp, wounds, scales.worth(target))
        if "destroy_hq" not in self.view.ruleset.victory:
            return Prize(hp, 0, 0)
        if target.owner == self.player:
            return Prize(hp, OWN_HQ * hp // health.max, VICTORY // 10)
        return Prize(hp, self.stance.siege * hp // health.max, VICTORY)

    def _reached_by(self, foe: Entity) -> set[Tile]:
        """The tiles that the enemy could hit in its next turn, as far as they can matter."""
        view = self.view
        if view.turn.phase == "move":
            return threatened_tiles(view, foe)
        ours = (tile for tile, there in view.occupants.items() if there.owner == self.player)
        return {tile for tile in ours if distance(tile, foe.tile) <= striking_distance(view, foe)}


def _hardest(view: View, foe: Entity) -> int:
    """The enemy's next hit, in percent of a plain shot."""
    skill, rules = own_skill(view.rules, foe), view.ruleset.morale
    is_ready = skill and rules and foe[Morale].current + rules.per_turn >= skill.morale
    return skill_percent(skill) if is_ready else 100
