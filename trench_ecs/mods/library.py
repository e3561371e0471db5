"""The user's mods: which there are, which of them load, and adding one."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from components import Catalog
from trench_ecs.content.mods import Mod, is_manifest
from trench_ecs.content.packs import fold, is_litter
from trench_ecs.content.problems import BadInput, Problem, errors_in
from trench_ecs.content.resolving import Content
from trench_ecs.file_names import portable_name
from trench_ecs.folders import home
from trench_ecs.mods.installing import copy_mod
from trench_ecs.mods.loading import read_mods, with_advice, with_mods
from trench_ecs.mods.switches import set_enabled, switch_name, switched_off

__all__ = ["Library", "ModReport", "install_mod", "load_library", "mods_folder", "set_enabled"]


@dataclass(frozen=True, slots=True)
class ModReport:
    path: Path
    name: str
    version: str
    description: str
    enabled: bool
    installed: bool
    """Whether it is in the user's mods folder, as against given with `--mod`."""
    problems: tuple[Problem, ...]

    @property
    def broken(self) -> bool:
        return bool(errors_in(self.problems))


@dataclass(frozen=True, slots=True)
class Library:
    catalog: Catalog
    mods: tuple[ModReport, ...]
    """In load order, with those that are broken or switched off."""


def mods_folder() -> Path:
    """The user's mods folder, made if need be so that it can be opened and watched."""
    with suppress(OSError):
        (home() / "mods").mkdir(parents=True, exist_ok=True)
    return home() / "mods"


def load_library(extra: Sequence[Path] = ()) -> Library:
    """The user's mods by name, then `extra`. A broken mod is set aside, and the rest load."""
    installed, off = _installed(), switched_off()
    mods = read_mods([*installed, *extra])
    places = {os.path.realpath(path) for path in installed}
    asked_for = {os.path.realpath(path) for path in extra}
    own = [mod for mod in mods if os.path.realpath(mod.path) in places]
    resting = [m for m in own if switch_name(m.path) in off and os.path.realpath(m.path) not in asked_for]
    content, set_aside = _load_what_works([mod for mod in mods if mod not in resting], mods)
    warnings = with_advice(content) if mods else []

    def report(mod: Mod) -> ModReport:
        problems = mod.problems if mod in resting else set_aside.get(mod) or _of(mod, warnings)
        version, description = str(mod.manifest.version), mod.manifest.description
        return ModReport(
            mod.path, mod.name, version, description, mod not in resting, mod in own, (*problems,)
        )

    return Library(content.catalog, tuple(map(report, mods)))


def install_mod(path: Path) -> Path:
    """Copy a mod into the mods folder and switch it on. Raises `BadInput`, also for a broken mod."""
    (mod,) = read_mods([path])
    try:
        target = mod.path if mod.path.resolve().parent == mods_folder().resolve() else None
        if target is None:
            _refuse_if_broken(mod)
            target = copy_mod(mod, mods_folder(), home() / "replaced_mods")
        set_enabled(target, True)
    except OSError as error:
        raise BadInput(Problem(str(path), "", f"cannot be installed: {error.strerror or error}")) from None
    return target


def _refuse_if_broken(mod: Mod) -> None:
    off = switched_off()
    same = fold(portable_name(mod.file_name))
    others = [other for other in read_mods(_installed()) if fold(portable_name(other.file_name)) != same]
    wanted = [other for other in others if switch_name(other.path) not in off]
    _, set_aside = _load_what_works([*wanted, mod], [*others, mod])
    if mod in set_aside:
        raise BadInput(*errors_in(set_aside[mod]))


def _installed() -> list[Path]:
    try:
        paths = [
            path for path in (home() / "mods").iterdir() if not (is_litter(path.name) or is_manifest(path))
        ]
        mods = [path for path in paths if path.suffix.lower() in (".json", ".zip") or path.is_dir()]
    except OSError:
        return []
    return sorted(mods, key=lambda path: (fold(path.name), path.name))


def _load_what_works(mods: list[Mod], known: list[Mod]) -> tuple[Content, dict[Mod, list[Problem]]]:
    """The content of the mods that work together, and the problems of the others."""
    content = with_mods(mods, known)
    if not errors_in(content.problems):
        return content, {}
    # A mod is at fault if adding it to those that work brings an error, whichever file that is found in.
    content = with_mods([])
    working: set[Mod] = set()
    set_aside: dict[Mod, list[Problem]] = {}
    waiting = list(mods)
    while waiting:
        mod = waiting.pop(0)
        trial = with_mods([other for other in mods if other in working or other is mod], known)
        if errors := errors_in(trial.problems):
            set_aside[mod] = list(dict.fromkeys([*errors, *_of(mod, with_advice(trial))]))
        else:
            # One that failed may have lacked an id that this one brings.
            content, waiting, set_aside = trial, [*waiting, *set_aside], {}
            working.add(mod)
    return content, set_aside


def _of(mod: Mod, problems: list[Problem]) -> list[Problem]:
    files = set(map(mod.assets.pack.label, mod.files))
    return [problem for problem in problems if problem.file in files]
