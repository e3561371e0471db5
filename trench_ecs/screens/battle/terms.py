"""The pause menu's entry for handicaps and bans."""

from components import View
from systems.queries.terms import terms_of
from systems.queries.words import joined, phrase
from trench_ecs.screens.battle.choices import Choice, Choices, inserted
from trench_ecs.screens.dialogs import Message
from trench_ecs.screens.menus.terms import terms_words
from trench_ecs.screens.screen import Screen


def with_terms(choices: Choices, screen: Screen, view: View) -> Choices:
    """The choices, with one that tells the match's handicaps and bans if it has any."""
    if not (lines := terms_words(terms_of(view), view.rules)):
        return choices
    told = Message(screen, phrase("terms.title"), joined("lines", lines))
    return inserted(choices, "manual", terms_in_force=Choice(lambda: screen.push(told)))
