"""Everything that the player whose turn it is may do."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from components import ActionPoints, Command, Dig, EndTurn, Entity, Move, Tile, View
from systems.feature import REGISTRY, USUAL, PlayerCommand, UnitCommand, tag_of
from systems.queries.board import is_dug_in
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view
from systems.queries.refusals import why_not, why_not_own
from systems.queries.turns import action_for, allows, during, has_used


def unit_commands(view: View, unit: Entity) -> Iterator[Command]:
    rules, points = _unit_rules(view), unit.get(ActionPoints)
    if not rules or points is None or why_not_own(view, unit.tile):
        return
    for rule, is_free in rules:
        if is_free or not (
            points.acted_in and has_used(points, action_for(view.turn.phase, points, rule.phase))
        ):
            options = rule.options(view, unit)
            yield from options if rule.exact else (one for one in options if not rule.check(one, view))


@per_view
def _unit_rules(view: View) -> list[tuple[UnitCommand[Any], bool]]:
    """The kinds of command that a unit may have now, and whether each needs no action."""
    if why_not(view, EndTurn()):
        return []
    rules = (rule for rule in REGISTRY.commands.values() if isinstance(rule, UnitCommand))
    pairs = ((rule, rule.free and has_abilities(view.rules)) for rule in rules)
    return [(rule, is_free) for rule, is_free in pairs if is_free or allows(view, rule.phase)]


def player_commands(view: View, *names: str) -> list[Any]:
    """The legal commands that are no unit's action: all of them, or those with these names in JSON."""
    rules = (rule for rule in REGISTRY.commands.values() if not names or tag_of(rule.kind) in names)
    return [
        option
        for rule in rules
        if isinstance(rule, PlayerCommand) and allows(view, rule.phase)
        for option in rule.options(view)
        if why_not(view, option) is None
    ]


def ready_units(view: View) -> list[Entity]:
    """The units that can do something in this phase, sorted by tile."""
    return [unit for unit in view.army(view.turn.player) if any(unit_commands(view, unit))]


def legal_commands(view: View) -> list[Command]:
    """Every command that plays on, in a fixed order. Resigning, undo and redo are not listed."""
    if why_not(view, EndTurn()):
        return []
    general = player_commands(view)
    early = sum(REGISTRY.commands[type(command)].order < USUAL for command in general)
    by_units = chain.from_iterable(unit_commands(view, unit) for unit in view.army(view.turn.player))
    return [*general[:early], *by_units, *general[early:]]


def idle_units(view: View) -> list[Entity]:
    """The units that could still move or attack in this turn. Staying in a trench is not idleness."""
    phases = view.ruleset.phases
    idle: dict[int, Entity] = {}
    for phase in phases[phases.index(view.turn.phase) :]:
        then = during(view, phase)
        for unit in then.army(view.turn.player):
            dug_in = is_dug_in(view, unit)
            orders = () if dug_in and phase == "move" else unit_commands(then, unit)
            if any(not isinstance(order, (Dig, Move) if dug_in else Dig) for order in orders):
                idle[unit.uid] = unit
    return list(idle.values())


def aim_of(command: Command | None) -> Tile | None:
    """The tile that a command is about."""
    return next(
        (getattr(command, key) for key in ("to", "target", "onto", "unit") if hasattr(command, key)), None
    )
