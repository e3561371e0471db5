"""The marks on the board that help to plan: moves, targets and threats."""

from collections import Counter
from collections.abc import Iterable

import esper

from components import Command, Health, Tile, View
from components.inputs import Focus, Selection
from components.screen import Drawn, Gauge, Inbox, Layer, Marks, Situation
from systems.combat.queries import can_reach
from systems.frontend.dangers import endangered_by
from systems.frontend.handlers.controls import control_for
from systems.frontend.handlers.orders import aim_in_hand, aimed_order, order_for, selected
from systems.frontend.hooks import AIM_MARKS, MARKS
from systems.frontend.screen_world import mark_dirty, set_components
from systems.queries.options import aim_of
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.rules.preview import Preview, preview
from systems.world import single

OVER = ("hint", "cursor")
"""These marks lie over the units. The others lie under them, in the order of their features."""
Plan = dict[str, Iterable[Tile]]


class MarkerSystem(esper.Processor):
    """Keeps one entity for each kind of mark, and works only when the view or the selection has changed."""

    def __init__(self) -> None:
        self._entities: dict[str, int] = {}
        self._for: tuple[object, ...] = ()
        self._threats: tuple[object, set[Tile]] = (None, set())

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
            selection.aim,
            single(Focus).control,
        )
        if view is None or now == self._for:
            return
        self._for = now
        marks = {"cursor": [selection.cursor] if selection.cursor else []} | (
            self._plan(view) if settled else {}
        )
        places = {name: Drawn(Layer.MARKS, order) for order, name in enumerate(marks)}
        places |= {"threat": Drawn(Layer.MARKS, -1), "path": Drawn(Layer.MARKS, len(places))}
        places |= {name: Drawn(Layer.SIGHTS, order) for order, name in enumerate(OVER)}
        for name in places | self._entities:
            if name not in self._entities:
                self._entities[name] = esper.create_entity()
            place = places.get(name, Drawn(Layer.MARKS))
            set_components(self._entities[name], Marks(name, frozenset(marks.get(name, ()))), place)
        _show_harm(plan.harm() if settled and (plan := planned()) else Counter())

    def _plan(self, view: View) -> Plan:
        selection, unit = single(Selection), selected()
        marks: Plan = {"selected": unit.tiles} if unit else {}
        marks |= MARKS(view, unit, planned()) if unit and not aim_in_hand() else ()
        marks |= AIM_MARKS(view, planned())
        pointed = view.occupants.get(selection.cursor) if selection.cursor else None
        seat = single(Situation).seat
        side = view.turn.player if seat is None else seat
        enemies = [other for other in view.units if are_enemies(view, other.owner, side)]
        guarded = [hq for hq in view.hqs.values() if are_enemies(view, hq.owner, side) and hq[Health].current]
        guarded = [hq for hq in guarded if endangered_by(view, hq)]
        if pointed and pointed in (*enemies, *guarded) and planned() is None:
            marks["threat"] = endangered_by(view, pointed, unit)
        elif selection.threats:
            enemies = [enemy for enemy in enemies if unit is None or can_reach(view, enemy, unit)] + guarded
            if self._threats[0] != (key := (view, enemies)):
                self._threats = key, set[Tile]().union(*(endangered_by(view, enemy) for enemy in enemies))
            marks["threat"] = self._threats[1]
        if tile := aim_of(selection.hint):
            marks["hint"] = [tile]
        return marks


def planned() -> Preview | None:
    """What a click or a drop would do now, if that is legal."""
    view = single(Situation).view
    order = view and (_of_the_button() or _of_the_tile(view))
    return preview(view, order) if view and order and why_not(view, order) is None else None


def _of_the_button() -> Command | None:
    """A skill that needs no aiming shows what it would do while its button has the focus."""
    found = control_for(single(Focus).control)
    command = found.control.command if found and not found.control.refusal else None
    return command if hasattr(command, "target") else None


def _of_the_tile(view: View) -> Command | None:
    unit, cursor = selected(), single(Selection).cursor
    if cursor and aim_in_hand():
        return aimed_order(view, cursor)
    return order_for(view, unit, cursor) if unit and cursor else None


def _show_harm(harm: Counter[int]) -> None:
    """Each target's bar shows what it would lose."""
    entities = single(Situation).entities
    losses = {entities[uid]: amount for uid, amount in harm.items() if uid in entities}
    for entity, gauge in esper.get_component(Gauge):
        if gauge.forecast != losses.get(entity, 0):
            gauge.forecast = losses.get(entity, 0)
            mark_dirty(entity)
