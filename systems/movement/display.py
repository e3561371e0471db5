"""How moving and digging show on the screen."""

from collections.abc import Iterable, Iterator
from typing import Any

from components import (
    ActionPoints,
    Catalog,
    Command,
    Damaged,
    Dig,
    Entity,
    Move,
    Moved,
    Phrase,
    Prefab,
    Ruleset,
    Tile,
    Trench,
    View,
)
from components.inputs import Selection
from systems.combat.queries import cover, has_shot_left, targets
from systems.frontend.describing import rule_words
from systems.frontend.handlers.orders import is_hostile
from systems.frontend.hooks import FORECAST, MARKS, ORDERS, RULEBOOK, UNIT_BUTTONS, UNIT_LINES, Chapter
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, command_button, harm_lines, stat
from systems.frontend.outcomes import FORESEEN, log_line, told
from systems.frontend.planning import display  # noqa: F401  It registers itself.
from systems.movement import scenes  # noqa: F401  They register themselves.
from systems.movement.queries import destinations, is_sprint, move_cost, place_over, route, shortcuts
from systems.movement.words import movement_lines
from systems.phase.wording import turn_words
from systems.queries.board import tiles_under
from systems.queries.naming import counted
from systems.queries.turns import allows, has_left, has_used, is_open
from systems.queries.words import phrase
from systems.rules.preview import Preview
from systems.world import single

FORESEEN[Moved] = "move"


@ORDERS.add()
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    if allows(view, "move") and not (is_hostile(view, unit, tile) or single(Selection).aiming):
        yield Move(unit.tile, place_over(view, unit, tile))


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    if has_left(view, unit, "move") and not single(Selection).aiming:
        tiles = destinations(view, unit)
        near = set(tiles_under(unit, (tile for tile in tiles if not is_sprint(view, unit, tile))))
        far = set(tiles_under(unit, (tile for tile in shortcuts(view, unit) if tile in tiles)))
        yield from (("move", near - far), ("sprint", set(tiles_under(unit, tiles)) - near - far))
        if far:
            yield "entry", far
    if plan and isinstance(plan.command, Move):
        yield from (
            ("path", tiles_under(unit, route(view, unit, plan.command.to)[1:])),
            ("reachable", _targets_after(plan, unit)),
        )


@FORECAST.add(10)
def _cost(view: View, plan: Preview) -> Iterator[Node]:
    if isinstance(move := plan.command, Move):
        unit = view.occupants[move.unit]
        if is_hostile(view, unit, single(Selection).cursor or move.to):
            return
        kind = "sprint" if is_sprint(view, unit, move.to) else "move"
        kind = "shortcut" if move.to in shortcuts(view, unit) else kind
        yield stat("ap", phrase(f"forecast.{kind}", ap=move_cost(view, unit, move.to)), "label")


@FORECAST.add(25)
def _harm(view: View, plan: Preview) -> Iterator[Node]:
    """Overwatch has a line of its own."""
    if isinstance(plan.command, Move):
        events = [one for one in plan.events if not (isinstance(one, Damaged) and one.cause == "overwatch")]
        yield from harm_lines(view, plan._replace(events=events))


@told.register
def _pushed(event: Moved, view: View) -> Phrase | None:
    tiles = counted("tiles", len(event.path) - 1)
    return log_line(event, view, "log.pushed", tiles=tiles) if event.pushed else None


@FORECAST.add(30)
def _prospects(view: View, plan: Preview) -> Iterator[Node]:
    if (
        isinstance(move := plan.command, Move)
        and (unit := view.occupants[move.unit]).uid in plan.after.entities
    ):
        if sheltered := cover(plan.after, move.to):
            yield stat("cover", phrase("forecast.cover", percent=sheltered))
        if is_hostile(view, unit, single(Selection).cursor or move.to):
            # The walk is for a shot, which has its own lines.
            return
        if prey := {plan.after.occupants[tile].uid for tile in _targets_after(plan, unit)}:
            yield stat("range", phrase("forecast.targets", count=len(prey)))


def _targets_after(plan: Preview, unit: Entity) -> list[Tile]:
    moved = plan.after.entities.get(unit.uid)
    if not (moved and moved.tiles and has_shot_left(moved)) or has_used(moved[ActionPoints], "attack"):
        return []
    return targets(plan.after, moved)


@UNIT_BUTTONS.add()
def _buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Iterator[Node]:
    fill: dict[str, Any] = {"grow": 2, "height": None}
    if is_open(view):
        fill["about"] = phrase("hud.open_dig")
    yield (
        command_button("dig", view, Dig(unit.tile), barred, **fill)
        if unit
        else button("dig", refusal=barred, **fill)
    )


UNIT_LINES.add(5)(movement_lines)


@RULEBOOK.add(50)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    sprint = rules.sprint and rule_words("sprint", rules.sprint)
    yield "moving", "move", [rule_words("move"), rules.terrain and rule_words("paths"), sprint]


@RULEBOOK.add(70)
def _digging(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    yield (
        "digging",
        "dig",
        [rules.trench and turn_words("dig", rules, catalog.get(Prefab, rules.trench)[Trench])],
    )
