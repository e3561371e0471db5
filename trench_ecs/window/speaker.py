"""Plays sounds through pyglet. Whatever goes wrong with the sound device, the game goes on in silence."""

from __future__ import annotations

import atexit
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from trench_ecs.content.sounds import SAMPLE_BYTES, BadSound, Sound

if TYPE_CHECKING:
    from pyglet.media import Player, Source

log = logging.getLogger(__name__)


class PygletSpeaker:
    """Plays sound files. At most `voices` effects sound at once; one more cuts off the oldest."""

    def __init__(self, voices: int = 16) -> None:
        self._voices = voices
        self._sounds: dict[bytes, Sound | None] = {}
        self._effects: list[Player] = []
        self._music: Player | None = None
        self._looping: tuple[bytes | None, float] = (None, 0)
        self._opened = self._closed = False

    def play(self, sound: bytes, volume: float) -> None:
        if self._closed:
            return
        with self._or_fall_silent():
            if opened := self._open(sound):
                # A player that has finished lets go of its source and its share of the device.
                self._effects = [player for player in self._effects if player.source]
                if len(self._effects) >= self._voices:
                    _stop(self._effects.pop(0))
                self._effects.append(_start(_source(opened), volume))

    def loop(self, music: bytes | None, volume: float) -> None:
        if self._closed or (music, volume) == self._looping:
            return
        changed, self._looping = music != self._looping[0], (music, volume)
        with self._or_fall_silent():
            if changed:
                if self._music:
                    _stop(self._music)
                opened = None if music is None else self._open(music)
                self._music = _start(_source(opened, endless=True), volume) if opened else None
            elif self._music:
                self._music.volume = volume

    def close(self) -> None:
        """Stops everything for good."""
        self._closed = True
        atexit.unregister(self.close)
        for player in filter(None, (*self._effects, self._music)):
            with suppress(Exception):
                _stop(player)
        self._sounds, self._effects, self._music = {}, [], None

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
