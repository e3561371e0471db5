"""Where a mission's goals stand, and whether they have decided it."""

from collections.abc import Iterable
from dataclasses import replace

from components import MATCH_UID, Camp, Chronicle, Entity, Goal, Operation, Outcome, Tally, Tile, View
from components.scripts import SetGoals
from systems.counters.queries import holder_of, value_in
from systems.economy.queries import hq_health
from systems.flags.queries import flags_held
from systems.queries.board import distance, has_room, is_inside, on_field, terrain_at
from systems.queries.grid import grid, grid_for, is_ordinary, neighbours
from systems.queries.making import make
from systems.queries.sides import enemies_of, players_left, winners


def operation_of(view: View) -> Operation | None:
    return view.entities[MATCH_UID].get(Operation)


def all_goals(operation: Operation) -> tuple[Goal, ...]:
    return *operation.goals, *operation.duties, *operation.medals


def subject(operation: Operation, goal: Goal) -> int:
    """The player whose things the goal counts."""
    return operation.player if goal.player is None else goal.player


def is_within(goal: Goal, tile: Tile) -> bool:
    return goal.area is None or is_inside(goal.area, tile)


def area_of(view: View, goal: Goal) -> tuple[Tile, ...]:
    """The tiles of the goal's area, sorted."""
    if goal.area is None:
        return ()
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*goal.area, strict=True))
    return tuple((x, y) for x in columns for y in rows if terrain_at(view.board, (x, y)))


def candidates(view: View, operation: Operation, goal: Goal) -> list[Entity]:
    """The units that the goal would count if they were in its area."""
    return [unit for unit in view.army(subject(operation, goal)) if goal.prefab in (None, unit.prefab)]


def measures(view: View, operation: Operation) -> tuple[int, ...]:
    """Each goal's number, as far as this view shows it."""
    return tuple(_measure(view, operation, goal) for goal in all_goals(operation))


def with_goals(view: View, operation: Operation, change: SetGoals) -> Operation:
    """The operation after the change. A goal that it already has keeps its count, and comes only once."""

    def changed(old: tuple[Goal, ...], new: tuple[Goal, ...] | None) -> tuple[Goal, ...]:
        wanted = old if new is None else new if change.replaces else old + new
        # A unit's ability may name a seat that this map lacks.
        return tuple(goal for goal in dict.fromkeys(wanted) if subject(operation, goal) < len(view.players))

    counts = dict(zip(all_goals(operation), operation.counts, strict=True))
    goals, duties = changed(operation.goals, change.goals), changed(operation.duties, change.duties)
    after = replace(operation, goals=goals, duties=duties)
    fresh = zip(all_goals(after), measures(view, after), strict=True)
    return replace(after, counts=tuple(counts.get(goal, count) for goal, count in fresh))


def count_of(operation: Operation, goal: Goal) -> int:
    return operation.counts[all_goals(operation).index(goal)]


def holds(operation: Operation, *goals: Goal) -> bool:
    return all(_allows(goal, count_of(operation, goal)) for goal in goals)


def verdict(view: View, operation: Operation) -> Outcome | None:
    """A broken duty counts for more than goals that are reached at the same moment."""
    ending = operation.ending
    lost = operation.player not in players_left(view) or not holds(operation, *operation.duties)
    lost |= ending is not None and not ending.won
    if not lost and (
        ending or (operation.decisive and operation.goals and holds(operation, *operation.goals))
    ):
        return Outcome(operation.player)
    limit = view.ruleset.round_limit
    late = limit is not None and max(rounds_fought(view), default=0) >= limit
    return Outcome(enemies_of(view, operation.player)[0], at_limit=not lost) if lost or late else None


def medals_earned(view: View) -> tuple[int, ...]:
    """Their places in the mission's list. A mission that is lost earns none."""
    operation = operation_of(view)
    if operation is None or (view.outcome and operation.player not in winners(view)):
        return ()
    return tuple(index for index, medal in enumerate(operation.medals) if holds(operation, medal))


def arrival_tile(view: View, player: int, wanted: Tile, prefab: str | None = None) -> Tile | None:
    """The nearest free tile on ground that joins the wanted one, or else the player's camp."""
    if prefab and not is_ordinary(unit := make(view.rules, prefab, -1, wanted, player)):
        places = (corner for corner in grid_for(view, unit).ground if has_room(view, unit, corner))
        return min(places, key=lambda corner: (distance(corner, wanted), corner), default=None)
    grounds = [{tile for tile in grid(view).ground if on_field(view, tile)}]
    if view.ruleset.terrain and view.rules.version > 1:
        camp = (*view.players[player][Camp].zone, *view.hqs[player].tiles)
        grounds = [_joined(grounds[0], grounds[0] & {wanted}), _joined(grounds[0], camp)]
    free = next(filter(None, (ground - view.occupants.keys() for ground in grounds)), ())
    return min(free, key=lambda tile: (distance(tile, wanted), tile), default=None)


def _joined(field: set[Tile], starts: Iterable[Tile]) -> set[Tile]:
    """The field tiles that can be walked to from any of these."""
    edge = set(starts)
    reached = edge & field
    while edge := {near for tile in edge for near in neighbours(tile) if near in field} - reached:
        reached |= edge
    return reached


def _allows(goal: Goal, count: int) -> bool:
    return count >= (goal.at_least or 0) and (goal.at_most is None or count <= goal.at_most)


def _measure(view: View, operation: Operation, goal: Goal) -> int:
    player = subject(operation, goal)
    tally = view.players[player].get(Tally) or Tally()
    match goal.count:
        case "units":
            return sum(
                any(is_within(goal, t) for t in one.tiles) for one in candidates(view, operation, goal)
            )
        case "flags":
            return flags_held(view, player)
        case "hq":
            return hq_health(view, player)
        case "rounds":
            return len(rounds_fought(view))
        case "kills":
            return tally.kills
        case "losses":
            return tally.losses
        case "counter":
            return _counted(view, player, goal.counter) if goal.counter else 0


def _counted(view: View, player: int, counter: str) -> int:
    hq = view.hqs[player]
    holder = holder_of(view, hq, counter)
    holders = view.army(player) if holder is None or holder is hq else [holder]
    return sum(value_in(view, one, counter) for one in holders)


def rounds_fought(view: View) -> set[int]:
    return {standing[0] for seat in view.players if Chronicle in seat for standing in seat[Chronicle].rounds}
