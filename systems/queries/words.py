"""Making phrases, and putting them into a language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from components import Catalog, Phrase

PLACEHOLDER = re.compile(r"\{(\w+)\}")
CAPITALISED = "capitalised"
"""The key of a text that `say` begins with a capital, whatever is put into it."""


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Described(Named, Protocol):
    @property
    def description(self) -> str: ...


def phrase(key: str, /, **values: Phrase | str | int) -> Phrase:
    """A text's key, with the values for its placeholders."""
    return Phrase(key, tuple(values.items()))


def verbatim(text: object) -> Phrase:
    """Text that no language changes: a number, a file's name, something a user typed."""
    return Phrase("", default=str(text))


def joined(key: str, parts: Sequence[Phrase]) -> Phrase:
    """Phrases as one, by a text that has the placeholders `first` and `second`."""
    if len(parts) < 2:
        return parts[0] if parts else verbatim("")
    # In halves, so that a long list is not nested deeply.
    middle = (len(parts) + 1) // 2
    return phrase(key, first=joined(key, parts[:middle]), second=joined(key, parts[middle:]))


def capitalised(words: Phrase) -> Phrase:
    return phrase(CAPITALISED, words=words)


def key_or_words(text: str) -> Phrase:
    """What a mod wrote where it may give a text's key, or the words themselves."""
    return Phrase(text, default=text)


def name_of(thing: Named) -> Phrase:
    return Phrase(f"name.{thing.id}", default=thing.name or thing.id)


def description_of(thing: Described) -> Phrase:
    return Phrase(f"about.{thing.id}", default=thing.description)


def reworded(catalog: Catalog) -> Iterator[tuple[str, str, str]]:
    """Each description that a ruleset changes: its usual key, its key in that ruleset, and its English."""
    for ruleset, changes in catalog.changes.items():
        before = catalog.under(catalog.parents[ruleset]) if ruleset in catalog.parents else catalog
        for id, changed in changes.items():
            words = getattr(changed, "description", "")
            if words and words != getattr(before.definitions.get(id), "description", ""):
                yield f"about.{id}", f"about.{id}.{ruleset}", words


def rewordings(catalog: Catalog, texts: Mapping[str, str]) -> dict[str, str]:
    """More texts for `say`. A prefab does not know its ruleset, so these go by its English."""
    return {_worded(usual, english): texts.get(own, english) for usual, own, english in reworded(catalog)}


def _worded(key: str, english: str | None) -> str:
    return f"{key}\n{english}"


def team_name(player: int) -> Phrase:
    return Phrase(f"team.{player}")


def say(message: Phrase, texts: Mapping[str, str]) -> str:
    """The phrase in words. Values are put in once, so braces in a name stay as they are."""
    key = message.key
    template = texts.get(_worded(key, message.default), texts.get(key)) if key else None
    if template is None:
        return message.key if message.default is None else message.default
    values = {
        name: say(value, texts) if isinstance(value, Phrase) else str(value) for name, value in message.values
    }
    words = PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)
    return words[:1].upper() + words[1:] if message.key == CAPITALISED else words
