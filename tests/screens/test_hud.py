"""The battle's layout: the board has most of the window, stays put, and is never covered by a panel."""

import esper
import pytest

from components import Map, Position, Purse, Size
from components.inputs import Action
from components.missions import Mission
from components.screen import Caption, Widget
from components.widgets import Frame
from systems.frontend.camera import lens_of, surroundings, tile_at
from systems.frontend.interface.floating import overlap
from tests.content.making import write
from tests.driver import Driver, QuickThinker, middle, unit
from tests.screens.test_layout import screen_faults
from trench_ecs.screens.campaign.mission import begin_mission

ARMY = [unit("rifleman", 0, (5, 5)), unit("rifleman", 0, (6, 6)), unit("rifleman", 1, (9, 5))]
DOCTRINES = ["war_bonds", "conscription", "deep_dugouts"]
LEAST = {
    (22, 12): (46, 61),
    (24, 12): (42, 56),
    (22, 14): (41, 56),
    (24, 14): (40, 58),
    (24, 16): (37, 59),
    (24, 18): (37, 66),
    (26, 17): (34, 58),
    (26, 18): (34, 61),
    (18, 18): (39, 55),
}
"""By a map's size: the pixels of a tile, and the board's percentage of a window of 1280 × 720."""


@pytest.fixture
def user(home):
    write(home, {"settings.json": {"speed": "instant"}})
    with Driver() as user:
        user.game.thinker = QuickThinker("rush")
        yield user


def skirmish(user, start=None, **scenario):
    usual = {"ruleset": "breakthrough", "map": "open", "units": ARMY, "gold": [500, 500]}
    (start or user.start)(**usual | scenario)
    user.frame()


def board_of(user):
    (left, top, tile), (columns, rows) = lens_of(user.screen.camera), user.screen.camera.board
    return left, top, int(tile * columns), int(tile * rows)


def over_the_board(user):
    with user.screen.world:
        frames = esper.get_components(Frame, Widget, Position, Size)
    rects = [(at.x, at.y, size.width, size.height) for _, (_, _, at, size) in frames]
    return [rect for rect in rects if overlap(rect, board_of(user))]


def places(user):
    return {found.control.action.name: found.rect for found in user.controls()}


def test_the_board_has_most_of_the_window_on_every_shipped_map(user):
    for layout in user.game.resources.catalog.all(Map):
        user.start(ruleset="breakthrough", map=layout.id)
        (_, _, width, height), size = board_of(user), user.screen.camera.board
        tile, percent = LEAST[size]
        assert width / size[0] >= tile and 100 * width * height / (1280 * 720) >= percent, layout.id
        assert not over_the_board(user), layout.id


@pytest.mark.parametrize(
    ("ruleset", "layout", "size", "scale", "language"),
    [
        ("breakthrough", "open", (1280, 720), 150, "de"),
        ("breakthrough", "four_corners", (1920, 1080), 100, "de"),
        ("frontline", "two_fronts", (1280, 720), 150, "de"),
        ("frontline", "open", (1680, 720), 70, "en"),
        ("classic", "classic_field", (1024, 768), 150, "en"),
    ],
)
def test_the_board_stays_put_and_uncovered_and_all_words_fit(user, ruleset, layout, size, scale, language):
    user.game.resize(*size)
    user.game.change_settings(interface_scale=scale, language=language)
    offered = {} if ruleset == "classic" else {"round": 3, "doctrine_offers": DOCTRINES}
    user.start(ruleset=ruleset, map=layout, **offered)
    board = board_of(user)
    for key in ("1", "2", "b", "space", "e", "enter"):
        user.press(key)
        user.settle()
        if user.top == "Battle":
            assert (board_of(user), over_the_board(user), list(screen_faults(user))) == (board, [], []), key
    assert user.view.turn.player != 0


@pytest.mark.parametrize("scale", [100, 150])
def test_so_does_the_board_of_each_half(user, scale):
    user.game.change_settings(interface_scale=scale, language="de")
    skirmish(user, user.start_split, round=3, doctrine_offers=DOCTRINES)
    blue, board = user.half(0), board_of(user.half(0))
    for action in ("offer_1", "offer_2", "log", "log"):
        blue.click(action)
        user.settle()
        blue.point((-1, -1))
        for half in (blue, user.half(1)):
            assert (board_of(half), over_the_board(half), list(screen_faults(half))) == (board, [], [])


def test_the_words_of_a_tutorial_and_of_a_mission_lie_beside_the_board(user):
    user.game.change_settings(interface_scale=150)
    for mission, words in (("assault_course", "Welcome"), ("hollins_bridge", "Her HQ is marked")):
        begin_mission(user.game, user.game.resources.catalog.get(Mission, mission))
        board = board_of(user)
        user.settle()
        assert user.sees(words) and not over_the_board(user) and board_of(user) == board


@pytest.mark.parametrize("layout", ["vey_bridges", "three_parishes"])
def test_the_banner_of_a_turn_hides_none_of_the_board(user, layout):
    user.start(ruleset="breakthrough", map=layout)
    user.press("e")
    user.until(lambda: "Red’s turn" in user.texts())
    assert not over_the_board(user)


def test_words_are_half_as_large_again_at_150_percent(user):
    def sizes():
        with user.screen.world:
            return {" ".join(one.lines): one.size for _, one in esper.get_component(Caption)}

    skirmish(user, offers=["scout"] * 5)
    before = sizes()
    user.game.change_settings(interface_scale=150)
    user.frame()
    guide = max(before, key=len)
    assert all(sizes()[words] >= 1.4 * before[words] for words in ("Scout", "End turn", "Blue", "500", guide))


def test_the_ground_is_wanted_to_every_edge_of_the_window(user):
    skirmish(user)
    with user.screen.world:
        (left, top, right, bottom), (x, y, tile) = (
            surroundings(user.screen.camera),
            lens_of(user.screen.camera),
        )
    assert x + left * tile < 0 and y + top * tile < 0 and x + right * tile > 1280 and y + bottom * tile > 720


@pytest.mark.parametrize(
    ("action", "key", "why"),
    [("undo", "z", "nothing to undo"), ("redo", "y", "nothing to redo"), ("merge", "m", "erge")],
)
def test_a_button_that_cannot_be_used_is_left_out_and_its_key_tells_why(user, action, key, why):
    skirmish(user)
    assert action not in places(user) and not user.game.notices
    user.press(key)
    assert [notice.icon for notice in user.game.notices] == ["refusal"] and user.sees(why)


def test_the_key_of_a_power_that_is_not_charged_tells_why(user):
    skirmish(user)
    user.press("shift+s")
    assert [notice.message for notice in user.game.notices] == [user.control("aim").control.refusal]


def test_a_slot_that_is_too_dear_still_shows_its_price_and_says_so(user):
    skirmish(user, gold=[0, 0])
    user.hover("expand")
    assert user.sees("Slot") and user.sees("gold")


def test_no_button_moves_when_others_come_and_go(user):
    skirmish(user, offers=["scout"] * 5)
    known = places(user)
    for action in ("offer_1", "offer_3", "undo", "redo", "dig", "sell", "lock"):
        user.click(action)
        user.settle()
        now = {name: rect for name, rect in places(user).items() if name not in ("about", "number", "rule")}
        assert now == {name: known.setdefault(name, rect) for name, rect in now.items()}, action
    assert "offer_1" not in now and not user.sees("Sold")


def test_a_click_too_many_on_undo_does_not_reach_a_zoomed_board(user):
    skirmish(user)
    user.press("pageup", "pageup", "pageup", "1")
    pixel = middle(user.control("undo").rect)
    user.click_at(pixel)
    user.settle()
    user.click_at(pixel)
    assert tile_at(user.screen.camera, *pixel) and user.screen.selection.cursor is None


def test_the_keys_buy_while_the_log_has_the_shops_place(user):
    user.game.change_settings(interface_scale=150)
    skirmish(user, offers=["scout"] * 5)
    user.press("b")
    assert "offer_1" not in places(user)
    user.press("1")
    assert user.view.players[0][Purse].gold < 500


def test_a_button_stays_while_it_has_the_focus_so_that_a_further_press_is_harmless(user):
    skirmish(user)
    user.press("1", "f6")
    user.walk_to("undo")
    user.press("enter", "enter")
    assert user.screen.focus.control == Action("undo") and user.sees("nothing to undo")


def test_a_gamepad_starts_in_the_shop_and_walks_to_every_button(user):
    user.game.change_settings(interface_scale=150)
    skirmish(user)
    user.push("x")
    reached = [user.screen.focus.control]
    assert reached == [Action("offer_1")]
    for start in reached:
        for way in ("up", "down", "left", "right"):
            user.screen.focus.control = start
            user.push(f"dpad_{way}")
            reached += {user.screen.focus.control} - set(reached)
    assert {one.name for one in reached} == places(user).keys()


def test_a_click_on_any_part_of_a_plate_opens_the_panel_about_that_side(user):
    skirmish(user)
    for control, page in ((("about_side", 1), "2/2"), (("about", ("income", 0)), "1/2")):
        user.click(*control)
        assert user.top == "SidePanel" and page in user.texts()
        user.press("escape")
