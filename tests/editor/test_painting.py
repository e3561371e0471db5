"""Editing by pointer and keys, and what the board then shows."""

import esper

from components import Owner, Ruleset
from components.inputs import KeyPressed, KeyReleased, PointerPressed, PointerReleased
from components.screen import Marks, Pose
from systems.frontend.land import laying
from systems.frontend.land.laying import shown_land
from systems.frontend.painters.ground import Stamps
from tests.content.making import write
from tests.driver import Driver
from tests.editor.tour import page_to
from trench_ecs.mods.library import mods_folder
from trench_ecs.screens.editor import editor


def draft(user):
    return user.screen.work.draft


def tiles_of(user, terrain):
    return {tile for tile, cell in draft(user).tiles() if cell and cell.terrain == ((terrain, 1),)}


def shown(user, terrain):
    """The tiles that the ground has been given as this terrain."""
    with user.screen.world:
        board = shown_land().pictures.survey.board
    return {(x, y) for y, row in enumerate(board.terrain) for x, one in enumerate(row) if one == terrain}


def marked(user, name):
    with user.screen.world:
        return next(marks.tiles for _, marks in esper.get_component(Marks) if marks.name == name)


def stroke(user, start, end):
    user.drag(user.pixel_of(start), user.pixel_of(end))


def test_a_stroke_shows_as_it_is_drawn_and_is_one_step_to_undo(user):
    user.click("Water")
    user.send(PointerPressed(*user.pixel_of((4, 2))))
    user.hover_tile((8, 2))
    line = {(x, 2) for x in range(4, 9)}
    assert shown(user, "water") == line
    user.send(PointerReleased(*user.pixel_of((8, 3))))
    user.hover_tile((12, 8))
    assert tiles_of(user, "water") == shown(user, "water") == {*line, (8, 3)}
    user.press("ctrl+z")
    assert tiles_of(user, "water") == shown(user, "water") == set()
    user.click("redo")
    assert shown(user, "water") == {*line, (8, 3)}


def test_a_wide_mirrored_brush_paints_where_its_marks_are(user):
    for name in ("Mire", "brush_size", "brush_size", "mirror"):
        user.click(name)
    user.hover_tile((5, 0))
    promised = marked(user, "move") | marked(user, "area")
    user.click_tile((5, 0))
    assert tiles_of(user, "clay") == promised
    assert len(promised) == 12


def test_a_hole_takes_its_tile_off_the_screen_and_a_fill_stops_at_it(user):
    user.click("Hole")
    stroke(user, (5, 0), (5, 11))
    assert (5, 5) not in shown(user, "mud")
    user.click("Lane")
    user.click("fill")
    user.click_tile((3, 3))
    assert shown(user, "stone") == {(x, y) for x in (2, 3, 4) for y in range(12)}


def test_a_map_of_nothing_but_holes_can_be_shown_and_undone(user):
    user.click("Hole")
    user.click("fill")
    for tile in ((0, 0), (9, 0), (21, 0)):
        user.click_tile(tile)
    assert not any(cell for _, cell in draft(user).tiles())
    user.press("z", "z", "z")
    assert user.sees("Ready to play")


def test_a_large_fill_is_shown_over_several_frames(user, monkeypatch):
    def drawn():
        with user.screen.world:
            quads = [quad for _, stamps in esper.get_component(Stamps) for quad in stamps.quads]
        return {(quad.x + 0.5, quad.y + 0.5) for quad in quads if quad.art and "bog" in quad.art.picture}

    monkeypatch.setattr(laying, "STRIPS_A_FRAME", 5)
    user.click("Mire")
    user.click("fill")
    user.click_tile((9, 5))
    assert not drawn() >= tiles_of(user, "clay")
    user.settle()
    assert drawn() >= tiles_of(user, "clay")


def test_a_left_drag_paints_a_zoomed_board_and_a_right_drag_pans_it(user):
    user.click("Water")
    user.click("zoom_in")
    user.click("zoom_in")
    before = user.pixel_of((11, 6))
    stroke(user, (10, 6), (12, 6))
    assert (len(tiles_of(user, "water")), user.pixel_of((11, 6))) == (3, before)
    user.drag(user.pixel_of((11, 5)), user.pixel_of((12, 5)), "right")
    assert len(tiles_of(user, "water")) == 3
    assert user.pixel_of((11, 6))[0] > before[0]


def test_a_stroke_paints_nothing_under_the_panels(user):
    user.click("Water")
    user.click("zoom_in")
    user.click("zoom_in")
    user.drag(user.pixel_of((11, 6)), (0, user.pixel_of((11, 6))[1]))
    assert user.pixel_of(min(tiles_of(user, "water")))[0] > user.screen.camera.area[0] / 2


def test_the_keyboard_alone_paints_a_line_and_reaches_the_buttons(user):
    user.press("9", "down")
    start = user.screen.selection.cursor
    user.send(KeyPressed("enter"))
    user.press("right", "right")
    user.send(KeyReleased("enter"))
    user.press("right")
    assert tiles_of(user, "water") == {(start[0] + step, start[1]) for step in range(3)}
    user.walk_to("undo")
    user.press("enter")
    assert tiles_of(user, "water") == set()


def test_units_are_placed_for_the_chosen_side_picked_up_and_erased(user):
    user.click("shelf", "units")
    page_to(user, "Medic")
    user.click("Medic")
    user.click("side", 1)
    user.click_tile((15, 3))
    user.click("side", 1)
    page_to(user, "Bomber")
    user.click("Bomber")
    user.click_tile((15, 3), "right")
    user.click_tile((15, 4))
    assert [(unit.prefab, unit.player) for unit in draft(user).units] == [("medic", 1)] * 2
    user.click("eraser")
    user.click_tile((15, 3))
    with user.screen.world:
        figures = {(pose.x, pose.y, owner.player) for _, (pose, owner) in esper.get_components(Pose, Owner)}
    assert figures == {(1, 6, 0), (21, 6, 1), (15.5, 4.5, 1)}


def test_a_flag_in_a_spawn_zone_is_refused_with_a_reason(user):
    user.click("shelf", "things")
    user.click("Flag")
    user.click_tile((0, 0))
    assert user.sees("needs firm ground outside the spawn zones")
    assert not user.screen.work.unsaved


def test_a_problem_is_listed_and_marked_until_it_is_mended(user):
    user.click("Water")
    stroke(user, (10, 0), (10, 11))
    assert user.sees("is unreachable")
    assert marked(user, "icon.warning") == {(0, 5), (20, 5)}
    assert user.control("next_phase").control.refusal
    user.click("Meadow")
    user.click_tile((10, 4))
    assert user.sees("Ready to play")
    assert not marked(user, "icon.warning")


def test_a_third_player_is_added_and_the_problem_hands_over_the_missing_hq(user):
    user.click("players")
    user.click("count", 1)
    user.click("gold", (2, 1))
    user.click("apply")
    user.click("fault", 0)
    stroke(user, (5, 5), (10, 10))
    user.click("Spawn zone")
    user.click_tile((9, 10))
    usual = user.game.resources.catalog.get(Ruleset, "breakthrough").economy.starting_gold[0]
    assert (draft(user).sides[2].hq, draft(user).sides[2].gold) == ((10, 10), usual + 10)
    assert draft(user).at((5, 5)).zone is None
    assert user.sees("Ready to play")


def test_resizing_and_mirroring_all_can_be_undone(user):
    user.click("Water")
    user.click_tile((4, 1))
    user.click("resize")
    user.slide("width", 1)
    user.click("nudge", (0, 1))
    user.click("nudge", (1, -1))
    user.click("apply")
    user.click("mirror")
    user.click("symmetric")
    assert user.screen.camera.board == (128, 11)
    assert shown(user, "water") == {(4, 1), (123, 9)}
    user.press("z", "z")
    assert (user.screen.camera.board, shown(user, "water")) == ((22, 12), {(4, 1)})


def test_a_mods_terrain_can_be_painted_and_is_a_problem_once_the_mod_is_gone():
    write(mods_folder(), {"swamp.json": {"extends": "clay", "name": "Swamp"}})
    with Driver() as user:
        user.click("editor")
        page_to(user, "Swamp")
        user.click("Swamp")
        user.click_tile((5, 5))
        assert tiles_of(user, "swamp") == {(5, 5)}
        (mods_folder() / "swamp.json").unlink()
        user.game.reload(edited=True)
        user.click_tile((6, 5))
        assert user.sees("is from a mod that is not loaded")


def test_a_large_map_is_checked_when_the_pen_rests_and_before_it_is_saved(user, monkeypatch):
    monkeypatch.setattr(editor, "LARGE_MAP", 100)
    user.click("eraser")
    user.click_tile((0, 5))
    assert not user.sees("has no HQ")
    user.click("save_map")
    assert user.sees("saved as a draft")
    user.press("z")
    user.wait(1)
    assert user.sees("Ready to play")
