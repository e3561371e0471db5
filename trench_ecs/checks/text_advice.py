"""Warnings about texts, and about the names by which the screens ask for things."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from components import Button, Event, Language, Mission, Prefab, Theme
from components.content import GAME
from components.maps import Landscape
from systems.feature import REGISTRY
from systems.queries.words import PLACEHOLDER, reworded
from trench_ecs.checks.sound_names import sounds_named_by
from trench_ecs.checks.usage import Usage, is_written
from trench_ecs.content.lineage import MAX_SUGGESTIONS
from trench_ecs.content.problems import Fault, Keys, did_you_mean
from trench_ecs.content.texts import ENGLISH, WORDS, english_texts
from trench_ecs.content.wording import unknown

KEY = re.compile(r"[a-z_]\w*(\.\w+)+")
SLIP = 0.9
"""The likeness above which a new name is taken for a misspelt one."""


def language_faults(language: Language, usage: Usage) -> Iterator[Fault]:
    catalog, lineage = usage.catalog, usage.content.lineages[language.id]
    if not catalog.find(Language, ENGLISH):
        return
    # A mod that rewords the English must not hide from its own check what the game fills in.
    original = usage.shipped.get(Language, ENGLISH).texts
    english = {**english_texts(catalog), **original}
    names = {f"{prefix}.{id}" for prefix in WORDS for id in catalog.definitions}
    names |= {key for _, key, _ in reworded(catalog)}
    names |= {f"feature.{key}" for one in catalog.all(Landscape) for key in one.features}
    texts = {key: text for key, text in language.texts.items() if is_written(lineage, ("texts", key))}
    if language.id == ENGLISH:
        told = {words for mission in catalog.all(Mission) for _, words in _words(mission)}
        new = [key for key in texts if key not in original and key not in names and key not in told]
        strays = [
            key for key in new[:MAX_SUGGESTIONS] if get_close_matches(key, [*original, *names], 1, SLIP)
        ]
        suggestions: Mapping[str, str] = original
    else:
        strays, suggestions = [key for key in texts if key not in english and key not in names], english
    for index, key in enumerate(strays):
        hint = did_you_mean(key, suggestions) if index < MAX_SUGGESTIONS else ""
        yield ("texts", key), f"the game has no text with this key{hint}"
    for key, text in texts.items():
        if key in english:
            yield from ((("texts", key), cause) for cause in _placeholders(text, english[key]))


def mission_faults(mission: Mission, usage: Usage) -> Iterator[Fault]:
    english = usage.catalog.find(Language, ENGLISH)
    for keys, words in _words(mission) if english else ():
        if english and KEY.fullmatch(words) and words not in english.texts:
            yield (
                keys,
                f"English has no text with this key, so the key is shown{did_you_mean(words, english.texts)}",
            )


def theme_faults(theme: Theme, usage: Usage) -> Iterator[Fault]:
    """The screens know the shipped theme's names. A new one counts only if some other content uses it."""
    if theme.id != "theme":
        yield ("id",), 'the game uses only the theme whose id is "theme"; patch that one'
        return
    shipped, prefabs = usage.shipped.get(Theme, "theme"), usage.catalog.all(Prefab)
    actions = {*shipped.keys, *(one[Button].action for one in prefabs if one.get(Button))}
    actions |= {*shipped.left_keys, *shipped.right_keys, *shipped.gamepad.buttons.values()}
    for table in ("keys", "left_keys", "right_keys"):
        for action in sorted(getattr(theme, table).keys() - actions):
            yield (table, action), unknown("action", action, actions)
    for button, action in theme.gamepad.buttons.items():
        if action and action not in actions:
            yield ("gamepad", "buttons", button), unknown("action", action, actions)
    for name in sorted(theme.pictures.keys() - shipped.pictures.keys()):
        yield (
            ("pictures", name),
            f"the game shows no picture of this name{did_you_mean(name, shipped.pictures)}",
        )
    heard = {
        *shipped.sounds,
        *(name for one in prefabs for _, name in sounds_named_by(one)),
        *REGISTRY.kinds(Event).keys(),
    }
    for name in sorted(theme.sounds.keys() - heard):
        yield (
            ("sounds", name),
            f"nothing plays this sound: no Shot names it{did_you_mean(name, shipped.sounds)}",
        )


def widget_faults(widget: Prefab, usage: Usage) -> Iterator[Fault]:
    before = usage.shipped.find(Prefab, widget.id.removeprefix(GAME))
    was, now = (one and one.get(Button) for one in (before, widget))
    if was and now and was.action != now.action:
        yield ("components", "Button", "action"), f'the screens that show this button expect "{was.action}"'


def _placeholders(text: str, english: str) -> Iterator[str]:
    known, used = PLACEHOLDER.findall(english), PLACEHOLDER.findall(text)
    if strays := [name for name in used if name not in known]:
        yield from (unknown("placeholder", name, known) for name in strays)
    elif dropped := [f"{{{name}}}" for name in dict.fromkeys(known) if name not in used]:
        yield f'this leaves out {" and ".join(dropped)}; the English is "{english}"'
    elif english.strip() and not text.strip():
        yield "this is empty, so nothing is shown; to keep the English, leave the key out"


def _words(mission: Mission) -> Iterator[tuple[Keys, str]]:
    """Each of its texts, which is a key or the words themselves."""
    for key in ("objectives", "goals", "duties", "medals"):
        yield from (((key, index, "text"), one.text) for index, one in enumerate(getattr(mission, key)))
    for key in ("triggers", "briefing", "debriefing"):
        yield from (((key, index, "say"), one.say) for index, one in enumerate(getattr(mission, key)))
