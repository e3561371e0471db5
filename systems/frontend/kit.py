"""What every frontend system needs to hand: the content, as this user wants it shown."""

from typing import TypeVar

from components import Catalog, Language, Look, Phrase, Prefab, Sprite
from components.screen import Image
from components.theme import KeySet, Settings, Shades, Theme
from systems.frontend.graphics.gallery import Gallery
from systems.frontend.graphics.typeface import Typeface
from systems.queries.words import say

NOBODY = -1
"""The team whose colours are the neutral ones."""
L = TypeVar("L", bound=Look)


class Kit:
    """Each screen world has one. New content or new settings make a new kit."""

    def __init__(
        self, catalog: Catalog, settings: Settings, earlier: "Kit | None" = None, key_set: KeySet = "keys"
    ) -> None:
        self.catalog, self.settings = catalog, settings
        self.theme = theme = catalog.get(Theme, "theme")
        english = catalog.get(Language, "en")
        language = catalog.find(Language, settings.language) or english
        self.texts = english.texts | language.texts
        self.keys = self.keys_in(key_set)
        palette = theme.palettes.get(settings.palette) or next(iter(theme.palettes.values()))
        self._teams = (*(palette * 2)[:4], theme.neutral)
        self._font = catalog.files[language.font] if language.font else None
        if (
            earlier
            and earlier.catalog is catalog
            and (earlier._teams, earlier._font) == (self._teams, self._font)
        ):
            self.gallery: Gallery = earlier.gallery
        else:
            self.gallery = Gallery(catalog.files, theme.team_key, self._teams, Typeface(self._font))

    def say(self, message: Phrase) -> str:
        return say(message, self.texts)

    def shades(self, team: int) -> Shades:
        return self._teams[team % len(self._teams)]

    def picture(self, name: str) -> str:
        return self.theme.pictures.get(name, self.theme.stand_in)

    def looks(self, prefab: str) -> list[Look]:
        """A prefab's looks, with the stand-in if it has no picture, or is gone with its mod."""
        found = self.catalog.find(Prefab, prefab)
        parts = [part for part in found.components if isinstance(part, Look)] if found else []
        return parts if found and found.get(Sprite) else [*parts, Sprite(self.theme.stand_in)]

    def look(self, prefab: str, kind: type[L]) -> L | None:
        return next((part for part in self.looks(prefab) if isinstance(part, kind)), None)

    def portrait(self, prefab: str, team: int) -> Image:
        sprite = self.look(prefab, Sprite)
        assert sprite
        return Image(for_team(sprite.portrait or sprite.image, team), bust=sprite.portrait is None)

    def icon_of(self, prefab: str) -> Image:
        sprite = self.look(prefab, Sprite)
        assert sprite
        return Image(for_team(sprite.image, 0))

    def keys_in(self, key_set: KeySet) -> dict[str, str]:
        chosen = getattr(self.settings, key_set)
        return {action: chosen.get(action, key) for action, key in getattr(self.theme, key_set).items()}

    def actions_of(self, key: str) -> list[str]:
        """The actions that a key is bound to. Modifiers count only where a binding names them."""
        exact = [action for action, bound in self.keys.items() if bound == key]
        return exact or [action for action, bound in self.keys.items() if bound == key.rpartition("+")[2]]


def for_team(pictures: str | tuple[str, ...], team: int | None) -> str:
    return pictures if isinstance(pictures, str) else pictures[(team or 0) % len(pictures)]
