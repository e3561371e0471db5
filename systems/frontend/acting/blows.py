"""The shot or the blast with which an ability does its damage."""

import math
from itertools import dropwhile, takewhile

from components import Ability, AbilityUsed, Damaged, Harm, Shot, View
from components.screen import Inbox, Situation
from systems.frontend.acting.actor import Actor, Scene
from systems.frontend.acting.changing import pose_of
from systems.frontend.acting.fighting import land_shot, shoot
from systems.frontend.resources import Resources
from systems.world import single

BLAST = 30


def show_harm(event: AbilityUsed, ability: Ability, resources: Resources) -> Scene:
    """A unit that is still standing fires its `Shot`. All else bursts on those whom it hurts."""
    view, pose, shot = single(Situation).view, pose_of(event.uid), resources.look(event.prefab, Shot)
    assert view
    if not (tiles := [one.at for one in _victims(event, ability)]):
        return
    is_a_unit = view.rules.prefabs[event.prefab].kind == "unit"
    if shot and is_a_unit and pose and pose.opacity and ability.when != "destroyed":
        actor = Actor(event.uid, event.prefab, event.player, event.at)
        yield from shoot(actor, shot, event.at, tiles[0], tiles, resources)
    elif shot and not is_a_unit:
        land_shot(shot, tiles[0], tiles)
    else:
        land_shot(Shot(impact=resources.theme.effects.ruin, blast=BLAST), tiles[0], tiles)


def _victims(event: AbilityUsed, ability: Ability) -> list[Damaged]:
    """Those others whom it is about to hurt, the nearest first.

    A wave names all its abilities before any damage, so only the area or the distance tells whose a hit is.
    """
    aims = {one.on for one in ability.effects if isinstance(one, Harm)} - {"self"}
    if not aims:
        return []
    later = dropwhile(lambda item: isinstance(item, AbilityUsed), single(Inbox).queue)
    wave = takewhile(lambda item: not isinstance(item, AbilityUsed | View), later)
    hits = (one for one in wave if isinstance(one, Damaged) and one.cause == "ability")
    hurt = sorted(
        {one.uid: one for one in hits if one.uid != event.uid}.values(),
        key=lambda one: (one.player == event.player, math.dist(one.at, event.at)),
    )
    if aims <= {"other", "subject"}:
        return hurt[:1]
    return [one for one in hurt if not event.tiles or one.at in event.tiles] or hurt[:1]
