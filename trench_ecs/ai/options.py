"""What one unit could do with the rest of its turn. A new kind of action is a new source of options here."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from components import ActionPoints, Attack, Dig, Entity, Move, Spade, Tile, Trench, View
from components.minds import Habits
from systems.combat.queries import can_aim, can_fire_from, can_reach
from systems.movement.checks import why_not_dig_at
from systems.movement.queries import destinations
from systems.queries.board import distance
from systems.queries.grid import grid
from systems.queries.modifiers import stats
from systems.queries.refusals import why_not, why_not_act
from systems.queries.turns import has_used
from systems.skills.queries import has_morale, skill_of
from trench_ecs.ai.buy_planner import line_up
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles, protection, shelter
from trench_ecs.ai.trying import post_bonuses
from trench_ecs.ai.valuation import weapon_of

SITES = 8
"""How many of its best tiles a unit considers walking to and digging on."""


class Post(NamedTuple):
    """Where a unit ends its turn, and whether it digs there."""

    points: int
    tile: Tile
    digs: bool = False


class Order(NamedTuple):
    """One unit's part in a plan."""

    unit: Entity
    post: Post
    target: Tile | None = None

    def command(self, view: View) -> Move | Dig | Attack | None:
        """What carries it out in the current phase."""
        tile = self.unit.tile
        if self.post.tile != tile:
            return Move(tile, self.post.tile)
        if self.target and view.turn.phase == "attack":
            return Attack(tile, self.target)
        return Dig(tile) if self.post.digs else None


class Options:
    """A unit's posts, the best first: `quiet` if it holds its fire, `armed` if it keeps the AP for a shot."""

    def __init__(self, survey: Survey, unit: Entity, habits: Habits) -> None:
        view, left, weapon = survey.view, unit[ActionPoints].left, weapon_of(unit)
        self.view, self.unit = view, unit
        here, moving, attack_to_come = unit.tile, view.turn.phase == "move", _may_attack(view, unit)
        costs = {here: 0} | (destinations(view, unit) if moving else {})
        points = judge_tiles(survey, unit, costs) if moving else {here: 0}
        if moving:
            for tile, more in list(post_bonuses(survey, unit, points)):
                points[tile] += more
        self.quiet = _ranked(map(Post, points.values(), points))
        spare = left - weapon.ap if weapon and attack_to_come else -1
        # Whether it can fire after a move is the same for every tile of the field.
        standing = can_fire_from(view, unit, here)
        after_moving = len(costs) > 1 and can_fire_from(view, unit, next(reversed(costs)))
        self.armed = [
            post
            for post in self.quiet
            if costs[post.tile] <= spare and (standing if post.tile == here else after_moving)
        ]
        self._lunge = _lunge(view, unit) if moving and habits.uses_skills else 0
        self._range = max(stats(view, unit).range + distance(here, unit.tiles[-1]), self._lunge)
        self._reach = self._range + max(distance(here, p.tile) for p in self.armed) if self.armed else -1
        if not habits.digs:
            return
        if why_not(view, Dig(here)) is None:
            dug = _dug(survey, unit, Post(points[here], here))
            self.quiet = _ranked([*self.quiet, dug])
            # In the Attack phase digging takes the place of the shot.
            if moving and unit[Spade].ap <= spare:
                self.armed = _ranked([*self.armed, dug])
        if moving and attack_to_come and view.ruleset.trench and Spade in unit:
            away = (post for post in self.quiet if post.tile != here)
            sites = (post for post in away if not why_not_dig_at(view, unit, post.tile, costs[post.tile]))
            self.quiet = _ranked([*self.quiet, *(_dug(survey, unit, post) for post in islice(sites, SITES))])

    def rest(self, taken: Container[Tile]) -> Post:
        """Its best free post without a shot. Its own tile is always free."""
        return next(post for post in self.quiet if post.tile not in taken)

    def shots(self, target: Entity, taken: Container[Tile] = ()) -> Iterator[Order]:
        """Its ways to hit the target, the best post first."""
        aims = [tile for tile in target.tiles if distance(self.unit.tile, tile) <= self._reach]
        for post in self.armed if aims and can_reach(self.view, self.unit, target) else ():
            x, y = tile = post.tile
            for aim in aims:
                gap = abs(aim[0] - x) + abs(aim[1] - y)
                if gap > self._range or tile in taken:
                    continue
                if gap <= self._lunge or can_aim(self.view, self.unit, tile, aim):
                    yield Order(self.unit, post, aim)
                    break


def all_options(survey: Survey, habits: Habits) -> list[Options]:
    view = survey.view
    _, bench = line_up(view, survey.valuation) if view.ruleset.reserve else ([], [])
    ready = (unit for unit in survey.army if unit not in bench and why_not_act(view, unit.tile) is None)
    return [Options(survey, unit, habits) for unit in ready]


def _lunge(view: View, unit: Entity) -> int:
    """The range of a skill that is ready, and strikes at enemies by rules of its own."""
    skill = skill_of(view, unit)
    return skill.range or 0 if skill and skill.target == "enemy" and has_morale(view, unit) else 0


def _may_attack(view: View, unit: Entity) -> bool:
    """Whether its attack is still to come in this turn."""
    phases = view.ruleset.phases
    if "open" in phases:
        return not has_used(unit[ActionPoints], "attack")
    return "attack" in phases[phases.index(view.turn.phase) :]


def _dug(survey: Survey, unit: Entity, post: Post) -> Post:
    view = survey.view
    assert view.ruleset.trench
    trench = view.rules.prefabs[view.ruleset.trench][Trench]
    replaced = protection(survey, unit, post.tile, grid(view).ground[post.tile].cover)
    return Post(post.points + shelter(survey, unit, post.tile, trench) - replaced, post.tile, digs=True)


def _ranked(posts: Iterable[Post]) -> list[Post]:
    """The sort is stable, so a unit neither moves nor digs for nothing."""
    return sorted(posts, key=lambda post: -post.points)
