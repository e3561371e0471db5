"""The field manual, made from the content that is loaded, mods included."""

from collections.abc import Iterator
from typing import NamedTuple

from components import (
    ActionPoints,
    Commander,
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
from systems.frontend.describing import figures, power_words, unit_words
from systems.frontend.interface.fitting import leaves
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
from systems.frontend.painters.ground import tile_cels
from systems.frontend.resources import Resources
from systems.queries.words import name_of, phrase
from trench_ecs.match import DEFAULT_RULESET
from trench_ecs.screens.menus.rulebook import all_rules, chapters, commander_words
from trench_ecs.screens.screen import Panel, Screen

SECTIONS = ("rules", "unit", "ground", "skill", "trait", "doctrine", "commander")
PAGE = 672, 356
"""The room for an entry, below its heading."""


class Entry(NamedTuple):
    title: Phrase
    icon: Node
    body: list[Node]


class Manual(Panel):
    def __init__(self, screen: Screen, ruleset: str = DEFAULT_RULESET) -> None:
        super().__init__(screen)
        self._ruleset, self._section, self._index = ruleset, SECTIONS[0], 0
        self._pages, self._leaves = Pages(10), Pages(1)
        self._written: tuple[object, dict[str, list[Entry]]] = None, {}

    def build(self) -> Node:
        resources = self.game.resources
        ruleset = resources.catalog.find(Ruleset, self._ruleset) or resources.catalog.get(
            Ruleset, DEFAULT_RULESET
        )
        if self._written[0] != (resources, ruleset.id):
            rules = all_rules(resources.catalog, ruleset)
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
                text(
                    "value",
                    phrase(
                        "manual.classes" if name == "trait" and not ruleset.synergies else f"manual.{name}"
                    ),
                ),
                chosen=name == section,
                grow=1,
            )
            for name in sections
        ]
        [leaf] = self._leaves.of(leaves(entries[chosen].body, *PAGE, 8, resources))
        turner = self._leaves.chooser("leaf")
        page = node(
            "sheet",
            row(
                text("heading", entries[chosen].title, grow=1),
                turner and turner._replace(layout={"width": 220}),
            ),
            leaf,
            grow=1,
            padding=(22, 16),
            gap=8,
        )
        return dialog(
            phrase("manual.title"),
            row(
                chooser("ruleset", name_of(ruleset), width=280 if len(tabs) < len(SECTIONS) else 200),
                row(tabs, grow=1, gap=4),
                gap=16,
            ),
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
        self._section, self._index, self._pages.page, self._leaves.page = name, 0, 0, 0

    def on_entry(self, index: int) -> None:
        self._index, self._leaves.page = index, 0

    def on_leaf(self, step: int) -> None:
        self._leaves.turn(step)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)


def _entries(section: str, rules: Rules, resources: Resources) -> Iterator[Entry]:
    catalog, ruleset = resources.catalog.under(rules.ruleset.id), rules.ruleset
    if section == "rules":
        for name, picture, paragraphs in chapters(rules, catalog):
            icon = node("big_icon", Image(resources.picture(f"icon.{picture}")))
            counter = rules.prefabs.get(name)
            title = name_of(counter) if counter and counter.kind == "counter" else phrase(f"rulebook.{name}")
            yield Entry(title, icon, [text("prose", words) for words in paragraphs])
    elif section == "unit":
        units = (prefab for prefab in rules.prefabs.values() if prefab.kind == "unit")
        for unit in sorted(
            units, key=lambda unit: (not unit.get(Recruit), (unit.get(Recruit) or Recruit(0)).cost)
        ):
            yield _entry(unit, [resources.portrait(unit.id, 0)], unit_words(unit, rules), ruleset)
    elif section == "ground":
        standing = [
            catalog.get(Prefab, id) for id in (ruleset.hq, ruleset.flags and ruleset.flags.prefab) if id
        ]
        for prefab in standing:
            yield _entry(prefab, [resources.portrait(prefab.id, 0)], power_words(prefab, rules), ruleset)
        for prefab in (
            *(catalog.get(Prefab, id) for id in (ruleset.trench, ruleset.remains) if id),
            *catalog.prefabs("terrain"),
        ):
            sprite, tiling = resources.look(prefab.id, Sprite), resources.look(prefab.id, Tiling) or Tiling()
            assert sprite
            layers = [
                Image(cel.picture, cel.frame) for cel in tile_cels(sprite, tiling, TileShape(0, 0), resources)
            ]
            is_plain = prefab.kind == "terrain" and not ruleset.terrain and prefab.id not in rules.prefabs
            yield _entry(prefab, layers, [] if is_plain else power_words(prefab, rules), ruleset)
        for cloud in (prefab for prefab in rules.prefabs.values() if prefab.kind == "cloud"):
            yield _entry(cloud, [resources.icon_of(cloud.id)], power_words(cloud, rules), ruleset)
    elif section == "commander":
        for prefab in (prefab for prefab in rules.prefabs.values() if prefab.kind == section):
            leader = catalog.get(Commander, prefab.id)
            yield _entry(prefab, [Image(leader.portrait)], commander_words(leader, rules), ruleset)
    else:
        for power in (prefab for prefab in rules.prefabs.values() if prefab.kind == section):
            yield _entry(
                power,
                [resources.icon_of(power.id)],
                power_words(power, rules),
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
    if isinstance(ground, Terrain) and ground.conceals:
        yield "fog", phrase("ground.conceals")
