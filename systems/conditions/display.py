"""How conditions and healing show on the screen."""

from collections.abc import Iterator

import esper

from components import (
    CloudFormed,
    Condition,
    Conditions,
    Forbid,
    Healed,
    Phrase,
    View,
)
from systems.frontend.acting.actor import Actor, Scene, middle, scene
from systems.frontend.acting.effects import rising_number
from systems.frontend.acting.fighting import show_health
from systems.frontend.hooks import BADGES
from systems.frontend.outcomes import FORESEEN, foretold, log_line
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.naming import name_in

BOOSTED, WEAKENED, BURNING = range(3)
FORESEEN |= {Healed: "health", CloudFormed: "fog"}


@BADGES.add()
def _badges(entity: int) -> Iterator[tuple[str, int, int, int]]:
    if (conditions := esper.try_component(entity, Conditions)) and conditions.active:
        yield "status", max(map(_nature, conditions.active)), 24, 0


def _nature(condition: Condition) -> int:
    if condition.damage:
        return BURNING
    if isinstance(condition.effect, Forbid):
        return WEAKENED
    return WEAKENED if any(min(one.add, one.percent) < 0 for one in condition.modifiers) else BOOSTED


@foretold.register
def _would_heal(event: Healed, view: View) -> Phrase:
    return log_line(event, view, "forecast.heals", hp=event.amount)


@foretold.register
def _would_form(event: CloudFormed, view: View) -> Phrase:
    return name_in(event.prefab, view.rules)


@scene.register
def _healed(event: Healed, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    cue("heal")
    rising_number(event.amount, resources.theme.inks.good, *middle(event.at))
    show_health(actor, event.hp)
    actor.gauge.hp = event.hp
    yield from ()
