"""What a skill leaves lying on a tile: the enemy who is likely to come that way is walked onto it."""

from collections.abc import Iterator
from typing import NamedTuple

from components import Crossed, Entity, Position, SetOff, Step, Tile, View
from systems.movement.queries import longest_move
from systems.queries.board import distance, distance_to, has_room, nearest_tile
from systems.queries.holders import held_by
from systems.queries.memo import per_view
from systems.queries.sides import allies, are_enemies
from systems.queries.walking import path
from systems.rules.snapshots import number_of
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.judging import gain
from trench_ecs.ai.trials.notebook import notebook

ON_A_FLAG, ON_THE_WAY = 60, 40
"""The chance, in percent, that an enemy steps on such a tile."""
MOVES = 2
"""An enemy who needs more than these is not expected."""


class Visit(NamedTuple):
    chance: int
    enemy: Entity


@per_view
def visits(view: View, player: int) -> dict[Tile, Visit]:
    """Where enemies are likely to step: on a flag that is not theirs, and on the way to our nearest unit."""
    found: dict[Tile, Visit] = {}
    ours = [*(unit.tile for unit in view.army(player)), view.hqs[player].tile]
    foes = [one for one in view.units if are_enemies(view, player, one.owner) and one.tile not in view.zones]
    for enemy in foes:
        way = path(enemy.tile, min(ours, key=lambda tile: distance(enemy.tile, tile)))
        found |= dict.fromkeys(way[1 : 1 + MOVES * longest_move(view, enemy)], Visit(ON_THE_WAY, enemy))
    for enemy in foes:
        for flag in view.flags:
            is_wanted = flag.owner not in allies(view, enemy.player)
            if is_wanted and distance_to(enemy.tile, flag) <= MOVES * longest_move(view, enemy):
                found[nearest_tile(flag, enemy.tile)] = Visit(ON_A_FLAG, enemy)
    return found


def trap_points(survey: Survey, after: View) -> int:
    """Points for the new cloud that an enemy is likeliest to step on, if that sets anything off."""
    view = survey.view
    likely, old = visits(view, survey.player), {(cloud.prefab, cloud.tile) for cloud in view.clouds}
    traps = [
        cloud.tile
        for cloud in after.clouds
        if cloud.tile in likely
        and (cloud.prefab, cloud.tile) not in old
        and any(held.ability.when == "entered" for held in held_by(after, cloud))
    ]
    if not traps:
        return 0
    tile = max(traps, key=lambda tile: likely[tile].chance)
    enemy = after.entities.get(likely[tile].enemy.uid)
    if not (enemy and has_room(after, enemy, tile)):
        return 0
    enemy = enemy.having(Position(*tile))
    before = after.having(enemy)
    sprung = notebook(survey).uses.after_steps(before, _stepping(enemy))
    return gain(survey, before, sprung) * likely[tile].chance // 100 if sprung and not sprung.outcome else 0


def _stepping(unit: Entity) -> Iterator[Step]:
    yield from (Crossed(number_of(unit), (unit.tile,)), SetOff())
