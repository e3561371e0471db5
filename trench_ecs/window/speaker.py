"""Plays sounds through pyglet. Whatever goes wrong with the sound device, the game goes on in silence."""

from __future__ import annotations

import atexit
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from trench_ecs.content.sounds import SAMPLE_BYTES, BadSound, Sound
from trench_ecs.window.limiter import MASTER, effects_gain, peaks_of

if TYPE_CHECKING:
    from pyglet.media import Player, Source

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Voice:
    player: Player
    sound: Sound
    volume: float
    began: float


class PygletSpeaker:
    """Plays sound files. At most `voices` effects sound at once; one more cuts off the oldest."""

    def __init__(self, voices: int = 16, clock: Callable[[], float] = time.monotonic) -> None:
        self._voices, self._clock = voices, clock
        self._sounds: dict[bytes, Sound | None] = {}
        self._peaks = cache(peaks_of)
        self._effects: list[_Voice] = []
        self._music: dict[bytes, _Voice | None] = {}
        self._ambience: dict[bytes, _Voice | None] = {}
        self._opened = self._closed = False

    def play(self, sound: bytes, volume: float) -> None:
        if self._closed:
            return
        with self._or_fall_silent():
            if voice := self._voice(sound, volume):
                if len(self._still_playing()) >= self._voices:
                    _stop(self._effects.pop(0).player)
                self._effects.append(voice)
                self._limit()
                voice.player.play()

    def loop(self, music: bytes | None, volume: float) -> None:
        self._keep_looping(self._music, [] if music is None else [music], volume)

    def surround(self, loops: Sequence[bytes], volume: float) -> None:
        self._keep_looping(self._ambience, loops, volume)

    def close(self) -> None:
        """Stops everything for good."""
        self._closed = True
        atexit.unregister(self.close)
        for voice in (*self._effects, *self._loops()):
            with suppress(Exception):
                _stop(voice.player)
        self._sounds, self._effects, self._music, self._ambience = {}, [], {}, {}

    def _keep_looping(
        self, playing: dict[bytes, _Voice | None], wanted: Sequence[bytes], volume: float
    ) -> None:
        is_as_loud = all(voice.volume == MASTER * volume for voice in playing.values() if voice)
        if self._closed or (is_as_loud and playing.keys() == {*wanted}):
            return
        with self._or_fall_silent():
            for sound in playing.keys() - wanted:
                if voice := playing.pop(sound):
                    _stop(voice.player)
            for sound in wanted:
                if sound not in playing:
                    playing[sound] = self._voice(sound, volume, endless=True)
            for voice in filter(None, playing.values()):
                voice.volume = voice.player.volume = MASTER * volume
                if not voice.player.playing:
                    voice.player.play()
            self._limit()

    def _voice(self, sound: bytes, volume: float, endless: bool = False) -> _Voice | None:
        if (opened := self._open(sound)) is None:
            return None
        return _Voice(_player(_source(opened, endless)), opened, MASTER * volume, self._clock())

    def _loops(self) -> list[_Voice]:
        return [voice for voice in (*self._music.values(), *self._ambience.values()) if voice]

    def _still_playing(self) -> list[_Voice]:
        # A player that has finished lets go of its source and its share of the device.
        self._effects = [voice for voice in self._effects if voice.player.source]
        return self._effects

    def _limit(self) -> None:
        if effects := self._still_playing():
            now = self._clock()
            gain = effects_gain(
                [(self._peaks(voice.sound), voice.volume) for voice in self._loops()],
                [(self._peaks(voice.sound), voice.volume, now - voice.began) for voice in effects],
            )
            for voice in effects:
                voice.player.volume = gain * voice.volume

    @contextmanager
    def _or_fall_silent(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each driver has errors of its own, with no common base.
            log.warning("Playing without sound: %s", error)
            self.close()

    def _open(self, sound: bytes) -> Sound | None:
        if not self._opened:
            _open_device()
            self._opened = True
            # Registered after pyglet's own handler, so that players stop before their driver does.
            atexit.register(self.close)
        if sound not in self._sounds:
            self._sounds[sound] = _playable(sound)
        return self._sounds[sound]


def _open_device() -> None:
    from pyglet.media import get_audio_driver
    from pyglet.media.drivers.silent.adaptation import SilentDriver

    # The silent driver would keep a thread busy with pretending to play.
    if isinstance(get_audio_driver(), SilentDriver):  # type: ignore[no-untyped-call]
        raise OSError("there is no sound device")


def _playable(data: bytes) -> Sound | None:
    try:
        sound = Sound(data)
        if any(sound.samples()):
            return sound
        raise BadSound("it has no samples")
    except BadSound as error:  # One bad file in a mod leaves the other sounds playing.
        log.warning("Skipping a sound: %s", error)
        return None


def _pieces(sound: Sound, endless: bool) -> Iterator[bytes]:
    # pyglet reads on a thread of its own, which an error would end for every sound.
    with suppress(BadSound):
        yield from sound.samples()
        # `Player.loop` lets the device run dry before it rewinds, which leaves a gap.
        while endless:
            yield from sound.samples()


def _source(sound: Sound, endless: bool = False) -> Source:
    """A source that decodes as it plays, so that long music starts at once."""
    from pyglet.media import StreamingSource
    from pyglet.media.codecs.base import AudioData, AudioFormat

    pieces = _pieces(sound, endless)

    class Decoding(StreamingSource):
        audio_format = AudioFormat(sound.channels, 8 * SAMPLE_BYTES, sound.rate)  # type: ignore[assignment]

        def seek(self, timestamp: float) -> None:
            """pyglet rewinds a source that it has done with. This one is never played again."""

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
            piece = next(pieces, b"")
            return AudioData(piece, len(piece)) if piece else None

    return Decoding()


def _player(source: Source) -> Player:
    from pyglet.media import Player

    player = Player()
    player.queue(source)
    return player


def _stop(player: Player) -> None:
    # Skipping the only source frees the player. `delete` alone would leak OpenAL's queued buffers.
    player.next_source()
