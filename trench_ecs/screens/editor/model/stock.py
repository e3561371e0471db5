"""What editing needs to know of the content."""

from collections import Counter
from collections.abc import Mapping

from components import Catalog, Ground, Map, Ruleset, Size, Terrain, Tile, record
from components.entity import footprint
from components.scenery import MapLook
from systems.frontend.land.survey import bears_landmark
from systems.queries.grid import PLAIN
from trench_ecs.maps.brief import DEFAULT_LANDSCAPE
from trench_ecs.maps.ground import grounds, usual_hq_size
from trench_ecs.match import DEFAULT_RULESET
from trench_ecs.screens.editor.model.draft import NOWHERE, Cell, Mix


@record
class Stock:
    plain: Mix
    """The ground of a new map."""
    camp: Mix
    """The ground of a new spawn zone."""
    impassable: frozenset[str]
    hq: Size
    size: tuple[int, int]
    """That of a new map."""
    legend: Mapping[str, Ground]
    """The characters that people know from the usual map."""
    look: MapLook = MapLook(DEFAULT_LANDSCAPE)
    """That of a new map."""
    sheltering: frozenset[str] = frozenset()
    """The terrain on which a landmark shows."""

    def is_firm(self, cell: Cell | None) -> bool:
        """Whether things can stand on it."""
        return cell is not None and not any(id in self.impassable for id, _ in cell.terrain)

    def under_hq(self, corner: Tile) -> tuple[Tile, ...]:
        return () if corner == NOWHERE else footprint(corner, self.hq)

    def unzoned(self, cell: Cell) -> Cell:
        return Cell(self.plain if cell.terrain == self.camp else cell.terrain)


def stock_of(catalog: Catalog) -> Stock:
    """New maps take after the map of the default ruleset."""
    usual = catalog.get(Map, catalog.get(Ruleset, DEFAULT_RULESET).map)

    def commonest(in_zone: bool) -> Mix:
        found = [one for one in grounds(usual).values() if (one.zone is not None) == in_zone]
        return Counter(tuple(one.terrain.items()) for one in found).most_common(1)[0][0]

    terrains = {one.id: one.get(Terrain) or PLAIN for one in catalog.prefabs("terrain")}
    impassable = frozenset(id for id, terrain in terrains.items() if not terrain.passable)
    sheltering = frozenset(id for id, terrain in terrains.items() if bears_landmark(terrain))
    size, hq = (len(usual.rows[0]), len(usual.rows)), usual_hq_size(catalog) or Size()
    return Stock(commonest(False), commonest(True), impassable, hq, size, usual.legend, sheltering=sheltering)
