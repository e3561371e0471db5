"""The profile: a nickname, a commander, and the way to the records."""

from functools import cache

from components import Commander, Owner, Phrase, Ruleset
from components.inputs import Action
from components.screen import Control, Image
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, dialog, field, line, row, text, text_field
from systems.queries.words import joined, name_of, phrase
from trench_ecs.content.offering import commanders_of, first_ruleset, rules_with
from trench_ecs.screens.menus.rulebook import commander_words
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.seats import HUMAN, commander_of

ACROSS = 4


class Profile(Panel):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._pages = Pages(2 * ACROSS)
        self._about = cache(self._describe)

    def build(self) -> Node:
        resources = self.game.resources
        chosen = commander_of([HUMAN], 0, resources)
        cards = [
            line(
                Action("commander", one.id),
                Control(Action("commander", one.id), tooltip=self._about(one.id)),
                node("portrait", Image(one.portrait), Owner(0), width=96, height=96),
                text("small", name_of(one)),
                chosen=one is chosen,
                flow="column",
                height=130 if is_small() else 140,
                width=160,
                justify="centre",
            )
            for one in self._pages.of(resources.catalog.all(Commander))
        ]
        nickname = text_field("nickname", resources.settings.nickname, phrase("profile.no_nickname"), grow=1)
        return dialog(
            phrase("profile.title"),
            field(phrase("profile.nickname"), nickname),
            [row(cards[start : start + ACROSS]) for start in range(0, len(cards), ACROSS)],
            text("faded", phrase("profile.about")),
            self._pages.chooser(),
            buttons=[button("records"), button("back")],
            width=712,
        )

    def _describe(self, id: str) -> Phrase | None:
        """What the commander brings to the first ruleset in which they take part."""
        catalog = self.game.resources.catalog
        for ruleset in (first_ruleset(catalog), *catalog.all(Ruleset)):
            for there in commanders_of(catalog, ruleset):
                if there.id == id:
                    where = phrase("commander.in_ruleset", ruleset=name_of(ruleset))
                    rules = rules_with([there], catalog, ruleset)
                    return joined("lines", [where, *commander_words(there, rules)])
        return None

    def on_records(self) -> None:
        from trench_ecs.screens.menus.records import Records

        self.screen.push(Records(self.screen))

    def on_nickname(self, typed: str) -> None:
        self.game.change_settings(nickname=typed[:24])

    def on_commander(self, id: str) -> None:
        self.game.change_settings(commander=id)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)
