"""The settings file."""

from dataclasses import fields, replace
from typing import Any

from components import Phrase
from components.theme import Settings
from trench_ecs.content.stored import StoredFile

SETTINGS = StoredFile(
    "settings.json",
    "settings",
    Settings,
    Settings().version,
    migrations={1: dict},
    needs=lambda settings: 2 if settings.interface_scale > 100 else 1,
)


def load_settings() -> tuple[Settings, Phrase | None]:
    """The user's settings, or else the defaults and a note."""
    return SETTINGS.load()


def save_settings(settings: Settings) -> None:
    """Replace all the settings. Raises `OSError` or `BadInput`."""
    SETTINGS.change(lambda _: settings)


def with_difference(before: Settings, after: Settings, stored: Settings) -> Settings:
    """`stored` with only what differs from `before` to `after`, so that another copy's choices stay."""
    changes: dict[str, Any] = {}
    for name in (one.name for one in fields(Settings)):
        old, new = getattr(before, name), getattr(after, name)
        if isinstance(new, dict):
            kept = {key: one for key, one in getattr(stored, name).items() if old.get(key) == new.get(key)}
            changes[name] = kept | {key: one for key, one in new.items() if old.get(key) != one}
        elif old != new:
            changes[name] = new
    return replace(stored, **changes)
