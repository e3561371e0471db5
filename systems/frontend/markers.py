"""The marks on the board that help to plan: moves, targets, and the plan under the pointer."""

from collections import Counter
from collections.abc import Iterable

import esper

from components import Tile, View
from components.inputs import Selection
from components.orders import StandingOrders
from components.screen import Drawn, Gauge, Inbox, Layer, Marks, Situation
from systems.frontend.drawings import Drawings
from systems.frontend.handlers.orders import aim_in_hand, selected
from systems.frontend.hooks import AIM_MARKS, MARKS
from systems.frontend.planning.plans import Plan
from systems.frontend.planning.pointing import plan_in_hand, pointing
from systems.frontend.planning.sketch import sketch
from systems.frontend.screen_world import mark_dirty, set_components
from systems.queries.options import aim_of
from systems.world import single

ABOVE = ("path", "post", "attack", "reachable", "selected")
"""These marks lie over the others, which go in the order of their features. All lie under the units."""
OVER = ("approach", "hint", "cursor")
"""These lie over the units."""
Marked = dict[str, Iterable[Tile]]


class MarkerSystem(esper.Processor):
    """Keeps one entity for each kind of mark, and works only when the view or the selection has changed."""

    def __init__(self) -> None:
        self._entities: dict[str, int] = {}
        self._sketch = Drawings()
        self._for: tuple[object, ...] = ()

    def process(self, dt: float) -> None:
        selection, view, settled = single(Selection), single(Situation).view, not single(Inbox).queue
        orders = single(StandingOrders)
        now = *pointing(), selection.hint, len(orders.marches), len(orders.shots)
        if view is None or now == self._for:
            return
        self._for, plan = now, plan_in_hand() if settled else None
        marks: Marked = {"cursor": [selection.cursor] if selection.cursor else []}
        marks |= _marks(view, plan) if settled else {}
        places = {name: Drawn(Layer.MARKS, order) for order, name in enumerate(marks)}
        places |= {name: Drawn(Layer.MARKS, order) for order, name in enumerate(ABOVE, len(places))}
        places |= {name: Drawn(Layer.SIGHTS, order) for order, name in enumerate(OVER)}
        for name in places | self._entities:
            if name not in self._entities:
                self._entities[name] = esper.create_entity()
            place = places.get(name, Drawn(Layer.MARKS))
            set_components(self._entities[name], Marks(name, frozenset(marks.get(name, ()))), place)
        pointed = view.occupants.get(selection.cursor) if selection.cursor else None
        self._sketch.show(sketch(view, plan, pointed) if settled else ())
        _show_harm(plan.harm() if plan else Counter())


def _marks(view: View, plan: Plan | None) -> Marked:
    unit, first = selected(), plan.steps[0].preview if plan else None
    marks: Marked = {"selected": unit.tiles} if unit else {}
    marks |= MARKS(view, unit, first) if unit and not aim_in_hand() else ()
    marks |= AIM_MARKS(view, first)
    if plan and plan.target:
        # The click is about one enemy, so where else the unit could go is only clutter.
        marks |= dict.fromkeys(("move", "sprint", "entry", "reachable"), ())
    if tile := aim_of(single(Selection).hint):
        marks["hint"] = [tile]
    return marks


def _show_harm(harm: Counter[int]) -> None:
    """Each target's bar shows what it would lose."""
    entities = single(Situation).entities
    losses = {entities[uid]: amount for uid, amount in harm.items() if uid in entities}
    for entity, gauge in esper.get_component(Gauge):
        if gauge.forecast != losses.get(entity, 0):
            gauge.forecast = losses.get(entity, 0)
            mark_dirty(entity)
