"""Write docs/api.md from the public names' signatures and docstrings: `python -m tools.build_api`."""

import ast
import inspect
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

import components
import systems
import trench_ecs
import trench_ecs.testing
from components import Consequence, Entity, Event, Signal, View
from systems.feature import REGISTRY, BadFeature
from systems.rules.agenda import RuleSystem
from trench_ecs import IllegalCommand, Match
from trench_ecs.content.descriptions import summary

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"
INTRODUCTION = """\
# Python API

What is on this page keeps working in later versions, as do the [components'](components.md) names and fields.
Everything else may change. [Scripting](scripting.md), [Bots](bots.md), [Testing](testing.md) and
[Plug-ins](plugins.md) use it.
`python -m tools.build_api` writes this page from the source.
"""
PROMISED = {
    Match: "new from_scenario from_view load apply events_for legal_commands state view save",
    View: "players units army occupants hqs trenches remains flags",
    Entity: "get",
    IllegalCommand: "",
    **dict.fromkeys((RuleSystem, BadFeature), ""),
}
"""Of these classes, only these members are public."""
TAUGHT = {
    "components.base": "add_field",
    "components.inputs": "Outbox Selection",
    "components.screen": "Camera Cues Gauge Pose",
    "systems.feature": "Feature PlayerCommand UnitCommand Reaction EffectRule RequirementRule BadFeature",
    "components": "Trigger Notice Occasion Impact Effect UnitEffect Requirement Measure",
    "systems.effects.queries": "touched field_of",
    "systems.effects.questions": "about times",
    "systems.effects.steps": "target_of leave_on",
    "systems.effects.words": "Voice deed clause number",
    "systems.queries.lasting": "lasting",
    "systems.hooks": "Grant Caution",
    "systems.frontend.legend": "Key sample marks piece plain_unit wearing",
    "components.badges": "Sign",
    "systems.rules.agenda": "RuleSystem resolves",
    "systems.rules.snapshots": "snapshot entity_of number_of on_board",
    "systems.rules.mutations": "spend_action",
    "systems.rules.preview": "preview",
    "systems.world": "change",
    "systems.queries.board": "distance on_field",
    "systems.queries.sides": "are_enemies",
    "systems.queries.modifiers": "stats",
    "systems.queries.refusals": "about_unit too_few_points why_not_act wrong_phase",
    "systems.queries.words": "phrase",
    "systems.combat.queries": "blow targets",
    "systems.frontend.acting.actor": "brief_scene",
    "systems.frontend.interface.nodes": "Node",
    "systems.frontend.interface.widgets": "command_button stat",
    "trench_ecs.gym": "env",
}
"""What else the manual and the example plug-in import."""
TYPES = """\
Everything in `components.__all__` can be imported from `components`. The bases of your own records are
`Stat`, `State`, `Look`, `Command`, `Consequence` (also in `components.steps`), `Signal`, `Event`, `Public`,
`Private` and `Local`, under `@record`. `components.base` has `Stat` and `record` too, the bounded whole
numbers `Amount`, `Few` and `Percent`, and `IN_PLAY`, the metadata of a field that only the rules set.
`components.effects` has `Several` and `Whom`, for the fields of an effect.
A rule's return type is `systems.rules.agenda.Consequences`.
"""


def reference() -> str:
    lines = [INTRODUCTION]
    for module in (trench_ecs, trench_ecs.testing):
        lines.append(f"## `{module.__name__}`\n")
        for name in module.__all__:
            lines += _entry(getattr(module, name))
    lines += ["## `components`\n", TYPES, *_entry(Entity)]
    lines += _listing("Commands", REGISTRY.commands)
    lines += _listing("Events", [kind for _, kind in inspect.getmembers(components, _is_event)])
    steps = [kind for name in components.__all__ if _is_step(kind := getattr(components, name))]
    lines += _listing("Steps", dict.fromkeys(kind for kind in steps if not issubclass(kind, Signal)))
    lines += _listing("Signals", [kind for kind in steps if issubclass(kind, Signal)])
    lines += ["## `systems`\n", "| system | job |\n|---|---|"]
    lines += [f"| `{name}` | {_summary(getattr(systems, name))} |" for name in systems.__all__]
    lines += ["\n## For systems, features and learning agents\n", "| module | name | does |\n|---|---|---|"]
    for module_name, names in TAUGHT.items():
        for thing in (getattr(import_module(module_name), name) for name in names.split()):
            call = thing.__name__ if inspect.isclass(thing) else _call(thing.__name__, thing)
            lines.append(f"| `{module_name}` | `{call}` | {summary(thing)} |")
    lines.append("\n## Hooks\n\nAn answer takes the arguments, and gives any number of the results.")
    for hooks in ("systems.hooks", "systems.frontend.hooks", "systems.frontend.legend"):
        lines += [f"\n| in `{hooks}` | arguments | result | asks for |\n|---|---|---|---|", *_hooks(hooks)]
    return "\n".join(lines) + "\n"


def _hooks(module: str) -> Iterator[str]:
    for statement, following in pairwise(ast.parse(inspect.getsource(import_module(module))).body):
        match statement, following:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Subscript(_, ast.Tuple(types)))), ast.Expr(
                ast.Constant(str(text))
            ):
                arguments, result = (ast.unparse(one).replace("|", "\\|") for one in types)
                yield f"| `{name}` | `{arguments[1:-1]}` | `{result}` | {text} |"


def _is_step(thing: object) -> bool:
    return inspect.isclass(thing) and issubclass(thing, Consequence) and is_dataclass(thing)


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
    yield f"### {title}\n\n| class | fields | is |\n|---|---|---|"
    for kind in kinds:
        named = [
            f'`{field.name}="{field.default}"`' if field.name in ("do", "event") else f"`{field.name}`"
            for field in fields(kind)
        ]
        # A dataclass with no docstring gets its signature as one.
        about = "" if kind.__doc__.startswith(f"{kind.__name__}(") else _summary(kind)
        yield f"| `{kind.__name__}` | {', '.join(named)} | {about} |"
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
