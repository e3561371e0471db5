"""How conditions and healing show on the screen."""

from components import CloudFormed, Healed, Phrase, View
from systems.conditions import signs  # noqa: F401  They register themselves.
from systems.frontend.acting.actor import Actor, Scene, middle, scene
from systems.frontend.acting.effects import rising_number
from systems.frontend.acting.fighting import show_health
from systems.frontend.outcomes import FORESEEN, foretold, log_line
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.naming import name_in

FORESEEN |= {Healed: "health", CloudFormed: "fog"}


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
