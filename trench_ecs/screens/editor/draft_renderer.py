"""Showing a draft with the battle's own tiles, pieces and marks."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from heapq import nsmallest

import esper

from components import Board, Catalog, Health, Owner, Position, Prefab, Ruleset, Tile, Tiling
from components.scenery import MapLook
from components.screen import Callout, Camera, Drawn, Gauge, Layer, Looping, Marks, Pose, Zone
from systems.frontend.acting.joining import NEIGHBOURS, shape_among, touched_by
from systems.frontend.camera import lens_of
from systems.frontend.land.laying import show_land
from systems.frontend.resources import NOBODY, Resources
from systems.frontend.screen_world import mark_dirty, remove, set_components
from systems.queries.board import distance
from systems.queries.chance import by_weight, noise
from systems.world import single
from trench_ecs.match import DEFAULT_RULESET
from trench_ecs.screens.editor.mission_marks import mission_marks, unit_marks
from trench_ecs.screens.editor.model.draft import Cell, Draft
from trench_ecs.screens.editor.model.placing import newcomers
from trench_ecs.screens.editor.model.stock import Stock

TILES_A_FRAME = 600
"""A fill of a large map spreads out over several frames, and so holds up none of them."""
COMING = 0.75
"""How solid a reinforcement is drawn."""
Parts = tuple[object, ...]


@dataclass(slots=True)
class DraftPicture:
    """What is to be shown."""

    draft: Draft
    stock: Stock
    marks: dict[str, frozenset[Tile]] = field(default_factory=dict)
    """Tiles by the name of one of the theme's marks."""
    stale: set[Tile] = field(default_factory=set)
    """The tiles that do not look as the draft says yet."""
    look: MapLook = field(default_factory=MapLook)
    """The look that is shown, with its landscape named."""
    round: int = 0
    """The round whose reinforcements are shown before others on their tiles."""


UNDER = "threat", "range", "move", "sprint", "skill", "area", "path"
"""The marks that lie under the pieces."""


class DraftSystem(esper.Processor):
    """Keeps the screen's entities in step with the `DraftPicture`. Only tiles that changed are looked at."""

    def __init__(self) -> None:
        self._entities: dict[Hashable, int] = {}
        self._pieces: set[Hashable] = set()
        self._flags: dict[Tile, int] = {}
        self._shown: Draft | None = None
        self._catalog: Catalog | None = None
        self._board = Board(())
        self._placed_for: tuple[object, ...] = ()
        self._scale: object = None

    def process(self, dt: float) -> None:
        shown_draft, resources, camera = single(DraftPicture), single(Resources), single(Camera)
        draft, most = shown_draft.draft, TILES_A_FRAME
        if self._shown is None or self._shown.size != draft.size or self._catalog is not resources.catalog:
            # The old entities may have pictures that new content lacks, so none of them can wait.
            self._start_afresh(shown_draft, resources, camera)
            most = draft.size[0] * draft.size[1]
        if draft is not self._shown or self._placed_for != (shown_draft.round, resources):
            shown_draft.stale |= self._take_in(draft)
            self._placed_for = shown_draft.round, resources
            self._place_pieces(dict(self._standing(shown_draft, resources)))
        if self._scale != (scale := lens_of(camera).tile):
            # Their letters keep their size on the screen.
            self._scale = scale
            for entity, _ in esper.get_component(Callout):
                mark_dirty(entity)
        look = draft.look or MapLook()
        landscape = show_land(self._board, look).pictures.survey.landscape
        shown_draft.look = replace(look, landscape=landscape.id)
        middle = int(camera.centre[0]), int(camera.centre[1])
        for tile in nsmallest(most, shown_draft.stale, key=lambda tile: distance(tile, middle)):
            shown_draft.stale.remove(tile)
            self._lay(draft, tile, resources)
        for order, (name, tiles) in enumerate(shown_draft.marks.items()):
            layer = Layer.MARKS if name in UNDER else Layer.SIGHTS
            self._put(name, (Marks(name, tiles), Drawn(layer, order)))

    def _start_afresh(self, shown_draft: DraftPicture, resources: Resources, camera: Camera) -> None:
        for key in list(self._entities):
            self._put(key, None)
        self._shown, self._catalog, (width, height) = None, resources.catalog, shown_draft.draft.size
        self._flags.clear()
        shown_draft.stale.clear()
        if camera.board != (width, height):
            camera.board, camera.centre, camera.zoom = (width, height), (width / 2, height / 2), 1

    def _take_in(self, draft: Draft) -> set[Tile]:
        """Note the draft's terrain and flags. Returns the tiles that changed, and those that join them."""
        width, height = draft.size
        holes: tuple[str | None, ...] = (None,) * width
        rows = list(self._board.terrain) if self._shown else [holes] * height
        changed = []
        for y, row in enumerate(draft.cells):
            if (old := self._shown and self._shown.cells[y]) != row:
                terrain = list(rows[y])
                for x, cell in enumerate(row):
                    if not old or old[x] != cell:
                        changed.append((x, y))
                        terrain[x] = _drawn_terrain(cell, x, y)
                        self._flags.pop((x, y), None)
                        if cell and cell.flag is not None:
                            self._flags[x, y] = cell.flag
                rows[y] = tuple(terrain)
        self._board, self._shown = Board(tuple(rows)), draft
        return set(filter(draft.holds, touched_by(changed)))

    def _lay(self, draft: Draft, tile: Tile, resources: Resources) -> None:
        (x, y), cell, rules = tile, draft.at(tile) or Cell(()), _usual_rules(resources)
        trench = outline = None
        if cell.trench or cell.zone is not None or cell.flag is not None:
            near = {one: other for dx, dy in NEIGHBOURS if (other := draft.at(one := (x + dx, y + dy)))}
            if cell.trench:
                shape = shape_among(tile, [one for one, other in near.items() if other.trench])
                trench = Position(x, y), Drawn(Layer.TRENCHES), shape, *resources.looks(rules.trench or "")
            if (cell.zone, cell.flag) != (None, None):
                alike = [
                    one for one, other in near.items() if (other.zone, other.flag) == (cell.zone, cell.flag)
                ]
                zone = Zone(outline_picture(resources), ((tile, shape_among(tile, alike).neighbours),))
                # With the ground, which is not packed again whenever a flag waves.
                outline = zone, Owner(NOBODY if cell.zone is None else cell.zone), Drawn(Layer.TRENCHES, 1)
        for layer, parts in enumerate((trench, outline)):
            self._put((layer, tile), parts)

    def _standing(self, shown_draft: DraftPicture, resources: Resources) -> Iterator[tuple[Hashable, Parts]]:
        draft = shown_draft.draft
        for player, side in enumerate(draft.sides):
            if tiles := list(shown_draft.stock.under_hq(side.hq)):
                yield ("hq", player), _figure(_usual_rules(resources).hq, player, tiles, draft, resources)
        for unit in draft.units:
            yield ("unit", unit.at), _figure(unit.prefab, unit.player, [unit.at], draft, resources)
        for tile, [(wave, coming), *_] in newcomers(draft.plan, shown_draft.round).items():
            if wave.round == shown_draft.round or all(unit.at != tile for unit in draft.units):
                figure = _figure(coming.prefab, wave.player, [tile], draft, resources, COMING)
                yield ("unit", tile), figure
        yield from unit_marks(draft, resources)
        yield from mission_marks(draft, shown_draft.round, resources)
        areas: dict[int, list[Tile]] = {}
        for tile, number in self._flags.items():
            areas.setdefault(number, []).append(tile)
        for number, tiles in areas.items():
            pole = Pose(*_centre(tiles)), Looping(), Owner(NOBODY), Drawn(Layer.MARKS)
            yield ("flag", number), (*pole, *resources.looks(flag_prefab(resources)))

    def _place_pieces(self, pieces: dict[Hashable, Parts]) -> None:
        for key in self._pieces | pieces.keys():
            self._put(key, pieces.get(key))
        self._pieces = set(pieces)

    def _put(self, key: Hashable, parts: Parts | None) -> None:
        if parts:
            if key not in self._entities:
                self._entities[key] = esper.create_entity()
            set_components(self._entities[key], *parts)
        elif key in self._entities:
            remove(self._entities.pop(key))


def board_of(draft: Draft) -> Board:
    rows = enumerate(draft.cells)
    return Board(tuple(tuple(_drawn_terrain(cell, x, y) for x, cell in enumerate(row)) for y, row in rows))


def flag_prefab(resources: Resources) -> str:
    flags = _usual_rules(resources).flags
    return flags.prefab if flags else ""


def outline_picture(resources: Resources) -> str:
    """A flag's ground takes its owner's colour, so it serves for spawn zones too."""
    return (resources.look(flag_prefab(resources), Tiling) or Tiling()).under or resources.picture("fog")


def _usual_rules(resources: Resources) -> Ruleset:
    return resources.catalog.get(Ruleset, DEFAULT_RULESET)


def _drawn_terrain(cell: Cell | None, x: int, y: int) -> str | None:
    """Of a mix, one draw such as a match would make."""
    if cell is None:
        return None
    return cell.terrain[0][0] if len(cell.terrain) == 1 else by_weight(dict(cell.terrain), noise(x, y, "mix"))


def _figure(
    id: str, player: int, tiles: list[Tile], draft: Draft, resources: Resources, opacity: float = 1
) -> Parts:
    prefab, pose = resources.catalog.find(Prefab, id), Pose(*_centre(tiles), opacity=opacity)
    pose.left = player < len(draft.sides) and draft.sides[player].hq[0] > draft.size[0] / 2
    stats = prefab.components if prefab else ()
    # An empty gauge draws no bar, and lets the AnimationSystem play the piece's loop.
    return Health(1), *stats, *resources.looks(id), Owner(player), pose, Gauge(0), Drawn(Layer.PIECES, pose.y)


def _centre(tiles: list[Tile]) -> tuple[float, float]:
    return sum(x for x, _ in tiles) / len(tiles) + 0.5, sum(y for _, y in tiles) / len(tiles) + 0.5
