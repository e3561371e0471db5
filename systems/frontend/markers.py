"""The planning marks on the board. They come from the same queries as the rules."""

from collections import Counter
from collections.abc import Iterable

import esper

from components import ActionPoints, Attack, Command, Entity, Harm, Move, Tile, UseSkill, View, Weapon
from components.inputs import Selection
from components.screen import Drawn, Gauge, Inbox, Layer, Marks, Situation
from systems.frontend.carrying import would_merge
from systems.frontend.handlers.orders import order_for, selected
from systems.frontend.stage import dress, touch
from systems.queries.board import tiles_within
from systems.queries.combat import can_aim, can_fire_from, damage, targets, weapon_rules
from systems.queries.effects import skill_forecast
from systems.queries.modifiers import stats
from systems.queries.movement import after_move, destinations, is_sprint, move_cost, route
from systems.queries.overwatch import watched_tiles
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.queries.sight import line_between
from systems.queries.skills import skill_area, skill_targets
from systems.queries.threats import threatened_tiles
from systems.world import single

UNDER = ("threat", "range", "move", "sprint", "overwatch", "skill", "area", "merge", "path")
OVER = ("attack", "reachable", "selected", "hint", "cursor")
Plan = dict[str, Iterable[Tile]]


class MarkerSystem(esper.Processor):
    """Keeps one entity for each kind of mark, and works only when the view or the selection has changed."""

    def __init__(self) -> None:
        self._entities: dict[str, int] = {}
        self._for: tuple[object, ...] = ()
        self._threats: tuple[View | None, set[Tile]] = (None, set())

    def process(self, dt: float) -> None:
        selection, view, settled = single(Selection), single(Situation).view, not single(Inbox).queue
        now = (
            view,
            settled,
            selection.unit,
            selection.cursor,
            selection.threats,
            selection.hint,
            selection.aiming,
        )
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
        _show_harm(harm_of(view, planned()) if settled else Counter())

    def _plan(self, view: View) -> Plan:
        selection, unit = single(Selection), selected()
        marks = _options(view, unit) if unit else {}
        pointed = view.occupants.get(selection.cursor) if selection.cursor else None
        seat = single(Situation).seat
        side = view.turn.player if seat is None else seat
        enemies = [other for other in view.units if are_enemies(view, other.owner, side)]
        if pointed and pointed in enemies and planned() is None:
            marks["threat"] = threatened_tiles(view, pointed)
        elif selection.threats:
            if self._threats[0] is not view:
                self._threats = view, set[Tile]().union(*(threatened_tiles(view, enemy) for enemy in enemies))
            marks["threat"] = self._threats[1]
        if tile := aim_of(selection.hint):
            marks["hint"] = [tile]
        return marks


def aim_of(command: Command | None) -> Tile | None:
    """The tile that a command is about."""
    return next(
        (getattr(command, key) for key in ("to", "target", "onto", "unit") if hasattr(command, key)), None
    )


def planned() -> Command | None:
    """The legal command that a click or a drop would send now."""
    view, unit, cursor = single(Situation).view, selected(), single(Selection).cursor
    order = order_for(view, unit, cursor) if view and unit and cursor else None
    return order if view and order and why_not(view, order) is None else None


def reachable_after(view: View, move: Move) -> list[Tile]:
    """The targets that a unit could attack in this turn after a move."""
    unit = view.occupants[move.unit]
    weapon = unit.get(Weapon)
    able = weapon and unit[ActionPoints].left - move_cost(view, unit, move.to) >= weapon.ap
    return targets(after_move(view, unit, move.to), unit, move.to) if able else []


def harm_of(view: View, plan: Command | None) -> Counter[int]:
    """The HP that a command would take, by uid."""
    harm: Counter[int] = Counter()
    if isinstance(plan, Attack):
        harm[view.occupants[plan.target].uid] = damage(view, view.occupants[plan.unit], plan.target)
    elif isinstance(plan, UseSkill):
        for impact in skill_forecast(view, view.occupants[plan.unit], plan.target):
            if impact.target and isinstance(impact.effect, Harm):
                harm[impact.target.uid] += impact.amount
    return harm


def _options(view: View, unit: Entity) -> Plan:
    marks: Plan = {"selected": [unit.tile]}
    plan, weapon = planned(), unit.get(Weapon)
    if view.turn.phase == "buy":
        marks["merge"] = [mate.tile for mate in would_merge(view, unit)]
    elif view.turn.phase == "move":
        tiles = destinations(view, unit)
        marks["sprint"] = sprints = {tile for tile in tiles if is_sprint(unit, tile, view)}
        marks["move"] = tiles.keys() - sprints
        marks["overwatch"] = watched_tiles(view, unit.player)
        if isinstance(plan, Move):
            marks |= {"path": route(view, unit, plan.to)[1:], "reachable": reachable_after(view, plan)}
    elif single(Selection).aiming:
        marks["skill"] = skill_targets(view, unit)
        marks["area"] = skill_area(view, unit, plan.target) if isinstance(plan, UseSkill) else ()
    elif weapon and unit[ActionPoints].left >= weapon.ap and can_fire_from(view, unit, unit.tile):
        within = tiles_within(view.board, unit.tile, stats(view, unit).range)
        marks["range"] = [tile for tile in within if can_aim(view, unit, unit.tile, tile)]
        marks["attack"] = targets(view, unit)
        cursor = single(Selection).cursor
        if cursor and cursor in view.occupants and weapon_rules(view, weapon).needs_line:
            marks["path"] = line_between(unit.tile, cursor)
    return marks


def _show_harm(harm: Counter[int]) -> None:
    """Each target's bar shows what it would lose."""
    entities = single(Situation).entities
    losses = {entities[uid]: amount for uid, amount in harm.items() if uid in entities}
    for entity, gauge in esper.get_component(Gauge):
        if gauge.forecast != losses.get(entity, 0):
            gauge.forecast = losses.get(entity, 0)
            touch(entity)
