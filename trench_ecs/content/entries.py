"""Entries: the objects in content files, each of which defines or patches one id."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Annotated, Any

from annotated_types import Len

from components.base import DEFINITIONS, record
from trench_ecs.content.assets import Assets
from trench_ecs.content.problems import BadInput, Keys, Problem, key_path, printable
from trench_ecs.content.validation import validate
from trench_ecs.content.wording import found, unknown

Id = Annotated[str, Len(1, 100)]


@record
class Heading:
    """The keys that every entry may have."""

    id: Id
    """Its name in other files. The file's name unless given. An id that exists already patches it."""
    kind: str | None = None
    """What it is. A unit unless given or inherited."""
    extends: Id | None = None
    """The id to inherit from. Objects merge key by key, a list replaces a list, and null removes."""
    for_: Id | None = None
    """A ruleset. The entry then changes a prefab, commander or mind only there, and in its children."""

    def __post_init__(self) -> None:
        if self.id != printable(self.id.strip()):
            raise ValueError(f"the id {found(self.id)} has a space at one end, or an invisible character")


HEADING_KEYS = ("id", "kind", "extends", "for")


@dataclass(frozen=True, eq=False)
class Entry:
    heading: Heading
    body: dict[str, Any]
    assets: Assets = field(repr=False)
    """The files of its mod. This also tells one mod's entries from another's."""
    name: str
    """The name of its file in the mod."""
    keys: Keys = ()
    """Where it is in the file."""
    spellings: Mapping[Keys, Keys] = field(default_factory=dict)
    """For an entry made from another format: what the file calls each value."""
    written_id: str = ""
    """The id in its file, if it had to give that up to another entry."""

    @property
    def file(self) -> str:
        return self.assets.pack.label(self.name)

    def problem(self, keys: Keys, message: str, warning: bool = False) -> Problem:
        return Problem(self.file, key_path((*self.keys, *self.spellings.get(keys, keys))), message, warning)

    def note(self, keys: Keys, message: str) -> Problem:
        return replace(self.problem(keys, message, warning=True), note=True)

    def depth_of(self, keys: Keys) -> int:
        """How many of these keys lead somewhere in this entry."""
        value: Any = self.body
        for depth, key in enumerate(keys):
            try:
                value = value[key]
            except (LookupError, TypeError):
                return depth
        return len(keys)

    def settings(self) -> dict[Keys, Any]:
        """Each value that it sets, by its keys."""
        return dict(_leaves(self.body, ()))


def entries_in(data: Any, name: str, assets: Assets) -> Iterator[Entry | Problem]:
    """The entries of a file that holds one object or a list of them."""
    file = assets.pack.label(name)
    stem = unicodedata.normalize("NFC", PurePosixPath(name).stem)
    places: list[tuple[Keys, Any]] = (
        [((index,), item) for index, item in enumerate(data)] if isinstance(data, list) else [((), data)]
    )
    for keys, item in places:
        if not isinstance(item, dict):
            yield Problem(file, key_path(keys), f"expected an object {{...}}, but found {found(item)}")
            continue
        given = {key: item[key] for key in HEADING_KEYS if key in item}
        try:
            heading = validate(Heading, {"id": stem} | given, file, key_path(keys))
        except BadInput as error:
            yield from error.problems
            continue
        body = {key: value for key, value in item.items() if key not in (*HEADING_KEYS, "$schema")}
        entry = Entry(heading, body, assets, name, keys)
        if heading.for_ and heading.extends:
            cause = 'an entry with "for" changes what exists; define it in an entry without "for"'
            yield entry.problem(("extends",), cause)
        elif heading.kind is None or heading.kind in DEFINITIONS:
            yield entry
        else:
            yield entry.problem(("kind",), unknown("kind", heading.kind, DEFINITIONS))


def _leaves(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, (*keys, key))
    else:
        yield keys, value
