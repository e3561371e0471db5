"""The roll of honour: who has fallen, and where."""

from collections.abc import Sequence

from components import Phrase
from systems.frontend.interface.fitting import rows_that_fit
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, button, column, dialog, emblem, icon, row, text
from systems.frontend.resources import Resources
from systems.queries.words import key_or_words, phrase
from systems.world import single
from trench_ecs.missions.veterans import Fallen
from trench_ecs.screens.company.cards import face, rank_marks
from trench_ecs.screens.company.facts import called, record_words, title_of
from trench_ecs.screens.screen import Panel, Screen

LINE, MOST = 60, 7


class RollOfHonour(Panel):
    """The latest come first."""

    def __init__(self, screen: Screen, fallen: Sequence[Fallen]) -> None:
        super().__init__(screen)
        self._fallen, self._pages = fallen[::-1], Pages(MOST)

    def build(self) -> Node:
        self._pages.size = rows_that_fit(LINE + 4, MOST, besides=48)
        lines = [fallen_line(one) for one in self._pages.of(self._fallen)]
        nobody = row(icon("poppy", "big_icon"), text("body", phrase("honour.nobody")), justify="centre")
        return dialog(
            phrase("honour.title"),
            column(lines, gap=4) if lines else nobody,
            self._pages.chooser(),
            buttons=[button("back")],
            width=760,
        )

    def on_page(self, step: int) -> None:
        self._pages.turn(step)


def fallen_line(fallen: Fallen) -> Node:
    """One soldier's entry, which a battle's results can show too."""
    veteran = fallen.veteran
    kind = row(text("aside", title_of(veteran.prefab)), [emblem(id) for id in veteran.perks[:4]], gap=4)
    who = column(row(text("gold", called(veteran)), rank_marks(veteran), gap=6), kind, gap=1, grow=1)
    where = bool(fallen.where) and text("aside", phrase("honour.where", where=_place(fallen.where)))
    deeds = column(text("small", record_words(veteran)), where, gap=1, align="end", max_width=300)
    items = face(veteran, 48), who, deeds, icon("poppy", "big_icon")
    return node("well", *items, flow="row", align="centre", height=LINE, padding=(10, 0), gap=10)


def _place(where: str) -> Phrase:
    name = getattr(single(Resources).catalog.definitions.get(where), "name", None)
    return key_or_words(where) if name is None else Phrase(f"name.{where}", default=name or where)
