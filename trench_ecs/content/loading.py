"""From the shipped content and a list of mods to a catalog."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from components import Catalog
from trench_ecs.content.advice import advice
from trench_ecs.content.assets import Assets
from trench_ecs.content.media_advice import media_advice
from trench_ecs.content.mods import Mod, json_files, read_files, read_mod
from trench_ecs.content.ordering import in_load_order, unmet_needs
from trench_ecs.content.packs import Folder
from trench_ecs.content.placing import drawable
from trench_ecs.content.problems import BadInput, Problem, errors_in
from trench_ecs.content.resolving import Content, resolve
from trench_ecs.content.soundness import unsound
from trench_ecs.folders import DATA

Paths = Iterable[str | os.PathLike[str]]


def load_catalog(mods: Paths = ()) -> Catalog:
    """The shipped content with these mods on top. Raises `BadInput` with every error."""
    if not (read := read_mods(mods)):
        return shipped().catalog
    content = with_mods(read)
    if errors := errors_in(content.problems):
        raise BadInput(*errors)
    return content.catalog


def check_mods(mods: Paths) -> list[Problem]:
    """Every error and warning of these mods."""
    return with_advice(with_mods(read_mods(mods)))


def check_shipped() -> list[Problem]:
    """Every error and warning of the shipped content, which is checked here as a stranger's mod is."""
    return with_advice(_checked(Content(), [_shipped_mod(trusted=False)]))


def read_mods(paths: Paths) -> list[Mod]:
    """The mods in load order. One that is named twice loads once."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    distinct = {os.path.realpath(path): Path(path) for path in paths}
    return in_load_order([read_mod(path) for path in distinct.values()])


def with_mods(mods: Sequence[Mod], known: Sequence[Mod] = ()) -> Content:
    """The shipped content and these mods, with their problems. `known` also has mods that are not loaded."""
    content = _checked(shipped(), mods)
    for index, mod in enumerate(mods):
        content.problems += unmet_needs(mod, mods[:index], known or mods)
    return content


def with_advice(content: Content) -> list[Problem]:
    found = [*content.problems, *advice(content, shipped().catalog), *media_advice(content)]
    if not errors_in(found):
        found += _trial_starts(content, warnings=True)
    return list(dict.fromkeys(found))


@cache
def shipped() -> Content:
    content = resolve(Content(), [_shipped_mod(trusted=True)])
    if errors := errors_in(content.problems):
        raise BadInput(*dict.fromkeys(errors))
    return content


def _checked(base: Content, mods: Sequence[Mod]) -> Content:
    content = resolve(base, mods)
    content.catalog = drawable(content.catalog, base.catalog)
    # A parent's problem is found again in each child.
    content.problems = list(dict.fromkeys([*content.problems, *unsound(content, base.catalog)]))
    if not errors_in(content.problems):
        content.problems += _trial_starts(content, warnings=False)
    return content


def _trial_starts(content: Content, warnings: bool) -> Iterator[Problem]:
    # Some content is checked by starting its match, and a match loads content.
    from trench_ecs.missions.checking import doubts, unplayable

    return doubts(content) if warnings else unplayable(content)


def _shipped_mod(trusted: bool) -> Mod:
    pack = Folder(DATA, follow_links=True)
    return read_files(Mod(DATA / "prefabs", Assets(pack, trusted)), json_files(pack, "prefabs"))
