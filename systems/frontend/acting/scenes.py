"""The scenes of marching, digging and staff work. Importing this also registers those of `fighting`."""

import math

import esper

from components import (
    Bought,
    Deployed,
    DoctrineAdopted,
    Dug,
    Expanded,
    FlagTaken,
    IncomePaid,
    Looted,
    Merged,
    Moved,
    OffersDrawn,
    PhaseBegan,
    Promoted,
    ShopLocked,
    Sold,
    TrenchCollapsed,
    TurnBegan,
    Vehicle,
)
from components.screen import Situation
from systems.frontend.acting import fighting
from systems.frontend.acting.actor import Actor, Beat, Scene, middle, scene
from systems.frontend.acting.effects import burst, rising_number
from systems.frontend.acting.sync import centre
from systems.frontend.kit import Kit
from systems.frontend.stage import cue, touch
from systems.queries.board import distance
from systems.world import single

__all__ = ["fighting", "scene"]

SOUNDS = {"doctrine_adopted": "doctrine", "shop_locked": "select", "expanded": "coins"}
"""For events that are only heard, where the sound has another name than the event."""


@scene.register
def _moved(event: Moved, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.path[0])
    pose, points, steps = actor.pose, [middle(tile) for tile in event.path], len(event.path) - 1
    actor.gauge.parapet = None
    if not event.pushed and points[0][0] != points[-1][0]:
        pose.left = points[-1][0] < points[0][0]

    def run(progress: float) -> None:
        step = int(progress * steps)
        (ax, ay), (bx, by), part = points[step], points[min(steps, step + 1)], progress * steps - step
        pose.x, pose.y = ax + (bx - ax) * part, ay + (by - ay) * part
        if not actor.play("hit" if event.pushed else "run", progress * steps / 3 % 1):
            pose.lift = 0.12 * abs(math.sin(progress * steps * math.pi / 2))

    cue("engine" if esper.has_component(actor.entity, Vehicle) else "steps")
    yield Beat(kit.theme.pace.step * min(max(2, steps), 12), run)
    pose.lift = 0


@scene.register
def _dug(event: Dug, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)

    def dig(progress: float) -> None:
        actor.play("spent", 0)
        actor.pose.lift = -0.08 * abs(math.sin(progress * 3 * math.pi))

    cue("dig")
    burst(kit.theme.effects.dust, *middle(event.at))
    yield Beat(kit.theme.pace.dig, dig)


@scene.register
def _merged(event: Merged, kit: Kit) -> Scene:
    """Each part flies to the nearest result, from wherever it is: one of them is in the player's hand."""
    flights = []
    for uid, tile in event.parts:
        actor = Actor(uid, event.prefab, event.player, tile)
        goal = min((distance(tile, at), at) for _, at in event.results)[1]
        flights.append((actor, (actor.pose.x, actor.pose.y), middle(goal)))

    def gather(progress: float) -> None:
        for actor, (ax, ay), (bx, by) in flights:
            actor.pose.x, actor.pose.y = ax + (bx - ax) * progress**2, ay + (by - ay) * progress**2
            actor.pose.light = 1 + 3 * progress
            touch(actor.entity)

    yield Beat(kit.theme.pace.hit, gather)
    cue("merge")
    for _, tile in event.results:
        burst(kit.theme.effects.merge, *middle(tile))


@scene.register
def _honoured(event: Promoted | FlagTaken, kit: Kit) -> Scene:
    cue("promotion" if isinstance(event, Promoted) else "flag")
    burst(kit.theme.effects.reward, *middle(event.at))
    yield from ()


@scene.register
def _raised_dust(event: Bought | Deployed | TrenchCollapsed, kit: Kit) -> Scene:
    cue("coins" if isinstance(event, Bought) else "dig")
    burst(kit.theme.effects.dust, *middle(event.at))
    yield from ()


@scene.register
def _paid(event: Looted | Sold, kit: Kit) -> Scene:
    cue("coins")
    burst(kit.theme.effects.reward, *middle(event.at))
    rising_number(event.gold, kit.theme.inks.gold, *middle(event.at))
    yield from ()


@scene.register
def _income_paid(event: IncomePaid, kit: Kit) -> Scene:
    if shown := single(Situation).shown:
        cue("coins")
        rising_number(event.gold, kit.theme.inks.gold, *centre(shown.hqs[event.player]))
    yield from ()


@scene.register
def _heard_only(
    event: TurnBegan | PhaseBegan | OffersDrawn | DoctrineAdopted | ShopLocked | Expanded, kit: Kit
) -> Scene:
    cue(SOUNDS.get(event.event, event.event))
    yield from ()
