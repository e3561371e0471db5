"""The field manual, made from the content that is loaded, mods included."""

from collections.abc import Iterator
from typing import NamedTuple

from components import ActionPoints, Loot, Owner, Phrase, Prefab, Recruit, Ruleset, Sprite, Tiling, Trench
from components.inputs import Action
from components.screen import Image, Shape
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.frontend.painters.board import tile_cels
from systems.queries.words import description_of, name_of, phrase
from trench_ecs.content.rules import roster
from trench_ecs.match.match import DEFAULT_RULESET
from trench_ecs.screens.battle.cards import figures
from trench_ecs.screens.menus.rulebook import chapters
from trench_ecs.screens.parts import (
    Pages,
    button,
    chooser,
    column,
    dialog,
    line,
    row,
    space,
    stat,
    stepped,
    text,
)
from trench_ecs.screens.screen import Panel, Screen

SECTIONS = ("rules", "units", "ground")


class Entry(NamedTuple):
    title: Phrase
    icon: Node
    body: list[Node]


class Manual(Panel):
    def __init__(self, screen: Screen, ruleset: str = DEFAULT_RULESET) -> None:
        super().__init__(screen)
        self._ruleset, self._section, self._index = ruleset, SECTIONS[0], 0
        self._pages = Pages(9)

    def build(self) -> Node:
        kit = self.game.kit
        ruleset = kit.catalog.find(Ruleset, self._ruleset) or kit.catalog.get(Ruleset, DEFAULT_RULESET)
        entries = list(_entries(self._section, ruleset, kit))
        chosen = min(self._index, len(entries) - 1)
        lines = [
            line(
                Action("entry", index), entry.icon, text("label", entry.title, grow=1), chosen=index == chosen
            )
            for index, entry in self._pages.of(list(enumerate(entries)))
        ]
        tabs = [
            line(
                Action("section", name),
                text("value", phrase(f"manual.{name}")),
                chosen=name == self._section,
                grow=1,
            )
            for name in SECTIONS
        ]
        page = [text("heading", entries[chosen].title), *entries[chosen].body] if entries else []
        return dialog(
            phrase("manual.title"),
            row(chooser("ruleset", name_of(ruleset), width=280), row(tabs, grow=1, gap=4), gap=16),
            row(
                column(lines, space(), self._pages.chooser(), width=280, gap=3),
                node("sheet", page, grow=1, padding=(22, 16), gap=10),
                align="stretch",
                height=400,
                gap=16,
            ),
            buttons=[button("back")],
            width=1000,
        )

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped([one.id for one in self.game.kit.catalog.all(Ruleset)], self._ruleset, step)

    def on_section(self, name: str) -> None:
        self._section, self._index, self._pages.page = name, 0, 0

    def on_entry(self, index: int) -> None:
        self._index = index

    def on_page(self, step: int) -> None:
        self._pages.turn(step)


def _entries(section: str, ruleset: Ruleset, kit: Kit) -> Iterator[Entry]:
    catalog = kit.catalog
    if section == "rules":
        for name, picture, paragraphs in chapters(ruleset, catalog):
            icon = node("big_icon", Image(kit.picture(f"icon.{picture}")))
            yield Entry(phrase(f"rulebook.{name}"), icon, [text("prose", words) for words in paragraphs])
    elif section == "units":
        units = [catalog.get(Prefab, id) for id in roster(catalog, ruleset)]
        for unit in sorted(units, key=lambda unit: unit[Recruit].cost):
            yield _entry(unit, [(kit.portrait(unit.id, 0), Owner(0))])
    else:
        yield _entry(catalog.get(Prefab, ruleset.hq), [(kit.portrait(ruleset.hq, 0), Owner(0))])
        lying = [catalog.get(Prefab, id) for id in (ruleset.trench, ruleset.remains) if id]
        for prefab in (*lying, *catalog.prefabs("terrain")):
            sprite, tiling = kit.look(prefab.id, Sprite), kit.look(prefab.id, Tiling) or Tiling()
            assert sprite
            cels = tile_cels(sprite, tiling, Shape(0, 0), kit)
            yield _entry(prefab, [(Image(cel.picture, cel.frame),) for cel in cels])


def _entry(prefab: Prefab, layers: list[tuple[object, ...]]) -> Entry:
    def picture(side: int) -> Node:
        return row([node("portrait", *parts, width=side, height=side) for parts in layers], flow="stack")

    facts = [stat(name, phrase(f"stat.{name}", value=value), "label") for name, value in figures(prefab)]
    if points := prefab.get(ActionPoints):
        facts.append(stat("ap", phrase("stat.ap", value=points.max), "label"))
    if recruit := prefab.get(Recruit):
        facts.append(stat("gold", phrase("stat.cost", value=recruit.cost), "label"))
    if trench := prefab.get(Trench):
        facts.append(stat("dig", phrase("ground.cover", percent=trench.cover), "label"))
    if loot := prefab.get(Loot):
        facts.append(stat("gold", phrase("ground.loot", gold=loot.gold), "label"))
    top = row(
        node("well", picture(128), padding=(10, 10)), column(facts, gap=4, grow=1), gap=20, align="start"
    )
    return Entry(name_of(prefab), picture(24), [top, text("prose", description_of(prefab))])
