"""Load order: as given, except that a mod comes after those that it requires."""

from collections.abc import Iterator, Sequence

from trench_ecs.content.mods import Mod
from trench_ecs.content.packs import fold
from trench_ecs.content.problems import Problem, did_you_mean


def in_load_order(mods: Sequence[Mod]) -> list[Mod]:
    ordered: list[Mod] = []
    entered: set[Mod] = set()

    def add(mod: Mod) -> None:
        if mod not in entered:
            entered.add(mod)
            for name in mod.manifest.requires:
                for needed in _called(name, mods):
                    add(needed)
            ordered.append(mod)

    for mod in mods:
        add(mod)
    return ordered


def unmet_needs(mod: Mod, loaded: Sequence[Mod], known: Sequence[Mod]) -> Iterator[Problem]:
    """A problem for each mod that this one requires, and that is not among those loaded before it."""
    for index, name in enumerate(mod.manifest.requires):
        if _called(name, loaded):
            continue
        candidates = _called(name, known)
        if not candidates:
            why = "which is not there" + did_you_mean(name, (other.name for other in known))
        elif known.index(candidates[0]) >= known.index(mod):
            why = "which in turn requires this one"
        else:
            why = "which is broken or switched off"
        yield Problem(mod.manifest_file, f"requires[{index}]", f'this needs the mod "{name}", {why}')


def requires(mod: Mod, other: Mod) -> bool:
    return any(_called(name, [other]) for name in mod.manifest.requires)


def _called(name: str, mods: Sequence[Mod]) -> list[Mod]:
    return [mod for mod in mods if fold(name) in (fold(mod.name), fold(mod.file_name))]
