"""Overwatch: a unit in a trench fires once in the enemy's turn."""

import esper

from components import (
    Attacked,
    Damage,
    Expose,
    Hearten,
    Owner,
    StandDown,
    StandWatch,
    WatchBegan,
    WatchFire,
    Watching,
)
from systems.queries.overwatch import watch_damage, watched_tiles, would_watch
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import entity_of, look, number_of


class OverwatchSystem(RuleSystem):
    """Keeps the `Watching` component."""

    @resolves(StandWatch)
    def stand_watch(self, step: StandWatch) -> Consequences:
        view = look()
        for unit in view.army(step.player):
            if would_watch(view, unit):
                esper.add_component(number_of(unit), Watching())
                yield WatchBegan(unit.uid, unit.prefab, unit.player, unit.tile)

    @resolves(StandDown)
    def stand_down(self, step: StandDown) -> None:
        for unit, (owner, _) in esper.get_components(Owner, Watching):
            if owner.player == step.player:
                esper.remove_component(unit, Watching)

    @resolves(Expose)
    def expose(self, step: Expose) -> Consequences:
        if esper.entity_exists(step.unit):
            unit = entity_of(step.unit)
            for watcher in watched_tiles(look(), unit.player).get(unit.tile, ()):
                yield WatchFire(number_of(watcher), step.unit)

    @resolves(WatchFire)
    def fire(self, step: WatchFire) -> Consequences:
        """A watcher whose target has already fallen keeps its shot."""
        if not esper.entity_exists(step.target):
            return
        watcher, target = entity_of(step.watcher), entity_of(step.target)
        amount = watch_damage(look(), watcher, target, target.tile)
        esper.remove_component(step.watcher, Watching)
        yield Attacked(watcher.uid, watcher.prefab, watcher.player, watcher.tile, target.tile, overwatch=True)
        yield Damage(step.target, amount, step.watcher, cause="overwatch")
        yield Hearten(step.watcher, "per_attack")
