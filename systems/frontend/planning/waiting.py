"""The shots that wait for the Attack phase, and what they will leave."""

from components import Attack, Command, Entity, View
from components.orders import StandingOrders
from systems.queries.board import distance_to
from systems.queries.memo import per_view
from systems.queries.refusals import why_not
from systems.queries.turns import allows, during
from systems.rules.preview import preview
from systems.world import single

Shots = tuple[tuple[int, int], ...]
"""The uids of each shooter and its target, in the order of firing."""


def waiting_shots(view: View, but: Entity | None = None) -> Shots:
    """A new order for a unit takes the place of its shot, so that one can be left out."""
    return tuple(
        (uid, shot.target)
        for uid, shot in (() if allows(view, "attack") else single(StandingOrders).shots.items())
        if (unit := view.entities.get(uid)) and unit.tiles[:1] == (shot.post,)
        if unit.owner == view.turn.player and not (but and but.uid == uid)
    )


@per_view
def after_shots(view: View, shots: Shots) -> View:
    view = during(view, "attack") if shots else view
    for uids in shots:
        unit, target = (view.entities.get(uid) for uid in uids)
        if unit and target and target.tiles and not why_not(view, attack := attack_on(view, unit, target)):
            view = preview(view, attack).after
    return view


def attack_on(view: View, unit: Entity, target: Entity) -> Command:
    """At its nearest tile that can be hit. If none can, the attack is one that will be refused."""
    wishes = [Attack(unit.tile, aim) for aim in sorted(target.tiles, key=lambda aim: distance_to(aim, unit))]
    return next((wish for wish in wishes if why_not(view, wish) is None), wishes[0])
