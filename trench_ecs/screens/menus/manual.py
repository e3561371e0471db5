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
from components.scenery import MapLook
from components.screen import Image, TileShape
from systems.frontend.describing import figures, power_words, unit_words
from systems.frontend.interface.fitting import leaves, room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    Pages,
    button,
    chooser,
    column,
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
from trench_ecs.screens.menus.board_pages import figure_rows, legend_pages, legend_rows, on_the_board
from trench_ecs.screens.menus.rulebook import all_rules, chapters, commander_words
from trench_ecs.screens.menus.veteran_pages import carried_facts, introduction, with_carried
from trench_ecs.screens.minimap import terrain_picture
from trench_ecs.screens.screen import Panel, Screen

SECTIONS = ("rules", "board", "unit", "ground", "skill", "trait", "doctrine", "commander", "veterans")
LARGEST = 1180, 660
"""The panel's size in a window that has the room."""
PADDING, GAP = (18, 14), 8
HEADER, TABS, LINE, HEADING = 40, 36, 39, 36
"""The heights of the title's row, the tabs, a line of the list, and the heading of a page."""


class Entry(NamedTuple):
    title: Phrase
    icon: Node
    body: list[Node]


class Manual(Panel):
    def __init__(self, screen: Screen, ruleset: str = DEFAULT_RULESET, look: MapLook | None = None) -> None:
        super().__init__(screen)
        self._look = look or MapLook()
        self._ruleset, self._section, self._index = ruleset, SECTIONS[0], 0
        self._pages, self._leaves = Pages(1), Pages(1)
        self._written: tuple[object, dict[str, list[Entry]]] = None, {}

    def build(self) -> Node:
        resources = self.screen.resources
        ruleset = resources.catalog.find(Ruleset, self._ruleset) or resources.catalog.get(
            Ruleset, DEFAULT_RULESET
        )
        width, height = (min(most, side - GAP) for most, side in zip(LARGEST, room(), strict=True))
        height -= 2 * PADDING[1] + HEADER + TABS + 2 * GAP
        list_width = max(220, width * 2 // 9)
        page = width - list_width - 4 * PADDING[0] - GAP, height - 2 * PADDING[1] - HEADING - GAP
        sections = self._sections(ruleset, page)
        section = self._section if self._section in sections else SECTIONS[0]
        entries = sections[section]
        chosen = min(self._index, len(entries) - 1)
        self._pages.size = max(1, height // LINE - 1)
        lines = [
            line(
                Action("entry", index), entry.icon, text("label", entry.title, grow=1), chosen=index == chosen
            )
            for index, entry in self._pages.of(list(enumerate(entries)))
        ]
        [leaf] = self._leaves.of(leaves(entries[chosen].body, *page, GAP, resources))
        turner = self._leaves.chooser("leaf")
        heading = row(
            text("heading", entries[chosen].title, grow=1),
            turner and turner._replace(layout={"width": 220}),
            height=HEADING,
        )
        header = row(
            text("title", phrase("manual.title")),
            space(),
            chooser("ruleset", name_of(ruleset), width=280),
            button("back", width=170),
            height=HEADER,
            gap=16,
        )
        tabs = row([_tab(name, name == section, ruleset, resources) for name in sections], gap=4, height=TABS)
        body = row(
            column(lines, space(), self._pages.chooser(), width=list_width, gap=3),
            node("sheet", heading, leaf, grow=1, padding=PADDING, gap=GAP),
            align="stretch",
            height=height,
            gap=GAP,
        )
        return node("shade", node("panel", header, tabs, body, width=width, padding=PADDING, gap=GAP))

    def _sections(self, ruleset: Ruleset, page: tuple[int, int]) -> dict[str, list[Entry]]:
        resources = self.screen.resources
        if self._written[0] != (key := (resources, ruleset.id, page)):
            rules = all_rules(resources.catalog, ruleset)
            written = {name: list(_entries(name, rules, resources, page, self._look)) for name in SECTIONS}
            self._written = key, {name: entries for name, entries in written.items() if entries}
        return self._written[1]

    def on_ruleset(self, step: int) -> None:
        self._ruleset = stepped(
            [one.id for one in self.screen.resources.catalog.all(Ruleset)], self._ruleset, step
        )

    def on_section(self, name: str) -> None:
        self._section, self._index, self._pages.page, self._leaves.page = name, 0, 0, 0

    def on_entry(self, index: int) -> None:
        self._index, self._leaves.page = index, 0

    def on_figure(self, index: int) -> None:
        """The list has the page of all units before the first of them."""
        self.on_entry(index + 1)
        self._pages.page = self._index // self._pages.size

    def on_leaf(self, step: int) -> None:
        self._leaves.turn(step)

    def on_page(self, step: int) -> None:
        self._pages.turn(step)


def _tab(section: str, chosen: bool, ruleset: Ruleset, resources: Resources) -> Node:
    """A long name gets a wide tab."""
    name = phrase("manual.classes" if section == "trait" and not ruleset.synergies else f"manual.{section}")
    share = min(100, len(resources.say(name)) + 5)
    return line(Action("section", section), text("value", name), chosen=chosen, grow=share)


def _entries(
    section: str, rules: Rules, resources: Resources, page: tuple[int, int], look: MapLook
) -> Iterator[Entry]:
    catalog, ruleset = resources.catalog.under(rules.ruleset.id), rules.ruleset
    if section == "rules":
        for name, picture, paragraphs in chapters(rules, catalog):
            icon = node("big_icon", Image(resources.picture(f"icon.{picture}")))
            counter = rules.prefabs.get(name)
            title = name_of(counter) if counter and counter.kind == "counter" else phrase(f"rulebook.{name}")
            yield Entry(title, icon, [text("prose", words) for words in paragraphs])
    elif section == "board":
        for name, keys in legend_pages(rules).items():
            icon = node("big_icon", keys[0].sample)
            yield Entry(phrase(f"legend.page.{name}"), icon, legend_rows(keys, page[0]))
    elif section == "unit":
        units = [prefab for prefab in rules.prefabs.values() if prefab.kind == "unit"]
        units.sort(key=lambda unit: (not unit.get(Recruit), (unit.get(Recruit) or Recruit(0)).cost))
        icon = node("big_icon", Image(resources.picture("icon.units")))
        yield Entry(phrase("manual.all_units"), icon, figure_rows(units, *page))
        for unit in units:
            portrait = resources.portrait(unit.id, 0)
            yield _entry(unit, [portrait], unit_words(unit, rules), ruleset, on_the_board(unit, rules))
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
            if prefab.kind == "terrain":
                layers = [Image(terrain_picture(prefab.id, look, resources))]
            is_plain = prefab.kind == "terrain" and not ruleset.terrain and prefab.id not in rules.prefabs
            yield _entry(prefab, layers, [] if is_plain else power_words(prefab, rules), ruleset)
        for cloud in (prefab for prefab in rules.prefabs.values() if prefab.kind == "cloud"):
            yield _entry(cloud, [resources.icon_of(cloud.id)], power_words(cloud, rules), ruleset)
    elif section == "veterans":
        rules = with_carried(rules, catalog)
        things = [one for one in rules.prefabs.values() if one.kind in ("kit", "perk")]
        if things:
            icon = node("big_icon", Image(resources.picture("icon.soldier")))
            yield Entry(phrase("manual.veterans"), icon, [text("prose", words) for words in introduction()])
        for prefab in sorted(things, key=lambda one: (one.kind, resources.say(name_of(one)))):
            yield _entry(prefab, [resources.icon_of(prefab.id)], power_words(prefab, rules), ruleset)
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


def _entry(
    prefab: Prefab, layers: list[Image], paragraphs: list[Phrase], ruleset: Ruleset, aside: Node | None = None
) -> Entry:
    def picture(side: int) -> Node:
        return row(
            [node("portrait", image, Owner(0), width=side, height=side) for image in layers], flow="stack"
        )

    facts = [stat(name, words, "label") for name, words in _facts(prefab, ruleset)]
    top = row(
        node("well", picture(128), padding=(10, 10)),
        column(facts, gap=2, grow=1),
        aside,
        gap=20,
        align="start",
    )
    return Entry(name_of(prefab), picture(24), [top, *(text("prose", words) for words in paragraphs)])


def _facts(prefab: Prefab, ruleset: Ruleset) -> Iterator[tuple[str, Phrase]]:
    yield from ((name, phrase(f"stat.{name}", value=value)) for name, value in figures(prefab))
    if points := prefab.get(ActionPoints):
        yield "ap", phrase("stat.ap", value=points.max)
    if recruit := prefab.get(Recruit):
        yield "gold", phrase("stat.cost", value=recruit.cost)
    yield from carried_facts(prefab)
    if loot := prefab.get(Loot):
        yield "gold", phrase("ground.loot", gold=loot.gold)
    ground = prefab.get(Trench) or (prefab.get(Terrain) if ruleset.terrain else None)
    if ground and ground.cover:
        yield "cover", phrase("ground.cover", percent=ground.cover)
    if ground and ground.move_cost > 1:
        yield "movement", phrase("ground.slow", cost=ground.move_cost)
    if isinstance(ground, Terrain) and ground.conceals:
        yield "fog", phrase("ground.conceals")
