"""Warnings about texts that the game cannot draw as they were written."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from systems.frontend.graphics.typeface import Typeface
from trench_ecs.content.problems import Fault, Keys

EXAMPLES = 5
MAX_LETTERS = 10_000
"""Each different letter is drawn once to test it. A Chinese translation has a few thousand."""
SHAPED_SCRIPTS = {
    *("BALINESE", "BENGALI", "DEVANAGARI", "GUJARATI", "GURMUKHI", "JAVANESE", "KANNADA", "KHMER", "LAO"),
    *("MALAYALAM", "MONGOLIAN", "MYANMAR", "ORIYA", "SINHALA", "TAMIL", "TELUGU", "THAI", "TIBETAN"),
}
"""Their letters join, stack or change places. Unicode begins each letter's name with its script's."""

_typeface = lru_cache(maxsize=8)(Typeface)


def lettering_faults(texts: Mapping[Keys, str], font: bytes | None, remedy: str) -> Iterator[Fault]:
    """One fault of each sort, at the first text that has it. `remedy` is for lacking letters."""
    characters = list(dict.fromkeys("".join(texts.values())))[:MAX_LETTERS]

    def fault(test: Callable[[str], bool], what: str) -> Iterator[Fault]:
        if found := dict.fromkeys(filter(test, characters)):
            places = [keys for keys, text in texts.items() if not found.keys().isdisjoint(text)]
            letters = " ".join(list(found)[:EXAMPLES]) + (" …" if len(found) > EXAMPLES else "")
            others = f" (here and in {len(places) - 1} more)" if places[1:] else ""
            yield places[0], what.format(letters=f'"{letters}"{others}', remedy=remedy)

    yield from fault(_typeface(font).lacks, "the font has no {letters}, so boxes are drawn; {remedy}")
    yield from fault(
        _runs_leftwards, "{letters} will come out reversed: the game cannot write from right to left"
    )
    yield from fault(_is_shaped, "{letters} will come out wrong: the game cannot shape this script")


def _runs_leftwards(character: str) -> bool:
    return character.isalpha() and unicodedata.bidirectional(character) in ("R", "AL")


def _is_shaped(character: str) -> bool:
    script = unicodedata.name(character, "").partition(" ")[0]
    return script in SHAPED_SCRIPTS and unicodedata.category(character)[0] in "LM"
