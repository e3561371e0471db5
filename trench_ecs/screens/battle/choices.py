"""Buttons as data, for the pause menu and the results."""

from collections.abc import Callable
from typing import Any, NamedTuple

from components import Button, Phrase
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button
from systems.queries.words import phrase
from trench_ecs.screens.screen import Screen


class Choice(NamedTuple):
    do: Callable[[], object]
    refusal: Phrase | None = None
    question: tuple[Phrase, Phrase] | None = None
    """What is asked first: a title, and the detail."""


Choices = dict[str, Choice]
"""By the name of each one's button."""


def asking(subject: str, do: Callable[[], object], refusal: Phrase | None = None) -> Choice:
    return Choice(do, refusal, (phrase(f"ask.{subject}"), phrase(f"ask.{subject}_detail")))


def inserted(choices: Choices, before: str, **more: Choice) -> Choices:
    items, place = list(choices.items()), list(choices).index(before)
    return dict([*items[:place], *more.items(), *items[place:]])


def choice_buttons(choices: Choices, **layout: Any) -> list[Node]:
    return [button(name, refusal=choice.refusal, **layout) for name, choice in choices.items()]


def action_of_choice(screen: Screen, name: str) -> Action:
    return Action(screen.resources.catalog.widget(f"button_{name}")[Button].action)


def choose(screen: Screen, choices: Choices, action: Action) -> bool:
    """Carry out the choice whose button has this action, and say whether there is one."""
    for name, choice in choices.items():
        if action_of_choice(screen, name).name == action.name:
            screen.ask(*choice.question, choice.do) if choice.question else choice.do()
            return True
    return False
