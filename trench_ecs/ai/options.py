"""What one unit could do with the rest of its turn. A new kind of action is a new source of options here."""

from bisect import insort
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import islice, repeat
from typing import NamedTuple

from components import ActionPoints, Attack, Dig, Entity, Move, Spade, Tile, Trench, UseSkill, View, Weapon
from components.minds import Habits
from systems.combat.queries import (
    blow,
    can_aim,
    can_fire_from,
    can_reach,
    damage,
    is_hq_too_far,
    weapon_rules,
)
from systems.movement.checks import why_not_dig_at
from systems.movement.queries import destinations
from systems.queries.board import distance, distance_to, fits_trench
from systems.queries.grid import PLAIN, grid
from systems.queries.lasting import has_abilities
from systems.queries.modifiers import stats
from systems.queries.refusals import why_not, why_not_act
from systems.queries.sight import clear_line
from systems.queries.turns import has_used
from systems.skills.queries import has_morale, skill_of
from trench_ecs.ai.deals import line_up
from trench_ecs.ai.paper.places import range_changes
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import attractions, fears, shelter
from trench_ecs.ai.threats import strikes_of
from trench_ecs.ai.ties import by_fair_tiles
from trench_ecs.ai.trying import post_bonuses, shot_bonus
from trench_ecs.ai.valuation import weapon_of

SITES = 3
"""How many of its best tiles a unit considers walking to and digging on."""


class Post(NamedTuple):
    """Where a unit ends its turn, and whether it digs there."""

    points: int
    tile: Tile
    digs: bool = False
    cover: int = 0
    fear: int = 0
    """What the enemy's threats have taken off its points."""
    then: Tile | None = None
    """Where it goes after its shot, in an open turn. The other numbers are for that tile."""

    @property
    def end(self) -> Tile:
        return self.then or self.tile


class Order(NamedTuple):
    """One unit's part in a plan."""

    unit: Entity
    post: Post
    target: Tile | None = None
    by_skill: bool = False

    def command(self, view: View) -> Move | Dig | Attack | UseSkill | None:
        """What carries it out in the current phase."""
        tile = self.unit.tile
        if self.post.tile != tile:
            return Move(tile, self.post.tile)
        if self.target and view.turn.phase == "attack":
            return (UseSkill if self.by_skill else Attack)(tile, self.target)
        return Dig(tile) if self.post.digs else None


class Options:
    """A unit's posts, the best first: `quiet` if it holds its fire, `armed` if it keeps the AP for a shot."""

    def __init__(self, survey: Survey, unit: Entity, habits: Habits) -> None:
        view, weapon = survey.view, weapon_of(unit)
        self.survey, self.view, self.unit = survey, view, unit
        here, moving = unit.tile, view.turn.phase == "move"
        self._costs = costs = {here: 0} | (
            by_fair_tiles(view, unit.player, destinations(view, unit)) if moving else {}
        )
        self.quiet = _ranked(self._posts()) if moving else [self._as_it_stands(habits)]
        spare = unit[ActionPoints].left - weapon.ap if weapon and _may_attack(view, unit) else -1
        # Whether it can fire after a move is the same for every tile of the field.
        standing = can_fire_from(view, unit, here)
        if len(costs) > 1 and can_fire_from(view, unit, next(reversed(costs))):
            self.armed = [p for p in self.quiet if costs[p.tile] <= spare and (standing or p.tile != here)]
        else:
            self.armed = [post for post in self.quiet if post.tile == here] if standing and spare >= 0 else []
        self._further = range_changes(survey, unit, costs) if moving and has_abilities(view.rules) else {}
        skill = skill_of(view, unit) if habits.uses_skills and has_morale(view, unit) else None
        self._strikes = strikes_of(view, unit) if skill else []
        self._blast = skill.size if skill and self._strikes and skill.shape == "around" else 0
        self._lunge = skill.range or 0 if skill and skill.target == "enemy" and moving else 0
        self._range = max(stats(view, unit).range + distance(here, unit.tiles[-1]), self._lunge)
        self._range += max([0, *self._further.values()])
        self._damage: dict[Entity, int] = {}
        if habits.digs and view.ruleset.trench and Spade in unit:
            self._add_digging(spare if moving else -1)
        if moving and standing and spare > 0 and habits.focuses_fire and "open" in view.ruleset.phases:
            self._add_leaving(spare)

    def _posts(self) -> Iterator[Post]:
        survey, unit = self.survey, self.unit
        points, covers = attractions(survey, unit, self._costs), survey.covers(unit)
        feared = fears(survey, unit, points, covers)
        for tile, lost in feared.items():
            points[tile] -= lost
        self._bonuses = dict(post_bonuses(survey, unit, points))
        for tile, more in self._bonuses.items():
            points[tile] += more
        covered, afraid = map(covers.get, points, repeat(0)), map(feared.get, points, repeat(0))
        return map(Post._make, zip(points.values(), points, repeat(False), covered, afraid, repeat(None)))

    def _as_it_stands(self, habits: Habits) -> Post:
        """Once nobody can move, only a draft has a use for the enemy's threats."""
        here = self.unit.tile
        if not habits.drafts:
            return Post(0, here)
        covers = self.survey.covers(self.unit)
        return Post(
            0, here, False, covers.get(here, 0), fears(self.survey, self.unit, [here], covers).get(here, 0)
        )

    def _add_digging(self, spare: int) -> None:
        """`spare` is what a shot leaves of its action points. In the Attack phase it is dig or fire."""
        view, unit, here, ground = self.view, self.unit, self.unit.tile, grid(self.view).ground
        sites = []
        is_soft = here not in view.trenches and here not in view.zones and ground.get(here, PLAIN).diggable
        if is_soft and unit[Spade].ap <= unit[ActionPoints].left and why_not(view, Dig(here)) is None:
            sites.append(self._dug(next(post for post in self.quiet if post.tile == here)))
            if unit[Spade].ap <= spare and can_fire_from(view, unit, here):
                insort(self.armed, sites[0], key=_rank)
        if len(self.quiet) > 1 and _may_attack(view, unit) and fits_trench(view, unit):
            left = unit[ActionPoints].left - unit[Spade].ap
            near = (p for p in self.quiet if self._costs[p.tile] <= left and p.tile != here)
            soft = (p for p in near if p.tile not in view.trenches and ground.get(p.tile, PLAIN).diggable)
            allowed = (p for p in soft if not why_not_dig_at(view, unit, p.tile, self._costs[p.tile]))
            sites += map(self._dug, islice(allowed, SITES))
        for site in sites:
            insort(self.quiet, site, key=_rank)

    def _add_leaving(self, spare: int) -> None:
        """In an open turn it can fire from where it stands, and move afterwards."""
        here = self.unit.tile
        best = next(post for post in self.quiet if self._costs[post.tile] <= spare and not post.digs)
        if best.tile != here:
            # What abilities make of that tile comes too late for the shot, and it may be taken by then.
            points = best.points - max(0, self._bonuses.get(best.tile, 0)) - 1
            insort(self.armed, best._replace(points=points, tile=here, then=best.tile), key=_rank)

    def _dug(self, post: Post) -> Post:
        view, tile = self.view, post.tile
        assert view.ruleset.trench
        cover = view.rules.prefabs[view.ruleset.trench][Trench].cover
        fear = post.fear and fears(self.survey, self.unit, [tile], {tile: cover})[tile]
        # With nothing better to do, a unit digs: the enemy may yet come.
        gain = max(post.fear - fear + shelter(self.survey, self.unit, tile), view.turn.phase == "attack")
        return Post(post.points + gain, tile, True, cover, fear)

    def rest(self, taken: Container[Tile]) -> Post:
        """Its best free post without a shot. Its own tile is always free."""
        return next(post for post in self.quiet if post.tile not in taken)

    def shots(self, target: Entity, taken: Container[Tile] = ()) -> Iterator[Order]:
        """Its ways to hit the target, the best post first."""
        view, unit, reach = self.view, self.unit, self._range
        if distance_to(unit.tile, target) > self._reach or not can_reach(view, unit, target):
            return
        aims = target.tiles
        for post in self.armed:
            x, y = tile = post.tile
            for aim in aims:
                gap = abs(aim[0] - x) + abs(aim[1] - y)
                if gap <= reach and tile not in taken and self._can_hit(tile, aim, gap):
                    yield Order(unit, post, aim)
                    break

    def _can_hit(self, post: Tile, aim: Tile, gap: int) -> bool:
        view, unit = self.view, self.unit
        if gap <= self._lunge:
            return not is_hq_too_far(view, post, aim)
        if post not in self._further:
            return can_aim(view, unit, post, aim)
        # The rules know its range only for the tile that it stands on.
        reach = stats(view, unit).range
        if gap <= reach or gap > reach + self._further[post]:
            return gap <= reach + self._further[post] and can_aim(view, unit, post, aim)
        has_line = not weapon_rules(view, unit[Weapon]).needs_line or clear_line(view, post, aim)
        return has_line and not is_hq_too_far(view, post, aim)

    @cached_property
    def _reach(self) -> int:
        x, y = self.unit.tile
        return max((abs(p.tile[0] - x) + abs(p.tile[1] - y) + self._range for p in self.armed), default=-1)

    def damage(self, target: Entity) -> int:
        """The most that it could deal, with its skill if that is ready."""
        if target not in self._damage:
            self._damage[target] = max(self._strike(target), damage(self.view, self.unit, target.tile))
        return self._damage[target]

    def bonus(self, order: Order) -> int:
        """What a blast, and what abilities, add to a shot."""
        view, aim, points = self.view, order.target, 0
        assert aim
        if self._blast:
            near = (foe for foe in self.survey.foes if 0 < distance(foe.tile, aim) <= self._blast)
            points += sum(self.survey.valuation.loss(foe, self._strike(foe)) for foe in near)
        if has_abilities(view.rules):
            points += shot_bonus(self.survey, self.unit, order.post.tile, aim)
        return points

    def _strike(self, target: Entity) -> int:
        view, unit, dealt = self.view, self.unit, 0
        for hit in self._strikes:
            power = hit.amount + stats(view, unit).damage * hit.percent // 100
            dealt += hit.hits * blow(view, unit, power, target.tile, meets=hit.cover)
        return dealt


def all_options(survey: Survey, habits: Habits) -> list[Options]:
    view = survey.view
    _, bench = line_up(view, survey.valuation) if view.ruleset.reserve else ([], [])
    able = (unit for unit in survey.army if unit not in bench and ActionPoints in unit)
    ready = (unit for unit in able if why_not_act(view, unit.tile) is None)
    return [Options(survey, unit, habits) for unit in ready]


def _may_attack(view: View, unit: Entity) -> bool:
    """Whether its attack is still to come in this turn."""
    phases = view.ruleset.phases
    if "open" in phases:
        return not has_used(unit[ActionPoints], "attack")
    return "attack" in phases[phases.index(view.turn.phase) :]


def _ranked(posts: Iterable[Post]) -> list[Post]:
    """The sort is stable, so a unit neither moves nor digs for nothing."""
    return sorted(posts, key=_rank)


def _rank(post: Post) -> int:
    return -post.points
