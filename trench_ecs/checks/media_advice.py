"""Warnings: pictures and texts that load, but will not look as their author meant."""

from collections.abc import Iterator
from typing import Any

from components import Animation, Catalog, Language, Prefab, Sprite, Tiling
from components.base import Asset, Definition
from components.theme import Commander
from trench_ecs.checks.sheets import SMALLEST_FRAME, Sheet, sheet_of
from trench_ecs.checks.usage import is_written
from trench_ecs.checks.variant_advice import in_rulesets
from trench_ecs.content.definitions import Body, map_marked_in
from trench_ecs.content.lettering import lettering_faults
from trench_ecs.content.problems import Fault, Keys, Problem
from trench_ecs.content.resolving import Content
from trench_ecs.content.texts import ENGLISH, WORDS

TEXT_FIELDS = ("name", "description", "text", "say")
LARGEST_USUAL_FRAME = 64
ONE_ROW = "a strip is one row of square frames, so put them side by side"
AS_A_SHEET = ' (Animation.sheet with a "grid" would cut it)'

# Keys hold a digest of the bytes, so a reload looks only at the files that have changed.
_sheets: dict[str, Sheet] = {}


def media_advice(content: Content) -> Iterator[Problem]:
    for id, definition in content.catalog.definitions.items():
        if (lineage := content.lineages[id]).is_modded:
            faults = [
                *_picture_faults(lineage.kind, content.bodies[id], content),
                *_idle_cutting(definition, content),
                *_text_faults(definition, content.bodies[id], content.catalog),
            ]
            yield from (lineage.problem(keys, cause, warning=True) for keys, cause in faults)
    yield from in_rulesets(content, lambda one, seen: _text_faults(one, seen.bodies[one.id], seen.catalog))


def _picture_faults(kind: str, body: Body, content: Content) -> Iterator[Fault]:
    sheets: dict[Keys, Sheet] = {}

    def note(asset: Asset, key: str, keys: Keys) -> str:
        if asset.kind == "picture" and key in content.extents:
            if key not in _sheets:
                _sheets[key] = sheet_of(content.files[key])
            sheets[keys] = _sheets[key]
        return key

    map_marked_in(kind, body, Asset, note)
    sides = [sheet.height for keys, sheet in sheets.items() if keys[1:3] == (Sprite.__name__, "image")]
    frame = min([*sides, LARGEST_USUAL_FRAME])
    for keys, sheet in sheets.items():
        part = keys[1] if keys[0] == "components" else None
        moves = part == Animation.__name__ or (kind in Commander.KINDS and keys != ("portrait",))
        if sheet.is_animated:
            yield keys, f"only the first frame of an animated picture is shown; {ONE_ROW}"
        elif moves or part in (Sprite.__name__, Tiling.__name__):
            cause = _as_grid(sheet) or (moves and _by_size(sheet, frame))
            if cause := cause or ((moves or kind in ("unit", "hq")) and _as_row(sheet)):
                is_figure = part == Animation.__name__ or kind in ("unit", "hq")
                yield keys, f"{cause}{AS_A_SHEET * is_figure}; {ONE_ROW}"


def _idle_cutting(definition: Definition, content: Content) -> Iterator[Fault]:
    if not (isinstance(definition, Prefab) and (animation := definition.get(Animation))):
        return
    sheets = [animation.sheet] if isinstance(animation.sheet, str) else animation.sheet or ()
    has_picture = any(key not in content.sheets or not content.sheets[key].layout for key in sheets)
    for name in ("grid", "clips"):
        keys = "components", Animation.__name__, name
        if getattr(animation, name) and is_written(content.lineages[definition.id], keys):
            if not sheets:
                yield keys, 'this does nothing without a "sheet"'
            elif name == "grid" and not has_picture:
                yield keys, "this does nothing: only a sheet that is a picture has a grid"


def _as_grid(sheet: Sheet) -> str | None:
    # One figure above another in each square is more likely an aeroplane and its shadow.
    has_rows = sheet.rows > 2 or (sheet.rows == 2 and sheet.columns != sheet.width / sheet.height)
    if has_rows and sheet.height > 2 * SMALLEST_FRAME:
        return f"this looks like a sheet with {sheet.rows} rows of frames, which would all show at once"
    return None


def _by_size(sheet: Sheet, frame: int) -> str | None:
    count, rest = divmod(sheet.height, frame)
    if sheet.is_gapless and sheet.width == sheet.height and count > 1 and not rest:
        return f"this is shown as one frame of {sheet.width} × {sheet.height}, even if it is a sheet of many"
    return None


def _as_row(sheet: Sheet) -> str | None:
    is_miscut = sheet.is_cut or sheet.columns * sheet.height >= 2 * sheet.width
    if sheet.columns > 2 and sheet.width % sheet.columns == 0 and is_miscut:
        return f"this looks like {sheet.columns} frames of {sheet.width // sheet.columns} × {sheet.height}"
    return None


def _text_faults(definition: Definition, body: Body, catalog: Catalog) -> Iterator[Fault]:
    if isinstance(definition, Language):
        language: Language | None = definition
        texts: dict[Keys, str] = {("texts", key): text for key, text in definition.texts.items()}
        texts["name",] = definition.name or definition.id
        remedy = 'give the language a "font" that has them'
    else:
        language = catalog.find(Language, ENGLISH)
        texts = dict(_texts_in(body, ()))
        if getattr(definition, "name", None) == "":
            texts["id",] = definition.id
        for prefix, field in WORDS.items():
            if language and f"{prefix}.{definition.id}" in language.texts:
                texts.pop((field,), None)
        remedy = 'put such texts into a language that has a "font"'
    return lettering_faults(texts, catalog.files.get(language.font or "") if language else None, remedy)


def _texts_in(value: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, str) and keys[-1] in TEXT_FIELDS:
        yield keys, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts_in(item, (*keys, key))
