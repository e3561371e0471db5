"""Which entries make up each id: its own, its patches, and those that it inherits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from components.content import GAME
from trench_ecs.content.entries import Entry
from trench_ecs.content.problems import Keys, Problem, did_you_mean
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.content.wording import unknown, with_article

MAX_DEPTH = 32
MAX_SUGGESTIONS = 100
"""Each suggestion compares a word with every id, so thousands of them would take minutes."""

Layers = Mapping[str, tuple[Entry, ...]]
"""For each id, the entry that defines it and then its patches."""


@dataclass(frozen=True, slots=True)
class Lineage:
    id: str
    kind: str
    layers: tuple[Entry, ...]
    parent: "Lineage | None"
    changes: tuple[Entry, ...] = ()
    """Its entries that are `for` one ruleset. They are not among its `layers`."""

    @property
    def entries(self) -> tuple[Entry, ...]:
        """All that it is made of, in the order of merging."""
        return (*self.parent.entries, *self.layers) if self.parent else self.layers

    @property
    def is_modded(self) -> bool:
        return not all(entry.assets.trusted for entry in self.entries)

    @property
    def is_later(self) -> bool:
        """Whether it was shipped after the first release, and no mod names it. A mod may be older than it."""
        is_released = self.id.removeprefix(GAME) in RELEASED_IDS
        return not is_released and all(entry.assets.trusted for entry in self.layers)

    def problem(self, keys: Keys, message: str, warning: bool = False) -> Problem:
        """A problem in the file that last wrote this place, or came nearest to it. Mods go first."""
        writer = max(
            reversed(self.entries), key=lambda entry: (not entry.assets.trusted, entry.depth_of(keys))
        )
        return writer.problem(keys, message, warning)


def stack(layers: Layers, entries: Iterable[Entry], problems: list[Problem]) -> Layers:
    """The layers with more entries on top."""
    stacked = {id: list(below) for id, below in layers.items()}
    written: dict[tuple[str, str | None, Keys], tuple[Entry, object]] = {}
    for entry in entries:
        id, below = entry.heading.id, stacked.setdefault(entry.heading.id, [])
        if entry.heading.extends not in (None, id) and below and below[0].assets is not entry.assets:
            cause = f'this replaces "{id}" of {below[0].file}; to patch it instead, leave out "extends"'
            problems.append(entry.problem(("id",), cause, warning=True))
            below.clear()
        inherits: dict[Keys, object] = {("extends",): entry.heading.extends} if entry.heading.extends else {}
        for keys, value in (entry.settings() | inherits).items():
            other, before = written.get((id, entry.heading.for_, keys), (None, None))
            # Each file of a language may say its name.
            if other and other in below and (keys, value) != (("name",), before):
                problems += _clash(entry, other, keys, defines=other.assets is below[0].assets)
            written[id, entry.heading.for_, keys] = entry, value
        below.append(entry)
    return {id: tuple(found) for id, found in stacked.items()}


def _clash(entry: Entry, other: Entry, keys: Keys, defines: bool) -> list[Problem]:
    where = f'for "{entry.heading.id}" in {other.file}'
    if other.assets is entry.assets:
        return [entry.problem(keys, f"this is set twice in one mod: also {where}")]
    # To change what the mod that defines an id wrote is what a patch is for.
    if defines:
        return []
    return [entry.problem(keys, f"another mod also patches this {where}; this one wins", warning=True)]


def trace(layers: Layers, problems: list[Problem], known: Mapping[str, Lineage]) -> dict[str, Lineage]:
    """The lineage of each id that has a sound one, parents before their children.

    One of the `known` is kept if it has the same entries and the same parent.
    """
    traced: dict[str, Lineage | None] = {}
    for start in layers:
        was = known.get(start)
        is_same = was and was.layers == layers[start] and not was.changes
        if was and is_same and (was.parent is None or was.parent is traced.get(was.parent.id)):
            traced.setdefault(start, was)
            continue
        chain: dict[str, None] = {}
        id: str | None = start
        while id is not None and id not in traced:
            chain[id] = None
            link = _link(layers[id])
            id = link.heading.extends if link else None
            if link and id and (cause := _dead_end(id, chain, layers, len(problems))):
                problems.append(link.problem(("extends",), cause))
                traced |= dict.fromkeys(chain)
                break
        for child in reversed(chain):
            if child not in traced:
                parent = traced[id] if id else None
                is_orphan = id is not None and parent is None
                is_broken = is_orphan or not _is_defined(child, layers, problems)
                traced[child] = None if is_broken else _lineage(child, layers[child], parent, problems)
            id = child
    return {id: lineage for id, lineage in traced.items() if lineage}


def _is_defined(id: str, layers: Layers, problems: list[Problem]) -> bool:
    if not all(entry.heading.for_ for entry in layers[id]):
        return True
    hint = did_you_mean(id, layers.keys() - {id}) if len(problems) < MAX_SUGGESTIONS else ""
    hint = hint or '; to add it, leave out "for", and name the ruleset in its "rulesets"'
    problems.append(layers[id][0].problem(("id",), f'there is no "{id}" to change{hint}'))
    return False


def _link(layers: tuple[Entry, ...]) -> Entry | None:
    return next((entry for entry in reversed(layers) if entry.heading.extends), None)


def _dead_end(parent: str, chain: Mapping[str, None], layers: Layers, problems: int) -> str | None:
    if parent not in layers:
        return unknown("id", parent, layers.keys() - chain if problems < MAX_SUGGESTIONS else ())
    if parent not in chain:
        return None
    loop = list(chain)[list(chain).index(parent) :]
    hint = '; to patch it, leave out "extends"' if len(loop) == 1 else ""
    return f"inheritance goes round in a loop: {' extends '.join([*loop[:MAX_DEPTH], parent])}{hint}"


def _lineage(
    id: str, layers: tuple[Entry, ...], parent: Lineage | None, problems: list[Problem]
) -> Lineage | None:
    own = (entry.heading.kind for entry in layers if entry.assets is layers[0].assets)
    kind = parent.kind if parent else next(filter(None, own), "unit")
    for entry in layers:
        if entry.heading.kind not in (None, kind):
            other = f'"{parent.id}", which it extends,' if parent else f'"{id}"'
            cause = f"{other} is already {with_article(kind)}, and a kind cannot change"
            problems.append(entry.problem(("kind",), cause))
            return None
    depth, ancestor = 0, parent
    while ancestor:
        depth, ancestor = depth + 1, ancestor.parent
    if depth > MAX_DEPTH:
        problems.append(layers[0].problem(("extends",), f"inheritance is more than {MAX_DEPTH} deep"))
        return None
    changes = tuple(entry for entry in layers if entry.heading.for_)
    return Lineage(id, kind, tuple(entry for entry in layers if not entry.heading.for_), parent, changes)
