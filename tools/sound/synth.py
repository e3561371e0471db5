"""Turns one stroke of a voice into samples."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from tools.sound.recipes import Oscillator, Voice

RATE = 22_050
Signal = NDArray[np.float64]
# NumPy promises that this generator's numbers never change, which it does not for the newer ones.
Dice = np.random.RandomState


def stroke(voice: Voice, pitches: Sequence[float], seconds: float, dice: Dice) -> Signal:
    """The voice, gliding evenly through the pitches, and then its release."""
    time = np.arange(samples(seconds + max(part.release for part in voice))) / RATE
    glide = np.exp(np.interp(time, np.linspace(0, seconds, len(pitches)), np.log(pitches)))
    signal = np.zeros(len(time))
    for part in voice:
        hertz = glide * part.ratio * (1 + _wobble(part.vibrato, time))
        wave = _noise(hertz, part.noise, dice) if part.noise else _tone(hertz, part, time)
        signal += part.gain * wave * _envelope(part, time, seconds)
    return signal


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def ease(progress: Signal) -> Signal:
    """From 0 to 1 with no corner, as a corner is heard as a click."""
    clipped = np.clip(progress, 0, 1)
    return clipped * clipped * (3 - 2 * clipped)


def filtered(signal: Signal, response: Callable[[Signal], NDArray[np.inexact]]) -> Signal:
    """Scales each frequency by the response. The signal's end wraps round to its start."""
    hertz = np.arange(len(signal) // 2 + 1, dtype=np.float64) * RATE / len(signal)
    return np.fft.irfft(np.fft.rfft(signal) * response(hertz), len(signal))


def band(centre: float, octaves: float, length: int, dice: Dice) -> Signal:
    """Noise around a frequency, with a mean square of 1."""
    noise = filtered(
        dice.standard_normal(length), lambda hertz: np.exp(-((np.log2((hertz + 1) / centre) / octaves) ** 2))
    )
    return noise / float(np.std(noise))


def _tone(hertz: Signal, part: Oscillator, time: Signal) -> Signal:
    turn = np.exp(2j * np.pi / RATE * np.cumsum(hertz))
    # A plucked string loses its overtones; a horn gains them as the breath builds.
    brightness = np.exp(-part.damping * time) * (1 - 0.6 * np.exp(-time / part.bloom) if part.bloom else 1)
    below_aliasing = part.partials[: int(RATE / 2 / hertz.max())]
    # The nth power of `turn` is the nth harmonic, so one polynomial sums them all.
    wave = (turn * np.polyval(below_aliasing[::-1], brightness * turn)).imag
    return np.asarray(wave / np.linalg.norm(part.partials))


def _noise(hertz: Signal, octaves: float, dice: Dice) -> Signal:
    """Noise at the highest pitch, played back more slowly wherever the pitch is lower."""
    highest = float(hertz.max())
    noise = band(highest, octaves, len(hertz), dice)
    return np.interp(np.cumsum(hertz / highest), np.arange(len(noise)), noise) / 2


def _envelope(part: Oscillator, time: Signal, seconds: float) -> Signal:
    end = seconds + part.release
    edges = ease(time / part.attack) * ease((end - time) / part.release)
    fall = np.exp(-time / part.decay) * np.clip(1 - time / end, 0, 1) ** part.fade
    return np.asarray(edges * fall * (1 + _wobble(part.tremolo, time)))


def _wobble(wobble: tuple[float, float], time: Signal) -> Signal | float:
    hertz, depth = wobble
    return depth * np.sin(2 * np.pi * hertz * time) if depth else 0
