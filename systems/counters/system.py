"""The rule of changing a counter."""

import esper

from components import ChangeCounter, CounterChanged, Counters, Player
from components.counters import DrawCounters
from systems.counters.queries import bounds, count_of, drawn_counters, value_in
from systems.queries.chance import by_weight
from systems.queries.sides import players_left
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import roll
from systems.rules.snapshots import entity_of, snapshot, the_match
from systems.world import put


class CounterSystem(RuleSystem):
    """Keeps each counter within its bounds."""

    @resolves(DrawCounters)
    def draw_counters(self, step: DrawCounters) -> Consequences:
        view = snapshot()
        for id, odds in drawn_counters(view.rules).items() if step.player == players_left(view)[0] else ():
            yield ChangeCounter(the_match(), id, set=by_weight(dict(enumerate(odds)), roll()))

    @resolves(ChangeCounter)
    def change_counter(self, step: ChangeCounter) -> Consequences:
        if not esper.entity_exists(step.holder):
            return
        view, holder = snapshot(), entity_of(step.holder)
        (start, most), old = bounds(view, holder, step.counter), value_in(view, holder, step.counter)
        new = (old if step.set is None else step.set) + step.add
        new = new % (most + 1) if count_of(view, step.counter).wraps else max(0, min(most, new))
        if new == old:
            return
        values = dict((holder.get(Counters) or Counters()).values) | {step.counter: new}
        kept = (pair for pair in sorted(values.items()) if pair != (step.counter, start))
        put(step.holder, Counters(tuple(kept)))
        if holder.tiles:
            yield CounterChanged(step.counter, new, new - old, holder.owner, holder.uid, holder.tile)
        else:
            yield CounterChanged(
                step.counter, new, new - old, holder[Player].index if Player in holder else holder.owner
            )
