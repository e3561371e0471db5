"""Select, copy, cut, flip and paste for ground, and landmarks."""

from components.scenery import Landmark
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.editor.model.clips import cleared, copied, pasted
from trench_ecs.screens.editor.model.mirrors import reflections
from trench_ecs.screens.editor.model.painting import ERASER, Ink, painted
from trench_ecs.screens.editor.model.shaping import blank
from trench_ecs.screens.editor.model.stock import stock_of

STOCK = stock_of(load_catalog())
WATER = Ink("terrain", (("water", 1),))
FIELD = blank(STOCK, (12, 8), 2)


def wet(draft):
    return {tile for tile, cell in draft.tiles() if cell and cell.terrain == WATER.terrain}


def select(user, start, end):
    user.click("select")
    user.drag(user.pixel_of(start), user.pixel_of(end))


def test_a_paste_leaves_camps_alone_and_sinks_units():
    pond = painted(FIELD, STOCK, WATER, 0, [(2, 0), (3, 0), (2, 1), (3, 1)])
    manned = painted(pond, STOCK, Ink("unit", unit="rifleman"), 0, [(9, 7), (8, 7)])
    after = pasted(manned, STOCK, copied(pond, ((1, 0), (3, 1))), (8, 7))
    assert wet(after) - wet(pond) == {(9, 7)}
    assert ([unit.at for unit in after.units], after.at((10, 7)).zone) == ([(8, 7)], 1)


def test_a_pasted_flag_is_a_flag_of_its_own_and_a_mirror_repeats_the_paste():
    flagged = painted(FIELD, STOCK, Ink("flag"), 0, [(3, 0)])
    images = reflections(flagged, STOCK, "half_turn")
    after = pasted(flagged, STOCK, copied(flagged, ((3, 0), (3, 0))), (4, 2), images)
    assert [after.at(tile).flag for tile in ((3, 0), (4, 2), (7, 5))] == [1, 2, 3]


def test_a_landmark_needs_footing_goes_with_its_ground_and_is_erased_before_it():
    boat = Ink("landmark", unit="landmark_boat")
    lake = painted(painted(FIELD, STOCK, WATER, 0, [(4, 4)]), STOCK, boat, 0, [(4, 4), (5, 5)])
    assert lake.look.landmarks == (Landmark("landmark_boat", (4, 4)),)
    area = (4, 4), (5, 4)
    moved = pasted(cleared(lake, STOCK, area), STOCK, copied(lake, area).flipped((True, False)), (6, 1))
    assert (wet(moved), moved.look.landmarks) == ({(7, 1)}, (Landmark("landmark_boat", (7, 1)),))
    assert painted(moved, STOCK, ERASER, 0, [(7, 1)]).look.landmarks == ()


def test_by_mouse_a_flipped_copy_is_shown_first_and_pasted_in_one_step_on_another_map(user):
    user.click("Water")
    user.click_tile((4, 4))
    select(user, (6, 5), (4, 4))
    user.click("copy_ground")
    user.click("new_map")
    user.click("blank")
    user.click("discard")
    user.click("paste_ground")
    user.click("flip_across")
    user.hover_tile((10, 7))
    editor = user.screen
    assert (wet(editor.selector.shown((10, 7))), wet(editor.work.draft)) == ({(11, 7)}, set())
    user.click_tile((10, 7))
    assert (wet(editor.work.draft), len(editor.work.history.past)) == ({(11, 7)}, 1)
    user.click("back")
    user.click_tile((5, 5))
    assert (user.top, wet(editor.work.draft)) == ("Editor", {(11, 7)})


def test_by_keys_ground_is_flipped_in_place_cut_and_pasted(user):
    user.press("ctrl+v")
    assert user.sees("Copy or cut some ground first")
    user.click("Water")
    user.click_tile((4, 4))
    user.press("ctrl+a", "v")
    assert wet(user.screen.work.draft) == {(4, 7)}
    user.press("ctrl+x")
    assert wet(user.screen.work.draft) == set()
    user.hover_tile((10, 5))
    user.press("ctrl+v", "right", "enter")
    assert wet(user.screen.work.draft) == {(5, 7)}
