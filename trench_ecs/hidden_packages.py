"""Raise ImportError, on import, if another project's `components` or `systems` hides the game's."""

import sys
from importlib.util import find_spec
from pathlib import Path

TELLING_FILES = {"components": ("base.py", "steps.py", "widgets.py"), "systems": ("rules/agenda.py",)}
"""A package that has these is a copy of the game's, which may stand in for it."""


def _place(name: str) -> Path | None:
    """The folder or file that importing `name` would use. Nothing is imported."""
    spec = getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place) if place else None


def _refuse_if_hidden(name: str) -> None:
    place = _place(name)
    if place is None or place == Path(__file__).parent.parent / name:
        return
    if not all((place / file).exists() for file in TELLING_FILES[name]):
        cause = f'{place} hides the package "{name}" of Trench ECS, so rename it or start from another folder'
        raise ImportError(cause, name="trench_ecs")


for _name in TELLING_FILES:
    _refuse_if_hidden(_name)
