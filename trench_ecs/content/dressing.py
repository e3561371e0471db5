"""Giving a prefab that names a sheet its `Sprite` and its strips."""

from collections.abc import Mapping
from typing import Any

from components import Animation
from trench_ecs.content.clips import LOOPS
from trench_ecs.content.cutting import Cut, Cutter
from trench_ecs.content.definitions import Body, merged
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.shapes import shape_of, without_nulls
from trench_ecs.content.sheet_files import SheetFile
from trench_ecs.content.validation import attempt

SHEET = "components", "Animation", "sheet"
CUTTING = ("sheet", "grid", "clips")


class Dresser:
    """Bodies keep what was written, and are dressed last, so whatever was written wins over the sheet."""

    def __init__(self, sheets: Mapping[str, SheetFile], files: dict[str, bytes], problems: list[Problem]):
        self._sheets, self._cutter, self._problems = sheets, Cutter(sheets, files), problems
        self._cuts: dict[str, Cut | str] = {}

    def layered(self, below: Body, above: Body, lineage: Lineage) -> Body:
        """`merged`, for entries that may bring a sheet or take one away."""
        old, new = _part(below, "Animation"), _part(above, "Animation")
        if keys := _keys(new):
            # The old pictures show somebody else. A new picture is cut as the last one was.
            is_grid = old.get("grid") and any(
                key in self._sheets and not self._sheets[key].layout for key in keys
            )
            kept = {key: old[key] for key in ("grid", "clips") if key in old and is_grid}
            below = _with(below, Animation=kept, Sprite={})
        elif _keys(old) and _part(above, "Sprite").get("image") is not None:
            below = _with(below, Animation=None, Sprite={})
        elif _keys(old) and not _keys(_part(merged(below, above), "Animation")):
            # It stops moving, and keeps its picture.
            below = _with(below, Sprite=_part(self.dressed(below, lineage), "Sprite"))
        return merged(below, above)

    def dressed(self, body: Body, lineage: Lineage) -> Body:
        """The body with what its sheet adds. What is wrong with the sheet goes into the problems."""
        written = _part(body, "Animation")
        if written.get("sheet") is None:
            return body
        given: dict[str, Any] = {"Sprite": {"image": ""}, "Animation": {}}
        if cut := self._cut(written, lineage):
            strips: dict[str, Any] = {clip: _for_teams(keys) for clip, keys in cut.strips.items()}
            given["Sprite"] = {"image": _for_teams(cut.still), "portrait": strips.pop("portrait", None)}
            given["Animation"] = strips
            if cut.fps:
                written = written | {"fps": cut.fps}
        sprite = body["components"].get("Sprite") or {}
        if isinstance(sprite, dict):
            sprite = given["Sprite"] | sprite | {"image": sprite.get("image") or given["Sprite"]["image"]}
        return _with(body, Sprite=sprite, Animation=given["Animation"] | written)

    def _cut(self, written: Body, lineage: Lineage) -> Cut | None:
        animation, faults = attempt(Animation, without_nulls(shape_of(Animation), written))
        keys, is_timed = _keys(written), written.get("fps") is None
        if faults or not all(key in self._sheets for key in keys):
            return None  # The build says why, or the search for the file has.
        own_loops = any(written.get(clip) for clip in LOOPS)
        recipe = repr((*map(written.get, CUTTING), is_timed, own_loops))
        if recipe not in self._cuts:
            try:
                made = self._cuts[recipe] = self._cutter.cut(animation, keys, is_timed)
                self._problems += (lineage.problem(SHEET, doubt, warning=True) for doubt in made.doubts)
            except BadInput as error:
                self._cuts[recipe] = error.problems[0].message
        if isinstance(cut := self._cuts[recipe], str):
            self._problems.append(lineage.problem(SHEET, cut))
            return None
        return cut


def _part(body: Body, name: str) -> Body:
    parts = body.get("components")
    part = parts.get(name) if isinstance(parts, dict) else None
    return part if isinstance(part, dict) else {}


def _with(body: Body, **parts: Any) -> Body:
    others = body.get("components")
    return body | {"components": (others if isinstance(others, dict) else {}) | parts}


def _keys(animation: Body) -> list[str]:
    sheet = animation.get("sheet")
    return [key for key in (sheet if isinstance(sheet, list) else [sheet]) if isinstance(key, str)]


def _for_teams(keys: list[str]) -> str | list[str]:
    return keys if len(keys) > 1 else keys[0]
