"""How barrages show on the screen."""

from collections.abc import Iterator

from components import Barrage, Entity, Incoming, Phrase, Prefab, Rules, ShellLanded, Shot, View
from components.screen import Drawn, Layer
from components.spectacle import Scar
from systems.frontend.acting.actor import Beat, Scene, scene
from systems.frontend.acting.fighting import land_shot
from systems.frontend.acting.scars import scars_of, scorch
from systems.frontend.hooks import EXTRA_LOOKS, POWER_LINES
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.words import phrase


@EXTRA_LOOKS.add()
def _over_units(thing: Entity) -> list[Drawn]:
    return [Drawn(Layer.EFFECTS)] if Incoming in thing else []


@POWER_LINES.add()
def _numbers(power: Prefab, rules: Rules) -> Iterator[Phrase]:
    if barrage := power.get(Barrage):
        yield phrase("doctrine.barrage", shells=max(barrage.shells), damage=barrage.damage)


@scene.register
def _shell_landed(event: ShellLanded, resources: Resources) -> Scene:
    shot = resources.look(event.prefab, Shot) or Shot()
    cue(shot.sound)
    yield Beat(resources.theme.pace.fall)
    land_shot(shot, event.at, [event.at])


@scars_of.register
def _scars(event: ShellLanded, view: View, resources: Resources) -> Iterator[Scar]:
    return scorch(event.prefab, [event.at], resources)
