"""Threats on the board: a badge on each unit in danger, lines from whom, and the graded ground."""

from collections.abc import Iterator

import esper

from components import Entity, Health, Size, Tile, View
from components.inputs import Selection
from components.orders import Line, Lines, Tag, Tags
from components.screen import BoardView, Drawn, Inbox, Layer, Marks, Situation
from systems.frontend.drawings import Drawings
from systems.frontend.handlers.orders import selected
from systems.frontend.legend import Thing
from systems.frontend.planning.plans import Plan
from systems.frontend.planning.pointing import plan_in_hand, pointing, side_shown, walk_of
from systems.frontend.planning.sketch import centre_on
from systems.frontend.resources import Resources
from systems.frontend.threats.amounts import is_deadly
from systems.frontend.threats.ground import GRADES, all_reach, exact_amounts, grade, reach_of, usual_hp
from systems.frontend.threats.prospects import danger_to, dangers, victims_of
from systems.movement.queries import route
from systems.queries.sides import allies, are_enemies
from systems.world import single


class ThreatSystem(esper.Processor):
    """Works only when the view or what is pointed at has changed. The amounts are kept with the view."""

    def __init__(self) -> None:
        self._badges, self._marks = Drawings(), Drawings()
        self._shown: list[tuple[Entity, Tag]] = []
        self._for: tuple[object, ...] = ()

    def process(self, dt: float) -> None:
        view, selection = single(Situation).view, single(Selection)
        # The battle behind the title is only scenery.
        if view is None or not esper.get_component(BoardView):
            return
        shown = single(Situation).shown or view
        # As in a Recap. Today's numbers say nothing of another turn.
        is_past = (shown.turn.round, shown.turn.player) != (view.turn.round, view.turn.player)
        if (now := (*pointing(), selection.threats, is_past)) == self._for:
            return
        self._for, side, settled = now, side_shown(view), not (single(Inbox).queue or is_past)
        plan = plan_in_hand() if settled else None
        pointed = view.occupants.get(selection.cursor) if selection.cursor else None
        foe = pointed if pointed and are_enemies(view, pointed.owner, side) else None
        if (
            is_past
            or view.outcome
            or (are_enemies(view, view.turn.player, side) and single(Situation).seat is None)
        ):
            self._shown = []
        elif not settled:
            # Until the picture has caught up, a badge stays only with a unit that stays.
            self._shown = [(one, tag) for one, tag in self._shown if _is_there(view, one)]
        elif foe and plan is None:
            self._shown = [(one, badge(one, amount)) for one, amount in victims_of(view, side, foe)]
        else:
            self._shown = [(one.victim, badge(one.victim, one.amount)) for one in dangers(view, side, plan)]
        self._badges.show([(Drawn(Layer.NUMBERS, -3), Tags(tuple(tag for _, tag in self._shown)))])
        is_live = settled and not view.outcome and single(Situation).enemy_replies
        self._marks.show(
            [*_ground(view, side, foe, plan), *_lines(view, side, pointed, plan)] if is_live else ()
        )


def badge(victim: Entity, amount: int) -> Tag:
    (x, y), size = victim.tile, victim.get(Size) or Size()
    style = "deadly" if is_deadly(victim, amount) else "danger"
    return Tag((x + size.width - 0.5, y + size.height - 0.5), amount, style)


def _is_there(view: View, thing: Entity) -> bool:
    shown = single(Situation).shown or view
    return all((now := one.entities.get(thing.uid)) and now.tiles == thing.tiles for one in (view, shown))


def _ground(view: View, side: int, foe: Entity | None, plan: Plan | None) -> Iterator[Thing]:
    """The reach of the enemy that is pointed at, or with Threats on that of all."""
    unit, amounts = selected(), dict[Tile, int]()
    hp = unit[Health].current if unit else usual_hp(view, side)
    if foe and plan is None:
        amounts = reach_of(view, foe, unit)
    elif single(Selection).threats:
        amounts = all_reach(view, side, unit)
        exact = exact_amounts(view, unit) if unit else {}
        walk = walk_of(plan)
        way = route(view, unit, walk.to) if unit and walk else ()
        tags = (
            Tag((x + 0.5, y + 0.5), amount, "deadly_ground" if amount >= hp else "ground")
            for (x, y), amount in exact.items()
            if amount and (x, y) not in view.occupants and (x, y) not in way
        )
        yield Drawn(Layer.MARKS, 150), Tags(tuple(tags))
    elif (
        foe and plan and plan.target and (alive := plan.after.entities.get(foe.uid)) and alive[Health].current
    ):
        amounts = reach_of(view, foe, unit)
    homes = {tile for seat in allies(view, side) for tile in view.hqs[seat].tiles}
    amounts = {tile: n for tile, n in amounts.items() if tile not in view.zones or tile in homes}
    yield Drawn(Layer.MARKS, 50), Marks("reach", frozenset(amounts))
    for level in range(len(GRADES) + 1) if amounts else ():
        tiles = frozenset(tile for tile, amount in amounts.items() if grade(amount, hp) == level)
        yield Drawn(Layer.MARKS, -1), Marks("threat", tiles, level)


def _lines(view: View, side: int, pointed: Entity | None, plan: Plan | None) -> Iterator[Thing]:
    """From each enemy to whom it could hurt, for whichever of the two is pointed at."""
    unit, pairs = selected(), list[tuple[Entity, Entity]]()
    victim = unit if plan and walk_of(plan) and not (plan.target or plan.march) else None
    victim = pointed if plan is None and pointed and pointed.owner == side else victim
    if victim and (danger := danger_to(view, victim, plan)):
        pairs = [(source, danger.victim) for source in danger.sources]
    elif pointed and plan is None and are_enemies(view, pointed.owner, side):
        pairs = [(pointed, one) for one, _ in victims_of(view, side, pointed)]
    ink = single(Resources).theme.inks.harm
    ends = ((centre_on(enemy, enemy.tile), centre_on(one, one.tile)) for enemy, one in pairs)
    yield Drawn(Layer.SIGHTS, 10), Lines(tuple(Line(points, ink, width=1.25, gap=0.36) for points in ends))
