"""How conditions and healing show on the screen."""

from collections.abc import Iterator

import esper

from components import Condition, Conditions, Healed
from systems.frontend.acting.actor import Actor, Scene, middle, scene
from systems.frontend.acting.effects import rising_number
from systems.frontend.acting.fighting import show_health
from systems.frontend.hooks import BADGES
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue

BOOSTED, WEAKENED, BURNING = range(3)


@BADGES.add()
def _badges(entity: int) -> Iterator[tuple[str, int, int, int]]:
    if (conditions := esper.try_component(entity, Conditions)) and conditions.active:
        yield "status", max(map(_nature, conditions.active)), 24, 0


def _nature(condition: Condition) -> int:
    if condition.damage:
        return BURNING
    return WEAKENED if any(min(one.add, one.percent) < 0 for one in condition.modifiers) else BOOSTED


@scene.register
def _healed(event: Healed, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    cue("heal")
    rising_number(event.amount, resources.theme.inks.good, *middle(event.at))
    show_health(actor, event.hp)
    actor.gauge.hp = event.hp
    yield from ()
