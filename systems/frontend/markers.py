"""The planning marks on the board. They come from the same queries as the rules."""

from collections.abc import Iterable

import esper

from components import ActionPoints, Attack, Dig, Entity, Move, Tile, View, Weapon
from components.inputs import Selection
from components.screen import Drawn, Gauge, Inbox, Layer, Marks, Situation
from systems.frontend.handlers.orders import order_for, selected
from systems.frontend.stage import dress, touch
from systems.queries.board import tiles_within
from systems.queries.combat import damage, targets
from systems.queries.movement import destinations, is_sprint, move_cost, path
from systems.queries.refusals import why_not
from systems.queries.threats import threatened_tiles
from systems.world import single

UNDER = ("threat", "range", "move", "sprint", "path")
OVER = ("attack", "reachable", "selected", "hint", "cursor")


class MarkerSystem(esper.Processor):
    """Keeps one entity for each kind of mark, and works only when the view or the selection has changed."""

    def __init__(self) -> None:
        self._entities: dict[str, int] = {}
        self._for: tuple[object, ...] = ()
        self._threats: tuple[View | None, set[Tile]] = (None, set())

    def process(self, dt: float) -> None:
        situation, selection = single(Situation), single(Selection)
        view, settled = situation.view, not single(Inbox).queue
        now = view, settled, selection.unit, selection.cursor, selection.threats, selection.hint
        if view is None or now == self._for:
            return
        self._for = now
        marks = {"cursor": [selection.cursor] if selection.cursor else []} | (
            self._plan(view) if settled else {}
        )
        for order, name in enumerate(UNDER + OVER):
            if name not in self._entities:
                self._entities[name] = esper.create_entity()
            layer = Layer.MARKS if name in UNDER else Layer.SIGHTS
            dress(self._entities[name], Marks(name, frozenset(marks.get(name, ()))), Drawn(layer, order))
        _forecast(view, planned() if settled else None)

    def _plan(self, view: View) -> dict[str, Iterable[Tile]]:
        selection, unit = single(Selection), selected()
        marks = _options(view, unit) if unit else {}
        pointed = view.occupants.get(selection.cursor) if selection.cursor else None
        enemies = [enemy for enemy in view.units if enemy.owner != view.turn.player]
        if pointed in enemies and not isinstance(planned(), Attack):
            marks["threat"] = threatened_tiles(view, pointed)
        elif selection.threats:
            if self._threats[0] is not view:
                self._threats = view, set[Tile]().union(*(threatened_tiles(view, enemy) for enemy in enemies))
            marks["threat"] = self._threats[1]
        match selection.hint:
            case Move(start, end):
                marks |= {"hint": [end], "path": path(start, end)[1:-1]}
            case Attack(_, tile) | Dig(tile):
                marks["hint"] = [tile]
        return marks


def planned() -> Move | Attack | None:
    """The legal command that a click would send now."""
    view, unit, cursor = single(Situation).view, selected(), single(Selection).cursor
    if view and unit and cursor:
        order = order_for(view, unit, cursor)
        if isinstance(order, Move | Attack) and why_not(view, order) is None:
            return order
    return None


def reachable_after(view: View, move: Move) -> list[Tile]:
    """The targets that a unit could attack in this turn after a move."""
    unit = view.occupants[move.unit]
    weapon = unit.get(Weapon)
    able = weapon and unit[ActionPoints].left - move_cost(view, unit, move.to) >= weapon.ap
    return targets(view, unit, move.to) if able else []


def _options(view: View, unit: Entity) -> dict[str, Iterable[Tile]]:
    marks: dict[str, Iterable[Tile]] = {"selected": [unit.tile]}
    if view.turn.phase == "move":
        tiles = destinations(view, unit)
        marks["move"] = [tile for tile in tiles if not is_sprint(unit, tile)]
        marks["sprint"] = [tile for tile in tiles if is_sprint(unit, tile)]
        if isinstance(move := planned(), Move):
            marks["path"] = path(move.unit, move.to)[1:]
            marks["reachable"] = reachable_after(view, move)
    elif (weapon := unit.get(Weapon)) and unit[ActionPoints].left >= weapon.ap:
        marks["range"] = tiles_within(view.board, unit.tile, weapon.range)
        marks["attack"] = targets(view, unit)
    return marks


def _forecast(view: View, plan: Move | Attack | None) -> None:
    """The target's bar shows what the attack would take."""
    doomed, amount = None, 0
    if isinstance(plan, Attack):
        doomed = single(Situation).entities.get(view.occupants[plan.target].uid)
        amount = damage(view, view.occupants[plan.unit], plan.target)
    for entity, gauge in esper.get_component(Gauge):
        if gauge.forecast != (wanted := amount if entity == doomed else 0):
            gauge.forecast = wanted
            touch(entity)
