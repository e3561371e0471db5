"""The widgets that screens are put together from. They are called inside a screen's world."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from components import Button, Command, Destroyed, Phrase, Prefab, Sprite, View
from components.inputs import Action, Focus
from components.screen import Control, Entry, Fill, Image, TypedLine
from systems.frontend.handlers.fields import caret_in
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.outcomes import FORESEEN, SUMMARIES, foretold
from systems.frontend.resources import Resources
from systems.queries.naming import unit_name
from systems.queries.refusals import why_not
from systems.queries.soldiers import own_name
from systems.queries.words import description_of, name_of, phrase, verbatim
from systems.rules.preview import Preview
from systems.world import single

T = TypeVar("T")
Words = Phrase | str | int


def row(*items: object, **layout: Any) -> Node:
    return node("row", *items, **layout)


def column(*items: object, **layout: Any) -> Node:
    return node("column", *items, **layout)


def space() -> Node:
    return node("space")


def text(style: str, words: Words, *parts: object, **layout: Any) -> Node:
    return node(f"text_{style}", words if isinstance(words, Phrase) else verbatim(words), *parts, **layout)


def icon(name: str, size: str = "icon") -> Node:
    return node(size, Image(single(Resources).picture(f"icon.{name}")))


def stat(name: str, value: Words, style: str = "small", **layout: Any) -> Node:
    """One of the theme's icons, with a value beside it."""
    return row(icon(name), text(style, value), gap=3, **layout)


def key_name(key: str) -> Phrase:
    """A key as it is printed on the player's keyboard."""
    return verbatim("+".join(_printed(part, single(Resources)) for part in key.split("+")))


def _printed(key: str, resources: Resources) -> str:
    """A keyboard in a script that the font lacks has the Latin letters on it too."""
    label = resources.keyboard.labels.get(key)
    if label and not resources.gallery.typeface.lacks(label[0]):
        return label
    usual = resources.texts.get(f"key.{key}", key.capitalize())
    return resources.texts.get(f"key.mac.{key}", usual) if resources.keyboard.mac else usual


def pad_name(button: str) -> Phrase:
    return Phrase(f"pad.{button}", default=button)


def key_cap(action: str) -> Node | None:
    """The action's key, or its gamepad button while a pad is in use."""
    resources = single(Resources)
    if single(Focus).by_pad:
        wanted = (action, "cancel") if action == "back" else (action,)
        names = [
            pad_name(button) for button, bound in resources.theme.gamepad.buttons.items() if bound in wanted
        ]
    else:
        names = [key_name(key)] if (key := resources.keys.get(action)) else []
    return node("key_cap", text("tiny", names[0])) if names else None


def emblem(prefab: str, side: int = 16) -> Node:
    """The icon of a skill, trait or doctrine."""
    return node("icon", single(Resources).icon_of(prefab), width=side, height=side)


def button(
    name: str,
    *extras: object,
    value: object = None,
    command: Command | None = None,
    refusal: Phrase | None = None,
    shows: Prefab | None = None,
    about: Phrase | None = None,
    **layout: Any,
) -> Node:
    """The prefab `button_<name>`, with its extras and key. A refusal disables it.

    Its icon and label are its own, or those of the prefab that it `shows`.
    """
    resources = single(Resources)
    prefab = resources.catalog.widget(f"button_{name}")
    behaviour, face = prefab.get(Button) or Button(), shows or prefab
    about = about or (description_of(prefab) if prefab.description else None)
    return node(
        prefab.id,
        Control(Action(behaviour.action, value), command, refusal, about),
        (shows or prefab.get(Sprite)) and node("big_icon", resources.icon_of(face.id)),
        behaviour.labelled and [text("label", name_of(face)), space(), *extras, key_cap(behaviour.action)],
        **layout,
    )


def command_button(
    name: str, view: View, command: Command, barred: Phrase | None, *extras: object, **layout: Any
) -> Node:
    """A button that is disabled for the rules' own reason, or as this screen is `barred` from playing."""
    return button(name, *extras, command=command, refusal=barred or why_not(view, command), **layout)


def line(action: Action, *items: object, chosen: bool = False, **layout: Any) -> Node:
    """An entry of a list, which can be chosen."""
    return node("button_line_chosen" if chosen else "button_line", Control(action), *items, **layout)


def checkbox(action: Action, on: bool, *items: object, **layout: Any) -> Node:
    return node(
        "checkbox",
        Control(action),
        node("big_icon", Image(single(Resources).picture("checkbox"), on)),
        *items,
        **layout,
    )


def slider(action: str, share: float, step: float = 0.1, **layout: Any) -> Node:
    """Asks for `action` with the new share."""
    return node("slider", Control(Action(action)), Fill(share, step), **layout)


def text_field(
    action: str,
    typed: str,
    placeholder: Words = "",
    secret: bool = False,
    prefab: str = "text_field",
    **layout: Any,
) -> Node:
    """Asks for `action` with the new text. A secret one shows dots, and cannot be copied."""
    entry, caret = Entry(typed, secret), caret_in(Action(action), typed)
    words = text("body", entry.shown, TypedLine(Action(action), caret), grow=1)
    return node(
        prefab,
        Control(Action(action)),
        entry,
        words if typed or caret else text("faded", placeholder),
        **layout,
    )


def chooser(
    action: str, shown: Words, subject: object = None, about: Control | None = None, **layout: Any
) -> Node:
    """A value between two arrows. Asks for `action` with -1 or 1, or with (subject, -1 or 1)."""

    def arrow(name: str, step: int) -> Node:
        plain = button(name)
        return plain._replace(parts=(Control(Action(action, step if subject is None else (subject, step))),))

    return row(arrow("earlier", -1), text("value", shown, about), arrow("later", 1), gap=4, **layout)


def stepped(choices: Sequence[T], now: T, step: int) -> T:
    """The choice before or after this one, round and round."""
    return choices[(choices.index(now) + step) % len(choices) if now in choices else 0]


def field(label: Words, *controls: object) -> Node:
    """One row of a form."""
    return row(text("body", label, width=150), *controls, gap=10, height=36)


def dialog(title: Words, *items: object, buttons: Sequence[Node | None], width: int) -> Node:
    footer = row(
        [one._replace(layout={"grow": 1, "max_width": 240}) for one in buttons if one], justify="centre"
    )
    tight = {"padding": (24, 12), "gap": 6} if is_small() else {}
    body = scroll("dialog", *items, gap=tight.get("gap", 12))
    parts = text("title", title), bool(body.children) and body, bool(buttons) and footer
    return node("shade", node("panel", *parts, width=width, **tight))


class Pages:
    """A long list, a page at a time. Its chooser and the mouse wheel ask for the action `page`."""

    def __init__(self, size: int) -> None:
        self.size, self.page, self._count = size, 0, 1

    def of(self, items: Sequence[T]) -> Sequence[T]:
        self._count = max(1, -(-len(items) // self.size))
        self.page = min(self.page, self._count - 1)
        return items[self.page * self.size :][: self.size]

    def turn(self, step: int) -> None:
        self.page = (self.page + step) % self._count

    def chooser(self, action: str = "page") -> Node | None:
        shown = phrase("page", page=self.page + 1, pages=self._count)
        return chooser(action, shown) if self._count > 1 else None


def harm_lines(view: View, outcome: Preview, but: int | None = None) -> Iterator[Node]:
    """A line for each unit or HQ that a command would hurt, except the one with this uid."""
    losses, dead = outcome.harm(), [event.uid for event in outcome.events if isinstance(event, Destroyed)]
    for uid in dict.fromkeys([*losses, *dead]):
        if uid != but and (target := view.entities.get(uid) or outcome.after.entities.get(uid)):
            harm, kills = losses[uid], uid in dead
            name = unit_name(view, target)
            key = ("skill_kills" if harm else "destroys") if kills else "skill_hits"
            words = phrase(f"forecast.{key}", unit=name, damage=harm)
            if target.owner == view.turn.player and not own_name(view, uid):
                words = phrase("forecast.own", words=words)
            style = "harm" if kills or target.owner == view.turn.player else "label"
            yield stat("skull" if kills else "damage", words, style)


def outcome_lines(outcome: Preview) -> list[Node]:
    """A line for all else that a command would set off. Those that read alike are counted."""
    events = [event for event in outcome.events if type(event) in FORESEEN]
    for summarise in SUMMARIES:
        events = list(summarise(events))
    lines = Counter((FORESEEN[type(event)], foretold(event, outcome.after)) for event in events)
    return [
        stat(picture, phrase("forecast.times", words=words, count=count) if count > 1 else words, "detail")
        for (picture, words), count in lines.items()
        if words
    ]
