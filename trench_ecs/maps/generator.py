"""Generating a map. The same brief and content give the same map."""

from string import ascii_uppercase

from components import Catalog, Ground, Map, Placement, Side, Size, Tile
from components.scenery import MapLook
from trench_ecs.maps.brief import Brief, Impossible, Unmet, checked_landscape, outline_of
from trench_ecs.maps.buildings import place_sites
from trench_ecs.maps.checking import map_faults
from trench_ecs.maps.features import paint_features
from trench_ecs.maps.ground import usual_hq_size
from trench_ecs.maps.lines import dig_in
from trench_ecs.maps.plot import Plot
from trench_ecs.maps.sites import settle
from trench_ecs.maps.ways import connect, cut_holes, lanes_of, level

GENERATED = "generated"
ZONE_MARKS = "brgy"
TRENCH_MARK = "t"


def generate(brief: Brief, catalog: Catalog) -> Map:
    """A map that passes `check`. Raises `Impossible`."""
    try:
        layout = _generated(brief, catalog)
    except Unmet as unmet:
        raise Impossible(unmet.reason, catalog) from None
    # Only a modded landscape, such as one whose ground nobody can stand on, gets this far with a fault.
    if faults := map_faults(layout, catalog):
        raise Impossible(faults[0].why, catalog)
    return layout


def _generated(brief: Brief, catalog: Catalog) -> Map:
    landscape = checked_landscape(brief, catalog)
    outline = outline_of(landscape, brief.players)
    plot = Plot(brief.size or outline.size, brief.players, brief.seed, landscape, catalog)
    hq = usual_hq_size(catalog) or Size(1, 1)
    try:
        settle(plot, outline.camp, hq, outline.flags if brief.flags is None else brief.flags)
    except Unmet:
        if brief.flags is not None:
            raise
        # Nobody asked for the usual number of flags, so a small map makes do with one.
        settle(plot, outline.camp, hq, 1)
    scale = plot.width * plot.height / (outline.size[0] * outline.size[1])
    paint_features(plot, brief.mix, scale)
    lanes = lanes_of(plot) if brief.holes or brief.players == 3 else {}
    if brief.holes:
        cut_holes(plot, brief.holes, lanes)
    connect(plot)
    if brief.players == 3:
        level(plot, lanes)
    place_sites(plot, brief.mix, scale)
    positions = dig_in(plot, brief.trenches, len(brief.units))
    units = tuple(
        Placement(unit, player, tile)
        for player, (_, posts) in enumerate(positions)
        for unit, tile in zip(brief.units, posts, strict=True)
    )
    gold = dict(enumerate(outline.gold))
    sides = tuple(Side((box.left, box.top), gold=gold.get(player)) for player, box in enumerate(plot.hqs))
    rows, legend = _drawn(plot, {tile for dug, _ in positions for tile in dug})
    return Map(GENERATED, rows, legend, sides, units=units, look=MapLook(landscape.id))


def _drawn(plot: Plot, trenches: set[Tile]) -> tuple[tuple[str, ...], dict[str, Ground]]:
    """The plot as rows and a legend."""
    landscape, legend = plot.landscape, dict[str, Ground]()
    marks: dict[tuple[str, int | None, int | None, bool], str] = {}
    zones = {tile: player for player, camp in enumerate(plot.camps) for tile in camp.tiles}
    flags = {tile: number for number, flag in enumerate(sorted(plot.flags), 1) for tile in flag.tiles}
    # A road that ends at a flag paves all of it, so that each flag needs one character.
    under = {
        n: plot.terrain[max(f.tiles, key=plot.paved.__contains__)]
        for n, f in enumerate(sorted(plot.flags), 1)
    }

    def mark(tile: Tile) -> str:
        zone, flag, dug = zones.get(tile), flags.get(tile), tile in trenches
        terrain = landscape.camp if zone is not None else under[flag] if flag else plot.terrain.get(tile)
        if terrain is None:
            return " "
        if (key := (terrain, zone, flag, dug)) not in marks:
            usual = (
                ZONE_MARKS[zone] if zone is not None else TRENCH_MARK if dug else landscape.marks.get(terrain)
            )
            choices = (str(flag) if flag else usual, *ascii_uppercase, *map(chr, range(0xC0, 0x180)))
            marks[key] = next(one for one in choices if one and one != " " and one not in legend)
            legend[marks[key]] = Ground({terrain: 1}, zone, flag, dug)
        return marks[key]

    rows = tuple("".join(mark((x, y)) for x in range(plot.width)) for y in range(plot.height))
    return rows, dict(sorted(legend.items()))
