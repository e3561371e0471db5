"""Mixes a sound's layers, puts them in a room, and sets their loudness."""

from collections.abc import Iterator

import numpy as np

from tools.sound.recipes import Sound, Voice
from tools.sound.synth import RATE, Dice, Signal, band, ease, filtered, samples, stroke

CEILING = 0.9
RUMBLE_HERTZ = 35
ECHO_HERTZ = 1200
# The ear judges a short sound by its loudest moment, and music by whole bars.
EFFECT_SECONDS, MUSIC_SECONDS = 0.15, 3.0
ENDING_SECONDS = 0.02
INAUDIBLE = 0.003


def render(sound: Sound, voices: dict[str, Voice], dice: Dice) -> Signal:
    signal = _mix(list(_strokes(sound, voices, dice)))
    if not signal.any():
        raise ValueError("is silent")
    if sound.drive:
        signal = np.tanh(sound.drive * signal / np.abs(signal).max())
    signal = _in_room(signal, *sound.room, dice)
    signal = _wrap(signal, samples(sound.loop * 60 / sound.tempo)) if sound.loop else _end(signal)
    signal *= 10 ** ((sound.level - loudness(signal, MUSIC_SECONDS if sound.loop else EFFECT_SECONDS)) / 20)
    if (peak := np.abs(signal).max()) > CEILING:
        raise ValueError(f"would clip: lower its level by {20 * np.log10(peak / CEILING):.1f} dB")
    return signal


def loudness(signal: Signal, seconds: float) -> float:
    """Decibels below full scale in the loudest stretch, counting bass for less and treble for more."""
    window = samples(seconds)
    heard = filtered(
        _padded(signal, window),
        lambda hertz: hertz / np.hypot(hertz, 150) * np.hypot(1500, 1.6 * hertz) / np.hypot(1500, hertz),
    )
    energy = np.concatenate(([0], np.cumsum(heard**2)))
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))


def _strokes(sound: Sound, voices: dict[str, Voice], dice: Dice) -> Iterator[tuple[int, Signal]]:
    beat = 60 / sound.tempo
    for layer in sound.layers:
        if layer.voice not in voices:
            raise ValueError(f"no voice is named {layer.voice}")
        notes = [(note.start, note.beats, [note.hertz], note.gain) for note in layer.notes]
        for at in layer.at:
            for start, beats, pitches, gain in notes or [(0, layer.length, list(layer.pitch), 1)]:
                signal = stroke(voices[layer.voice], pitches, beats * beat, dice)
                yield samples((at + start) * beat), layer.gain * gain * signal


def _mix(strokes: list[tuple[int, Signal]]) -> Signal:
    mixed = np.zeros(max(start + len(signal) for start, signal in strokes))
    for start, signal in strokes:
        mixed[start : start + len(signal)] += signal
    return mixed


def _in_room(signal: Signal, share: float, seconds: float, dice: Dice) -> Signal:
    """Adds a dying echo, and takes away any rumble and constant offset."""
    length = samples(seconds)
    echo = band(ECHO_HERTZ, 3, length, dice) * np.linspace(1, 0, length) ** 3
    echo *= ease(np.linspace(0, 20, length))
    echo *= share / np.linalg.norm(echo)
    padded = _padded(signal, length + RATE // 4)
    room = 1 + np.fft.rfft(echo, len(padded))
    heard = filtered(padded, lambda hertz: room * (1j * hertz / (1j * hertz + RUMBLE_HERTZ)) ** 2)
    return heard[: len(signal) + length]


def _padded(signal: Signal, at_least: int) -> Signal:
    """Followed by silence up to a power of two, the size that a Fourier transform is quickest at."""
    return np.pad(signal, (0, 2 ** (len(signal) + at_least).bit_length() - len(signal)))


def _end(signal: Signal) -> Signal:
    """Cuts off the tail that is too faint to hear, and fades to exactly nothing."""
    fade = samples(ENDING_SECONDS)
    kept = signal[: np.flatnonzero(np.abs(signal) > INAUDIBLE * np.abs(signal).max())[-1] + fade]
    return kept * ease(np.arange(len(kept))[::-1] / fade)


def _wrap(signal: Signal, length: int) -> Signal:
    """What rings on past the end of a loop is heard over its start, so the seam is like any other step."""
    return np.asarray(np.pad(signal, (0, -len(signal) % length)).reshape(-1, length).sum(axis=0))
