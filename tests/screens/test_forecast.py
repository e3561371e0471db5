"""What the boxes on the board say, and what they keep clear of."""

from dataclasses import replace

import esper
import pytest

from components import Health, Position, Size
from components.hud import NoticeSpot
from components.screen import Floating
from systems.frontend.camera import rect_of
from systems.frontend.interface.floating import overlap
from systems.queries.words import verbatim
from tests.driver import Driver, unit
from tests.screens.test_frontline import marked
from tests.screens.test_orders import played, start


@pytest.fixture(scope="module")
def user():
    with Driver() as user:
        resources = user.game.resources
        resources.settings = replace(resources.settings, speed="instant")
        yield user


@pytest.fixture(params=[100, 150])
def sized(user, request):
    user.game.change_settings(interface_scale=request.param)
    yield user
    user.game.change_settings(interface_scale=100)


def rects(user, kind):
    user.frame()
    with user.screen.world:
        return [
            (at.x, at.y, *(size.width, size.height))
            for _, (_, at, size) in esper.get_components(kind, Position, Size)
        ]


def covered(user, tiles):
    boxes = rects(user, Floating)
    assert boxes and tiles
    return [tile for tile in tiles if any(overlap(box, rect_of(user.screen.camera, tile)) for box in boxes)]


def test_a_forecast_comes_after_the_shots_that_wait(user):
    gunners = [unit("gunner", 0, at) for at in ((7, 4), (7, 5), (8, 6))]
    user.start(phase="move", units=[*gunners, unit("gunner", 1, (11, 4), hp=80), unit("gunner", 1, (19, 8))])
    user.hover_tile((11, 4))
    assert user.sees("Leaves 30 HP")
    user.click_tile((11, 4))
    user.hover_tile((11, 4))
    assert user.sees("30 damage") and user.sees("Destroys it") and user.sees("Planned shots take 50 HP first")
    user.click_tile((11, 4))
    user.hover_tile((11, 4))
    assert user.sees("Planned shots already destroy it") and not user.sees("damage")
    user.press("space")
    played(user)
    assert [one[Health].current for one in user.view.army(1)] == [100]


def test_an_hqs_guards_hit_each_and_a_unit_hits_one(user):
    ours = [unit("tank", 0, at) for at in ((3, 4), (26, 4), (26, 5))]
    start(user, [*ours, unit("rifleman", 1, (23, 4))])
    user.hover_tile((28, 4))
    assert user.sees("it hits each of") and not user.sees("one of")
    user.hover_tile((23, 4))
    assert user.sees("could hit one of")


def test_a_kill_is_told_without_what_is_left_over(user):
    start(user, [unit("machine_gunner", 0, (8, 4)), unit("cavalry", 1, (10, 4), hp=25)])
    user.hover_tile((10, 4))
    assert user.sees("Destroys it") and user.sees("Mow Down") and not user.sees("More than it has left")


def test_no_box_covers_a_firing_tile_or_the_ground_around_an_hq(sized):
    start(sized, [unit("rifleman", 0, (12, 4)), unit("medic", 1, (15, 4))])
    sized.hover_tile((15, 4))
    assert not covered(sized, marked(sized, "post"))
    sized.hover_tile((28, 4))
    assert not covered(sized, marked(sized, "range"))


def test_no_box_covers_an_attacker_and_those_of_one_name_share_a_line(sized):
    foes = (15, 1), (17, 3), (17, 5), (15, 7), (11, 6)
    start(sized, [unit("tank", 0, (14, 4)), *(unit("rifleman", 1, at) for at in foes)])
    sized.hover_tile((14, 4))
    assert sized.sees("Rifleman ×5") and not covered(sized, foes)


def test_a_notice_never_covers_the_card(sized):
    start(sized, [unit("rifleman", 0, (8, 7))])
    sized.hover_tile((9, 8))
    for words in "One", "Two":
        sized.game.notify(verbatim(words))
    ((_, top, _, height),) = rects(sized, NoticeSpot)
    assert sized.sees("Two") and max(y + down for _, y, _, down in rects(sized, Floating)) <= top + height


def test_an_offers_tooltip_has_a_title_its_numbers_and_a_heading_for_each_gift(user):
    start(user, [unit("rifleman", 0, (8, 4))], offers=["mortar"])
    user.hover("offer_1")
    said = user.texts()
    assert said.count("Mortar") == 2 and {"130 HP", "Range 2–6", "Shrapnel", "Skill: Smoke Screen"} <= set(
        said
    )
    assert user.sees("Lays smoke") and not user.sees("40 morale")
