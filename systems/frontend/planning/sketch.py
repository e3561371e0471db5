"""A plan as it is drawn on the board: the way, a ghost of the unit, the shot, and the orders that stand."""

from collections.abc import Iterable, Iterator

from components import Attack, Entity, Moved, Owner, Size, Tile, View
from components.orders import Line, Lines, Point, Tag, Tags
from components.screen import Drawn, Gauge, Layer, Marks, Pose
from systems.frontend.handlers.orders import selected
from systems.frontend.legend import Thing
from systems.frontend.planning.marching import Stretch, stretches
from systems.frontend.planning.plans import Plan
from systems.frontend.planning.pointing import side_shown, walk_of
from systems.frontend.planning.standing import march_of, shot_of
from systems.frontend.resources import Resources
from systems.queries.board import nearest_tile
from systems.world import single

GHOST = 0.7
"""The opacity of a unit where it is yet to go."""
WAY, SHOT = Drawn(Layer.MARKS, 200), Drawn(Layer.SIGHTS, 20)


def centre_on(unit: Entity, corner: Tile) -> Point:
    size = unit.get(Size) or Size()
    return corner[0] + size.width / 2, corner[1] + size.height / 2


def sketch(view: View, plan: Plan | None, pointed: Entity | None) -> Iterator[Thing]:
    unit, inks = selected(), single(Resources).theme.inks
    if plan and unit and (walk := walk_of(plan)):
        walks = (
            one.path for one in plan.steps[0].preview.events if isinstance(one, Moved) and one.uid == unit.uid
        )
        way = next(walks, (walk.unit, walk.to))
        yield WAY, Lines((Line(_points(unit, way), inks.text, width=3, gap=0.25),))
        yield _ghost(unit, way[-1], plan.target)
        yield from _march(unit, plan.march, first=1) if plan.march else ()
    if plan and unit and isinstance(attack := plan.steps[-1].preview.command, Attack):
        yield _shot(unit, attack.unit, attack.target)
    for one in view.army(side_shown(view)):
        if march := march_of(one):
            yield SHOT, Marks("marching", frozenset([one.tile]))
            yield WAY, Marks("march_goal", frozenset([march.goal]))
            if one is pointed or (one is unit and plan is None):
                yield from _march(one, stretches(view, one, march.goal), first=0)
        elif shot := shot_of(view, one):
            yield _shot(one, one.tile, nearest_tile(view.entities[shot.target], one.tile))


def _march(unit: Entity, way: Iterable[Stretch], first: int) -> Iterator[Thing]:
    """Each turn's stop has its number. The stretches before the `first` are drawn already."""
    way, ink = list(way), single(Resources).theme.inks.text
    if later := [tile for stretch in way[first:] for tile in stretch[1:]]:
        yield WAY, Lines((Line(_points(unit, [way[first][0], *later]), ink, dashed=True),))
        yield WAY, Marks("march_goal", frozenset([later[-1]]))
        stops = (stretch[-1] for stretch in way)
        yield SHOT, Tags(tuple(Tag((x + 0.82, y + 0.82), n, "turns") for n, (x, y) in enumerate(stops, 1)))


def _shot(unit: Entity, post: Tile, aim: Tile) -> Thing:
    points = centre_on(unit, post), (aim[0] + 0.5, aim[1] + 0.5)
    return SHOT, Lines((Line(points, single(Resources).theme.inks.gold, dashed=True, gap=0.3),))


def _ghost(unit: Entity, corner: Tile, target: Entity | None) -> Thing:
    facing = (target.tile[0] - corner[0] if target else 0) or corner[0] - unit.tile[0]
    pose = Pose(*centre_on(unit, corner), left=facing < 0, opacity=GHOST, light=1.2)
    # Only what has a gauge is drawn to fill its tiles. An empty one does not show.
    size = (unit[Size], Gauge(0)) if Size in unit else ()
    return Drawn(Layer.PIECES, pose.y), pose, Owner(unit.player), *single(Resources).looks(unit.prefab), *size


def _points(unit: Entity, way: Iterable[Tile]) -> tuple[Point, ...]:
    return tuple(centre_on(unit, tile) for tile in way)
