"""Warnings about texts that not every computer can draw."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from systems.frontend.graphics.typeface import Typeface
from trench_ecs.content.problems import Fault, Keys

EXAMPLES = 5
MAX_LETTERS = 10_000
"""Each different letter is drawn once to test it. A Chinese translation has a few thousand."""

_typeface = lru_cache(maxsize=8)(Typeface)


def lettering_faults(texts: Mapping[Keys, str], font: bytes | None, remedy: str) -> Iterator[Fault]:
    """One fault for all the letters that the fonts lack, at the first text that has any."""
    characters = list(dict.fromkeys("".join(texts.values())))[:MAX_LETTERS]
    if found := dict.fromkeys(filter(_typeface(font).lacks, characters)):
        places = [keys for keys, text in texts.items() if not found.keys().isdisjoint(text)]
        letters = " ".join(list(found)[:EXAMPLES]) + (" …" if len(found) > EXAMPLES else "")
        others = f" (here and in {len(places) - 1} more)" if places[1:] else ""
        cause = f'the font has no "{letters}"{others}, so some computers draw boxes'
        yield places[0], f"{cause}; {remedy}"
