"""Which pictures a tile shows, among its neighbours."""

from pathlib import PurePath

import pytest

from components import Board, Sprite, Tiling
from components.theme import Settings
from systems.frontend.acting.joining import Joiner, touched_by
from systems.frontend.painters.ground import tile_cels
from systems.frontend.resources import Resources
from trench_ecs.mods.loading import load_catalog

N, E, S, W = 1, 2, 4, 8
MARKS = {".": "grass", "m": "mud", "=": "road", "H": "bridge", "f": "ford", "~": "water", "o": "crater"}


@pytest.fixture(scope="module")
def resources():
    return Resources(load_catalog(), Settings())


@pytest.fixture
def joiner(resources):
    return lambda rows: Joiner(Board(tuple(tuple(map(MARKS.get, row)) for row in rows.split())), resources)


def test_a_road_crosses_a_river_that_runs_on_below(joiner):
    shape = joiner("..~.. .=H=. ..~.. ..f.. ..~..").shape
    assert shape((1, 1)).neighbours == E
    for crossing in ((2, 1), (2, 3)):
        terrain, river = shape(crossing).below
        assert (shape(crossing).neighbours, terrain, river.neighbours) == (E | W, "water", N | S)
    assert shape((2, 2)).neighbours == N | S


def test_a_bridge_has_a_rail_beside_a_bank_that_its_road_does_not_lead_to(joiner):
    assert joiner("... =H. .~.").shape((1, 1)).neighbours == E | W


def test_a_wide_road_has_no_holes_and_leaves_the_board_only_at_its_end(joiner):
    shape = joiner("==== .==. ....").shape
    assert [shape((x, 0)).corners for x in range(3)] == [(), (1,), (2,)]
    assert shape((1, 0)).neighbours == E | S | W
    assert shape((0, 0)).neighbours & W


@pytest.mark.parametrize(
    ("rows", "ground"),
    [("mmm mom mmm", "mud"), ("mmm mom mm.", "mud"), ("m.. .o. ...", "meadow"), ("ooooo. oooooo", "meadow")],
)
def test_an_overlay_lies_on_the_ground_around_it(joiner, resources, rows, ground):
    looks = resources.look("crater", Sprite), resources.look("crater", Tiling)
    first, *_, last = tile_cels(*looks, joiner(rows).shape((1, 1)), resources)
    assert (PurePath(first.picture).stem, PurePath(last.picture).stem) == (ground, "crater")


def test_grass_has_a_verge_towards_mud_but_not_towards_what_lies_on_it(joiner):
    assert joiner("..... .m.o. .....").shape((2, 1)).neighbours == N | E | S


def test_a_change_touches_every_tile_that_it_alters(joiner):
    before, after = joiner("moooooo...."), joiner(".oooooo....")
    altered = {(x, 0) for x in range(11) if before.shape((x, 0)) != after.shape((x, 0))}
    assert (3, 0) in altered
    assert altered <= touched_by([(0, 0)])
