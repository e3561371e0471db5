"""Copying a mod into a folder of mods."""

from contextlib import ExitStack
from itertools import count
from pathlib import Path

from trench_ecs.content.mods import Mod
from trench_ecs.content.packs import MAX_ZIP_BYTES, Archive, fold
from trench_ecs.content.reading import read_file
from trench_ecs.file_names import portable_name
from trench_ecs.files import patiently, temporary
from trench_ecs.locks import locked


def copy_mod(mod: Mod, folder: Path, attic: Path) -> Path:
    """Copy a mod that has been resolved. Whatever had its name before is moved to `attic`.

    On OSError the folder is as it was.
    """
    pack, stem = mod.assets.pack, portable_name(mod.file_name)
    # Hidden, so that a copy that is half done is never loaded.
    with temporary(folder) as scratch:
        scratch.mkdir()
        if isinstance(pack, Archive):
            copy = Path(scratch, stem + mod.path.suffix)
            copy.write_bytes(read_file(mod.path, MAX_ZIP_BYTES))
        else:
            copy = Path(scratch, stem)
            whole = pack.names() if pack.root == mod.path else []
            for name in {*whole, *mod.files, *(name for name, _ in mod.assets.used)}:
                file = copy / (_loadable(name) if name in mod.files else name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(pack.read(name, MAX_ZIP_BYTES))
        # The same mod may be there in another wrapping, and two copies would both load.
        same = {fold(name + suffix) for name in (stem, mod.file_name) for suffix in ("", ".zip", ".json")}
        with locked(attic), ExitStack() as undo:
            for old in [old for old in folder.iterdir() if fold(old.name) in same]:
                undo.callback(_move, _move_aside(old, attic), old)
            installed = _move(copy, folder / copy.name)
            undo.pop_all()
        return installed


def _loadable(name: str) -> str:
    """A lone file may have any name, but a folder's must end in .json and not be hidden."""
    return (name if name.lower().endswith(".json") else f"{name}.json").lstrip(".")


def _move_aside(old: Path, attic: Path) -> Path:
    place = next(path for number in count(1) if not (path := attic / str(number) / old.name).exists())
    place.parent.mkdir(parents=True, exist_ok=True)
    return _move(old, place)


def _move(source: Path, target: Path) -> Path:
    return patiently(lambda: source.rename(target))
