"""Loaded content: prefabs, languages, and the catalog that holds them all."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated, ClassVar, TypeVar

from components.base import DEFINITIONS, Asset, Component, Definition, record

C = TypeVar("C", bound=Component)
D = TypeVar("D", bound=Definition)

GAME = "game:"
"""Before an id, this names the game's own entry, even where a mod has taken the id for one of its own."""


@record
class Prefab(Definition):
    """The components that a new entity starts with."""

    KINDS: ClassVar = (
        *("unit", "hq", "trench", "remains", "terrain", "flag", "cloud"),
        *("skill", "trait", "doctrine", "effect", "widget"),
        *("ability", "counter", "movement", "kit", "perk"),
    )

    id: str
    kind: str = "unit"
    name: str = ""
    """What players see. A language translates it under the key `name.<id>`."""
    description: str = ""
    """A line for the field manual. A language translates it under the key `about.<id>`."""
    components: tuple[Component, ...] = ()

    def get(self, kind: type[C]) -> C | None:
        for part in self.components:
            if isinstance(part, kind):
                return part
        return None

    def __getitem__(self, kind: type[C]) -> C:
        if (part := self.get(kind)) is None:
            raise KeyError(f"{self.id} has no {kind.__name__}")
        return part


@record
class Language(Definition):
    """The texts that players read. A missing one is taken from English."""

    KINDS: ClassVar = ("language",)

    id: str
    name: str = ""
    """The language's own name for itself."""
    font: Annotated[str, Asset("font")] | None = None
    """A TrueType or OpenType file, for letters beyond Latin, Greek and Cyrillic."""
    texts: dict[str, str] = field(default_factory=dict)
    """Texts by key, with `{placeholders}`."""


@record
class Phrase:
    """Something to tell a player, before it is put into a language."""

    key: str
    values: tuple[tuple[str, "Phrase | str | int"], ...] = ()
    default: str | None = None
    """What to say if no language has the key."""


@record
class Catalog:
    """All loaded content, with inheritance and patches resolved."""

    definitions: Mapping[str, Definition]
    files: Mapping[str, bytes]
    """Pictures, fonts and sounds, by the keys that the definitions hold."""
    parents: Mapping[str, str]
    """The id that each definition extends."""
    changes: Mapping[str, Mapping[str, Definition]] = field(default_factory=dict)
    """By ruleset, the definitions that differ in its matches."""

    def family(self, id: str) -> list[str]:
        """The id, then the one that it extends, and so on."""
        return [id, *self.family(self.parents[id])] if id in self.parents else [id]

    def under(self, ruleset: str) -> "Catalog":
        """The content as this ruleset's matches see it."""
        found = self.find(DEFINITIONS["ruleset"], ruleset)
        ruleset = found.id if found else ruleset
        changed = next((self.changes[id] for id in self.family(ruleset) if id in self.changes), None)
        return replace(self, definitions={**self.definitions, **changed}) if changed else self

    def find(self, kind: type[D], id: str) -> D | None:
        if isinstance(found := self.definitions.get(id), kind):
            return found
        # Whether the game's entry has the prefix depends on the mods, which code and saves cannot know.
        found = self.definitions.get(id.removeprefix(GAME) if id.startswith(GAME) else GAME + id)
        return found if isinstance(found, kind) else None

    def widget(self, id: str) -> Prefab:
        """The game's widget, and never a mod's unit of the same id."""
        return self.get(Prefab, GAME + id)

    def get(self, kind: type[D], id: str) -> D:
        if (found := self.find(kind, id)) is None:
            raise KeyError(f"no {kind.__name__} has the id {id!r}")
        return found

    def all(self, kind: type[D]) -> list[D]:
        return [found for found in self.definitions.values() if isinstance(found, kind)]

    def prefabs(self, kind: str) -> list[Prefab]:
        return [prefab for prefab in self.all(Prefab) if prefab.kind == kind]
