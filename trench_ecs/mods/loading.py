"""From the shipped content and a list of mods to a catalog."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from components import Catalog
from trench_ecs.checks.placing import drawable
from trench_ecs.checks.shielding import shield
from trench_ecs.checks.soundness import unsound
from trench_ecs.content.mods import Mod, read_mod
from trench_ecs.content.ordering import in_load_order, unmet_needs
from trench_ecs.content.problems import BadInput, Problem, errors_in
from trench_ecs.content.resolving import Content, resolve
from trench_ecs.content.shipped import shipped, shipped_mod
from trench_ecs.missions.checking import doubts, unplayable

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
    return with_advice(_checked(Content(), [shipped_mod(trusted=False)]))


def read_mods(paths: Paths) -> list[Mod]:
    """The mods in load order. One that is named twice loads once."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    distinct = {os.path.realpath(path): Path(path) for path in paths}
    return in_load_order([read_mod(path) for path in distinct.values()])


def with_mods(mods: Sequence[Mod], known: Sequence[Mod] = ()) -> Content:
    """The shipped content and these mods, with their problems. `known` also has mods that are not loaded."""
    if not mods:
        return shipped()
    content = _checked(shipped(), mods)
    for index, mod in enumerate(mods):
        content.problems += unmet_needs(mod, mods[:index], known or mods)
    return content


def with_advice(content: Content) -> list[Problem]:
    from trench_ecs.checks.advice import advice
    from trench_ecs.checks.media_advice import media_advice
    from trench_ecs.checks.overriding import overridden

    found = [*content.problems, *advice(content, shipped().catalog), *media_advice(content)]
    if not errors_in(found):
        from trench_ecs.march.checking import march_doubts
        from trench_ecs.puzzles.checking import puzzle_doubts

        found += [*doubts(content), *march_doubts(content), *puzzle_doubts(content), *overridden(content)]
    return list(dict.fromkeys(found))


def _checked(base: Content, mods: Sequence[Mod]) -> Content:
    content = resolve(base, mods)
    shield(content, base)
    content.catalog = drawable(content.catalog, base.catalog)
    # A parent's problem is found again in each child.
    content.problems = list(dict.fromkeys([*content.problems, *unsound(content, base.catalog)]))
    if not errors_in(content.problems):
        # Imported late, so that a start without mods does not pay for it.
        from trench_ecs.encounters.checking import unfightable
        from trench_ecs.march.checking import unmarchable
        from trench_ecs.puzzles.checking import unopenable

        content.problems += [*unplayable(content), *unfightable(content), *unmarchable(content)]
        content.problems += unopenable(content)
    return content
