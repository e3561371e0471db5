"""Copying a mod into a folder of mods."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from trench_ecs.content.mods import Mod
from trench_ecs.content.packs import MAX_ZIP_BYTES, Archive
from trench_ecs.content.reading import read_file


def copy_mod(mod: Mod, folder: Path, attic: Path) -> Path:
    """Copy a mod that has been resolved. Whatever had its name before is moved to `attic`."""
    pack = mod.assets.pack
    # Hidden, so that a copy that is half done is never loaded.
    with TemporaryDirectory(prefix=".", dir=folder) as scratch:
        if isinstance(pack, Archive):
            copy = Path(scratch, mod.path.name)
            copy.write_bytes(read_file(mod.path, MAX_ZIP_BYTES))
        else:
            copy = Path(scratch, mod.file_name)
            whole = pack.names() if pack.root == mod.path else []
            for name in {*whole, *mod.files, *(name for name, _ in mod.assets.used)}:
                # A lone file may have any name, but in a folder only .json is read.
                needs_suffix = name in mod.files and not name.lower().endswith(".json")
                file = copy / (f"{name}.json" if needs_suffix else name)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(pack.read(name, MAX_ZIP_BYTES))
        # The same mod may be there in another wrapping, and two copies would both load.
        for old in list(folder.iterdir()):
            if old.name.lower() in (f"{mod.file_name}{suffix}".lower() for suffix in ("", ".zip", ".json")):
                _move_aside(old, attic)
        return copy.rename(folder / copy.name)


def _move_aside(old: Path, attic: Path) -> None:
    shelf = next(path for number in count(1) if not (path := attic / str(number) / old.name).exists())
    shelf.parent.mkdir(parents=True, exist_ok=True)
    old.rename(shelf)
