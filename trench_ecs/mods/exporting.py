"""Writing a map, mission or campaign, with what it needs, as one zip that is a mod."""

from collections import defaultdict
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from components import Campaign, Catalog, Map, Mission
from components.base import Asset
from trench_ecs.content.assets import MAX_ASSET_BYTES, Assets
from trench_ecs.content.definitions import Body, map_marked_in
from trench_ecs.content.entries import Entry
from trench_ecs.content.mods import FORMAT, MANIFEST
from trench_ecs.content.problems import BadInput, Keys, Problem, errors_in, printable
from trench_ecs.content.resolving import Content
from trench_ecs.content.sheet_files import SheetFiles
from trench_ecs.content.shipped import is_shipped
from trench_ecs.content.stored import disk_errors
from trench_ecs.content.wording import unknown
from trench_ecs.file_names import portable_name
from trench_ecs.files import write_atomically
from trench_ecs.mods.library import Library
from trench_ecs.mods.loading import check_mods, read_mods, with_mods
from trench_ecs.mods.needs import needed_entries

Work = Mission | Campaign | Map
ENTRIES = "exported.json"


class ExportedFile(NamedTuple):
    path: Path
    brought: list[str]
    """The ids of what else it adds."""
    changed: list[str]
    """The game's own ids that it changes, also outside this work."""


def own_works(catalog: Catalog) -> list[Work]:
    """The missions, campaigns and maps that mods add."""
    return [
        one
        for one in catalog.definitions.values()
        if isinstance(one, Work) and not is_shipped(one.id, catalog)
    ]


def export_work(id: str, library: Library, folder: Path, author: str = "") -> ExportedFile:
    """Write it into the folder, in place of an earlier export of it. Raises `BadInput`."""
    content = with_mods(read_mods(mod.path for mod in library.mods if mod.enabled and not mod.broken))
    if errors := errors_in(content.problems):
        raise BadInput(*errors)
    works = {one.id: one for one in own_works(content.catalog)}
    if id not in works:
        is_ours = id in content.layers and is_shipped(id, content.catalog)
        cause = unknown("map, mission or campaign", printable(id), works)
        raise BadInput(
            Problem("", "", f'"{id}" comes with the game, so it needs no export' if is_ours else cause)
        )
    work, entries = works[id], needed_entries(id, content)
    # With its kind in the name, it does not replace a friend's own file when it is installed.
    path = folder / f"{portable_name(id)}.{work.KINDS[0]}.zip"
    manifest = {"name": f"{work.name or id} ({work.KINDS[0]})", "author": author}
    data = zipped(
        {MANIFEST: _json(manifest | {"format": FORMAT, "exported": True})} | _files(entries, content)
    )
    with disk_errors(path, "cannot be saved"):
        _try_alone(path.name, data)
        write_atomically(path, data)
    ids = dict.fromkeys(entry.heading.id for entry in entries)
    others = [one for one in ids if one != id and content.lineages[one].kind not in ("language", "theme")]
    changed = [one for one in others if is_shipped(one, content.catalog)]
    return ExportedFile(path, [one for one in others if one not in changed], changed)


def _files(entries: list[Entry], content: Content) -> dict[str, bytes]:
    """Each mod's files keep their places in a folder of its own, so that no path has to be rewritten."""
    mods: dict[int, Assets] = {}
    lists: dict[tuple[int, PurePosixPath], list[Body]] = defaultdict(list)
    for entry in entries:
        _fetch_files(entry, content, mods.setdefault(id(entry.assets), Assets(entry.assets.pack)))
        heading = entry.heading
        given = {"id": heading.id, "kind": heading.kind, "extends": heading.extends, "for": heading.for_}
        written = {key: value for key, value in given.items() if value} | entry.body
        lists[id(entry.assets), PurePosixPath(entry.name).parent].append(written)
    folders = {mod: PurePosixPath(str(number)) for number, mod in enumerate(mods, 1)}
    files = {str(folders[mod] / inner / ENTRIES): _json(own) for (mod, inner), own in lists.items()}
    for mod, assets in mods.items():
        files |= {
            str(folders[mod] / name): assets.pack.read(name, MAX_ASSET_BYTES) for name, _ in assets.used
        }
    return files


def _fetch_files(entry: Entry, content: Content, assets: Assets) -> None:
    def fetch(asset: Asset, path: str, keys: Keys) -> str:
        if asset.kind == "sheet":
            SheetFiles().open(assets, path, entry.name)
        else:
            assets.fetch(asset, path, entry.name)
        return path

    map_marked_in(content.lineages[entry.heading.id].kind, entry.body, Asset, fetch)


def _try_alone(name: str, data: bytes) -> None:
    """Raises `BadInput` unless it loads in a game that has no other mod."""
    with TemporaryDirectory() as scratch:
        (trial := Path(scratch, name)).write_bytes(data)
        if errors := errors_in(check_mods([trial])):
            cause = f"it would not work without your other mods: {errors[0].place}: {errors[0].message}"
            raise BadInput(Problem(name, "", cause))


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2)
