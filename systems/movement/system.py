"""The rules of moving and digging."""

from components import (
    Arrive,
    Crossed,
    Dig,
    Dug,
    Move,
    Moved,
    Position,
    Shove,
    Spade,
    Tile,
    Unsettled,
    Walk,
    Weapon,
)
from components.changes import Relocate
from systems.combat.queries import weapon_rules
from systems.movement.queries import move_cost, route, shortcuts
from systems.queries.fog import known_to
from systems.queries.walking import free_part, path
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import spawn, spend_action
from systems.rules.snapshots import entity_of, is_on_board, number_of, snapshot
from systems.world import put


class MovementSystem(RuleSystem):
    """Moves units, and lets them dig where they stand."""

    @resolves(Move)
    def move(self, step: Move) -> Consequences:
        """The way is planned by what the player knows, and then walked in truth."""
        unit = snapshot().occupants[step.unit]
        number, known = number_of(unit), known_to(snapshot(), unit.player)
        spend_action(number, move_cost(known, unit, step.to), "move")
        if step.to in shortcuts(known, unit):
            yield Relocate(number, step.to)
        else:
            yield Walk(number, route(known, unit, step.to) or path(unit.tile, step.to))
        yield Arrive(number)

    @resolves(Walk)
    def walk(self, step: Walk) -> Consequences:
        return _follow(step.unit, step.path, pushed=False)

    @resolves(Shove)
    def shove(self, step: Shove) -> Consequences:
        return _follow(step.unit, step.path, pushed=True)

    @resolves(Dig)
    def dig(self, step: Dig) -> Consequences:
        view = snapshot()
        unit = view.occupants[step.unit]
        assert view.ruleset.trench
        spend_action(number_of(unit), unit[Spade].ap)
        spawn(view.ruleset.trench, unit.tile)
        yield Dug(unit.uid, unit.prefab, unit.player, unit.tile)


def _follow(number: int, planned: tuple[Tile, ...], pushed: bool) -> Consequences:
    if not is_on_board(number) or (unit := entity_of(number)).tile != planned[0]:
        return
    view = snapshot()
    walked = free_part(view, unit, planned)
    put(number, Position(*walked[-1]))
    if not pushed and Weapon in unit and not weapon_rules(view, unit[Weapon]).fires_after_moving:
        put(number, Unsettled())
    yield Moved(unit.uid, unit.prefab, unit.player, walked, halted=walked != planned, pushed=pushed)
    yield Crossed(number, walked[1:])
