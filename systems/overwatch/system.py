"""The rules of overwatch."""

import esper

from components import (
    Arrive,
    Attacked,
    Damage,
    Fired,
    Owner,
    StandDown,
    StandWatch,
    Step,
    TriggerOverwatch,
    WatchBegan,
    WatchFire,
    Watching,
)
from systems.combat.queries import blow
from systems.overwatch.queries import watch_power, watchers_of, would_watch
from systems.queries.board import nearest_tile
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import entity_of, is_on_board, number_of, snapshot
from systems.world import drop, put


class OverwatchSystem(RuleSystem):
    """Puts units in trenches on watch, and fires at enemies who end a move before them."""

    @resolves(StandWatch)
    def stand_watch(self, step: StandWatch) -> Consequences:
        view = snapshot()
        for unit in view.army(step.player):
            if would_watch(view, unit):
                put(number_of(unit), Watching())
                yield WatchBegan(unit.uid, unit.prefab, unit.player, unit.tile)

    @resolves(StandDown)
    def stand_down(self, step: StandDown) -> None:
        for unit, (owner, _) in esper.get_components(Owner, Watching):
            if owner.player == step.player:
                drop(unit, Watching)

    @resolves(TriggerOverwatch)
    def trigger(self, step: TriggerOverwatch) -> Consequences:
        if is_on_board(step.unit):
            unit = entity_of(step.unit)
            for watcher in watchers_of(snapshot(), unit, unit.tile):
                yield WatchFire(number_of(watcher), step.unit)

    @resolves(WatchFire)
    def fire(self, step: WatchFire) -> Consequences:
        """A watcher whose target has already fallen keeps its shot."""
        if not is_on_board(step.target):
            return
        watcher, target = entity_of(step.watcher), entity_of(step.target)
        amount = blow(snapshot(), watcher, watch_power(snapshot(), watcher), target.tile)
        drop(step.watcher, Watching)
        aim = nearest_tile(target, watcher.tile)
        yield Attacked(watcher.uid, watcher.prefab, watcher.player, watcher.tile, aim, overwatch=True)
        yield Damage(step.target, amount, step.watcher, cause="overwatch")
        yield Fired(step.watcher)


def notice_arrival(step: Arrive) -> list[Step]:
    return [TriggerOverwatch(step.unit)] if esper.get_component(Watching) else []
