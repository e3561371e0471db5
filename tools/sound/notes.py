"""Reads a note list, such as `D4:1.5 E4:.5 D4+F4:1 - |`."""

import re
from fractions import Fraction
from typing import NamedTuple

BEATS_IN_A_BAR = 4
SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
ACCIDENTALS = {"b": -1, "": 0, "#": 1}
ACCENTS = {"~": 0.5, "": 1.0, "!": 1.5}
PITCH = re.compile(r"([A-G])([b#]?)(\d)")
WORD = re.compile(r"(?P<pitches>[^:~!]+)(?P<accent>[~!]?)(:(?P<beats>\d*\.?\d+|\d+/[1-9]\d*))?")


class Note(NamedTuple):
    start: float
    beats: float
    hertz: float
    gain: float


def read_notes(text: object) -> tuple[Note, ...]:
    notes: list[Note] = []
    now, beats = Fraction(0), Fraction(1)
    for word in str(text).split():
        if word == "|":
            if now % BEATS_IN_A_BAR:
                raise ValueError(f"a bar line falls on beat {float(now):g}")
            continue
        if not (match := WORD.fullmatch(word)) or not (beats := Fraction(match["beats"] or beats)):
            raise ValueError(f"{word} is not a note")
        if match["pitches"] != "-":
            gain = ACCENTS[match["accent"]]
            notes += (Note(float(now), float(beats), _hertz(p), gain) for p in match["pitches"].split("+"))
        now += beats
    return tuple(notes)


def _hertz(pitch: str) -> float:
    if not (match := PITCH.fullmatch(pitch)):
        raise ValueError(f"{pitch} is not a note")
    letter, accidental, octave = match.groups()
    return 440 * 2 ** (int(octave) - 4 + (SEMITONES_FROM_A[letter] + ACCIDENTALS[accidental]) / 12)
