"""Plays sounds through pyglet. Whatever goes wrong with the sound device, the game goes on in silence."""

from __future__ import annotations

import atexit
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyglet.media import Player, Source
    from pyglet.media.codecs.base import AudioData

log = logging.getLogger(__name__)


class PygletSpeaker:
    """Plays WAV files. At most `voices` effects sound at once; one more cuts off the oldest."""

    def __init__(self, voices: int = 16) -> None:
        self._voices = voices
        self._sources: dict[bytes, Source | None] = {}
        self._effects: list[Player] = []
        self._music: Player | None = None
        self._looping: tuple[bytes | None, float] = (None, 0)
        self._opened = self._closed = False

    def play(self, sound: bytes, volume: float) -> None:
        if self._closed:
            return
        with self._or_fall_silent():
            if source := self._source(sound):
                # A player that has finished lets go of its source and its share of the device.
                self._effects = [player for player in self._effects if player.source]
                if len(self._effects) >= self._voices:
                    _stop(self._effects.pop(0))
                self._effects.append(_start(source, volume))

    def loop(self, music: bytes | None, volume: float) -> None:
        if self._closed or (music, volume) == self._looping:
            return
        changed, self._looping = music != self._looping[0], (music, volume)
        with self._or_fall_silent():
            if changed:
                if self._music:
                    _stop(self._music)
                source = None if music is None else self._source(music)
                self._music = _start(_endless(source), volume) if source else None
            elif self._music:
                self._music.volume = volume

    def close(self) -> None:
        """Stops everything for good."""
        self._closed = True
        atexit.unregister(self.close)
        for player in filter(None, (*self._effects, self._music)):
            with suppress(Exception):
                _stop(player)
        self._sources, self._effects, self._music = {}, [], None

    @contextmanager
    def _or_fall_silent(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each driver has errors of its own, with no common base.
            log.warning("Playing without sound: %s", error)
            self.close()

    def _source(self, sound: bytes) -> Source | None:
        if not self._opened:
            _open_device()
            self._opened = True
            # Registered after pyglet's own handler, so that players stop before their driver does.
            atexit.register(self.close)
        if sound not in self._sources:
            self._sources[sound] = _decode(sound)
        return self._sources[sound]


def _open_device() -> None:
    from pyglet.media import get_audio_driver
    from pyglet.media.drivers.silent.adaptation import SilentDriver

    # The silent driver would keep a thread busy with pretending to play.
    if isinstance(get_audio_driver(), SilentDriver):  # type: ignore[no-untyped-call]
        raise OSError("there is no sound device")


def _decode(sound: bytes) -> Source | None:
    from pyglet.media import load
    from pyglet.media.codecs.wave import WaveDecoder

    try:
        source = load("", io.BytesIO(sound), streaming=False, decoder=WaveDecoder())
        if source.duration:
            return source
        raise EOFError("it has no samples")
    except Exception as error:  # One bad file in a mod leaves the other sounds playing.
        log.warning("Skipping a sound that is not a playable WAV file: %r", error)
        return None


def _endless(source: Source) -> Source:
    """`Player.loop` lets the device run dry before it rewinds, which leaves a gap. This never ends."""
    from pyglet.media import StreamingSource

    reader = source.get_queue_source()

    class Endless(StreamingSource):
        audio_format = source.audio_format

        def seek(self, timestamp: float) -> None:
            reader.seek(timestamp)

        def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
            if data := reader.get_audio_data(num_bytes):
                return data
            self.seek(0)
            return reader.get_audio_data(num_bytes)

    return Endless()


def _start(source: Source, volume: float) -> Player:
    from pyglet.media import Player

    player = Player()
    player.volume = volume
    player.queue(source)
    player.play()
    return player


def _stop(player: Player) -> None:
    # Skipping the only source frees the player. `delete` alone would leak OpenAL's queued buffers.
    player.next_source()
