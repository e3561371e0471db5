"""The rules of barrages. A shell on its way is an entity with `Incoming`."""

import esper

from components import (
    Barrage,
    CallBarrage,
    Damage,
    Incoming,
    LandShells,
    ShellHit,
    ShellLanded,
    ShellMarked,
    Tally,
    Tile,
    View,
)
from components.barrage import CancelShells
from systems.doctrines.queries import doctrines_of
from systems.economy.queries import worth
from systems.queries.board import distance_to
from systems.queries.classes import can_reach
from systems.queries.fog import known_to
from systems.queries.sides import are_enemies
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import spawn
from systems.rules.snapshots import number_of, snapshot
from systems.world import delete


class BarrageSystem(RuleSystem):
    """Marks enemy trenches after a kill, and lands the shells when the victim's turn ends."""

    @resolves(CallBarrage)
    def call(self, step: CallBarrage) -> Consequences:
        view = snapshot()
        if view.turn.player != step.player:
            return
        kills = view.players[step.player][Tally].kills_this_turn
        for doctrine in doctrines_of(view, step.player).adopted:
            if barrage := view.rules.prefabs[doctrine].get(Barrage):
                due = max(0, _shells(barrage, kills) - _shells(barrage, kills - 1))
                for tile in _aims(known_to(snapshot(), step.player), step.player)[:due]:
                    shell = Incoming(barrage.damage, view.occupants[tile].player)
                    mark = spawn(barrage.marker, tile, step.player, shell)
                    yield ShellMarked(mark.uid, mark.prefab, step.player, tile)

    @resolves(LandShells)
    def land(self, step: LandShells) -> Consequences:
        view = snapshot()
        for mark in sorted(view.holding(Incoming), key=lambda mark: (mark.tile, mark.player)):
            if mark[Incoming].victim == step.player:
                yield ShellLanded(mark.uid, mark.prefab, mark.player, mark.tile)
                if (unit := view.occupants.get(mark.tile)) and can_reach(view, mark, unit):
                    yield Damage(number_of(unit), mark[Incoming].damage, by=mark.player, cause="barrage")
                yield ShellHit(mark.tile)
        self.cancel(CancelShells(step.player))

    @resolves(CancelShells)
    def cancel(self, step: CancelShells) -> None:
        for entity, shell in esper.get_component(Incoming):
            if shell.victim == step.player:
                delete(entity)


def _shells(barrage: Barrage, kills: int) -> int:
    return barrage.shells[:kills][-1] if kills > 0 else 0


def _aims(view: View, player: int) -> list[Tile]:
    """The unmarked trenches that enemies occupy: the dearest unit first, then the nearest."""
    marked = {mark.tile for mark in view.holding(Incoming) if mark.owner == player}
    prey = [u for u in view.units if u.tile in view.trenches and are_enemies(view, player, u.owner)]
    prey.sort(key=lambda unit: (-worth(unit), distance_to(unit.tile, view.hqs[player])))
    return [unit.tile for unit in prey if unit.tile not in marked]
