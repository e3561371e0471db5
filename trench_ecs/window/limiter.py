"""Keeps the sum of all that sounds at once below full scale, as a sound device may simply clip it."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, islice

from trench_ecs.content.sounds import SAMPLE_BYTES, BadSound, Sound

MASTER = 0.6
"""Everything is played this much softer, so that the loudest sounds have room."""
CEILING = 0.95
"""Resampling can overshoot a little."""
LEAST_ROOM = 0.2
"""What effects get beside loops that leave them nothing."""
BLOCK = 0.05
LATENCY = 0.1
"""The seconds by which a device may be behind."""
MEASURED = 1200
"""Only so many blocks of a sound are read. What follows may be at full scale."""

Peaks = Sequence[float]
"""For each block of a sound: the highest sample from there to its end, as a share of full scale."""


def peaks_of(sound: Sound) -> Peaks:
    found = list(islice(_blocks(sound), MEASURED))
    return [1] * MEASURED if len(found) == MEASURED else list(accumulate(reversed(found), max))[::-1]


def effects_gain(
    loops: Iterable[tuple[Peaks, float]], effects: Iterable[tuple[Peaks, float, float]]
) -> float:
    """By how much to turn all effects down. Each sound has its volume, and an effect its age in seconds.

    It holds until another sound starts, as it counts all that is still to come.
    """
    room = max(LEAST_ROOM, CEILING - sum(peaks[0] * volume for peaks, volume in loops))
    wanted = sum(
        peaks[min(len(peaks) - 1, int(max(0, age - LATENCY) / BLOCK))] * volume
        for peaks, volume, age in effects
    )
    return min(1, room / wanted) if wanted else 1


def _blocks(sound: Sound) -> Iterable[float]:
    size, rest = round(BLOCK * sound.rate) * sound.channels * SAMPLE_BYTES, b""
    # A file that is damaged halfway plays as far as it can.
    with suppress(BadSound):
        for piece in sound.samples():
            rest += piece
            while len(rest) >= size:
                yield _peak(rest[:size])
                rest = rest[size:]
    yield _peak(rest)


def _peak(data: bytes) -> float:
    samples = array("h", data)
    return max(max(samples), -min(samples)) / 2**15 if samples else 0
