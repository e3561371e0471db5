"""Where to send units: to the flags, to the enemy's HQ, or home."""

from collections.abc import Iterable, Sequence
from itertools import product

from components import Entity, Tile, View
from systems.combat.queries import damage
from systems.queries.board import distance, distance_to
from systems.queries.modifiers import stats
from systems.queries.sides import allies, enemies_of
from trench_ecs.ai.routes import goal_tiles, range_at, steps_to
from trench_ecs.ai.siege import siege_distance
from trench_ecs.ai.sparring.stance import Goal
from trench_ecs.ai.sparring.worth import is_armed, is_gun, scales_for

Goals = dict[int, Goal]


def foes(view: View) -> list[Entity]:
    """The enemy's units on the field."""
    hostile = enemies_of(view, view.turn.player)
    return [unit for unit in view.units if unit.owner in hostile and unit.tile not in view.zones]


def strength(view: View, units: Iterable[Entity]) -> int:
    return sum(map(scales_for(view.rules).worth, units))


def odds(view: View, army: Sequence[Entity]) -> int:
    """The army's strength, in percent of the strongest enemy's. Under fog it fears a near match."""
    seen, hostile = foes(view), enemies_of(view, view.turn.player)
    theirs = (strength(view, (foe for foe in seen if foe.owner == enemy)) for enemy in hostile)
    ours = strength(view, army)
    hidden = 0 if view.seen is None else 3 * ours // 4
    return 100 * ours // max(1, hidden, *theirs)


def prey(view: View, army: Sequence[Entity]) -> Entity:
    """The enemy HQ that is nearest to the army."""
    hqs = [view.hqs[enemy] for enemy in enemies_of(view, view.turn.player)] or list(view.hqs.values())
    return min(hqs, key=lambda hq: sum(distance_to(unit.tile, hq) for unit in army))


def volley(view: View, army: Sequence[Entity], hq: Entity) -> int:
    """What one shot from each unit would do to the HQ."""
    return sum(damage(view, unit, hq.tile) for unit in army if is_armed(unit))


def storm(view: View, army: Sequence[Entity], pull: int) -> Goals:
    """To where each can fire at what wins the match."""
    wins = "destroy_hq" in view.ruleset.victory
    tiles = prey(view, army).tiles if wins else goal_tiles(view, view.turn.player) or prey(view, army).tiles
    return _within_range(view, army, tiles, pull)


def take_flags(view: View, army: Sequence[Entity], pull: int) -> Goals:
    """The nearest unit onto each flag that is not ours, and the others to where they cover the next one."""
    side, seen = allies(view, view.turn.player), foes(view)
    wanted = [flag for flag in view.flags if flag.owner not in side]
    if not wanted:
        return storm(view, army, pull)

    def walk(unit: Entity, flag: Entity) -> int:
        """In tenths of a turn. Guns, and the army's best, are the last to be sent."""
        turns = 10 * steps_to(view, flag.tiles, 0)[unit.tile] // max(1, stats(view, unit).movement)
        return turns + 20 * is_gun(view, unit) + strength(view, [unit]) // 300

    def guarded(flag: Entity) -> int:
        return strength(view, (foe for foe in seen if distance_to(foe.tile, flag) <= 3))

    nearest = min(wanted, key=lambda flag: sum(walk(unit, flag) for unit in army) + guarded(flag) // 50)
    bearers = Goals()
    for unit, flag in sorted(product(army, wanted), key=lambda pair: walk(*pair)):
        is_free = unit.uid not in bearers and all(goal.tiles != flag.tiles for goal in bearers.values())
        if is_free and (flag is nearest or strength(view, [unit]) > guarded(flag)):
            bearers[unit.uid] = Goal(flag.tiles, 0, 2 * pull)
    return _within_range(view, army, nearest.tiles, pull) | bearers


def defend(view: View, army: Sequence[Entity], pull: int) -> Goals:
    """The units nearest to those who could hit the own HQ turn on them, until they are more than a match."""
    if "destroy_hq" not in view.ruleset.victory:
        return {}
    hq = view.hqs[view.turn.player]
    threat = [foe for foe in foes(view) if distance_to(foe.tile, hq) <= siege_distance(view, foe)]
    tiles, needed, goals = tuple(foe.tile for foe in threat), 3 * strength(view, threat) // 2, Goals()
    for unit in sorted(army, key=lambda unit: min((distance(unit.tile, tile) for tile in tiles), default=0)):
        if needed > 0:
            goals |= _within_range(view, [unit], tiles, pull)
            needed -= strength(view, [unit])
    return goals


def _within_range(view: View, army: Sequence[Entity], tiles: tuple[Tile, ...], pull: int) -> Goals:
    # Nearer than it must, since ruins may block the longest shot.
    near = {unit: min(stats(view, unit).range * 4 // 5 - 1, range_at(view, unit, tiles)) for unit in army}
    return {unit.uid: Goal(tiles, max(1, near[unit]), pull) for unit in army}
