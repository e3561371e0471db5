"""The speaker drives pyglet's real players, on a device that only takes notes."""

import io
import subprocess
import sys
import wave
import weakref
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pyglet
import pytest

from systems.frontend.audio import AMBIENCE
from tests.content.tones import PLAYABLE, assert_is_the_tone
from tools.build_assets import SOUNDS
from trench_ecs.content.sounds import Sound
from trench_ecs.window.limiter import MASTER
from trench_ecs.window.speaker import PygletSpeaker


def wav(frames):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(frames)
    return data.getvalue()


TUNE = bytes(range(200))
ONE, OTHER = wav(TUNE), wav(TUNE[::-1])


class Voice:
    """What a driver makes for each player."""

    def __init__(self, source, player):
        self.source, self.player = source, weakref.ref(player)
        self.playing = self.cleared = self.deleted = False

    def play(self):
        self.playing = True

    def stop(self):
        self.playing = False

    def clear(self):
        self.cleared = True

    def delete(self):
        self.deleted = True

    def set_volume(self, volume):
        self.volume = volume

    def __getattr__(self, name):
        return lambda *arguments: None


class Device:
    def __init__(self):
        self.voices = []

    sample_formats = ("S16",)

    def create_audio_player(self, source, player):
        self.voices.append(Voice(source, player))
        return self.voices[-1]

    def held(self):
        return [voice for voice in self.voices if not (voice.cleared and voice.deleted)]


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(pyglet.options, "shadow_window", False)
    monkeypatch.setattr(pyglet.options, "audio", ("silent",))
    device = Device()
    monkeypatch.setattr("pyglet.media.drivers._audio_driver", device)
    return device


@pytest.fixture
def speaker(device):
    speaker = PygletSpeaker(voices=3)
    yield speaker
    speaker.close()


def run(code):
    start = "import sys\nfrom trench_ecs.window.speaker import PygletSpeaker\nspeaker = PygletSpeaker()\n"
    root = Path(__file__).parents[2]
    return subprocess.run(
        [sys.executable, "-c", start + code], capture_output=True, text=True, timeout=60, cwd=root, check=True
    )


def test_an_effect_reaches_the_device(speaker, device):
    speaker.play(ONE, 0.4)
    [voice] = device.voices
    assert (voice.playing, voice.volume, voice.source.get_audio_data(1000).data) == (True, 0.4 * MASTER, TUNE)


def test_a_sound_is_opened_once(speaker, device, monkeypatch):
    opening = Mock(wraps=Sound)
    monkeypatch.setattr("trench_ecs.window.speaker.Sound", opening)
    for sound in (ONE, OTHER, ONE, wav(TUNE)):
        speaker.play(sound, 1)
    assert (len(device.voices), opening.call_count) == (4, 2)


@pytest.mark.parametrize("name", PLAYABLE)
def test_every_usual_format_reaches_the_device(speaker, device, name):
    speaker.play(PLAYABLE[name], 1)
    source = device.voices[0].source
    heard = b"".join(piece.data for piece in iter(lambda: source.get_audio_data(4096), None))
    assert source.audio_format.sample_size == 16
    assert_is_the_tone(heard, source.audio_format.channels, source.audio_format.sample_rate)


def test_one_sound_can_overlap_itself(speaker, device):
    for _ in range(2):
        speaker.play(ONE, 1)
    assert [voice.source.get_audio_data(1000).data for voice in device.voices] == [TUNE, TUNE]


def test_one_voice_too_many_cuts_off_the_oldest_effect(speaker, device):
    speaker.loop(OTHER, 1)
    for _ in range(2000):
        speaker.play(ONE, 1)
    assert device.held() == [device.voices[0], *device.voices[-3:]]
    assert [voice for voice in device.voices if voice.player()] == device.held()


def test_finished_effects_make_room(speaker, device):
    speaker.play(OTHER, 1)
    for _ in range(10):
        speaker.play(ONE, 1)
        device.voices[-1].player().dispatch_event("on_eos")
    assert device.held() == [device.voices[0]]


def test_music_restarts_only_when_it_changes(speaker, device):
    for volume in (0.5, 0.5, 0.2):
        speaker.loop(ONE, volume)
    assert [voice.volume for voice in device.voices] == [0.2 * MASTER]
    speaker.loop(OTHER, 0.2)
    assert device.held() == [device.voices[1]]
    speaker.loop(None, 0.2)
    assert device.held() == []


def test_ambience_loops_beside_the_music_and_only_what_changes_restarts(speaker, device):
    speaker.loop(ONE, 0.5)
    for loops, volume in (([ONE], 0.3), ([ONE, OTHER], 0.3), ([OTHER], 0.1)):
        speaker.surround(loops, volume)
    music, _, other = device.voices
    assert device.held() == [music, other]
    assert (music.volume, other.volume, other.playing) == (0.5 * MASTER, 0.1 * MASTER, True)
    assert [other.source.get_audio_data(1000).data for _ in range(3)] == [TUNE[::-1]] * 3
    speaker.surround([], 0.1)
    assert device.held() == [music]


def samples_of(name):
    sound = Sound((SOUNDS / f"{name}.wav").read_bytes())
    return np.frombuffer(b"".join(sound.samples()), np.int16).repeat(22_050 // sound.rate) / 2**15


EFFECTS = sorted(
    one.stem for one in SOUNDS.iterdir() if not one.stem.startswith(("music", "ambience", "weather"))
)
MIXES = {
    "every effect, one in each frame": [(index / 60, name) for index, name in enumerate(EFFECTS)],
    "the loudest, in step with itself": [(0, "heavy_cannon")] * 16,
    "an HQ falls": [
        *((index * 0.173, "explosion") for index in range(5)),
        (1.18, "hq_falls"),
        (1.2, "victory"),
    ],
}


@pytest.mark.parametrize("mix", MIXES)
def test_the_worst_mixes_do_not_clip_at_full_volume(device, mix):
    now, began, rate = 0, [], 22_050
    speaker = PygletSpeaker(clock=lambda: now)
    loops = "music_battle", "ambience_front", "weather_wind"
    music, *outdoors = ((SOUNDS / f"{name}.wav").read_bytes() for name in loops)
    speaker.loop(music, 1)
    speaker.surround(outdoors, AMBIENCE)
    # The loops are taken to be at their peaks all the time.
    bed = sum(
        voice.volume * np.abs(samples_of(name)).max()
        for voice, name in zip(device.voices, loops, strict=True)
    )
    mixed = np.zeros(5 * rate)
    for now, name in MIXES[mix]:
        speaker.play((SOUNDS / f"{name}.wav").read_bytes(), 1)
        began.append((round(now * rate), samples_of(name)))
        # From here on, the mix is that of the new volumes.
        mixed[(start := began[-1][0]) :] = 0
        for voice, (at, samples) in zip(device.voices[3:], began, strict=True):
            rest = samples[start - at :] * voice.volume * voice.playing
            mixed[start : start + len(rest)] += rest
    speaker.close()
    assert 0.1 < np.abs(mixed).max() < 1 - bed


def test_music_runs_on_from_its_end_to_its_start(speaker, device):
    speaker.loop(ONE, 1)
    heard = b"".join(device.voices[0].source.get_audio_data(64).data for _ in range(20))
    assert heard.startswith(TUNE * 4)


@pytest.mark.parametrize("bad", [b"", b"not a sound", wav(b""), ONE[:44]])
def test_a_bad_file_silences_only_itself(speaker, device, caplog, bad):
    for sound in (bad, bad, ONE):
        speaker.play(sound, 1)
    speaker.loop(bad, 1)
    assert (len(device.voices), len(caplog.records)) == (1, 1)


def test_a_failing_driver_is_logged_once_and_left_alone(speaker, device, caplog):
    speaker.loop(ONE, 1)
    device.create_audio_player = Mock(side_effect=RuntimeError("unplugged"))
    for _ in range(3):
        speaker.play(ONE, 1)
        speaker.loop(OTHER, 1)
    assert caplog.messages == ["Playing without sound: unplugged"]
    assert (device.create_audio_player.call_count, device.held()) == (1, [])


def test_closing_stops_everything_for_good(speaker, device):
    for _ in range(2):
        speaker.play(ONE, 1)
        speaker.loop(OTHER, 1)
        speaker.close()
    assert (len(device.voices), device.held()) == (2, [])


def test_silence_imports_no_pyglet():
    assert run("speaker.loop(None, 0.5); speaker.close(); print('pyglet' in sys.modules)").stdout == "False\n"


def test_with_no_device_it_says_so_once_and_exits():
    done = run(
        "import pyglet\n"
        "pyglet.options.shadow_window, pyglet.options.audio = False, ('silent',)\n"
        f"speaker.play({ONE!r}, 1); speaker.loop({ONE!r}, 1)\n"
        "print(len(pyglet.media.get_audio_driver().worker.players))"
    )
    assert (done.stdout, done.stderr) == ("0\n", "Playing without sound: there is no sound device\n")
