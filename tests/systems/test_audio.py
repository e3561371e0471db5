from components.screen import Cues
from components.theme import Settings
from systems import AudioSystem
from trench_ecs.testing import ScreenSandbox


def sound(screen, name):
    return screen.resources.catalog.files[screen.resources.theme.sounds[name]]


def test_each_cue_of_a_frame_plays_once_at_the_effects_volume():
    screen = ScreenSandbox(settings=Settings(effects=30))
    screen.single(Cues).sounds += ["hit", "coins", "hit", "no such sound"]
    screen.run(AudioSystem)
    screen.run(AudioSystem)
    assert screen.recorder.sounds == [(sound(screen, "hit"), 0.3), (sound(screen, "coins"), 0.3)]


def test_the_music_loops_until_none_is_wanted():
    screen = ScreenSandbox(settings=Settings(music=20))
    screen.single(Cues).music = "music_title"
    screen.run(AudioSystem)
    assert screen.recorder.music == (sound(screen, "music_title"), 0.2)
    screen.single(Cues).music = ""
    screen.run(AudioSystem)
    assert screen.recorder.music[0] is None


def test_at_volume_zero_the_speaker_gets_nothing():
    screen = ScreenSandbox(settings=Settings(effects=0, music=0))
    cues = screen.single(Cues)
    cues.sounds, cues.music = ["hit"], "music_title"
    screen.run(AudioSystem)
    assert (screen.recorder.sounds, screen.recorder.music[0], cues.sounds) == ([], None, [])
