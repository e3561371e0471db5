"""The plan under the pointer: what a click or a drop would do now."""

from components import Command, Move, Veil, View
from components.inputs import Focus, Selection
from components.orders import StandingOrders
from components.screen import Inbox, Situation
from components.view import MATCH_UID
from systems.frontend.handlers.controls import control_for
from systems.frontend.handlers.orders import aim_in_hand, aimed_order, order_for, selected
from systems.frontend.planning.plans import Plan, longer_plan, simple_plan
from systems.world import single


def plan_in_hand() -> Plan | None:
    """It is `None` if the click would be refused."""
    view, unit, cursor = single(Situation).view, selected(), single(Selection).cursor
    if view is None:
        return None
    if command := _of_the_button() or (cursor and aim_in_hand() and aimed_order(view, cursor)):
        return simple_plan(view, command)
    if not (unit and cursor):
        return None
    wish = order_for(view, unit, cursor)
    return longer_plan(view, unit, cursor, wish) or simple_plan(view, wish)


def _of_the_button() -> Command | None:
    """A skill that needs no aiming shows what it would do while its button has the focus."""
    found = control_for(single(Focus).control)
    command = found.control.command if found and not found.control.refusal else None
    return command if hasattr(command, "target") else None


def walk_of(plan: Plan | None) -> Move | None:
    first = plan.steps[0].preview.command if plan else None
    return first if isinstance(first, Move) else None


def side_shown(view: View) -> int:
    """The player from whose side plans and threats are shown."""
    situation, veil = single(Situation), view.entities[MATCH_UID].get(Veil)
    if situation.seat is not None:
        return situation.seat
    if veil and 0 <= veil.viewer < len(view.players) and not situation.commanding:
        return veil.viewer
    last = single(Selection).last_player
    return view.turn.player if situation.commanding or last is None else last


def pointing() -> tuple[object, ...]:
    """All that the plan depends on. What draws it has work only when this changes."""
    selection = single(Selection)
    return (
        *(single(Situation).view, not single(Inbox).queue, single(Focus).control),
        *(selection.unit, selection.cursor, selection.aiming, selection.aim, selection.post),
        *(selection.rested, selection.guided, tuple(single(StandingOrders).shots.items())),
    )
