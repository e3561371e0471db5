"""Where a skill can be aimed, and which tiles it covers."""

from components import Advance, Entity, Headquarters, Morale, Skill, Tile, View, Weapon
from systems.combat.queries import can_aim, can_be_hit, can_fire_from
from systems.queries.board import distance, on_field, terrain_at, tiles_within
from systems.queries.grid import neighbours
from systems.queries.modifiers import stats
from systems.queries.sides import are_enemies
from systems.queries.sight import clear_line, line_between
from systems.queries.walking import walks_of, way_of


def skill_of(view: View, unit: Entity) -> Skill | None:
    morale = unit.get(Morale)
    return view.rules.prefabs[morale.skill][Skill] if morale and view.ruleset.morale else None


def has_morale(view: View, unit: Entity) -> bool:
    """Whether the unit has a skill, and the morale for it."""
    skill = skill_of(view, unit)
    return skill is not None and unit[Morale].current >= skill.morale


def skill_ap(unit: Entity) -> int:
    """A skill takes the action points of the attack that it replaces."""
    return (unit.get(Weapon) or Weapon(0, 0)).ap


def skill_range(view: View, unit: Entity, skill: Skill) -> int:
    return stats(view, unit).range if skill.range is None else skill.range


def skill_targets(view: View, unit: Entity, origin: Tile | None = None) -> list[Tile]:
    """Where the unit could aim its skill, from its tile or after a move. Morale and AP are not asked."""
    skill, origin = skill_of(view, unit), origin or unit.tile
    if skill is None:
        return []
    if skill.target in ("enemy", "friend"):
        tiles = sorted({origin, *view.occupants})
    else:
        tiles = list(tiles_within(view.board, origin, skill_range(view, unit, skill)))
    return [tile for tile in tiles if can_target(view, unit, skill, origin, tile)]


def can_target(view: View, unit: Entity, skill: Skill, origin: Tile, tile: Tile) -> bool:
    if not (on_field(view, origin) and suits(view, unit, skill, origin, tile)):
        return False
    if skill.target == "self":
        aimed = True
    elif skill.range is None:
        aimed = can_fire_from(view, unit, origin) and can_aim(view, unit, origin, tile)
    else:
        aimed = distance(origin, tile) <= skill.range and (
            not skill.needs_line or clear_line(view, origin, tile)
        )
    advances = (effect for effect in skill.effects if isinstance(effect, Advance))
    return aimed and all(landing(view, unit, origin, tile, advance) for advance in advances)


def suits(view: View, unit: Entity, skill: Skill, origin: Tile, tile: Tile) -> bool:
    """Whether the tile holds what the skill is aimed at."""
    there = standing_at(view, unit, origin, tile)
    match skill.target:
        case "self":
            return tile == origin
        case "enemy":
            return there is not None and can_be_hit(view, unit, there)
        case "friend":
            friendly = there is not None and not are_enemies(view, unit.owner, there.owner)
            return friendly and on_field(view, tile)
        case "free":
            return there is None and on_field(view, tile)
        case _:
            aimless = tile == origin and skill.shape != "around"
            return not aimless and (on_field(view, tile) or (there is not None and Headquarters in there))


def standing_at(view: View, unit: Entity, origin: Tile, tile: Tile) -> Entity | None:
    """Who would be on the tile if the unit stood at `origin`."""
    return unit if tile == origin else None if tile == unit.tile else view.occupants.get(tile)


def skill_area(view: View, unit: Entity, target: Tile, origin: Tile | None = None) -> list[Tile]:
    """The tiles that the skill covers when it is aimed here."""
    skill, origin = skill_of(view, unit), origin or unit.tile
    if skill is None:
        return []
    if skill.shape == "around" or target == origin:
        return list(tiles_within(view.board, target, skill.size))
    (x, y), (dx, dy) = target, heading(origin, target)
    if skill.shape == "across":
        tiles = [(x + dy * step, y + dx * step) for step in range(-skill.size, skill.size + 1)]
    else:
        tiles = line_between(origin, target) + [
            (x + dx * step, y + dy * step) for step in range(skill.size + 1)
        ]
    return [tile for tile in tiles if terrain_at(view.board, tile) is not None]


def heading(origin: Tile, tile: Tile) -> Tile:
    """The one of the four directions that best leads from `origin` to another tile."""
    dx, dy = tile[0] - origin[0], tile[1] - origin[1]
    return ((dx > 0) - (dx < 0), 0) if abs(dx) >= abs(dy) else (0, (dy > 0) - (dy < 0))


def landing(view: View, unit: Entity, origin: Tile, target: Tile, advance: Advance) -> Tile | None:
    """Where an advance ends: on the target if that is free, else on the nearest tile next to it."""
    costs = {**walks_of(view, unit, origin, advance.movement).costs, origin: 0}
    ends = neighbours(target) if target in view.occupants else (target,)
    return min((tile for tile in ends if tile in costs), key=costs.__getitem__, default=None)


def advance_path(view: View, unit: Entity, origin: Tile, target: Tile, advance: Advance) -> tuple[Tile, ...]:
    """Nothing, if the unit is already there or cannot get there."""
    end = landing(view, unit, origin, target, advance)
    return way_of(view, unit, origin, end, advance.movement) if end else ()
