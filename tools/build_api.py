"""Write docs/api.md from the public names' signatures and docstrings: `python -m tools.build_api`."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, get_args

import components
import systems
import trench_ecs
import trench_ecs.testing
from components import Command, Entity, Event, View
from trench_ecs import IllegalCommand, Match

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"
INTRODUCTION = """\
# Python API

What is on this page keeps working in later versions, as do the [components'](components.md) names and fields.
Everything else may change. [Scripting](scripting.md), [Bots](bots.md) and [Testing](testing.md) use it.
`python -m tools.build_api` writes this page from the source.
"""
PROMISED = {
    Match: "new from_scenario load apply events_for legal_commands state view save",
    View: "players units army occupants hqs trenches remains flags",
    Entity: "tile get",
    IllegalCommand: "",
}
"""Of these classes, only these members are public."""


def reference() -> str:
    lines = [INTRODUCTION]
    for module in (trench_ecs, trench_ecs.testing):
        lines.append(f"## `{module.__name__}`\n")
        for name in module.__all__:
            lines += _entry(getattr(module, name))
    lines += ["## `components`\n", *_entry(Entity)]
    lines += _listing("Commands", get_args(Command))
    lines += _listing("Events", [kind for _, kind in inspect.getmembers(components, _is_event)])
    lines += ["## `systems`\n", "| system | job |\n|---|---|"]
    lines += [f"| `{name}` | {_summary(getattr(systems, name))} |" for name in systems.__all__]
    return "\n".join(lines) + "\n"


def _entry(thing: Any) -> Iterator[str]:
    if not inspect.isclass(thing):
        yield f"### {thing.__name__}\n\n`{_call(thing.__name__, thing)}`\n\n{_summary(thing)}\n"
        return
    yield f"### {thing.__name__}\n\n{_summary(thing)}\n"
    own = [name for name in vars(thing) if not name.startswith("_")]
    if is_dataclass(thing):
        yield f"Its fields: {', '.join(f'`{field.name}`' for field in fields(thing))}.\n"
    elif names := PROMISED[thing].split() if thing in PROMISED else own:
        yield "| member | does |\n|---|---|"
        for name in names:
            member = getattr(thing, name)
            call = (_call(name, member) if callable(member) else name).replace("|", "\\|")
            yield f"| `{call}` | {_summary(member)} |"
        yield ""


def _listing(title: str, kinds: Any) -> Iterator[str]:
    yield f"### {title}\n\n| class | fields |\n|---|---|"
    for kind in kinds:
        named = [
            f'`{field.name}="{field.default}"`' if field.name in ("do", "event") else f"`{field.name}`"
            for field in fields(kind)
        ]
        yield f"| `{kind.__name__}` | {', '.join(named)} |"
    yield ""


def _is_event(thing: object) -> bool:
    return inspect.isclass(thing) and issubclass(thing, Event) and is_dataclass(thing) and bool(fields(thing))


def _call(name: str, function: Any) -> str:
    """Without annotations, which each version of Python prints in its own way."""
    signature = inspect.signature(function)
    plain = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "self"]
    return f"{name}{signature.replace(parameters=plain, return_annotation=signature.empty)}"


def _summary(thing: Any) -> str:
    return re.sub(r"\s+", " ", thing.__doc__ or "").strip()


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
