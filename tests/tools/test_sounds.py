"""The committed sounds match their text sources, and are clean to the ear as far as numbers can tell."""

import wave
from itertools import combinations

import numpy as np
import pytest

from tools.art.source import SourceError
from tools.build_assets import SOUND_SOURCE, SOUNDS
from tools.sound import sounds
from tools.sound.mixer import EFFECT_SECONDS, loudness
from tools.sound.notes import Note, read_notes
from tools.sound.recipes import read_sounds
from tools.sound.synth import RATE
from trench_ecs.content.sounds import Sound

VOICES = "sine = [{}]"


@pytest.fixture(scope="module")
def built():
    return sounds.build(SOUND_SOURCE)


@pytest.fixture(scope="module")
def music(built):
    return {name: samples.astype(float) for name, samples in built.items() if name.startswith("music_")}


@pytest.fixture(scope="module")
def outdoors(built):
    loops = {f"{name}.wav" for name, (_, sound) in read_sounds(SOUND_SOURCE).items() if sound.loop}
    return {name: built[name].astype(float) for name in loops if not name.startswith("music_")}


@pytest.fixture(scope="module")
def effects(built, music, outdoors):
    return {name: samples.astype(float) for name, samples in built.items() if name not in music | outdoors}


def build_text(folder, text):
    (folder / "voices.toml").write_text(VOICES)
    (folder / "test.toml").write_text(text)
    return sounds.build(folder)


def recipe(name="a", layer="length = 0.1", voice="sine", level=-20, more=""):
    return f'[{name}]\nlevel = {level}\n{more}\nlayers = [{{ voice = "{voice}", {layer} }}]\n'


def fingerprint(samples):
    """Strength by time and band over the first second, whatever the volume."""
    frames = np.pad(samples, (0, RATE))[: 21 * 1024].reshape(-1, 1024)
    power = np.abs(np.fft.rfft(frames)) ** 2
    bands = np.sqrt(np.add.reduceat(power, np.unique(np.geomspace(2, 400, 24).astype(int)), axis=1))
    return bands.ravel() / np.linalg.norm(bands)


def test_committed_sounds_match_a_fresh_build(built):
    assert sounds.differences(built, SOUNDS) == [], "run python -m tools.build_assets"


def test_the_files_stay_small(outdoors):
    assert 0 < sum(path.stat().st_size for path in SOUNDS.iterdir()) < 6_500_000
    assert 0 < sum((SOUNDS / name).stat().st_size for name in outdoors) < 1_200_000


def test_nothing_clips_or_sits_off_centre(effects, music, outdoors):
    for name, samples in (effects | music | outdoors).items():
        assert np.abs(samples).max() < 0.9 * sounds.FULL_SCALE, name
        assert abs(samples.mean()) < 2, name


def test_effects_are_short_and_start_and_end_at_silence(effects):
    for name, samples in effects.items():
        assert len(samples) < 3 * RATE, name
        assert abs(samples[0]) <= 1, name
        assert np.abs(samples[-20:]).max() <= 2, name


def test_effects_are_levelled_against_each_other(effects):
    levels = {name: loudness(each / sounds.FULL_SCALE, EFFECT_SECONDS) for name, each in effects.items()}
    assert max(levels.values()) - min(levels.values()) < 15
    assert levels["button.wav"] < levels["pistol.wav"] < levels["rifle.wav"] < levels["cannon.wav"]


def test_a_seam_is_like_the_steps_around_it(music):
    assert len(music) == 3
    for name, samples in music.items():
        assert 20 <= len(samples) / RATE <= 35, name
        around = np.abs(np.concatenate((np.diff(samples[-200:]), np.diff(samples[:200]))))
        assert abs(samples[0] - samples[-1]) <= np.percentile(around, 95), name


def test_a_loop_of_the_outdoors_has_no_click_and_no_gap_at_its_seam(outdoors):
    assert len(outdoors) == 9
    for name in outdoors:
        # As the speaker decodes it.
        samples = np.frombuffer(b"".join(Sound((SOUNDS / name).read_bytes()).samples()), np.int16) / 256
        around = np.abs(np.concatenate((np.diff(samples[-200:]), np.diff(samples[:200]))))
        assert abs(samples[0] - samples[-1]) <= np.percentile(around, 95), name
        assert 0.5 < samples[:500].std() / samples[-500:].std() < 2, name
        assert np.abs(samples - outdoors[name][::2] / 256).max() <= 1, name


def test_a_half_rate_loop_runs_on_across_its_seam(tmp_path):
    hum = recipe(layer="at = [0.5], length = 0.9, pitch = [100.5]", more="loop = 1\nhalf_rate = true")
    samples = build_text(tmp_path, hum)["a.wav"][::2].astype(int)
    assert abs(samples[0]) > 1000
    assert abs(samples[0] - samples[-1]) <= np.abs(np.diff(samples[1:])).max()


def test_no_two_sounds_are_alike(effects, music):
    prints = {name: fingerprint(samples) for name, samples in (effects | music).items()}
    for one, other in combinations(prints, 2):
        assert prints[one] @ prints[other] < 0.9, (one, other)


def test_a_note_list_keeps_time():
    assert read_notes("A4:1.5 -:.5 A3+A5!:1 A4~ |") == (
        Note(0, 1.5, 440, 1),
        Note(2, 1, 220, 1.5),
        Note(2, 1, 880, 1.5),
        Note(3, 1, 440, 0.5),
    )


@pytest.mark.parametrize(("note", "hertz"), [("A4", 440), ("C4", 261.6), ("Bb2", 116.5), ("F#5", 740)])
def test_notes_are_in_tune(tmp_path, note, hertz):
    samples = build_text(tmp_path, recipe(layer=f'notes = "{note}"'))["a.wav"]
    assert np.abs(np.fft.rfft(samples, 10 * RATE)).argmax() / 10 == pytest.approx(hertz, abs=0.2)


def test_a_tail_wraps_round_to_the_start_of_a_loop(tmp_path):
    samples = build_text(tmp_path, recipe(layer="at = [0.75], length = 0.5", more="loop = 1"))["a.wav"]
    first, _, third, last = (np.abs(part).mean() for part in np.array_split(samples, 4))
    assert len(samples) == RATE
    assert first == pytest.approx(last, rel=0.05)
    assert third < first / 100


def test_a_half_rate_file_keeps_its_pitch_and_length(tmp_path):
    made = build_text(tmp_path, recipe(layer='notes = "A4"', more="half_rate = true"))
    sounds.write(made, tmp_path)
    with wave.open(str(tmp_path / "a.wav")) as file:
        rate, samples = file.getframerate(), np.frombuffer(file.readframes(-1), np.int16)
    assert (2 * rate, 2 * len(samples)) == (RATE, len(made["a.wav"]))
    assert np.abs(np.fft.rfft(samples, 10 * rate)).argmax() / 10 == pytest.approx(440, abs=0.2)
    assert sounds.differences(made, tmp_path) == []


def test_writing_mends_missing_stale_and_changed_files(tmp_path):
    made, folder = build_text(tmp_path, "".join(map(recipe, "abcd"))), tmp_path / "out"
    sounds.write(made | {"b.wav": made["b.wav"] + 2}, folder)
    (folder / "a.wav").rename(folder / "old.wav")
    (folder / "c.wav").write_text("not a sound")
    assert sounds.write(made, folder) == ["a.wav", "b.wav", "c.wav", "old.wav"]
    assert sounds.differences(made, folder) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a", "Expected"),
        (recipe(voice="kazoo"), "a: no voice is named kazoo"),
        (recipe(layer="lenght = 1"), "a.layers.0.lenght: Extra"),
        (recipe(layer="pitch = [0]"), "a.layers.0.pitch.0: .*greater than 0"),
        (recipe(layer="pitch = [20000]"), "a: is silent"),
        (recipe(layer='notes = "H4"'), "a.layers.0.notes: .*H4 is not a note"),
        (recipe(layer='notes = "A4:0"'), "a.layers.0.notes: .*A4:0 is not a note"),
        (recipe(layer='notes = "A4:3 |"'), "a.layers.0.notes: .*bar line falls on beat 3"),
        (recipe(level=0), "a: would clip"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, text, message):
    with pytest.raises(SourceError, match=rf"test\.toml: {message}"):
        build_text(tmp_path, text)


def test_a_name_is_used_once(tmp_path):
    (tmp_path / "other.toml").write_text(recipe())
    with pytest.raises(SourceError, match=r"test\.toml: a: is also at other\.toml"):
        build_text(tmp_path, recipe())
