"""Reading one mod: its manifest and its entries."""

import os
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from components.base import Positive, record
from trench_ecs.content import original
from trench_ecs.content.aseprite import is_export, is_signed
from trench_ecs.content.assets import Assets
from trench_ecs.content.entries import HEADING_KEYS, Entry, entries_in
from trench_ecs.content.lettering import lettering_faults
from trench_ecs.content.packs import Archive, Folder, Pack
from trench_ecs.content.problems import BadInput, Keys, Problem, key_path
from trench_ecs.content.reading import MAX_JSON_BYTES, parse_json, read_json
from trench_ecs.content.validation import validate

FORMAT = 5
"""The newest that this game reads. 2 added abilities, and all that goes with them. 3 added `for`."""
MANIFEST = "mod.json"
MAX_ENTRIES = 5000
TOO_MANY = f"there are more than {MAX_ENTRIES:,} prefabs, which is the limit"


@record
class Manifest:
    """What `mod.json` says about a mod."""

    name: str = ""
    """What the Mods screen shows, and what other mods require. The folder's name unless given."""
    version: str | int | float = ""
    """The mod's own version."""
    author: str = ""
    """Who made it."""
    description: str = ""
    """A line for the Mods screen."""
    requires: tuple[str, ...] = ()
    """The names of mods that must load before it."""
    format: Positive = 1
    """The version of the mod format that it is written in."""
    exported: bool = False
    """Whether Export wrote it. An entry of it that another mod has too, word for word, is then left out."""


@dataclass(eq=False)
class Mod:
    path: Path
    assets: Assets
    manifest: Manifest = field(default_factory=Manifest)
    manifest_file: str = ""
    files: list[str] = field(default_factory=list)
    """The names of its JSON files."""
    sheets: list[str] = field(default_factory=list)
    """Those of them that describe a sprite sheet."""
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """What was wrong in reading it. Resolving it may find more."""

    @property
    def file_name(self) -> str:
        path = Path(os.path.abspath(self.path))  # noqa: PTH100 (a link keeps its own name)
        return path.stem if path.suffix.lower() in (".json", ".zip") else path.name

    @property
    def name(self) -> str:
        return self.manifest.name or self.file_name


def read_mod(path: Path) -> Mod:
    """A folder, a zip or one file. What is wrong with it goes into its `problems`."""
    if is_manifest(path):
        path = path.parent
    try:
        pack, names = _open(path)
    except BadInput as error:
        return Mod(path, Assets(Folder(path)), problems=list(error.problems))
    except (OSError, ValueError):
        return Mod(path, Assets(Folder(Path())), problems=[Problem(str(path), "", "cannot be opened")])
    return read_files(Mod(path, Assets(pack)), names)


def read_files(mod: Mod, names: list[str]) -> Mod:
    mod.files = names
    for name in names:
        try:
            _read_file(mod, name)
        except BadInput as error:
            mod.problems += error.problems
        if len(mod.entries) > MAX_ENTRIES:
            mod.entries, mod.problems = [], [Problem(str(mod.path), "", TOO_MANY)]
            break
    # What is changed must be defined first, whatever the files are called.
    mod.entries.sort(key=lambda entry: entry.heading.for_ is not None)
    return mod


def json_files(pack: Pack, folder: str = "") -> list[str]:
    return [name for name in pack.names(folder) if name.lower().endswith(".json")]


def _open(path: Path) -> tuple[Pack, list[str]]:
    """The mod's files, and the names of those to read."""
    if not path.exists():
        raise BadInput(Problem(str(path), "", "there is no such file or folder"))
    pack: Pack
    if path.is_dir() or path.suffix.lower() == ".zip":
        pack = Folder(path) if path.is_dir() else Archive(path)
        names = json_files(pack)
    else:
        path = path.resolve() if path.is_symlink() else path
        pack, names = Folder(path.parent), [path.name]
    if not names:
        raise BadInput(Problem(str(path), "", "this is not a mod: there is no .json file in it"))
    # The original game keeps its pictures beside conf/, so the mod's folder is the one above.
    folder = pack.root.resolve()
    if folder.name.lower() == "conf" and any(name.lower() in original.FILES for name in names):
        return Folder(folder.parent), [f"{folder.name}/{name}" for name in names]
    return pack, names


def _read_file(mod: Mod, name: str) -> None:
    pack = mod.assets.pack
    file, last = pack.label(name), PurePosixPath(name).name.lower()
    if last in original.SKIPPED:
        mod.problems.append(Problem(file, "", "skipped: this game has no use for it", warning=True))
        return
    text = pack.read(name, MAX_JSON_BYTES)
    try:
        data = parse_json(text, file)
    except BadInput:
        if not is_signed(text):
            raise
        data = {"frames": []}  # What is wrong with a sheet is told to the prefab that names it.
    if is_export(data):
        mod.sheets.append(name)
        return
    if isinstance(data, dict) and "$defs" in data:
        return  # A JSON Schema, for the author's editor.
    if isinstance(data, list) and len(data) > MAX_ENTRIES:
        raise BadInput(Problem(file, "", TOO_MANY))
    if last == MANIFEST and not _has_entries(data):
        _read_manifest(mod, data, file)
    elif len(mod.files) > 1 and not _has_entries(data) and isinstance(data, dict) and "ruleset" in data:
        mod.problems.append(Problem(file, "", "skipped: this is a scenario, not content", warning=True))
    else:
        read = original.original_entries if original.is_original(name, data) else entries_in
        for found in read(data, name, mod.assets):
            if isinstance(found, Entry):
                mod.entries.append(found)
            else:
                mod.problems.append(found)


def _read_manifest(mod: Mod, data: Any, file: str) -> None:
    if mod.manifest_file:
        raise BadInput(Problem(file, "", f"a mod has one {MANIFEST}, and there is also {mod.manifest_file}"))
    mod.manifest_file = file
    # Before the rest, which a newer format may spell differently.
    wanted = data.get("format") if isinstance(data, dict) else None
    if isinstance(wanted, int | float) and wanted > FORMAT:
        cause = f"this mod is in format {wanted}, and this game reads format {FORMAT}; update the game"
        raise BadInput(Problem(file, "format", cause))
    mod.manifest = validate(Manifest, data, file)
    words: dict[Keys, str] = {("name",): mod.manifest.name, ("description",): mod.manifest.description}
    faults = lettering_faults(words, None, "the Mods screen needs a language whose font has them")
    mod.problems += (Problem(file, key_path(keys), cause, warning=True) for keys, cause in faults)


def _has_entries(data: Any) -> bool:
    """Whether a file is plainly content. People do call a one-file mod `mod.json`."""
    if isinstance(data, dict):
        return not {*HEADING_KEYS, "components"}.isdisjoint(data)
    return isinstance(data, list)


def is_manifest(path: Path) -> bool:
    try:
        return path.name.lower() == MANIFEST and not _has_entries(read_json(path))
    except BadInput:
        return False
