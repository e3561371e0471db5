"""Showing the sky of the place, and the counters of the match that have a `Weather`."""

import esper

from components import MATCH_UID, Sky, View, Weather
from components.screen import Drawn, Flurry, Layer, Outdoors, Wash
from components.spectacle import Fade
from systems.counters.queries import counters_of
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, mark_dirty, remove, show
from systems.world import single

OVER_THE_GROUND = Drawn(Layer.LITTER, -0.5)
"""Over debris, and under loot, which a player must see."""
IN_THE_AIR = Drawn(Layer.EFFECTS, -2)
FADING = 0.8
"""The seconds in which one sky's colour gives way to the next."""


def show_weather(view: View, before: View | None) -> None:
    skies = _skies(view)
    has_changed = skies != shown_skies()
    if has_changed:
        for entity, _ in esper.get_component(Flurry):
            remove(entity)
        for entity, (_, fade) in esper.get_components(Wash, Fade):
            fade.going = True
            if before is None:
                remove(entity)
        for sky in skies:
            show(Wash(sky.colour, sky.opacity / 100), Fade(0 if before else 1), OVER_THE_GROUND)
            show(Flurry(sky), IN_THE_AIR)
    if has_changed or (before and before.turn.player != view.turn.player):
        for sky in skies:
            cue(sky.sound)


def fade_washes(dt: float) -> None:
    for entity, fade in esper.get_component(Fade):
        if fade.going or fade.share < 1:
            fade.share = min(1, fade.share + (-dt if fade.going else dt) / FADING)
            remove(entity) if fade.going and fade.share <= 0 else mark_dirty(entity)


def shown_skies() -> list[Sky]:
    return [flurry.sky for _, flurry in sorted(esper.get_component(Flurry), key=lambda pair: pair[0])]


def _skies(view: View) -> list[Sky]:
    """The place's sky is looks alone, so it must neither pass for a weather that has rules nor hide one."""
    resources, values = single(Resources), counters_of(view, view.entities[MATCH_UID], "match")
    ruled = [(weather, value) for id, value in values.items() if (weather := resources.look(id, Weather))]
    skies = [one.skies[value] for one, value in ruled if value < len(one.skies) and one.skies[value] != Sky()]
    own = (resources.look(single(Outdoors).sky, Weather) or Weather(())).skies or (Sky(),)
    place = own[1] if ruled and len(own) > 1 else own[0]
    if skies and place.particles:
        # Snow that falls through rain is sleet.
        skies.append(Sky(particles=place.particles, density=(place.density + 1) // 2, drift=place.drift))
    return skies or [place] * (place != Sky())
