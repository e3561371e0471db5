"""Sounds load as the usual tools export them."""

import wave
from io import BytesIO

import pytest

from tests.content.making import picture, reported, write
from tests.content.tones import PLAYABLE, assert_is_the_tone, saved, wav
from trench_ecs.content.sounds import CHECKED_MINUTES, Sound, check_sound
from trench_ecs.folders import DATA


def checked(folder, name, data):
    return reported(write(folder, {"theme.json": {"sounds": {"rifle": name}}, name: data}))


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_usual_file_passes_check_and_holds_its_tone(tmp_path, name):
    assert checked(tmp_path, name, PLAYABLE[name]) == []
    sound = Sound(PLAYABLE[name])
    assert_is_the_tone(b"".join(sound.samples()), sound.channels, sound.rate)


def test_a_plain_wav_keeps_every_sample():
    data = (DATA / "assets" / "sounds" / "music_title.wav").read_bytes()
    sound = Sound(data)
    with wave.open(BytesIO(data)) as file:
        assert (sound.channels, sound.rate) == (file.getnchannels(), file.getframerate())
        assert b"".join(sound.samples()) == file.readframes(file.getnframes())


def test_left_and_right_stay_apart():
    samples = b"\0\x10\0\0" * 100
    assert b"".join(Sound(wav(channels=2, samples=samples)).samples()) == samples


def test_an_empty_wav_is_a_way_to_silence_a_sound(tmp_path):
    assert checked(tmp_path, "quiet.wav", wav(samples=b"")) == []


@pytest.mark.parametrize(
    "data",
    [saved("tone.opus"), saved("tone.m4a"), b"MThd" + bytes(50), b"", picture(), wav()[:30], wav(rate=0)],
    ids=["opus", "aac", "midi", "empty", "picture", "cut", "no rate"],
)
def test_what_cannot_be_decoded_is_named_with_what_to_do(tmp_path, data):
    (line,) = checked(tmp_path, "shot.ogg", data)
    assert line.startswith('theme.json: sounds.rifle: "shot.ogg": this is not a WAV, OGG Vorbis, MP3 or FLAC')
    assert line.endswith("if it is Opus, AAC, WMA or MIDI, export it as OGG Vorbis")


def test_surround_that_would_decode_to_noise_is_refused(tmp_path):
    (line,) = checked(tmp_path, "music.ogg", saved("surround.ogg"))
    assert line.endswith("5.1 surround cannot be played; export it as stereo")


def test_a_long_sound_loads_as_it_did_in_the_first_release(tmp_path):
    assert checked(tmp_path, "long.wav", wav(8, samples=bytes((CHECKED_MINUTES + 1) * 60 * 8000))) == []


def test_a_small_file_that_would_play_for_days_is_not_decoded_to_its_end(monkeypatch):
    pieces, samples = [], Sound.samples
    monkeypatch.setattr(
        Sound, "samples", lambda sound: (pieces.append(len(one)) or one for one in samples(sound))
    )
    check_sound(wav(8, rate=1, samples=bytes(5_000_000)))
    assert 0 < sum(pieces) <= (CHECKED_MINUTES + 1) * 60 * 8000 * 2
