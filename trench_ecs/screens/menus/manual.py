"""The field manual, made from the content that is loaded, mods included."""

from collections.abc import Iterator
from typing import NamedTuple

from components import (
    ActionPoints,
    Loot,
    Owner,
    Phrase,
    Prefab,
    Recruit,
    Rules,
    Ruleset,
    Sprite,
    Terrain,
    Tiling,
    Trench,
)
from components.inputs import Action
from components.screen import Image, TileShape
from systems.frontend.describing import figures, unit_words
from systems.frontend.hooks import POWER_LINES
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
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
from systems.frontend.painters.board import tile_cels
from systems.frontend.resources import Resources
from systems.queries.words import description_of, name_of, phrase
from trench_ecs.content.rules import rules_for
from trench_ecs.match import DEFAULT_RULESET
from trench_ecs.screens.menus.rulebook import chapters
from trench_ecs.screens.screen import Panel, Screen

SECTIONS = ("rules", "unit", "ground", "skill", "trait", "doctrine")


class Entry(NamedTuple):
    title: Phrase
    icon: Node
    body: list[Node]


class Manual(Panel):
    def __init__(self, screen: Screen, ruleset: str = DEFAULT_RULESET) -> None:
        super().__init__(screen)
        self._ruleset, self._section, self._index = ruleset, SECTIONS[0], 0
        self._pages = Pages(10)
        self._written: tuple[object, dict[str, list[Entry]]] = None, {}

    def build(self) -> Node:
        resources = self.game.resources
        ruleset = resources.catalog.find(Ruleset, self._ruleset) or resources.catalog.get(
            Ruleset, DEFAULT_RULESET
        )
        if self._written[0] != (resources, ruleset.id):
            rules = rules_for(resources.catalog, ruleset, 1)
            sections = {
                name: entries for name in SECTIONS if (entries := list(_entries(name, rules, resources)))
            }
            self._written = (resources, ruleset.id), sections
        sections = self._written[1]
        section = self._section if self._section in sections else SECTIONS[0]
        entries = sections[section]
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
                chosen=name == section,
                grow=1,
            )
            for name in sections
        ]
        page = node(
            "sheet",
            text("heading", entries[chosen].title),
            entries[chosen].body,
            grow=1,
            padding=(22, 16),
            gap=8,
        )
        return dialog(
            phrase("manual.title"),
            row(chooser("ruleset", name_of(ruleset), width=280), row(tabs, grow=1, gap=4), gap=16),
            row(
                column(lines, space(), self._pages.chooser(), width=280, gap=3),
                page,
                align="stretch",
                height=436,
                gap=16,
            ),
            buttons=[button("back")],
            width=1060,
        )

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped(
            [one.id for one in self.game.resources.catalog.all(Ruleset)], self._ruleset, step
        )

    def on_section(self, name: str) -> None:
        self._section, self._index, self._pages.page = name, 0, 0

    def on_entry(self, index: int) -> None:
        self._index = index

    def on_page(self, step: int) -> None:
        self._pages.turn(step)


def _entries(section: str, rules: Rules, resources: Resources) -> Iterator[Entry]:
    catalog, ruleset = resources.catalog, rules.ruleset
    if section == "rules":
        for name, picture, paragraphs in chapters(ruleset, catalog):
            icon = node("big_icon", Image(resources.picture(f"icon.{picture}")))
            yield Entry(phrase(f"rulebook.{name}"), icon, [text("prose", words) for words in paragraphs])
    elif section == "unit":
        for unit in sorted(
            (rules.prefabs[id] for id in rules.rosters[0]), key=lambda unit: unit[Recruit].cost
        ):
            yield _entry(unit, [resources.portrait(unit.id, 0)], unit_words(unit, rules), ruleset)
    elif section == "ground":
        standing = [
            catalog.get(Prefab, id) for id in (ruleset.hq, ruleset.flags and ruleset.flags.prefab) if id
        ]
        for prefab in standing:
            yield _entry(prefab, [resources.portrait(prefab.id, 0)], [description_of(prefab)], ruleset)
        for prefab in (
            *(catalog.get(Prefab, id) for id in (ruleset.trench, ruleset.remains) if id),
            *catalog.prefabs("terrain"),
        ):
            sprite, tiling = resources.look(prefab.id, Sprite), resources.look(prefab.id, Tiling) or Tiling()
            assert sprite
            layers = [
                Image(cel.picture, cel.frame) for cel in tile_cels(sprite, tiling, TileShape(0, 0), resources)
            ]
            yield _entry(
                prefab,
                layers,
                [description_of(prefab)] * (ruleset.terrain or prefab.kind != "terrain"),
                ruleset,
            )
    else:
        for power in (prefab for prefab in rules.prefabs.values() if prefab.kind == section):
            yield _entry(
                power,
                [resources.icon_of(power.id)],
                [description_of(power), *POWER_LINES(power, rules)],
                ruleset,
            )


def _entry(prefab: Prefab, layers: list[Image], paragraphs: list[Phrase], ruleset: Ruleset) -> Entry:
    def picture(side: int) -> Node:
        return row(
            [node("portrait", image, Owner(0), width=side, height=side) for image in layers], flow="stack"
        )

    facts = [stat(name, words, "label") for name, words in _facts(prefab, ruleset)]
    top = row(
        node("well", picture(128), padding=(10, 10)), column(facts, gap=2, grow=1), gap=20, align="start"
    )
    return Entry(name_of(prefab), picture(24), [top, *(text("prose", words) for words in paragraphs)])


def _facts(prefab: Prefab, ruleset: Ruleset) -> Iterator[tuple[str, Phrase]]:
    yield from ((name, phrase(f"stat.{name}", value=value)) for name, value in figures(prefab))
    if points := prefab.get(ActionPoints):
        yield "ap", phrase("stat.ap", value=points.max)
    if recruit := prefab.get(Recruit):
        yield "gold", phrase("stat.cost", value=recruit.cost)
    if loot := prefab.get(Loot):
        yield "gold", phrase("ground.loot", gold=loot.gold)
    ground = prefab.get(Trench) or (prefab.get(Terrain) if ruleset.terrain else None)
    if ground and ground.cover:
        yield "cover", phrase("ground.cover", percent=ground.cover)
    if ground and ground.move_cost > 1:
        yield "movement", phrase("ground.slow", cost=ground.move_cost)
