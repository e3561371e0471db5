"""The one decoder of sounds, which `check` and the speaker share."""

from collections.abc import Iterator

CHECKED_MINUTES = 30
"""A sound is decoded as it plays, so it may be longer. `check` must not take days over it."""
LOWEST_RATE, HIGHEST_RATE = 8_000, 48_000
"""Every sound device plays these rates. A sound of another is resampled."""
SAMPLE_BYTES = 2

_UNREADABLE = (
    "this is not a WAV, OGG Vorbis, MP3 or FLAC sound, or it is damaged; "
    "if it is Opus, AAC, WMA or MIDI, export it as OGG Vorbis"
)


class BadSound(ValueError):
    """A file cannot be played. The message says why."""


class Sound:
    """A sound file, as 16-bit mono or stereo. Raises `BadSound`."""

    def __init__(self, data: bytes) -> None:
        # Imported late, as it takes a while and most commands play nothing.
        from miniaudio import ffi, lib

        # miniaudio's functions convert to a rate that they are given, and resampling puts a click into a
        # loop. Only its decoder can tell the rate of a file of any format.
        decoder, as_stored = ffi.new("ma_decoder *"), lib.ma_decoder_config_init(lib.ma_format_s16, 0, 0)
        if lib.ma_decoder_init_memory(data, len(data), ffi.addressof(as_stored), decoder) != lib.MA_SUCCESS:
            raise BadSound(_UNREADABLE)
        channels, rate = decoder.outputChannels, decoder.outputSampleRate
        lib.ma_decoder_uninit(decoder)
        # miniaudio decodes these to loud noise.
        if channels == 6 and data.startswith(b"OggS"):
            raise BadSound("an OGG file in 5.1 surround cannot be played; export it as stereo")
        self._data = data
        self.channels: int = min(channels, 2)
        self.rate: int = min(max(rate, LOWEST_RATE), HIGHEST_RATE)

    def samples(self) -> Iterator[bytes]:
        """The samples from the start, in pieces, so that long music is never in memory as a whole."""
        import miniaudio

        try:
            for piece in miniaudio.stream_memory(
                self._data, nchannels=self.channels, sample_rate=self.rate, frames_to_read=4096
            ):
                yield piece.tobytes()
        except miniaudio.MiniaudioError:
            raise BadSound(_UNREADABLE) from None


def check_sound(data: bytes) -> None:
    """Decode the beginning of a sound. Raises `BadSound`."""
    sound = Sound(data)
    room = CHECKED_MINUTES * 60 * sound.rate * sound.channels * SAMPLE_BYTES
    for piece in sound.samples():
        if (room := room - len(piece)) < 0:
            return
