"""The content, as this user wants it shown: texts, pictures, colours and keys."""

from functools import lru_cache
from typing import TypeVar

from components import Catalog, Language, Look, Phrase, Prefab, Sprite
from components.screen import Image
from components.theme import KeySet, Settings, Shades, Theme
from systems.frontend.graphics.directions import LEFTWARDS, isolated
from systems.frontend.graphics.gallery import Gallery
from systems.frontend.graphics.typeface import Typeface
from systems.frontend.keyboards import OLDER_ACTIONS, KeyboardLayout
from systems.queries.words import rewordings, say

NOBODY = -1
"""The team whose colours are the neutral ones."""
CUSTOMARY_KEYS = {"ctrl+z": "undo", "ctrl+y": "redo", "ctrl+shift+z": "redo"}
"""These work beside an action's own key, unless they are bound to something else."""
PLAIN_ICONS = {"skill": "icon.skill", **dict.fromkeys(("trait", "doctrine", "kit", "perk"), "icon.star")}
L = TypeVar("L", bound=Look)
_typeface = lru_cache(maxsize=2)(Typeface)
"""What a font has measured holds for any content."""


class Resources:
    """Each screen world has one. New content, new settings or another keyboard layout make a new one."""

    def __init__(
        self,
        catalog: Catalog,
        settings: Settings,
        earlier: "Resources | None" = None,
        key_set: KeySet = "keys",
        keyboard: KeyboardLayout | None = None,
    ) -> None:
        self.keyboard: KeyboardLayout = keyboard or (earlier.keyboard if earlier else KeyboardLayout())
        self._customary = CUSTOMARY_KEYS if key_set == "keys" else {}
        self.catalog, self.settings = catalog, settings
        self.theme = theme = catalog.get(Theme, "theme")
        english = catalog.get(Language, "en")
        language = catalog.find(Language, settings.language) or english
        # A match's rules know most terrain only by its id.
        terrain = {f"name.{one.id}": one.name for one in catalog.prefabs("terrain") if one.name}
        self.texts = terrain | english.texts | language.texts
        self.texts |= rewordings(catalog, self.texts)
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
            self.gallery = Gallery(catalog.files, theme.team_key, self._teams, _typeface(self._font))

    def say(self, message: Phrase) -> str:
        words = say(message, self.texts)
        return say(isolated(message), self.texts) if LEFTWARDS.search(words) else words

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
        """A skill, a trait or a doctrine needs no picture of its own."""
        sprite, found = self.look(prefab, Sprite), self.catalog.find(Prefab, prefab)
        assert sprite
        if found and found.kind in PLAIN_ICONS and not found.get(Sprite):
            return Image(self.picture(PLAIN_ICONS[found.kind]))
        return Image(for_team(sprite.image, 0))

    def usual_keys(self, key_set: KeySet) -> dict[str, str]:
        """The theme's keys."""
        return {action: self.keyboard.resolve(key) for action, key in getattr(self.theme, key_set).items()}

    def keys_in(self, key_set: KeySet) -> dict[str, str]:
        """The key of each action: the player's choice, or else the theme's."""
        keyboard, settings = self.keyboard, self.settings
        stored: dict[str, str] = getattr(settings, key_set)
        if key_set != "keys" and not (settings.left_keys or settings.right_keys):
            # Each player has one side of the keyboard, so here the place of a key counts and not its letter.
            return {action: keyboard.places.get(key, key) for action, key in self.usual_keys(key_set).items()}
        chosen = {action: keyboard.resolve(key) for action, key in stored.items()}
        # A key that was chosen under another name was free then, so it does not gain a second use.
        renamed = set(chosen.values()) - set(stored.values())
        halves = [] if key_set == "keys" else [*settings.left_keys.values(), *settings.right_keys.values()]
        taken = {*chosen.values(), *map(keyboard.resolve, halves)}
        return {
            action: chosen.get(action, "" if key in (renamed if action in OLDER_ACTIONS else taken) else key)
            for action, key in self.usual_keys(key_set).items()
        }

    def actions_of(self, key: str) -> list[str]:
        """The actions that a key is bound to. Shift counts only where a binding names it."""
        for wanted in (key, key.replace("shift+", "")):
            if found := [action for action, bound in self.keys.items() if bound == wanted]:
                return found
            if wanted in self._customary:
                return [self._customary[wanted]]
        return []


def for_team(pictures: str | tuple[str, ...], team: int | None) -> str:
    return pictures if isinstance(pictures, str) else pictures[(team or 0) % len(pictures)]
