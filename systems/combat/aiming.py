"""How an attack is ordered on the board: the click, and the marks that help to aim."""

from collections.abc import Iterable, Iterator

from components import (
    Attack,
    Command,
    Entity,
    Health,
    Phrase,
    Tile,
    View,
    Weapon,
)
from components.inputs import Selection
from systems.combat.queries import (
    can_aim,
    can_fire_from,
    has_shot_left,
    is_hq_too_far,
    muzzle,
    targets,
    weapon_rules,
)
from systems.frontend.dangers import tiles_near
from systems.frontend.handlers.orders import aims_at, is_hostile, selected
from systems.frontend.hooks import (
    ADVICE,
    AIM_MARKS,
    MARKS,
    ORDERS,
)
from systems.queries.board import distance_to, tiles_within
from systems.queries.modifiers import stats
from systems.queries.sight import line_between
from systems.queries.turns import allows, has_left, is_open
from systems.queries.words import phrase
from systems.rules.preview import Preview
from systems.world import single


@ORDERS.add()
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    is_meant = is_hostile(view, unit, tile) if allows(view, "move") else view.turn.phase == "attack"
    if is_meant and not single(Selection).aiming:
        yield from (Attack(unit.tile, aim) for aim in aims_at(view, unit, tile))


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    selection, ready = single(Selection), has_shot_left(unit) and can_fire_from(view, unit, unit.tile)
    if has_left(view, unit, "attack") and ready and not selection.aiming:
        # In an open turn, the range would lie on top of the moves.
        if not has_left(view, unit, "move"):
            within = tiles_within(view.board, unit.tile, stats(view, unit).range + len(unit.tiles) - 1)
            yield "range", [tile for tile in within if can_aim(view, unit, unit.tile, tile)]
        yield "attack", targets(view, unit)
        if (
            selection.cursor
            and plan is None
            and selection.cursor in view.occupants
            and (not is_open(view) or is_hostile(view, unit, selection.cursor))
            and weapon_rules(view, unit[Weapon]).needs_line
        ):
            yield "path", line_between(muzzle(view, unit, unit.tile, selection.cursor), selection.cursor)


@AIM_MARKS.add()
def _storming_ground(view: View, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    """While the pointer is on an HQ that is too far away: from where it can be hit."""
    cursor, unit, reach = single(Selection).cursor, selected(), view.ruleset.combat.hq_reach
    if not (unit and cursor and reach) or single(Selection).aiming:
        return
    if is_hostile(view, unit, cursor) and is_hq_too_far(view, unit.tile, cursor):
        yield "range", tiles_near(view, view.occupants[cursor], reach)


@ADVICE.add(20)
def _too_far(view: View, unit: Entity) -> Iterator[Phrase]:
    if view.ruleset.combat.hq_reach and Weapon in unit and has_left(view, unit, "attack"):
        for hq in (hq for hq in view.hqs.values() if is_hostile(view, unit, hq.tile) and hq[Health].current):
            in_range = distance_to(unit.tile, hq) <= stats(view, unit).range
            if in_range and is_hq_too_far(view, unit.tile, hq.tile):
                yield phrase("guide.hq_too_far", reach=view.ruleset.combat.hq_reach)
