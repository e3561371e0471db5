"""One tone, as the usual tools save it. ffmpeg made the files in samples/tones from its `sine` source."""

import struct
from array import array
from itertools import pairwise
from math import sin, tau

import pytest

from tests.content.making import SAMPLES

HERTZ, SECONDS = 440, 0.25
PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
GUID_TAIL = bytes.fromhex("000000001000800000aa00389b71")
ID3 = b"ID3\3\0\0\0\0\1\0" + bytes(128)


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def sample(value, bits, coding):
    if coding == FLOAT:
        return struct.pack("<f" if bits == 32 else "<d", value)
    whole = round(value * 2 ** (bits - 1))
    return bytes([whole + 128]) if bits == 8 else whole.to_bytes(bits // 8, "little", signed=True)


def wav(bits=16, channels=1, rate=8000, coding=PCM, mask=None, before=b"", after=b"", samples=None):
    """With a `mask` of speakers, it has the extensible header."""
    if samples is None:
        values = (sin(tau * HERTZ * frame / rate) / 2 for frame in range(int(SECONDS * rate)))
        samples = b"".join(sample(value, bits, coding) * channels for value in values)
    size = channels * bits // 8
    head = struct.pack(
        "<HHIIHH", coding if mask is None else EXTENSIBLE, channels, rate, rate * size, size, bits
    )
    head += b"" if mask is None else struct.pack("<HHIH", 22, bits, mask, coding) + GUID_TAIL
    return chunk(b"RIFF", b"WAVE" + before + chunk(b"fmt ", head) + chunk(b"data", samples) + after)


def saved(name):
    return (SAMPLES / "tones" / name).read_bytes()


PLAYABLE = {
    **{f"{bits}_bit.wav": wav(bits) for bits in (8, 16, 24, 32)},
    **{f"float_{bits}.wav": wav(bits, coding=FLOAT) for bits in (32, 64)},
    **{f"{rate}_hz.wav": wav(rate=rate) for rate in (4000, 11_025, 48_000, 192_000)},
    "extensible.wav": wav(24, 2, mask=3),
    "extensible_float.wav": wav(32, coding=FLOAT, mask=4),
    "extensible_left.wav": wav(mask=1),
    "surround.wav": wav(channels=6, mask=0x3F),
    "four_channels.wav": wav(channels=4),
    "chunks.wav": wav(
        before=chunk(b"JUNK", bytes(27)) + chunk(b"bext", bytes(602)), after=chunk(b"id3 ", ID3)
    ),
    "piped.wav": wav()[:4] + b"\xff" * 4 + wav()[8:40] + b"\xff" * 4 + wav()[44:],
    **{name: saved(name) for name in ("mono.ogg", "stereo.ogg", "plain.mp3", "tagged.mp3", "adpcm.wav")},
    **{name: saved(name) for name in ("16_bit.flac", "24_bit.flac")},
    "tagged.flac": ID3 + saved("16_bit.flac"),
}


def assert_is_the_tone(samples, channels, rate):
    assert channels in (1, 2)
    for channel in range(channels):
        values = array("h", samples)[channel::channels]
        # Some formats pad the sound with silence.
        assert SECONDS - 0.005 <= len(values) / rate <= SECONDS + 0.05
        middle = values[rate // 10 : rate // 5]
        assert sum(a < 0 <= b for a, b in pairwise(middle)) == pytest.approx(HERTZ / 10, abs=1)
        assert max(middle) > 10_000
