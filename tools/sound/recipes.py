"""Reads the text sources: voices, and the sounds that are played on them."""

import tomllib
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    TypeAdapter,
    ValidationError,
)

from tools.art.source import SourceError
from tools.sound.notes import Note, read_notes

VOICES_FILE = "voices.toml"
Entry = TypeVar("Entry")


class Oscillator(BaseModel, extra="forbid", frozen=True):
    """A tone or a band of noise, and its shape in time. docs/sound.md explains each field."""

    partials: tuple[float, ...] = (1,)
    noise: PositiveFloat | None = None
    ratio: PositiveFloat = 1
    gain: float = 1
    attack: PositiveFloat = 0.003
    decay: PositiveFloat = float("inf")
    fade: NonNegativeFloat = 0
    release: PositiveFloat = 0.01
    damping: NonNegativeFloat = 0
    bloom: NonNegativeFloat = 0
    vibrato: tuple[float, float] = (0, 0)
    tremolo: tuple[float, float] = (0, 0)


Voice = Annotated[tuple[Oscillator, ...], Field(min_length=1)]


class Layer(BaseModel, extra="forbid", frozen=True):
    """One voice, playing either one stroke of `length` or a list of notes, from each time in `at`."""

    voice: str
    at: Annotated[tuple[NonNegativeFloat, ...], Field(min_length=1)] = (0,)
    gain: PositiveFloat = 1
    pitch: Annotated[tuple[PositiveFloat, ...], Field(min_length=1)] = (440,)
    length: PositiveFloat = 1
    notes: Annotated[tuple[Note, ...], BeforeValidator(read_notes)] = ()


class Sound(BaseModel, extra="forbid", frozen=True):
    layers: Annotated[tuple[Layer, ...], Field(min_length=1)]
    level: float
    tempo: PositiveFloat = 60
    loop: PositiveFloat | None = None
    drive: PositiveFloat | None = None
    room: tuple[NonNegativeFloat, PositiveFloat] = (0, 0.01)
    half_rate: bool = False
    eight_bit: bool = False


def read_voices(folder: Path) -> dict[str, Voice]:
    return _read(folder / VOICES_FILE, TypeAdapter(dict[str, Voice]))


def read_sounds(folder: Path) -> dict[str, tuple[str, Sound]]:
    """Every sound by name, with its place."""
    sounds: dict[str, tuple[str, Sound]] = {}
    for path in sorted(set(folder.glob("*.toml")) - {folder / VOICES_FILE}):
        for name, sound in _read(path, TypeAdapter(dict[str, Sound])).items():
            place = f"{path.name}: {name}"
            if name in sounds:
                raise SourceError(f"{place}: is also at {sounds[name][0]}")
            sounds[name] = place, sound
    return sounds


def _read(path: Path, form: TypeAdapter[Entry]) -> Entry:
    try:
        return form.validate_python(tomllib.loads(path.read_text(encoding="utf-8")))
    except ValidationError as error:
        first = error.errors()[0]
        raise SourceError(f"{path.name}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    except ValueError as error:
        raise SourceError(f"{path.name}: {error}") from error
