"""Write docs/components.md from the components' docstrings: `python -m tools.build_reference`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import MISSING
from pathlib import Path
from typing import Any

from components import Effect, Measure, Prefab, Requirement
from components.abilities import TRIGGERS
from components.base import DEFINITIONS, members_of
from systems.feature import REGISTRY, word_of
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
SHARED = "if", "unless", "at_least", "at_most", "every"
OPEN = (
    (Effect, "an [effect](#effects)"),
    (Measure, "a [number](#numbers)"),
    (Requirement, "a [condition](#conditions)"),
)


def reference() -> str:
    components = [shape_of(kind) for _, kind in sorted(settable_components().items())]
    widgets = [shape for shape in components if shape.bare.__module__ == "components.widgets"]
    lines = [INTRODUCTION, "## Every entry\n", *_table(shape_of(Heading)), "## Components\n"]
    lines += _sections([shape for shape in components if shape not in widgets])
    lines += _vocabulary()
    lines.append("## Kinds\n")
    lines += _sections(
        [shape_of(made) for made in sorted(set(DEFINITIONS.values()), key=lambda it: it.__name__)]
    )
    lines += ["## mod.json\n", *_table(shape_of(Manifest)), "## Components of widgets\n", *_sections(widgets)]
    return "\n".join(lines)


def _vocabulary() -> Iterator[str]:
    """Each under its name in JSON, as a mod's author never sees its class."""
    yield "## Triggers\n\nThe words for an ability's `when`, and what each brings besides `self`.\n"
    yield "| `when` | `other` | `amount` | `cause` | happens to a whole side |\n|---|---|---|---|---|"
    for name, *brings in TRIGGERS.values():
        yield f"| `{name}` | {' | '.join('yes' * one for one in brings)} |"
    yield "\n## Conditions\n\nEach is an object in an `if` or an `unless`, and asks one thing.\n"
    yield from _named(
        Requirement, [kind for kind in members_of(Requirement) if not issubclass(kind, Measure)]
    )
    yield "## Numbers\n\nEach is a condition too, or the `times` of an effect. All have these keys:\n"
    yield from _table(shape_of(members_of(Measure)[0]), only=SHARED)
    yield from _named(Measure, members_of(Measure))
    yield "## Effects\n\nEach is an object in the `effects` of a skill or an ability. All have these keys:\n"
    yield from _table(shape_of(members_of(Effect)[0]), only=SHARED)
    lasting = (f"`{word_of(kind)}`" for kind, rule in REGISTRY.effects.items() if rule.lasts)
    yield f"An ability with no `when` can have only these: {', '.join(sorted(lasting))}.\n"
    yield from _named(Effect, members_of(Effect))


def _named(base: type, kinds: Iterable[Any]) -> Iterator[str]:
    for kind in sorted(kinds, key=word_of):
        is_effect, word = base is Effect, word_of(kind)
        yield f'### `"effect": "{word}"`\n' if is_effect else f'### `"{word}"`\n'
        yield f"{summary(kind)}\n"
        yield from _table(shape_of(kind), without=(*SHARED, "effect"))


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


def _table(shape: Shape, without: tuple[str, ...] = (), only: tuple[str, ...] = ()) -> Iterator[str]:
    names = [name for name in shape.settable if name not in without and (name in only or not only)]
    fields = {name: shape.settable[name] for name in names}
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


def _listed_under(shape: Shape) -> str | None:
    """The link for a shape that stands for any trigger, condition, number or effect."""
    if shape.form == "choice":
        return "a [trigger](#triggers)" if shape.args == tuple(TRIGGERS) else None
    return next(
        (link for base, link in OPEN if shape.form == "record" and issubclass(shape.bare, base)), None
    )


def _value(shape: Shape) -> str:
    if link := _listed_under(shape):
        return link
    match shape.form:
        case "record":
            return f"[{shape.bare.__name__}](#{shape.bare.__name__.lower()})"
        case "union":
            return ", or ".join(dict.fromkeys(_value(arm) for arm in shape.parts if arm.form != "null"))
        case "list":
            return f"{expected(shape)}, each {' or '.join(dict.fromkeys(map(_value, shape.parts)))}"
        case "table":
            return f"an object: for {_value(shape.parts[0])}, {_value(shape.parts[1])}"
    return expected(shape)


def _records_in(shape: Shape) -> Iterator[Shape]:
    if shape.form == "record" and not _listed_under(shape):
        yield shape
    elif shape.form in ("union", "list", "table"):
        for part in shape.parts:
            yield from _records_in(part)


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
