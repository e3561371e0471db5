"""Showing the counters of the match that have a `Weather`."""

import esper

from components import MATCH_UID, Sky, View, Weather
from components.screen import Drawn, Flurry, Layer, Wash
from systems.counters.queries import counters_of
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, remove, show
from systems.world import single

OVER_THE_GROUND = Drawn(Layer.LITTER, 1)
IN_THE_AIR = Drawn(Layer.EFFECTS, -2)


def show_weather(view: View, before: View | None) -> None:
    skies = _skies(view)
    shown = esper.get_component(Flurry)
    has_changed = skies != [flurry.sky for _, flurry in sorted(shown, key=lambda pair: pair[0])]
    if has_changed:
        for entity, _ in (*shown, *esper.get_component(Wash)):
            remove(entity)
        for sky in skies:
            show(Wash(sky.colour, sky.opacity / 100), OVER_THE_GROUND)
            show(Flurry(sky), IN_THE_AIR)
    if has_changed or (before and before.turn.player != view.turn.player):
        for sky in skies:
            cue(sky.sound)


def _skies(view: View) -> list[Sky]:
    values = counters_of(view, view.entities[MATCH_UID], "match")
    looks = ((single(Resources).look(id, Weather), value) for id, value in values.items())
    skies = (weather.skies[value] for weather, value in looks if weather and value < len(weather.skies))
    return [sky for sky in skies if sky != Sky()]
