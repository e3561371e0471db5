"""What smoke is worth: the lines of fire that it cuts."""

from collections.abc import Iterable
from functools import lru_cache

from components import Abilities, Cloud, Entity, Release, Skill, Tile, View, Weapon
from systems.combat.queries import can_aim, can_be_hit, can_fire_from, weapon_rules
from systems.queries.board import distance
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sides import allies
from systems.queries.sight import line_between
from trench_ecs.ai.survey import Survey

_line = lru_cache(maxsize=8192)(line_between)


def is_only_smoke(view: View, skill: Skill) -> bool:
    """Whether all that the skill does is to lay harmless clouds around its aim."""
    clouds = view.rules.prefabs
    return skill.shape == "around" and all(
        isinstance(one, Release) and not (clouds[one.cloud][Cloud].damage or clouds[one.cloud].get(Abilities))
        for one in skill.effects
    )


def by_their_lines(survey: Survey, aims: Iterable[Tile], size: int) -> list[Tile]:
    """The aims at which a cloud of this size would cut every line of fire that some enemy has."""
    shooters = _live_lines(survey.view, survey.player)
    return [
        (x, y)
        for x, y in aims
        if any(
            all(any(abs(x - a) + abs(y - b) <= size for a, b in line) for line in lines) for lines in shooters
        )
    ]


@per_view
def _live_lines(view: View, player: int) -> list[list[list[Tile]]]:
    """For each enemy that has a target now, its lines to all that it could hit."""
    enemies = ((unit, lines) for unit, lines in _lines_of_fire(view, player) if unit.owner != player)
    live = (
        [line for aim, line in lines.items() if _has_target(view, unit, [aim])] for unit, lines in enemies
    )
    return [lines for lines in live if lines]


def screen_points(survey: Survey, smoke: set[Tile]) -> int:
    """Points for the lines of fire that new clouds would cut: the enemy's, less our own."""
    view, points = survey.view, 0
    for shooter, lines in _lines_of_fire(view, survey.player):
        crossing = [aim for aim, line in lines.items() if not smoke.isdisjoint(line)]
        # The cheap question comes first: most shooters have no line through the smoke at all.
        if crossing and _has_target(view, shooter, crossing):
            clear = (aim for aim in lines if aim not in crossing)
            if not _has_target(view, shooter, clear):
                silenced = survey.valuation.wound(stats(view, shooter).damage) // 2
                points += -silenced if shooter.owner == survey.player else silenced
    return points


@per_view
def _lines_of_fire(view: View, player: int) -> list[tuple[Entity, dict[Tile, list[Tile]]]]:
    """The player's and the enemy's units that need a clear line, each with one to every foe in range."""
    found, friends = [], allies(view, player) - {player}
    for unit in view.units:
        if unit.owner not in friends and Weapon in unit and weapon_rules(view, unit[Weapon]).needs_line:
            (x, y), side = unit.tile, allies(view, unit.player)
            reach = stats(view, unit).range + distance(unit.tile, unit.tiles[-1])
            lines = {
                tile: _line(unit.tile, tile)
                for tile, there in view.occupants.items()
                if there.owner not in side and abs(tile[0] - x) + abs(tile[1] - y) <= reach
            }
            found += [(unit, lines)] if lines else []
    return found


def _has_target(view: View, unit: Entity, aims: Iterable[Tile]) -> bool:
    return can_fire_from(view, unit, unit.tile) and any(
        can_be_hit(view, unit, view.occupants[aim]) and can_aim(view, unit, unit.tile, aim) for aim in aims
    )
