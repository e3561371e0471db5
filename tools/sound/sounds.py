"""Renders the sources to samples, and keeps a folder of WAV files equal to them."""

import wave
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tools.art.source import SourceError
from tools.sound.mixer import render
from tools.sound.recipes import read_sounds, read_voices
from tools.sound.synth import RATE, Dice

Samples = NDArray[np.int16]
FULL_SCALE = 32_767
COARSE_STEP = 256
"""One step of an 8-bit sample."""


def build(source: Path) -> dict[str, Samples]:
    """Every sound, by its file name."""
    voices, built = read_voices(source), {}
    for name, (place, sound) in read_sounds(source).items():
        try:
            # Seeded by name, so that editing one sound changes no other.
            signal = render(sound, voices, Dice(zlib.crc32(name.encode())))
        except ValueError as error:
            raise SourceError(f"{place}: {error}") from error
        if sound.half_rate:
            # An effect starts from silence. In a loop that would be a click.
            padded = signal[: len(signal) // 2 * 2] if sound.loop else np.pad(signal, (2, len(signal) % 2))
            signal = padded.reshape(-1, 2).mean(axis=1).repeat(2)
        step = COARSE_STEP if sound.eight_bit else 1
        built[f"{name}.wav"] = (np.round(signal * FULL_SCALE / step) * step).astype(np.int16)
    return built


def differences(sounds: dict[str, Samples], folder: Path) -> list[str]:
    """The files that are missing, stale or different. A sample may be one step off, as machines round."""
    present = {path.name for path in folder.glob("*.wav")}
    same = {name for name in present & sounds.keys() if _matches(sounds[name], folder / name)}
    return sorted((present | sounds.keys()) - same)


def write(sounds: dict[str, Samples], folder: Path) -> list[str]:
    """Writes or removes only the files that differ, and returns their names."""
    folder.mkdir(parents=True, exist_ok=True)
    changed = differences(sounds, folder)
    for name in changed:
        if name in sounds:
            samples, rate = _stored(sounds[name])
            with wave.open(str(folder / name), "wb") as file:
                file.setparams((1, samples.itemsize, rate, 0, "NONE", ""))
                file.writeframes(samples.tobytes())
        else:
            (folder / name).unlink()
    return changed


def _stored(samples: Samples) -> tuple[NDArray[np.integer], int]:
    """A file's samples and their rate. Equal pairs are stored once, and coarse samples in one byte each."""
    is_paired = np.array_equal(samples[::2], samples[1::2])
    kept, rate = (samples[::2], RATE // 2) if is_paired else (samples, RATE)
    return kept if (kept % COARSE_STEP).any() else (kept // COARSE_STEP + 128).astype(np.uint8), rate


def _matches(built: Samples, path: Path) -> bool:
    samples, rate = _stored(built)
    try:
        with wave.open(str(path)) as file:
            form, saved = file.getparams()[:3], np.frombuffer(file.readframes(-1), samples.dtype)
    except (wave.Error, EOFError, ValueError):
        return False
    if (form, len(saved)) != ((1, samples.itemsize, rate), len(samples)):
        return False
    return bool(np.abs(saved.astype(int) - samples).max() <= 1)
