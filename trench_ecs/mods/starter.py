"""Writing a small working mod to start from."""

import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import orjson

from components import Catalog, Prefab, Sprite
from systems.frontend.graphics.pictures import decode_picture
from trench_ecs.content.definitions import readable
from trench_ecs.content.mods import FORMAT, MANIFEST
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import read_json
from trench_ecs.content.schema import content_schema
from trench_ecs.file_names import portable_name
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import load_catalog

SCHEMA_FILE = "trench-ecs.schema.json"
LONGEST_ID = 40


def write_starter(folder: Path) -> Path:
    """Write the mod into a new or empty folder, and return the unit's file. Raises `BadInput`."""
    catalog, template = load_catalog(), read_json(DATA / "assets" / "starter_unit.json")
    name = folder.resolve().name
    # Named after the folder, so that two such mods do not define one id.
    id = "_".join(re.findall(r"[^\W_]+", name.lower()))[:LONGEST_ID] or "recruit"
    if id in catalog.definitions or id == Path(MANIFEST).stem or portable_name(id) != id:
        id = f"new_{id}"
    template["components"]["Sprite"] = {"image": f"{id}.png"}
    files = {
        MANIFEST: _as_json(
            {"format": FORMAT, "name": name, "version": "1.0", "description": "", "requires": []}
        ),
        f"{id}.json": _as_json({"$schema": f"./{SCHEMA_FILE}", "id": id, "name": readable(id), **template}),
        f"{id}.png": _still_of(catalog.get(Prefab, template["extends"]), catalog),
        SCHEMA_FILE: _as_json(content_schema()),
    }
    written: list[Path] = []
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(Problem(str(folder), "", "this already exists; name a new or empty folder"))
        folder.mkdir(parents=True, exist_ok=True)
        for file, data in files.items():
            written.append(folder / file)
            written[-1].write_bytes(data)
    except OSError as error:
        # Half a mod would be broken, and in the way of a second try.
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise BadInput(Problem(str(folder), "", f"cannot be written: {error.strerror}")) from None
    return folder / f"{id}.json"


def _still_of(unit: Prefab, catalog: Catalog) -> bytes:
    """The unit's first frame, to paint over. Blue's colours are the ones that turn into a team's."""
    image = unit[Sprite].image
    strip = decode_picture(catalog.files[image if isinstance(image, str) else image[0]])
    still = BytesIO()
    strip.crop((0, 0, strip.height, strip.height)).save(still, "PNG")
    return still.getvalue()


def _as_json(data: object) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
