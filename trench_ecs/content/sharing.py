"""Keeping apart two things that were given one id without knowing of each other.

The later one keeps the id, as saves and scenarios know it by that. The earlier one gets a prefix: `game:`
if it is shipped, or else its mod's name. All that referred to the earlier one follows it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import count

from components import ActionPoints, Prefab
from components.base import DEFINITIONS
from components.content import GAME
from components.minds import BASELINE_NAMES
from trench_ecs.content.definitions import build, merged
from trench_ecs.content.entries import Entry
from trench_ecs.content.kinds import ASKED_FOR, ESSENTIAL, NEEDS
from trench_ecs.content.lineage import MAX_DEPTH, Layers
from trench_ecs.content.mods import Mod
from trench_ecs.content.ordering import requires
from trench_ecs.content.packs import fold
from trench_ecs.content.problems import Problem
from trench_ecs.content.released import RELEASED_IDS, RELEASED_PLAYERS
from trench_ecs.content.renaming import ids_in, renamed, with_ids
from trench_ecs.content.wording import with_article

LONGEST_ID = 100
IN_CODE = frozenset(BASELINE_NAMES) - RELEASED_PLAYERS
"""Later additions to the game that have no entry, though texts and missions name them as if they had."""


def share_ids(shipped: Layers, mods: Sequence[Mod], problems: list[Problem]) -> tuple[Layers, list[Entry]]:
    """The shipped layers and the mods' entries, renamed so that an id which they share is meant as one."""
    entries: list[Entry] = []
    mods = _without_copies(mods, shipped)
    for index, mod in enumerate(mods):
        if moves := _between_mods(shipped, entries, mod, mods[:index], problems):
            entries = _moved(entries, moves, _layers(entries, _released(shipped)))
        entries += mod.entries
    if moves := {id: GAME + id for id in _taken_from_the_game(shipped, entries, problems)}:
        shipped = _layers(_moved([entry for own in shipped.values() for entry in own], moves, shipped))
    if any(GAME in repr((entry.heading, entry.body)) for entry in entries):
        needless = {GAME + id: id for id in shipped}
        known = _layers(entries, {**shipped, **{name: shipped[id] for name, id in needless.items()}})
        needless |= {GAME + id: id for id in IN_CODE - moves.keys()}
        entries = _moved(entries, needless, known)
    return shipped, entries


def _without_copies(mods: Sequence[Mod], shipped: Layers) -> list[Mod]:
    """Two exports may bring the same unit, and an author has all that their own export holds."""
    kept = {mod: mod for mod in mods if not mod.manifest.exported}
    for mod in (one for one in mods if one.manifest.exported):
        there = _layers(entry for other in kept.values() for entry in other.entries)
        copies = {
            id
            for id, own in _layers(mod.entries).items()
            if all(any(_is_copy(entry, other, id in shipped) for other in there.get(id, ())) for entry in own)
        }
        kept[mod] = replace(mod, entries=[one for one in mod.entries if one.heading.id not in copies])
    return [kept[mod] for mod in mods]


def _is_copy(entry: Entry, original: Entry, is_patch: bool) -> bool:
    """An export takes only a part of a patch to a language or the theme."""
    own, theirs = entry.settings().items(), original.settings().items()
    return entry.heading == original.heading and (own <= theirs if is_patch else own == theirs)


def _taken_from_the_game(shipped: Layers, entries: list[Entry], problems: list[Problem]) -> Iterator[str]:
    """The shipped ids that a mod uses for something of its own."""
    everything = _layers(entries, _released(shipped))
    for id, own in _layers(_defining(entries)).items():
        if id in IN_CODE:
            problems.append(_both_kept(own[0], "a computer player", "use"))
            yield id
        if id not in shipped:
            continue
        was = _kind(id, shipped)
        if id not in RELEASED_IDS:
            first_mod = [entry for entry in own if entry.assets is own[0].assets]
            if _extends(own) or _stated_kind(own) not in (None, was) or _is_whole(first_mod):
                problems.append(_both_kept(own[0], with_article(was), "patch or use"))
                yield id
        elif (now := _kind(id, everything)) != was and _can_move(id, was, now, shipped):
            cause = f'this makes "{id}" {with_article(now)}, so the game\'s {was} is now "{GAME}{id}"'
            problems.append(own[0].problem(("id",), f"{cause}; better choose another id", warning=True))
            yield id


def _both_kept(entry: Entry, ours: str, verbs: str) -> Problem:
    cause = f'the game has {ours} "{entry.heading.id}" too, and both are kept'
    return entry.note(("id",), f'{cause}; to {verbs} that one, write "{GAME}{entry.heading.id}"')


def _can_move(id: str, kind: str, new_kind: str, shipped: Layers) -> bool:
    """Whether a released entry is kept when a mod gives its id another kind. If not, it is replaced."""
    if kind == "widget":
        return not issubclass(DEFINITIONS[new_kind], Prefab)
    users = set()
    for other, own in shipped.items():
        user = _kind(other, shipped)
        for entry in own if user != "language" else ():
            if with_ids(user, entry.body, lambda named: GAME + id if named == id else named) != entry.body:
                users.add(user)
    if id in ASKED_FOR or (kind in ESSENTIAL and users - {"mission"}):
        return False
    # Code asks for a landscape or a mind by name.
    return bool(users) or not issubclass(DEFINITIONS[kind], Prefab)


def _between_mods(
    shipped: Layers, entries: list[Entry], mod: Mod, earlier: Sequence[Mod], problems: list[Problem]
) -> dict[str, str]:
    """New ids for what earlier mods added, and this one adds again."""
    below, known = _layers(_defining(entries)), _layers(entries, _released(shipped))
    moves: dict[str, str] = {}
    for id, own in _layers(_defining(mod.entries)).items():
        if id not in below or id.startswith(GAME) or (id in shipped and id in RELEASED_IDS):
            continue
        first = below[id][0]
        other = next(one for one in earlier if one.assets is first.assets)
        kind = _kind(id, known)
        # Two mods of one name are versions of one, as when an author tries a mod that is also installed.
        is_meant = requires(mod, other) or fold(mod.name) == fold(other.name)
        if is_meant or not (_extends(below[id]) or _is_whole(below[id])):
            continue
        both = f'the mods "{other.name}" and "{mod.name}" both add "{id}"'
        is_strangers = (mod.manifest.exported or other.manifest.exported) and _is_whole(own)
        if is_strangers or _extends(own) or _stated_kind(own) not in (None, kind):
            names = (
                f"{other.file_name}{copy if copy > 1 else ''}:{id}"[-LONGEST_ID:].strip() for copy in count(1)
            )
            moves[id] = next(name for name in names if name not in below and not name.startswith(GAME))
            cause = f'{both}; both are kept, the first as "{moves[id]}"'
        elif kind != "language" and _is_whole(own, acting=not _stated_kind(own)):
            cause = f'{both}, so one patches the other; if that is meant, say so with "requires"'
        else:
            continue
        problems += (entry.problem(("id",), cause, warning=True) for entry in (first, own[0]))
    return moves


def _defining(entries: Iterable[Entry]) -> list[Entry]:
    """An entry with `for` always means what is there already."""
    return [entry for entry in entries if not entry.heading.for_]


def _is_whole(own: Sequence[Entry], acting: bool = False) -> bool:
    """Whether these entries would define something with nothing below them, as a mere patch does not."""
    kind = _stated_kind(own) or "unit"
    made, _ = build(own[0].heading.id, kind, reduce(merged, (entry.body for entry in own), {}))
    if not isinstance(made, Prefab):
        return made is not None
    return all(map(made.get, (*NEEDS.get(kind, ()), *([ActionPoints] if acting else []))))


def _moved(entries: Iterable[Entry], moves: dict[str, str], known: Layers) -> list[Entry]:
    def moved(entry: Entry) -> Entry:
        heading, kind = entry.heading, _kind(entry.heading.id, known)
        named = heading.id, heading.extends, heading.for_, *ids_in(kind, entry.body)
        return entry if moves.keys().isdisjoint(named) else renamed(entry, kind, lambda id: moves.get(id, id))

    return list(map(moved, entries))


def _layers(entries: Iterable[Entry], below: Layers | None = None) -> Layers:
    found = {id: list(own) for id, own in (below or {}).items()}
    for entry in entries:
        found.setdefault(entry.heading.id, []).append(entry)
    return {id: tuple(own) for id, own in found.items()}


def _released(shipped: Layers) -> Layers:
    """The shipped layers as a mod sees them: all with the prefix, and the released ones also without."""
    bare = {id: own for id, own in shipped.items() if id in RELEASED_IDS}
    return bare | {GAME + id: own for id, own in shipped.items()}


def _kind(id: str, layers: Layers) -> str:
    """The kind that an id will have. Loops and unknown parents are reported later."""
    for _ in range(MAX_DEPTH):
        own = layers.get(id) or layers.get(GAME + id, ())
        if (parent := _extends(own)) is None:
            break
        id = parent
    return _stated_kind([entry for entry in own if entry.assets is own[0].assets]) or "unit"


def _extends(own: Sequence[Entry]) -> str | None:
    """The parent that these entries give. One that extends itself is a patch with a mistake in it."""
    parents = (entry.heading.extends for entry in reversed(own))
    return next((parent for parent in parents if parent not in (None, own[0].heading.id)), None)


def _stated_kind(own: Sequence[Entry]) -> str | None:
    return next((entry.heading.kind for entry in own if entry.heading.kind), None)
