"""The terms of a battle: teams, handicaps and bans. Their form, and how they are told."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from components import Doctrine, MatchTerms, Owner, Phrase, Prefab, Recruit, Rules
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.fitting import dialog_room, rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    Pages,
    button,
    chooser,
    column,
    dialog,
    emblem,
    line,
    row,
    space,
    stepped,
    text,
)
from systems.queries.naming import name_in
from systems.queries.words import description_of, joined, name_of, phrase, team_name
from trench_ecs.engine.terms import bannable, emptied_shops
from trench_ecs.screens.menus.remembered import SetupChoices, with_entry
from trench_ecs.screens.screen import Panel, Screen

HANDICAPS = 50, 60, 70, 80, 90, 100, 110, 125, 150, 175, 200
ACROSS, DOWN = 4, 6
Teams = tuple[int | None, ...]


def terms_words(terms: MatchTerms, rules: Rules) -> list[Phrase]:
    """A line for the handicaps and one for the bans, if there are any."""
    shares = [
        phrase("terms.share", team=team_name(seat), percent=percent)
        for seat, percent in enumerate(terms.handicaps)
        if percent != 100
    ]
    bans = [name_in(id, rules) for id in terms.bans]
    lists = {"terms.handicaps": shares, "terms.banned": bans}
    return [phrase(key, list=joined("list", parts)) for key, parts in lists.items() if parts]


def terms_trouble(teams: Teams, bans: Sequence[str], rules: Rules) -> Phrase | None:
    """Why no battle can be fought on these terms, in the player's language."""
    if len(set(teams)) == 1 and teams[0] is not None:
        return phrase("terms.one_team")
    emptied = emptied_shops(rules, bans)
    return phrase("terms.nothing_left", team=team_name(emptied[0])) if emptied else None


class TermsForm(Panel):
    """Each change applies at once."""

    def __init__(
        self,
        screen: Screen,
        choices: SetupChoices,
        usual_teams: Teams,
        rules: Rules,
        then: Callable[[SetupChoices], object],
    ) -> None:
        """`usual_teams` are the map's, and `rules` the match's without any ban."""
        super().__init__(screen)
        self._choices, self._usual_teams, self._rules, self._then = choices, usual_teams, rules, then
        self._kind, self._pages = "unit", Pages(ACROSS * DOWN)

    @property
    def _teams(self) -> Teams:
        return self._choices.teams or self._usual_teams

    def build(self) -> Node:
        prefabs = [self._rules.prefabs[id] for id in bannable(self._rules)]
        tabs = [
            line(
                Action("kind", kind),
                text("value", phrase(f"manual.{kind}")),
                chosen=kind == self._kind,
                width=170,
            )
            for kind in dict.fromkeys(prefab.kind for prefab in prefabs)
        ]
        shelf = sorted((one for one in prefabs if one.kind == self._kind), key=self._place)
        down = rows_that_fit(40, DOWN, besides=230 if len(self._teams) > 2 else 190)
        self._pages.size = ACROSS * down
        entries = [self._entry(prefab) for prefab in self._pages.of(shelf)]
        grid = [row(entries[start : start + ACROSS], gap=4) for start in range(0, len(entries), ACROSS)]
        trouble, turner = terms_trouble(self._teams, self._choices.bans, self._rules), self._pages.chooser()
        return dialog(
            phrase("terms.title"),
            row([self._seat(seat) for seat in range(len(self._teams))], justify="centre"),
            text("aside", phrase("terms.handicap_about")),
            bool(tabs)
            and row(
                text("heading", phrase("terms.bans")),
                tabs,
                space(),
                turner and turner._replace(layout={"width": 220}),
            ),
            column(grid, height=down * 40 - 4, gap=4),
            text("harm", trouble) if trouble else text("aside", phrase("terms.ban_about")),
            buttons=[button("ok"), button("usual_terms")],
            width=1100,
        )

    def on_team(self, choice: tuple[int, int]) -> None:
        seat, step = choice
        team = stepped(list(dict.fromkeys([None, 0, 1, *self._usual_teams])), self._teams[seat], step)
        teams = with_entry(self._teams, seat, team)
        self._change(replace(self._choices, teams=() if teams == self._usual_teams else teams))

    def on_handicap(self, choice: tuple[int, int]) -> None:
        (seat, step), handicaps = choice, self._choices.handicaps
        percent = stepped(sorted({*HANDICAPS, handicaps[seat]}), handicaps[seat], step)
        self._change(replace(self._choices, handicaps=with_entry(handicaps, seat, percent)))

    def on_ban(self, id: str) -> None:
        self._change(replace(self._choices, bans=tuple(sorted({*self._choices.bans} ^ {id}))))

    def on_usual_terms(self) -> None:
        self._change(replace(self._choices, teams=(), handicaps=SetupChoices().handicaps, bans=()))

    def on_kind(self, kind: str) -> None:
        self._kind, self._pages.page = kind, 0

    def on_page(self, step: int) -> None:
        self._pages.turn(step)

    def on_back(self) -> None:
        self.screen.pop()
        self.screen.focus.control = Action("terms")

    def _change(self, choices: SetupChoices) -> None:
        self._choices = choices
        self._then(choices)

    def _place(self, prefab: Prefab) -> tuple[int, str]:
        """Units go by price, and doctrines by name."""
        cost = 0 if prefab.get(Doctrine) else prefab[Recruit].cost
        return cost, self.game.resources.say(name_of(prefab))

    def _seat(self, seat: int) -> Node:
        team = self._teams[seat]
        allies = phrase("terms.alone") if team is None else phrase("hud.team", team=team + 1)
        return node(
            "well",
            text("heading", team_name(seat), Owner(seat)),
            len(self._teams) > 2 and chooser("team", allies, seat),
            chooser("handicap", phrase("terms.gold", percent=self._choices.handicaps[seat]), seat),
            width=min(257, (dialog_room()[0] + 8) // len(self._teams) - 8),
        )

    def _entry(self, prefab: Prefab) -> Node:
        resources, action = self.game.resources, Action("ban", prefab.id)
        picture = resources.portrait(prefab.id, 0) if prefab.kind == "unit" else resources.icon_of(prefab.id)
        is_banned = prefab.id in self._choices.bans
        return line(
            action,
            Control(action, tooltip=description_of(prefab) if prefab.description else None),
            node("big_icon", picture, Owner(0)),
            text("harm" if is_banned else "body", name_of(prefab), grow=1),
            is_banned and emblem("button_unlock", 24),
            width=min(260, (dialog_room()[0] + 4) // ACROSS - 4),
        )
