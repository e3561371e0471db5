"""A shot, a kill, a merge, a power and the fall of an HQ: each is bigger than the last."""

from functools import cache
from itertools import pairwise

import esper
import numpy as np
import pytest

from components import Attack, Merge, UsePower
from components.screen import Callout, Camera, Cues, Inbox, Lifetime, Proclamation
from components.spectacle import Gloom, Shockwave
from components.theme import Settings
from systems import AnimationSystem, RenderSystem
from tests.breakthrough.field import ENEMY_HQ, HERE, HQ, battle, mine, theirs
from tools.sound.mixer import EFFECT_SECONDS, loudness
from trench_ecs.content.sounds import Sound
from trench_ecs.testing import ScreenSandbox

FRAME = 1 / 60
THERE = 21, 5
THREE = (1, 1), (1, 2), (1, 3)


def merge(stars):
    return battle(*(mine("rifleman", at, stars=stars) for at in THREE)), Merge(*THREE[:2])


MOMENTS = {
    "shot": lambda: (battle(mine("rifleman"), theirs("scout", THERE)), Attack(HERE, THERE)),
    "kill": lambda: (battle(mine("rifleman"), theirs("scout", THERE, hp=1)), Attack(HERE, THERE)),
    "two_stars": lambda: merge(1),
    "three_stars": lambda: merge(2),
    "power": lambda: (
        battle(mine("rifleman"), commander="ashby", command=100),
        UsePower(HQ, "stand_fast", HQ),
    ),
    "hq": lambda: (battle(mine("rifleman", (36, 5)), hq=[100, 1]), Attack((36, 5), ENEMY_HQ)),
}


@cache
def filmed(name, shake=True):
    """What a camera and a microphone would measure of it."""
    match, command = MOMENTS[name]()
    screen = ScreenSandbox(match.view(0), settings=Settings(shake=shake))
    screen.single(Inbox).queue.extend(match.apply(command))
    film = dict.fromkeys(("length", "stop", "shake", "width", "sparks", "words"), 0)
    stopped, glooms = 0, [0]
    while screen.single(Inbox).queue or screen.all(Shockwave) or screen.all(Gloom):
        ages = [life.age for life in screen.all(Lifetime)]
        screen.run(AnimationSystem, FRAME)
        screen.run(RenderSystem)
        with screen.world:
            stopped = (
                stopped + 1 if (beat := esper.get_processor(AnimationSystem)._beat) and beat.stops else 0
            )
            bursts = [screen.recorder.quads[entity] for entity, _ in esper.get_component(Shockwave)]
            glooms += [screen.recorder.quads[entity][0].tint[3] for entity, _ in esper.get_component(Gloom)]
        assert stopped < 2 or ages == [life.age for life in screen.all(Lifetime)]
        places = [quad.x for quads in bursts for quad in quads] or [0]
        now = {
            "length": film["length"] + 1,
            "stop": stopped,
            "shake": np.hypot(*screen.single(Camera).jolt),
            "width": max(places) - min(places),
            "sparks": len(places),
            "words": 2 if screen.all(Proclamation) else bool(screen.all(Callout)),
        }
        film = {measure: max(film[measure], now[measure]) for measure in film}
    files, sounds = screen.resources.catalog.files, screen.resources.theme.sounds
    heard = [_samples(files[sounds[cue]]) for cue in screen.single(Cues).sounds]
    film["loudness"] = max(loudness(one, EFFECT_SECONDS) for one in heard)
    film["sound's length"] = max(map(len, heard))
    return film | {"flash": np.abs(np.diff([*glooms, 0])).max()}


def _samples(data):
    sound = Sound(data)
    return np.frombuffer(b"".join(sound.samples()), np.int16).repeat(22_050 // sound.rate) / 2**15


@pytest.mark.parametrize(
    "measure", ["length", "stop", "shake", "width", "sparks", "loudness", "sound's length"]
)
def test_each_moment_has_more_than_the_last(measure):
    values = {name: filmed(name)[measure] for name in MOMENTS}
    assert all(less < more for less, more in pairwise(values.values())), values


def test_a_shot_has_no_words_a_kill_and_a_merge_a_callout_and_the_rest_a_band():
    assert [filmed(name)["words"] for name in MOMENTS] == [0, 1, 1, 1, 2, 2]


def test_the_whole_screen_never_changes_suddenly():
    assert 0 < max(filmed(name)["flash"] for name in MOMENTS) < 0.05


def test_nothing_shakes_when_that_is_switched_off():
    assert [filmed(name, shake=False)["shake"] for name in ("kill", "two_stars", "power")] == [0, 0, 0]
