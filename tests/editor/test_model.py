"""The editing model alone: no screen, and no files."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import orjson
import pytest

from components import Map, Placement
from systems.queries.board import distance
from trench_ecs.content.validation import validate
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.maps.ground import flag_areas, grounds
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.editor.model.draft import NOWHERE, Cell, draft_of, layout_of
from trench_ecs.screens.editor.model.faults import faults_of
from trench_ecs.screens.editor.model.history import History
from trench_ecs.screens.editor.model.mirrors import MIRRORS, painted_in, reflections, symmetric
from trench_ecs.screens.editor.model.painting import ERASER, Ink, ink_at, painted
from trench_ecs.screens.editor.model.shaping import SEAMS, blank, resized, with_players
from trench_ecs.screens.editor.model.stock import stock_of
from trench_ecs.screens.editor.model.strokes import dab, region, trail
from trench_ecs.screens.editor.model.toolbox import BRUSH_SIZES, TOOLS, Stroke, Toolbox

CATALOG = load_catalog()
STOCK = stock_of(CATALOG)
FIELD = blank(STOCK, (22, 12), 2)
MUD, WATER, CLAY = (Ink("terrain", ((id, 1),)) for id in ("mud", "water", "clay"))
HOLE, ZONE, HQ, FLAG, TRENCH = map(Ink, ("hole", "zone", "hq", "flag", "trench"))
GUNNER = Ink("unit", unit="gunner")
INKS = MUD, WATER, CLAY, HOLE, ZONE, HQ, FLAG, TRENCH, GUNNER


def paint(draft, ink, *tiles, player=0, mirror="off"):
    return painted_in(reflections(draft, STOCK, mirror), draft, STOCK, ink, player, tiles)


def faults(draft):
    return faults_of(draft, CATALOG)


def hqs(draft):
    return [side.hq for side in draft.sides]


@pytest.mark.parametrize("layout", CATALOG.all(Map), ids=lambda layout: layout.id)
def test_a_map_comes_back_from_a_draft_as_it_was(layout):
    again = layout_of(draft_of(layout), layout.id, layout.name, STOCK.legend)
    assert (grounds(again), again.sides, again.units) == (grounds(layout), layout.sides, layout.units)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("size", [(6, 6), (7, 6), (6, 40), (22, 12)])
def test_a_blank_map_can_be_played(size, players):
    assert faults(blank(STOCK, size, players)) == []


def test_a_hasty_line_has_no_gaps_and_no_diagonal_steps():
    for end in ((9, 2), (-3, 7), (0, -4), (5, 0), (0, 0)):
        tiles = trail((0, 0), end)
        assert (tiles[0], tiles[-1]) == ((0, 0), end)
        assert [distance(*pair) for pair in pairwise(tiles)] == [1] * distance((0, 0), end)


def test_a_brush_is_as_wide_as_its_size():
    assert [len({x for x, _ in dab((9, 9), size)}) for size in BRUSH_SIZES] == list(BRUSH_SIZES)


def test_a_fill_stops_at_other_ground_and_can_close_a_hole():
    draft = paint(FIELD, HOLE, *trail((5, 0), (5, 11)))
    assert region(draft, (3, 3)) == {(x, y) for x in (2, 3, 4) for y in range(12)}
    assert paint(draft, MUD, *region(draft, (5, 5))) == FIELD


def test_firm_terrain_goes_under_things_and_water_sinks_them():
    draft = paint(paint(FIELD, TRENCH, (5, 5)), GUNNER, (5, 5))
    firm, sunk = paint(draft, CLAY, (5, 5)), paint(draft, WATER, (5, 5))
    assert (firm.at((5, 5)), firm.units) == (Cell(CLAY.terrain, trench=True), draft.units)
    assert (sunk.at((5, 5)), sunk.units) == (Cell(WATER.terrain), ())


def test_things_are_not_put_where_they_cannot_be():
    draft = paint(FIELD, WATER, (5, 5))
    assert paint(draft, FLAG, (5, 5), (0, 0), (99, 0)) == paint(draft, TRENCH, (5, 5), (0, 0)) == draft
    assert paint(draft, GUNNER, (5, 5), (1, 6), (-1, 0)) == draft


def test_the_eraser_takes_the_piece_first_and_then_what_it_stood_on():
    dug = paint(FIELD, TRENCH, (5, 5))
    assert paint(paint(dug, GUNNER, (5, 5)), ERASER, (5, 5)) == dug
    assert paint(dug, ERASER, (5, 5)) == FIELD
    razed = paint(FIELD, ERASER, (1, 6))
    assert (hqs(razed), razed.cells) == ([NOWHERE, (20, 5)], FIELD.cells)
    assert paint(razed, ERASER, (1, 6)).at((1, 6)) == Cell(MUD.terrain)


def test_an_hq_brings_its_zone_and_stays_on_the_board():
    draft = paint(FIELD, HQ, (10, 11))
    assert hqs(draft) == [(10, 10), (20, 5)]
    assert {draft.at(tile).zone for tile in STOCK.under_hq((10, 10))} == {0}
    assert ink_at(draft, STOCK, (11, 11)) == (HQ, 0)


def test_flag_tiles_that_touch_are_one_flag():
    draft = paint(FIELD, FLAG, (5, 5), (6, 5), (7, 5))
    assert len(flag_areas(layout_of(draft, "x"))) == 1
    assert flag_areas(layout_of(paint(draft, ERASER, (6, 5)), "x")) == [((5, 5),), ((7, 5),)]


def test_a_written_spawn_order_lasts_until_its_zone_changes():
    ordered = replace(FIELD, sides=tuple(replace(side, spawn=((0, 0),)) for side in FIELD.sides))
    assert paint(ordered, CLAY, (0, 0)).sides == ordered.sides
    assert [side.spawn for side in paint(ordered, ERASER, (0, 0)).sides] == [None, ((0, 0),)]


@pytest.mark.parametrize(
    ("players", "mirror", "expected"),
    [
        (2, "half_turn", {((5, 2), 0), ((16, 9), 1)}),
        (2, "left_right", {((5, 2), 0), ((16, 2), 1)}),
        (2, "top_bottom", {((5, 2), 0), ((5, 9), 0)}),
        (2, "four_ways", {((5, 2), 0), ((5, 9), 0), ((16, 2), 1), ((16, 9), 1)}),
        (4, "half_turn", {((5, 2), 0), ((16, 9), 2)}),
        (4, "four_ways", {((5, 2), 0), ((16, 2), 1), ((16, 9), 2), ((5, 9), 3)}),
    ],
)
def test_a_mirrored_unit_belongs_to_the_player_who_is_there(players, mirror, expected):
    draft = paint(blank(STOCK, (22, 12), players), GUNNER, (5, 2), mirror=mirror)
    assert {(unit.at, unit.player) for unit in draft.units} == expected


def test_one_mirrored_hq_places_all_four():
    bare = replace(FIELD, sides=with_players(FIELD, STOCK, 4).sides[2:] * 2)
    draft = paint(bare, HQ, *STOCK.under_hq((3, 1)), mirror="four_ways")
    assert hqs(draft) == [(3, 1), (17, 1), (17, 9), (3, 9)]


@pytest.mark.parametrize(("player", "survivor"), [(0, WATER), (1, CLAY)])
def test_making_symmetric_keeps_the_chosen_players_half(player, survivor):
    draft = symmetric(paint(paint(FIELD, WATER, (5, 2)), CLAY, (16, 9)), STOCK, "half_turn", player)
    assert draft == paint(FIELD, survivor, (5, 2), (16, 9))


def test_making_symmetric_gives_the_other_side_its_camp_and_army():
    half = paint(paint(FIELD, ERASER, (20, 5)), ERASER, *region(FIELD, (21, 0)))
    draft = symmetric(paint(paint(half, HQ, (0, 1)), GUNNER, (4, 4)), STOCK, "half_turn", 0)
    assert hqs(draft) == [(0, 1), (20, 9)]
    assert set(draft.units) == {Placement("gunner", 0, (4, 4)), Placement("gunner", 1, (17, 7))}
    assert faults(draft) == []


def test_growing_and_shrinking_in_the_middle_keeps_the_camps_at_the_edges():
    draft = paint(FIELD, GUNNER, (18, 3), player=1)
    large = resized(draft, STOCK, (128, 16), ("middle", "both"))
    assert (hqs(large), large.units[0].at, faults(large)) == ([(0, 7), (126, 7)], (124, 5), [])
    assert resized(large, STOCK, (22, 12), ("middle", "both")) == draft


def test_what_is_cut_away_is_gone_and_is_missed():
    draft = resized(paint(FIELD, GUNNER, (18, 3)), STOCK, (10, 12), ("end", "end"))
    assert (draft.size, draft.units, hqs(draft)) == ((10, 12), (), [(0, 5), NOWHERE])
    assert [fault.why.key for fault in faults(draft)] == ["editor.no_hq", "map_fault.no_zone"]


def test_a_player_who_leaves_takes_zone_and_units_along():
    draft = with_players(paint(blank(STOCK, (22, 12), 4), GUNNER, (9, 9), player=3), STOCK, 3)
    assert draft == blank(STOCK, (22, 12), 3)


def test_too_many_units_and_content_that_is_gone_are_faults():
    crowded = painted(FIELD, STOCK, GUNNER, 0, dab((9, 5), 5))
    assert [fault.why.key for fault in faults(crowded)] == ["map_fault.crowd"]
    [fault] = faults(paint(FIELD, Ink("terrain", (("lava", 1),)), (5, 5)))
    assert (fault.why.key, fault.tile) == ("editor.missing", (5, 5))


def test_more_flags_than_the_format_has_numbers_for_still_make_a_valid_file():
    draft = paint(
        blank(STOCK, (40, 40), 2), FLAG, *((x, y) for x in range(2, 38, 2) for y in range(0, 40, 2))
    )
    layout = layout_of(draft, "x")
    assert validate(Map, orjson.loads(orjson.dumps(layout))) == layout


def test_undo_and_redo_walk_the_edits_and_a_new_edit_forgets_the_redos():
    wet, dug = paint(FIELD, WATER, (5, 5)), paint(FIELD, TRENCH, (5, 5))
    history = History(FIELD).then(wet).then(wet)
    assert history.undone().now == history.undone().undone().now == FIELD
    assert history.undone().redone() == history == history.redone()
    assert history.undone().then(dug) == History(dug, (FIELD,))


def random_edit(draft, random):
    players, mirror, dice = len(draft.sides), random.choice(list(MIRRORS)), random.random()
    if dice < 0.08:
        size = random.randint(6, 16), random.randint(6, 16)
        return resized(draft, STOCK, size, (random.choice(SEAMS), random.choice(SEAMS)))
    if dice < 0.12:
        return with_players(draft, STOCK, random.randint(2, 4))
    if dice < 0.2:
        return symmetric(draft, STOCK, mirror, random.randrange(players))
    tool = random.choices(TOOLS[:3], (8, 1, 2))[0]
    box = Toolbox(random.choice(INKS), tool, random.randint(1, 2), mirror, random.randrange(players))
    stroke = Stroke(draft, STOCK, box)
    for _ in range(2):
        stroke.extend((random.randint(-1, draft.size[0]), random.randint(-1, draft.size[1])))
    return stroke.draft


def test_whatever_is_edited_a_draft_can_be_stored_and_one_without_faults_can_be_played():
    played = 0
    for seed in range(40):
        random = Random(seed)
        draft = blank(STOCK, (random.randint(8, 15), random.randint(8, 15)), random.randint(2, 4))
        for _ in range(8):
            draft = random_edit(draft, random)
            layout = layout_of(draft, "x", known=STOCK.legend)
            assert draft_of(validate(Map, orjson.loads(orjson.dumps(layout)))) == draft
            if not faults(draft):
                played += bool(opening(Scenario("frontline", map=layout), CATALOG))
    assert played > 50


@pytest.mark.parametrize("mirror", list(MIRRORS)[1:])
def test_whatever_is_edited_can_be_made_symmetric(mirror):
    for seed in range(15):
        random = Random(seed)
        draft = blank(STOCK, (random.randint(8, 15), random.randint(8, 15)), random.choice((2, 4)))
        for _ in range(6):
            box = Toolbox(
                random.choice([ink for ink in INKS if ink != HQ]), size=2, player=random.randrange(2)
            )
            stroke = Stroke(draft, STOCK, box)
            stroke.extend((random.randrange(draft.size[0]), random.randrange(draft.size[1])))
            draft = stroke.draft
        images, draft = reflections(draft, STOCK, mirror), symmetric(draft, STOCK, mirror, 0)
        for image in images:
            army = {(unit.at, unit.player) for unit in draft.units}
            assert {(image.tile(at), image.player(player)) for at, player in army} == army
            for tile, cell in draft.tiles():
                twin = draft.at(image.tile(tile))
                assert (cell is None) == (twin is None)
                if cell:
                    zone = None if cell.zone is None else image.player(cell.zone)
                    assert (twin.terrain, twin.zone, twin.trench) == (cell.terrain, zone, cell.trench)
                    assert (twin.flag is None) == (cell.flag is None)
