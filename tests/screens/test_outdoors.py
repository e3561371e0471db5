"""The sky, the light and the sound of a place."""

import esper
import pytest

from components import Attack
from components.screen import Camera, Cues, Drawn, Inbox, Layer, Outdoors, Situation, Wash
from components.spectacle import Lights
from components.theme import Settings
from systems import AnimationSystem, AudioSystem, RenderSystem
from systems.frontend.acting.weather import show_weather, shown_skies
from systems.frontend.audio import AMBIENCE
from systems.frontend.camera import point_at
from systems.world import single
from tests.breakthrough.field import battle
from tests.driver import Driver, unit
from trench_ecs.testing import Sandbox, ScreenSandbox


def under(sky, view=None, **keys):
    screen = ScreenSandbox(view, **keys)
    screen.single(Outdoors).sky = sky
    with screen.world:
        show_weather(screen.single(Situation).view, None)
    screen.run(AnimationSystem)
    screen.run(RenderSystem)
    return screen


def skies(screen):
    with screen.world:
        return shown_skies()


def falling(screen):
    return [sky.particles.rpartition("/")[2] for sky in skies(screen) if sky.particles]


def named(resources, loops):
    return {name for name, path in resources.theme.sounds.items() if resources.catalog.files[path] in loops}


@pytest.mark.parametrize(
    ("sky", "loop"), [("rain", "rain"), ("snow", "wind"), ("dusk", "dusk"), ("night", "night")]
)
def test_a_sky_covers_the_window_and_loops_with_the_place(sky, loop):
    screen = under(f"sky_{sky}", settings=Settings(effects=50))
    screen.single(Outdoors).ambience, screen.single(Cues).outdoors = "ambience_coast", True
    screen.run(AudioSystem)
    assert named(screen.resources, screen.recorder.ambience) == {"ambience_coast", f"weather_{loop}"}
    assert ({*screen.recorder.ambience.values()}, screen.recorder.sounds) == ({AMBIENCE / 2}, [])
    with screen.world:
        ((wash, _),) = esper.get_component(Wash)
    (quad,), camera = screen.recorder.quads[wash], screen.single(Camera)
    (left, top), (right, bottom) = point_at(camera, 0, 0), point_at(camera, 1280, 720)
    assert quad.x < left < right < quad.x + quad.width and quad.y < top < bottom < quad.y + quad.height


@pytest.mark.parametrize("sky", ["sky_rain", "sky_snow", "sky_dusk", "sky_night"])
def test_a_places_sky_does_not_pass_for_weather_that_has_rules(sky):
    screen = under(sky, battle().view(0))
    (shown,) = skies(screen)
    assert falling(screen) in ([], ["snow.png"])
    assert shown.loop in ("", "weather_dusk") and shown.darkness < 50


@pytest.mark.parametrize("weather", ["rain", "mist", "night"])
def test_nor_does_it_hide_one(weather):
    view = battle(sky=weather).view(0)
    alone = skies(under("", view))
    assert len(alone) == 1
    assert skies(under("sky_night", view)) == alone


def test_rain_in_winter_is_sleet():
    screen = under("sky_snow", battle(sky="rain").view(0))
    assert falling(screen) == ["rain.png", "snow.png"]
    assert [sky.loop for sky in skies(screen)] == ["weather_rain", ""]


def test_hqs_and_gunfire_light_the_ground_in_the_dark_alone():
    world = Sandbox(phase="attack", units=[unit("gunner", 0, (5, 4)), unit("gunner", 1, (9, 4))])
    assert not under("", world.view).all(Lights)
    screen = under("sky_night", world.view)
    screen.single(Inbox).queue.extend(world.play(Attack((5, 4), (9, 4))))
    counts = []
    for _ in range(30):
        counts.append(len(screen.all(Lights)[0].pools))
        screen.run(AnimationSystem, 0.03)
    assert (counts[0], counts[-1]) == (2, 2) and max(counts) > 2
    with screen.world:
        ((lights, (_, light)),), ((_, (_, dark)),) = (
            esper.get_components(one, Drawn) for one in (Lights, Wash)
        )
    assert (dark.layer, dark.order) < (light.layer, light.order) < (Layer.LITTER, 0)
    assert all(quad.tint[3] < 0 for quad in screen.recorder.quads[lights])


@pytest.mark.parametrize("split", [False, True])
def test_ambience_plays_in_a_battle_and_obeys_the_volume(split):
    with Driver() as user:
        user.start_split() if split else user.start()
        for layer in user.screen.layers():
            with layer.world:
                single(Outdoors).ambience = "ambience_town"
        user.frame()
        assert named(user.game.resources, user.speaker.ambience) == {"ambience_town"}
        user.game.change_settings(effects=0)
        user.frame()
        assert not user.speaker.ambience
        user.game.change_settings(effects=80)
        user.frame()
        assert user.speaker.ambience
        user.game.leave()
        user.frame()
        assert not user.speaker.ambience
