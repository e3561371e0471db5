import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.screen import Camera
from systems.frontend.camera import keep_in_sight, lens_of, pan, point_at, rect_of, tile_at, zoom
from tests.driver import middle

AREA = (150, 70, 990, 540)
TILES = st.tuples(st.integers(0, 21), st.integers(0, 11))
SHIFTS = st.floats(-3000, 3000)


def classic(area=AREA):
    return Camera(area, (22, 12))


def test_the_whole_board_is_centred_in_its_area():
    assert lens_of(classic((100, 50, 1000, 240))) == (380, 50, 20)


def test_beside_the_board_there_is_no_tile():
    camera = classic((100, 50, 1000, 240))
    assert [tile_at(camera, x, 60) for x in (379.9, 380, 819.9, 820)] == [None, (0, 0), (21, 0), None]


def test_zooming_keeps_what_is_under_the_pointer_and_has_limits():
    camera = classic()
    before = point_at(camera, 500, 300)
    zoom(camera, 1.7, 500, 300)
    assert point_at(camera, 500, 300) == pytest.approx(before, abs=0.02)
    zoom(camera, 1000, 500, 300)
    assert 1.7 < camera.zoom < 3
    zoom(camera, 0.001, 500, 300)
    assert lens_of(camera) == lens_of(classic())


@given(st.floats(1, 3), SHIFTS, SHIFTS)
def test_no_pan_opens_a_gap_at_the_boards_edge(factor, dx, dy):
    camera, (left, top, width, height) = classic(), AREA
    zoom(camera, factor, 600, 300)
    pan(camera, dx, dy)
    assert tile_at(camera, left + 1, top + 1) and tile_at(camera, left + width - 1, top + height - 1)


@given(st.floats(1, 3), SHIFTS, SHIFTS, TILES)
def test_any_tile_can_be_brought_into_sight_and_is_then_where_it_is_drawn(factor, dx, dy, tile):
    camera = classic()
    zoom(camera, factor, 600, 300)
    pan(camera, dx, dy)
    keep_in_sight(camera, tile)
    assert tile_at(camera, *middle(rect_of(camera, tile))) == tile


def test_an_area_of_no_size_divides_nothing_by_zero():
    camera = classic((0, 0, 0, 0))
    zoom(camera, 2, 0, 0)
    assert tile_at(camera, 50, 50) is None
