"""Which scenery lies where, on a board and around it, and what is drawn for it."""

from dataclasses import replace
from pathlib import PurePath

import pytest
from PIL import Image

from components import Board
from components.maps import Landscape
from components.scenery import Landmark, MapLook
from components.theme import Settings
from systems.frontend.land.country import Country
from systems.frontend.land.pictures import Pictures
from systems.frontend.land.survey import Survey
from systems.frontend.resources import Resources
from tests.ai.positions import modded
from trench_ecs.mods.loading import load_catalog

MARKS = {".": "grass", "m": "mud", "=": "stone", ",": "clay", "~": "water", "x": "wire", "#": "ruins"}
MARKS |= {"b": "camp", "H": "bridge", "r": "road", "?": "lava"}
SUMMER = MapLook("farmland")


def pictures(rows, look=SUMMER, catalog=None):
    board = Board(tuple(tuple(map(MARKS.get, row)) for row in rows.split()))
    return Pictures(Country(Survey(board, look, Resources(catalog or load_catalog(), Settings()))))


def ids(drawn, tile):
    return [scenery.id for scenery in drawn.country.layers(tile)]


def files(drawn, tile):
    return [PurePath(quad.art.picture).stem for quad in (*drawn.flat(tile), *drawn.upright(tile))]


def test_every_landscape_draws_every_terrain_but_the_buildings():
    catalog = load_catalog()
    plain = {one.id for one in catalog.prefabs("terrain")} - {"depot", "aid_post", "railhead"}
    for landscape in catalog.all(Landscape):
        assert landscape.scenery.keys() == plain, landscape.id
    assert len({one.scenery["ruins"] for one in catalog.all(Landscape)}) == 7


def test_a_narrow_road_or_bog_between_waters_is_a_crossing():
    drawn = pictures(".~. === .~. .,. .~. .=. .=. .=. .~.")
    assert ids(drawn, (1, 1)) == ["summer_road", "summer_water", "stone_bridge"]
    assert ids(drawn, (1, 3)) == ["summer_bog", "summer_water", "shallows"]
    assert ids(drawn, (1, 6)) == ids(drawn, (0, 1)) == ["summer_road"]


def test_a_bridge_joins_its_banks_and_has_rails_to_the_water():
    (deck,) = pictures(".~. rHr .~.").upright((1, 1))
    assert deck.art.frame == 2 + 8


def test_a_map_can_name_more_crossings():
    assert ids(pictures("~,. ...", replace(SUMMER, crossings=((1, 0),))), (1, 0))[-1] == "shallows"


def test_a_road_runs_on_under_wire_and_as_a_trail_over_a_gap():
    drawn = pictures("........... ===x===..== ...........")
    assert ids(drawn, (3, 1)) == ["summer_road", "barbed_wire"]
    assert ids(drawn, (7, 1)) == ids(drawn, (8, 1)) == ["summer_trail", "summer_ground"]
    assert ids(drawn, (7, 0)) == ids(pictures("===.== ======"), (3, 0)) == ["summer_ground"]
    assert ids(pictures("==#=="), (2, 0)) == ["summer_house"]


def test_crushed_wire_on_grass_is_trodden_grass():
    drawn = pictures("... .m. ...")
    assert files(drawn, (1, 1))[:2] == ["ground", "trodden"]
    assert "summer" in drawn.flat((1, 1))[0].art.picture


def test_roads_and_rivers_run_on_beyond_the_board_and_a_lake_ends():
    drawn = pictures("....~.... bb===.... ....~.... .~~~~~~~.")
    assert ids(drawn, (-20, 1)) == ["summer_road"]
    assert ids(drawn, (0, 1)) == ["summer_road", "camp_ground"]
    for y in range(-20, 0):
        assert any(ids(drawn, (x, y)) == ["summer_water"] for x in range(9)), y
    assert ids(drawn, (4, 4)) == ["summer_water"] != ids(drawn, (4, 9))


def test_a_river_flows_along_its_length_and_a_pond_is_still():
    for rows, angle in ((".....~..... " * 9, 0), ("......... " * 5 + "~~~~~~~~~ " + "......... " * 5, 1)):
        (ripple,) = pictures(rows).moving((5, 5))
        assert (PurePath(ripple.art.picture).stem, bool(ripple.angle)) == ("current", angle)
    pond = pictures("..... .~~~. .~~~. .~~~. .....")
    assert {PurePath(q.art.picture).stem for x in range(5) for q in pond.moving((x, 2))} == {"ripples"}


def test_a_hole_is_a_pit_and_on_the_coast_the_sea():
    assert ids(pictures("... ._. ..."), (1, 1)) == ["summer_pit"]
    coast = pictures("... ._. ...", MapLook("sea_coast"))
    assert ids(coast, (1, 1)) == ids(coast, (12, -9)) == ["coast_water"]


def test_a_landmark_never_stands_on_open_ground():
    marks = tuple(Landmark("landmark_windmill", (x, 0)) for x in range(-1, 6))
    drawn = pictures(".#~_b=", replace(SUMMER, landmarks=(*marks, Landmark("gone", (9, 9)))))
    assert [x for x, _ in drawn.survey.landmarks] == [-1, 1, 2, 3, 4]
    assert "house" not in files(drawn, (1, 0))


@pytest.mark.parametrize(("rows", "id"), [("mm.", "shelled_waste"), ("m..", "river_meadows")])
def test_without_its_landscape_a_board_gets_one_that_suits_it(rows, id):
    assert pictures(rows, MapLook("gone")).survey.landscape.id == id


def test_a_mods_pictures_show_in_any_landscape(tmp_path):
    Image.new("RGBA", (512, 32), "red").save(tmp_path / "own.png")
    own = {"Sprite": {"image": "own.png"}}
    catalog = modded(tmp_path, {"id": "ruins", "components": own}, {"id": "lava", "extends": "clay"})
    drawn = pictures("... .#. .?.", catalog=catalog)
    assert files(drawn, (1, 1)) == ["ground", "own"]
    assert ids(drawn, (1, 2)) == ["summer_bog"]
    repainted = pictures("mm m=", catalog=modded(tmp_path, {"id": "mud", "components": own}))
    assert files(repainted, (-5, 1))[0] == files(repainted, (1, 1))[0] == "own"
