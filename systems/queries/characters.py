"""What may be in a line that a user typed, and which of its characters belong together."""

import re
import unicodedata
from collections.abc import Iterator

JOINERS = "\u200c\u200d"
"""Persian, the scripts of India and emoji are spelt with these, though they have no ink."""
_LONE_JOINER = re.compile(f"(?<![^\\x00-\\u05ff])[{JOINERS}]|(?<=[{JOINERS}])[{JOINERS}]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def is_printable(character: str) -> bool:
    """Emoji that are newer than this Python count too."""
    return character.isprintable() or character in JOINERS or "\U0001f300" <= character <= "\U0001faff"


def only_printable(text: str) -> str:
    """Without what could steer a terminal or turn the writing around, and without joiners that only hide."""
    return _LONE_JOINER.sub("", "".join(filter(is_printable, text)))


def clusters(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each letter with its marks, and of each emoji however many parts it has."""
    start = 0
    for index in range(1, len(text)):
        character = text[index]
        belongs = (
            unicodedata.category(character)[0] == "M"
            or character in JOINERS
            or "\U0001f3fb" <= character <= "\U0001f3ff"  # Tones of skin.
            or (text[index - 1] == "\u200d" and not character.isalpha())
            or _FLAG.fullmatch(text, start, index + 1)
        )
        if not belongs:
            yield start, index
            start = index
    if text:
        yield start, len(text)
