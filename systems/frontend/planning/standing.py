"""Which units have orders that are yet to be carried out, and how orders are given and taken back."""

from components import (
    ActionPoints,
    Command,
    EndTurn,
    Entity,
    Health,
    Move,
    NextPhase,
    Phase,
    Redo,
    Undo,
    View,
)
from components.inputs import Outbox
from components.orders import March, PlannedShot, StandingOrders
from components.screen import Situation
from systems.frontend.planning.marching import contacts
from systems.frontend.planning.plans import Plan
from systems.queries.refusals import why_not
from systems.queries.turns import allows, has_used
from systems.world import single


def begin(view: View, unit: Entity, plan: Plan) -> None:
    """Send a plan's first command if it is the time for it, and keep the rest."""
    orders, first = single(StandingOrders), plan.steps[0].preview.command
    cancel(unit.uid)
    orders.held = None
    if plan.march:
        hp, goal = unit[Health].current, plan.march[-1][-1]
        orders.marches[unit.uid] = March(goal, unit.tile, hp, contacts(view, unit))
    elif plan.target and plan.post and (isinstance(first, Move) or not allows(view, "attack")):
        orders.shots[unit.uid] = PlannedShot(unit.tile, plan.post, plan.target.uid)
    if isinstance(first, Move) or allows(view, "attack"):
        send(view, first)


def send(view: View, command: Command) -> None:
    single(StandingOrders).sent = command, view
    single(Outbox).commands.append(command)


def cancel(uid: int) -> None:
    orders = single(StandingOrders)
    for kept in (orders.shots, orders.marches, orders.halfway):
        kept.pop(uid, None)


def march_of(unit: Entity) -> March | None:
    """One whose first stretch was refused or undone is none, unless that is redone."""
    march = single(StandingOrders).marches.get(unit.uid)
    return march if march and unit.tiles and unit.tile not in (march.origin, march.goal) else None


def shot_of(view: View, unit: Entity) -> PlannedShot | None:
    """The same for a shot, whose unit must have got to its firing tile."""
    shot = single(StandingOrders).shots.get(unit.uid)
    is_ready = shot and unit.owner == view.turn.player and unit.tiles[:1] == (shot.post,)
    return shot if shot and is_ready and shot.target in view.entities else None


def has_orders(view: View, unit: Entity) -> bool:
    return bool(march_of(unit) or shot_of(view, unit))


def marchers(view: View) -> list[Entity]:
    """The units that have yet to walk their stretch of this turn."""
    marched = single(StandingOrders).marched
    return [
        unit
        for unit in view.army(view.turn.player)
        if march_of(unit) and unit.uid not in marched and not has_used(unit[ActionPoints], "move")
    ]


def shooters(view: View) -> list[Entity]:
    """The units that wait to fire, in the order in which they were told to."""
    units = (view.entities.get(uid) for uid in single(StandingOrders).shots)
    return [unit for unit in units if unit and shot_of(view, unit)]


def would_skip_orders(view: View, command: Command) -> bool:
    """Whether it ends the phase or the turn in which a march or a shot is still due."""
    phases = view.ruleset.phases
    ended = phases[phases.index(view.turn.phase) :] if command == EndTurn() else (view.turn.phase,)

    def ends(phase: Phase) -> bool:
        return phase in ended or "open" in ended

    if not isinstance(command, EndTurn | NextPhase):
        return False
    return bool((ends("move") and marchers(view)) or (ends("attack") and shooters(view)))


def is_put_off(command: Command) -> bool:
    """Take note of a command on its way out. The end of a turn waits for the orders that are due."""
    orders, view = single(StandingOrders), single(Situation).view
    if view is None or (orders.sent and orders.sent[0] is command) or why_not(view, command):
        return False
    orders.held = orders.sent = None
    if isinstance(command, Undo | Redo):
        orders.marched.clear()
    elif unit := view.occupants.get(getattr(command, "unit", (-1, -1))):
        cancel(unit.uid)
    elif would_skip_orders(view, command):
        orders.held = command, view.turn
    return orders.held is not None


def is_halfway(view: View) -> bool:
    """Whether this is the position between a walk and its shot, which one click asked for."""
    return any(
        one.entities.keys() == view.entities.keys()
        and all(entity.parts == view.entities[uid].parts for uid, entity in one.entities.items())
        for one in single(StandingOrders).halfway.values()
    )
