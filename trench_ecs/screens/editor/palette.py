"""Below the board: the inks, a shelf and a page at a time."""

from collections.abc import Iterable

from components import Catalog, Map, Mission, Owner, Phrase, Prefab, Ruleset, Sprite, Terrain, Tiling
from components.inputs import Action
from components.maps import Landscape
from components.scenery import MapLook, Scenery
from components.screen import Control, Image, TileShape
from systems.frontend.interface.fitting import is_small, room
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Pages, chooser, column, key_cap, line, row, space, text
from systems.frontend.painters.ground import tile_cels
from systems.frontend.resources import NOBODY, Resources
from systems.queries.grid import PLAIN
from systems.queries.words import description_of, joined, name_of, phrase, team_name, verbatim
from trench_ecs.content.definitions import readable
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.content.rules import roster
from trench_ecs.screens.battle.scene import local_names
from trench_ecs.screens.editor.draft_renderer import flag_prefab, outline_picture
from trench_ecs.screens.editor.model.draft import Mix
from trench_ecs.screens.editor.model.goals import goals_of, label
from trench_ecs.screens.editor.model.painting import Ink
from trench_ecs.screens.editor.model.plan import Plan
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.model.toolbox import Toolbox
from trench_ecs.screens.minimap import terrain_picture

SHELVES = ("terrain", "things", "units")
CARDS = 9
PICTURE = 56
EAST_AND_WEST = 10


class Palette:
    def __init__(self) -> None:
        self.shelf, self.pages = SHELVES[0], Pages(CARDS)
        self.shown: list[Ink] = []
        self.plan: Plan | None = None
        """The mission that is being edited, which has inks of its own."""
        self._mixes: dict[Mix, None] = {}

    def fit(self) -> None:
        """A page has as many cards as there is room for."""
        self.pages.size = max(1, min(CARDS, (room()[0] - (348 if is_small() else 376)) // 100))

    def note(self, terrains: Iterable[Mix]) -> None:
        """A map's own mixes of terrain can be painted with too."""
        self._mixes = dict.fromkeys(mix for mix in terrains if len(mix) > 1)

    def open(self, shelf: str) -> None:
        self.shelf, self.pages.page = shelf, 0

    def turn_to(self, ink: Ink, resources: Resources, stock: Stock, ruleset: Ruleset) -> None:
        for shelf in SHELVES:
            if ink in (inks := self._inks(shelf, resources, stock, ruleset)):
                self.shelf, self.pages.page = shelf, inks.index(ink) // self.pages.size

    def build(
        self, box: Toolbox, resources: Resources, stock: Stock, ruleset: Ruleset, look: MapLook
    ) -> list[Node]:
        self.shown = list(self.pages.of(self._inks(self.shelf, resources, stock, ruleset)))
        tabs = [
            line(
                Action("shelf", shelf),
                text("label", phrase(f"editor.shelf.{shelf}")),
                space(),
                shelf == SHELVES[(SHELVES.index(self.shelf) + 1) % len(SHELVES)] and key_cap("next_shelf"),
                chosen=shelf == self.shelf,
                height=None,
                grow=1,
            )
            for shelf in SHELVES
        ]
        cards = [
            _card(place, ink, box, resources, stock, ruleset, look) for place, ink in enumerate(self.shown)
        ]
        side = node("team_banner", Owner(box.player), text("label", team_name(box.player)), key_cap("side"))
        arrows = chooser("side", "").children
        picker = row(
            arrows[0], side._replace(layout={"grow": 1, "height": 36, "padding": (6, 0)}), arrows[-1], gap=4
        )
        when = (
            phrase("editor.arrival.round", round=box.round) if box.round else phrase("editor.arrival.start")
        )
        about = Control(Action("about", "arrival"), tooltip=phrase("editor.about.arrival"))
        arrival = self.plan and self.shelf == "units" and chooser("arrival", when, about=about)
        choices = [one for one in (picker, arrival, self.pages.chooser()) if one]
        if len(choices) > 2:
            choices = [one._replace(children=tuple(map(_low, one.children))) for one in choices]
        return [
            column(tabs, width=116 if is_small() else 130, gap=2),
            row(cards, align="stretch", grow=1, gap=4),
            column(
                choices, width=186 if is_small() else 200, justify="centre", gap=2 if len(choices) > 2 else 8
            ),
        ]

    def _inks(self, shelf: str, resources: Resources, stock: Stock, ruleset: Ruleset) -> list[Ink]:
        if shelf == "things":
            goals = goals_of(self.plan) if self.plan else {}
            return [
                *(Ink("zone"), Ink("hq"), Ink("flag"), Ink("trench")),
                *(Ink("area", goal=slot) for slot, goal in goals.items() if goal.area),
                *([Ink("veteran")] if self.plan else []),
                *(Ink("landmark", unit=id) for id in _landmarks(resources.catalog)),
            ]
        if shelf == "units":
            offered = roster(resources.catalog, ruleset)
            units = sorted(resources.catalog.prefabs("unit"), key=lambda unit: unit.id not in offered)
            return [Ink("unit", unit=unit.id) for unit in units]
        # The ground of the first release keeps its places, and with them its keys.
        terrains = sorted(resources.catalog.prefabs("terrain"), key=lambda one: one.id not in RELEASED_IDS)
        pure = [((one.id, 1),) for one in terrains]
        return [Ink("hole"), *(Ink("terrain", mix) for mix in (*pure, *self._mixes))]


def _low(part: Node) -> Node:
    return part if part.prefab.startswith("text") else part._replace(layout=part.layout | {"height": 32})


def _landmarks(catalog: Catalog) -> list[str]:
    """The scenery that stands by itself: no landscape or map draws it for a terrain."""
    used = {id for one in catalog.all(Landscape) for id in (*one.scenery.values(), *one.beyond)}
    used.update(id for one in catalog.all(Map) if one.look for id in one.look.scenery.values())
    for layout in (one.scenario.get("map") for one in catalog.all(Mission)):
        used.update(
            (layout.get("look") or {}).get("scenery", {}).values() if isinstance(layout, dict) else ()
        )
    alone = (one for one in catalog.all(Scenery) if one.props and not (one.fill or one.patch or one.joined))
    return [one.id for one in alone if one.id not in used]


def ink_name(ink: Ink, resources: Resources, stock: Stock, look: MapLook) -> Phrase:
    if ink.goal:
        return phrase("editor.ink.area", goal=label(ink.goal))
    if ink.kind == "landmark":
        scenery = resources.catalog.find(Scenery, ink.unit)
        unnamed = Phrase(f"editor.{ink.unit}", default=readable(ink.unit))
        return name_of(scenery) if scenery and scenery.name else unnamed
    if ink.terrain == stock.camp:
        # The terrain is called as the zone is, but painting it makes no zone.
        return phrase("editor.ink.camp")
    if len(ink.terrain) > 1:
        return phrase("editor.ink.mix")
    if id := ink.unit or (ink.terrain and ink.terrain[0][0]):
        return local_names(look, resources).get(id) or _name(id, resources)
    return phrase(f"editor.ink.{ink.kind}")


def _name(id: str, resources: Resources) -> Phrase:
    prefab = resources.catalog.find(Prefab, id)
    return name_of(prefab) if prefab else verbatim(id)


def _card(
    place: int, ink: Ink, box: Toolbox, resources: Resources, stock: Stock, ruleset: Ruleset, look: MapLook
) -> Node:
    owner = Owner(box.player if ink.is_owned else NOBODY)
    layers = [
        node("portrait", image, owner, width=PICTURE, height=PICTURE)
        for image in _pictures(ink, box.player, resources, stock, ruleset, look)
    ]
    key = column(key_cap(f"offer_{place + 1}"), align="end", width=PICTURE + 20, height=PICTURE)
    card = line(
        Action("ink", ink),
        column(layers or node("editor_hole"), key, flow="stack", align="centre", gap=0),
        text("card", ink_name(ink, resources, stock, look), grow=1),
        chosen=ink == box.ink._replace(round=0),
        flow="column",
        height=None,
        width=96,
        padding=(4, 7),
        gap=0,
    )
    return card._replace(parts=(Control(Action("ink", ink), tooltip=_about(ink, resources, ruleset)),))


def _pictures(
    ink: Ink, player: int, resources: Resources, stock: Stock, ruleset: Ruleset, look: MapLook
) -> list[Image]:
    """From the bottom up."""

    def tile(id: str | None) -> list[Image]:
        return [Image(terrain_picture(id, look, resources))]

    plain, outline = tile(stock.plain[0][0]), Image(outline_picture(resources))
    match ink.kind:
        case "terrain":
            # A mix is known by what sets it apart from plain ground.
            return tile(next((id for id, _ in ink.terrain if id != stock.plain[0][0]), ink.terrain[0][0]))
        case "hole":
            return tile(None)
        case "zone":
            return [*tile(stock.camp[0][0]), outline]
        case "flag":
            return [*plain, outline, resources.icon_of(flag_prefab(resources))]
        case "trench":
            sprite, tiling = (
                resources.look(ruleset.trench or "", Sprite),
                resources.look(ruleset.trench or "", Tiling),
            )
            assert sprite
            cels = tile_cels(sprite, tiling or Tiling(), TileShape(EAST_AND_WEST, 0), resources)
            return [*plain, *(Image(cel.picture, cel.frame) for cel in cels)]
        case "area" | "veteran":
            names = ("goal_area", "editor_area") if ink.goal else ("editor_veteran",)
            return [*plain, *(Image(resources.picture(name)) for name in names)]
        case "landmark":
            return [*plain, Image(resources.catalog.get(Scenery, ink.unit).props or "")]
        case "hq" | "unit":
            return [resources.portrait(ink.unit or ruleset.hq, player)]
    return []


def _about(ink: Ink, resources: Resources, ruleset: Ruleset) -> Phrase | None:
    if len(ink.terrain) > 1:
        shares = [
            phrase("editor.share", name=_name(id, resources), weight=weight) for id, weight in ink.terrain
        ]
        return joined("lines", [phrase("editor.about.mix"), *shares[:8]])
    if ink.kind == "landmark" or not (ink.unit or ink.terrain):
        return phrase(f"editor.about.{ink.kind}")
    prefab = resources.catalog.under(ruleset.id).find(Prefab, ink.unit or ink.terrain[0][0])
    if prefab is None:
        return None
    lines, terrain = [description_of(prefab)] if prefab.description else [], prefab.get(Terrain) or PLAIN
    if ink.terrain:
        # A card has the landscape's name for it, which two terrains may share.
        lines.insert(0, phrase("editor.about.id", name=name_of(prefab)))
    if ink.terrain and terrain.passable:
        lines.append(phrase("editor.about.terrain", cost=terrain.move_cost, cover=terrain.cover))
    return joined("lines", lines) if lines else None
