"""How transports and their passengers show on the screen."""

from collections.abc import Iterator

from components import Disembarked, Embarked, Entity, Load, Phrase, Rules, Vehicle, View
from components.screen import Insets
from systems.frontend.acting.actor import Scene, middle, scene
from systems.frontend.acting.changing import fade_out, restage
from systems.frontend.acting.effects import burst
from systems.frontend.hooks import LOOKS_IN_VIEW, UNIT_NOTES
from systems.frontend.legend import LEGEND, Key, piece, plain_unit, sample
from systems.frontend.outcomes import FORESEEN
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.lasting import kinds_of_effect
from systems.queries.naming import listed, unit_name
from systems.queries.words import phrase
from systems.transport.queries import passengers
from systems.world import single

FORESEEN |= {Embarked: "units", Disembarked: "units"}


@LOOKS_IN_VIEW.add()
def _riders(view: View, thing: Entity) -> Iterator[Insets]:
    if riders := passengers(view, thing):
        yield Insets(tuple(single(Resources).portrait(one.prefab, one.player) for one in riders))


@LEGEND.add(60)
def _legend(rules: Rules) -> Iterator[Key]:
    if Load in kinds_of_effect(rules):
        rider = plain_unit(rules)
        carrier = next((one for one in rules.prefabs.values() if one.get(Vehicle)), rider)
        yield Key(
            "units", "cargo", sample(piece(carrier, Insets((single(Resources).portrait(rider.id, 0),))))
        )


@UNIT_NOTES.add(20)
def _note(view: View, unit: Entity) -> Iterator[Phrase]:
    if riders := passengers(view, unit):
        yield phrase("unit.aboard", units=listed([unit_name(view, one) for one in riders]))


@scene.register
def _embarked(event: Embarked, resources: Resources) -> Scene:
    cue("steps")
    yield from fade_out(event.uid, resources.theme.pace.hit)


@scene.register
def _disembarked(event: Disembarked, resources: Resources) -> Scene:
    restage(event)
    cue("steps")
    burst(resources.theme.effects.dust, *middle(event.at))
    yield from ()
