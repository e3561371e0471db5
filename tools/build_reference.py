"""Write docs/components.md from the components' docstrings: `python -m tools.build_reference`."""

import json
from collections.abc import Iterator
from dataclasses import MISSING
from pathlib import Path

from components import Prefab
from components.base import DEFINITIONS
from trench_ecs.content.definitions import settable_components, written
from trench_ecs.content.descriptions import field_descriptions, summary
from trench_ecs.content.entries import HEADING_KEYS, Heading
from trench_ecs.content.mods import Manifest
from trench_ecs.content.shapes import Shape, default_of, shape_of
from trench_ecs.content.wording import expected

PAGE = Path(__file__).resolve().parent.parent / "docs" / "components.md"
INTRODUCTION = """\
# Components and kinds

Everything that a content file can say. [Modding](modding.md) explains the files. A key with no default
must be given or inherited. `python -m tools.build_reference` writes this page from `components/`.
"""


def reference() -> str:
    components = [shape_of(kind) for _, kind in sorted(settable_components().items())]
    widgets = [shape for shape in components if shape.bare.__module__ == "components.widgets"]
    lines = [INTRODUCTION, "## Every entry\n", *_table(shape_of(Heading)), "## Components\n"]
    lines += _sections([shape for shape in components if shape not in widgets])
    lines.append("## Kinds\n")
    lines += _sections(
        [shape_of(made) for made in sorted(set(DEFINITIONS.values()), key=lambda it: it.__name__)]
    )
    lines += ["## mod.json\n", *_table(shape_of(Manifest)), "## Components of widgets\n", *_sections(widgets)]
    return "\n".join(lines)


def _sections(shapes: list[Shape]) -> Iterator[str]:
    """A section for each record, followed by those of the records inside it."""
    waiting, done = shapes[::-1], set()
    while waiting:
        if (shape := waiting.pop()).bare in done:
            continue
        done.add(shape.bare)
        yield f"{'###' if shape in shapes else '####'} {shape.bare.__name__}\n"
        kinds = ", ".join(f"`{kind}`" for kind in getattr(shape.bare, "KINDS", ()))
        yield f"{summary(shape.bare)} Its `kind`: {kinds}.\n" if kinds else f"{summary(shape.bare)}\n"
        yield from _table(shape, without=HEADING_KEYS if kinds else ())
        waiting += reversed([inner for name in shape.settable for inner in _records_in(shape.fields[name])])


def _table(shape: Shape, without: tuple[str, ...] = ()) -> Iterator[str]:
    fields = {name: field for name, field in shape.settable.items() if name not in without}
    if fields:
        yield "| key | value | default | meaning |\n|---|---|---|---|"
        for name, field in fields.items():
            default, value = default_of(field), _value(shape.fields[name])
            if shape.bare is Prefab and name == "components":
                default, value = {}, "[components](#components) by name"
            shown = "" if default is MISSING else f"`{json.dumps(written(default))}`"
            meaning = field_descriptions(shape.bare).get(name, "").replace("|", "\\|")
            yield f"| `{name}` | {value} | {shown} | {meaning} |"
        yield ""


def _value(shape: Shape) -> str:
    match shape.form:
        case "record":
            return f"[{shape.bare.__name__}](#{shape.bare.__name__.lower()})"
        case "union":
            return ", or ".join(_value(arm) for arm in shape.parts if arm.form != "null")
        case "list":
            return f"{expected(shape)}, each {' or '.join(dict.fromkeys(map(_value, shape.parts)))}"
        case "table":
            return f"an object: for {_value(shape.parts[0])}, {_value(shape.parts[1])}"
    return expected(shape)


def _records_in(shape: Shape) -> Iterator[Shape]:
    if shape.form == "record":
        yield shape
    elif shape.form in ("union", "list", "table"):
        for part in shape.parts:
            yield from _records_in(part)


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
