"""Carrying out standing orders, as ordinary commands."""

import esper

from components import ActionPoints, Entity, Health, Move, NextPhase, Phrase, View
from components.inputs import Outbox, Selection
from components.orders import March, StandingOrders
from components.screen import Inbox, Situation
from systems.frontend.acting.effects import call_out
from systems.frontend.acting.sync import centre
from systems.frontend.handlers.controls import board_is_open
from systems.frontend.planning import standing
from systems.frontend.planning.firing import attack_on
from systems.frontend.planning.marching import contacts, next_stop
from systems.queries.naming import name_in
from systems.queries.refusals import why_not
from systems.queries.turns import allows, has_used, is_open
from systems.queries.words import joined, phrase
from systems.rules.preview import preview
from systems.world import single


class OrderSystem(esper.Processor):
    """Sends at most one command for each view, and so waits for a server as it does for a local match."""

    def __init__(self) -> None:
        self._turn: tuple[int, int] | None = None
        self._checked: View | None = None
        self._news: list[tuple[Entity, Phrase]] = []

    def process(self, dt: float) -> None:
        orders, situation, settled = single(StandingOrders), single(Situation), not single(Inbox).queue
        if (view := situation.view) is None or not situation.commanding:
            return
        if self._turn != (turn := (view.turn.round, view.turn.player)):
            self._turn = turn
            self._news.clear()
            _begin_turn(view, orders)
        if single(Outbox).commands:
            return
        if not (orders.sent and orders.sent[1] is view):
            if self._checked is not view and (settled or orders.held):
                self._checked = view
                self._check(view, orders)
            if not self._fire(view, orders, settled) and orders.held:
                self._finish_turn(view, orders)
        if self._news and settled:
            self._tell()

    def _check(self, view: View, orders: StandingOrders) -> None:
        """Call off the marches that have met with something, and the shots whose walk was cut short."""
        for unit in view.army(view.turn.player) if orders.marches or orders.shots else ():
            shot = orders.shots.get(unit.uid)
            if (march := standing.march_of(unit)) and (reason := _alarm(view, unit, march)):
                self._call_off(unit, "march", reason)
            elif shot and unit.tile != shot.post and has_used(unit[ActionPoints], "move"):
                self._call_off(unit, "shot", phrase("orders.cut_short"))
            elif shot and shot.target not in view.entities:
                self._call_off(unit, "shot", phrase("orders.target_gone"))

    def _fire(self, view: View, orders: StandingOrders, settled: bool) -> bool:
        """A shot follows its walk at once. Those that waited for their phase are shown one by one."""
        if not (orders.shots and allows(view, "attack") and (units := standing.shooters(view))):
            return False
        if is_open(view) or orders.held or (settled and board_is_open()):
            unit = units[0]
            attack = attack_on(view, unit, view.entities[orders.shots.pop(unit.uid).target])
            if reason := why_not(view, attack):
                self._call_off(unit, "shot", reason)
            else:
                orders.halfway |= {unit.uid: view} if is_open(view) else {}
                standing.send(view, attack)
        return True

    def _finish_turn(self, view: View, orders: StandingOrders) -> None:
        """Walk the marches, go through the phases that have orders, and then send what was put off."""
        assert orders.held
        command, turn = orders.held
        if command == NextPhase() and turn != view.turn:
            orders.held = None
        elif allows(view, "move") and (units := standing.marchers(view)):
            self._walk(view, units[0], orders)
        elif standing.would_skip_orders(view, command):
            standing.send(view, NextPhase())
        else:
            orders.held = None
            standing.send(view, command)

    def _walk(self, view: View, unit: Entity, orders: StandingOrders) -> None:
        """It stops before a stretch that is known to lead to an enemy, with its move still in hand."""
        march = orders.marches[unit.uid]
        stop = next_stop(view, unit, march.goal)
        if stop is None or why_not(view, move := Move(unit.tile, stop)):
            self._call_off(unit, "march", phrase("orders.blocked"))
            return
        plan = preview(view, move)
        there = plan.after.entities.get(unit.uid)
        if there is None or plan.harm()[unit.uid] or contacts(plan.after, there) - march.contacts:
            self._call_off(unit, "march", phrase("orders.danger_ahead"))
        else:
            orders.marched.add(unit.uid)
            standing.send(view, move)

    def _call_off(self, unit: Entity, order: str, reason: Phrase) -> None:
        """The turn then does not end, so that the player can answer."""
        view = single(Situation).view
        assert view
        standing.cancel(unit.uid)
        single(StandingOrders).held = None
        name = name_in(unit.prefab, view.rules)
        self._news.append((unit, phrase(f"refusal.{order}_off", unit=name, reason=reason)))

    def _tell(self) -> None:
        news, situation = self._news, single(Situation)
        single(Outbox).refusals.append(joined("refusal.both", [words for _, words in news]))
        for unit, _ in news:
            call_out(phrase("orders.called_off"), *centre(unit))
        if any(unit.uid == news[0][0].uid for unit in situation.ready):
            single(Selection).unit = news[0][0].uid
        self._news = []


def _begin_turn(view: View, orders: StandingOrders) -> None:
    """Only the marches that are under way outlast a turn."""
    orders.marches = {
        uid: march
        for uid, march in orders.marches.items()
        if (unit := view.entities.get(uid)) is None or standing.march_of(unit)
    }
    orders.shots, orders.halfway, orders.marched, orders.held = {}, {}, set(), None


def _alarm(view: View, unit: Entity, march: March) -> Phrase | None:
    """Why the march must halt, if it must."""
    is_hurt, new = unit[Health].current < march.hp, contacts(view, unit) - march.contacts
    march.hp = unit[Health].current
    if is_hurt:
        return phrase("orders.hurt")
    if not new:
        return None
    uid, how = max(new, key=lambda contact: contact[::-1])
    return phrase(f"orders.enemy_{how}", enemy=name_in(view.entities[uid].prefab, view.rules))
