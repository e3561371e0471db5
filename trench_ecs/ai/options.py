"""What one unit could do with the rest of its turn. A new kind of action is a new source of options here."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from components import ActionPoints, Attack, Dig, Entity, Move, Spade, Tile, Trench, View, Weapon
from systems.queries.board import distance
from systems.queries.combat import in_range
from systems.queries.movement import destinations
from systems.queries.refusals import why_not, why_not_act
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles, shelter
from trench_ecs.ai.worth import weapon_of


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

    def __init__(self, survey: Survey, unit: Entity) -> None:
        view, left, weapon = survey.view, unit[ActionPoints].left, weapon_of(unit)
        self.unit = unit
        moving, attack_to_come = view.turn.phase == "move", _is_to_come(view, "attack")
        costs = {unit.tile: 0} | (destinations(view, unit) if moving else {})
        points = judge_tiles(survey, unit, costs) if moving else {unit.tile: 0}
        posts = [(Post(points[tile], tile), cost) for tile, cost in costs.items()]
        if why_not(view, Dig(unit.tile)) is None:
            # In the Attack phase digging takes the place of the shot.
            posts.append((_dug(survey, unit, posts[0][0]), unit[Spade].ap if moving else left + 1))
        can_fire = weapon and attack_to_come
        self.armed = _ranked(post for post, cost in posts if can_fire and cost + unit[Weapon].ap <= left)
        quiet = [post for post, _ in posts]
        if moving and attack_to_come and view.ruleset.trench and Spade in unit:
            spare = left - unit[Spade].ap
            quiet += (
                _dug(survey, unit, post)
                for post, cost in posts
                if cost <= spare and post.tile != unit.tile and post.tile not in view.trenches
            )
        self.quiet = _ranked(iter(quiet))
        self._reach = self.armed and unit[Weapon].range + max(distance(unit.tile, p.tile) for p in self.armed)

    def rest(self, taken: Container[Tile]) -> Post:
        """Its best free post without a shot. Its own tile is always free."""
        return next(post for post in self.quiet if post.tile not in taken)

    def shots(self, target: Entity, taken: Container[Tile] = ()) -> Iterator[Order]:
        """Its ways to hit the target, the best post first."""
        aims = [
            tile for tile in target.tiles if self._reach and distance(self.unit.tile, tile) <= self._reach
        ]
        for post in self.armed if aims else ():
            for aim in aims:
                if in_range(self.unit[Weapon], post.tile, aim) and post.tile not in taken:
                    yield Order(self.unit, post, aim)
                    break


def all_options(survey: Survey) -> list[Options]:
    return [Options(survey, unit) for unit in survey.army if why_not_act(survey.view, unit.tile) is None]


def _is_to_come(view: View, phase: str) -> bool:
    phases = view.ruleset.phases
    return phase in phases[phases.index(view.turn.phase) :]


def _dug(survey: Survey, unit: Entity, post: Post) -> Post:
    view = survey.view
    assert view.ruleset.trench
    trench = view.rules.prefabs[view.ruleset.trench][Trench]
    return Post(post.points + shelter(survey, unit, post.tile, trench), post.tile, digs=True)


def _ranked(posts: Iterator[Post]) -> list[Post]:
    """The sort is stable, so a unit neither moves nor digs for nothing."""
    return sorted(posts, key=lambda post: -post.points)
