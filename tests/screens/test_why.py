"""Asking why, by mouse, keys and pad: a card's numbers, the forecast, and the panel about a side."""

import esper
import pytest

from components import Position, Size
from components.screen import Floating
from systems.frontend.camera import rect_of
from systems.frontend.interface.floating import overlap
from tests.driver import unit
from tests.screens.test_abilities import marked
from tests.screens.test_layout import screen_faults
from trench_ecs.screens.battle.details import WIDTH

MORTAR, OFFICER, FOE, HOME = (5, 4), (6, 4), (9, 4), (1, 4)
ARMIES = [
    unit("mortar", 0, MORTAR, stars=2),
    unit("officer", 0, OFFICER),
    unit("scout", 1, FOE, stars=2, level=2),
]


def fight(user, *more, **scenario):
    commanders = ["commander_ashby", "commander_brannoch"]
    user.start(
        ruleset="breakthrough",
        map="open",
        units=[*ARMIES, *more],
        trenches=[FOE],
        commanders=commanders,
        **scenario,
    )
    user.click_tile(MORTAR)


def test_a_changed_number_looks_changed_and_opens_under_the_pointer(user):
    fight(user)
    assert "139▲" in user.texts() and not user.sees("2 stars")
    user.hover("number", "damage")
    assert all(map(user.sees, ["2 stars", "+36", "Leadership, from Officer (+20 %)", "+23"]))


def test_the_card_keeps_an_enemy_while_the_pointer_travels_to_it(user):
    fight(user, unit("tank", 1, (9, 8)))
    user.hover_tile(FOE)
    user.wait(0.5)
    for passed in ((9, 6), (9, 8), (9, 10)):
        user.hover_tile(passed)
    user.hover("number", "cover")
    assert "Scout" in user.texts() and {"Trench", "40", "Major Brannoch", "+20"} <= set(user.texts())
    user.click("explain")
    assert user.top == "Explanation" and user.sees("Mortar hits Scout")
    user.click("Close")
    user.hover_tile((12, 9))
    user.wait(1)
    assert "139▲" in user.texts()


def test_the_forecast_gives_its_main_reasons_and_the_keys_open_all(user):
    fight(user)
    user.press(*["right"] * 4)
    assert "Weapon 116 Leadership +23 Target’s cover 30 % −42 Shrapnel +33" in " ".join(user.texts())
    assert user.sees("130 damage")
    user.press("q")
    assert user.top == "Explanation" and user.sees("This hit meets 50 % of it") and user.sees("Level 2")
    user.press("q")
    assert user.top == "Battle" and user.screen.selection.cursor == FOE


def test_a_walk_and_shot_is_explained_from_where_the_walk_ends(user):
    fight(user, unit("raider", 0, (9, 7)))
    user.click_tile((9, 7))
    user.hover_tile(FOE)
    user.press("q")
    assert user.top == "Explanation" and user.sees("Raider hits Scout")


def test_a_right_click_or_the_right_stick_on_a_unit_explains_it(user):
    fight(user)
    user.click_tile(MORTAR, "right")
    assert user.sees("It cannot fire in a turn in which it has moved.") and user.sees("Sells for")
    user.push("b", "dpad_right", "rightstick")
    assert user.top == "Explanation" and user.sees("Leadership")


def test_the_rules_are_shown_before_they_refuse(user):
    fight(user)
    user.hover_tile(MORTAR)
    assert user.sees("No fire after moving") and user.sees("Needs a spotter")


def test_dragging_a_unit_of_the_field_onto_its_like_is_refused_as_a_merge(user):
    fight(user, unit("officer", 0, (4, 8)))
    user.drag(user.pixel_of((4, 8)), user.pixel_of(OFFICER))
    assert user.sees("Only a unit in the reserve can be dropped")


def test_a_unit_that_could_merge_says_so_and_its_partners_are_ringed(user):
    fight(user, unit("mortar", 0, HOME, stars=2), unit("mortar", 0, (1, 7)))
    user.hover_tile(MORTAR)
    assert user.sees("Can merge: 2 into 3 stars") and marked(user, "merge") == {HOME}


def test_the_key_steps_through_the_sides_and_a_plate_opens_its_own(user):
    fight(user, unit("biplane", 1, (15, 9)), doctrines=[[], ["helmets"]])
    user.press("o")
    assert all(map(user.sees, ["Drawback: Aircraft", "Power: Tunnel", "HP +12 %", "Sight +1", "Army: 2"]))
    user.press("o")
    assert user.sees("Power: Stand Fast") and not user.sees("Power: Tunnel")
    user.press("o")
    assert user.top == "Battle"
    user.click("about_side", 1)
    assert user.sees("Power: Tunnel")


def test_under_fog_what_is_hidden_changes_nothing_that_is_shown(user):
    shown = []
    for hidden in ([], [unit("biplane", 1, (18, 10)), unit("officer", 1, (11, 4))]):
        fight(user, *hidden, fog=True, players=["human", "easy"])
        user.click_tile(FOE, "right")
        explained = user.texts()
        user.press("escape", "o")
        shown.append((explained, user.texts()))
    assert shown[0] == shown[1] and user.sees("not known") and user.sees("Army in sight: 1")


@pytest.mark.parametrize(("language", "scale"), [("en", 100), ("de", 150)])
def test_it_all_fits_and_the_details_cover_no_button_unit_or_forecast(user, language, scale):
    user.game.change_settings(language=language, interface_scale=scale)
    fight(user, unit("machine_gunner", 1, (18, 10), stars=3, level=3), unit("armoured_car", 0, (2, 0)))
    for tile in (FOE, (18, 10), (2, 0), (0, 5), (20, 5)):
        user.hover_tile(tile)
        with user.screen.world:
            floats = [
                (at.x, at.y, size.width, size.height)
                for _, (_, at, size) in esper.get_components(Floating, Position, Size)
            ]
        kept = [rect_of(user.screen.camera, tile), *(one.rect for one in user.controls())]
        boxes = [one for one in floats if one[2] == WIDTH * scale // 100]
        # Where room is scarce, they give way to a forecast.
        assert len(boxes) == 1 or (scale == 150 and not boxes and floats)
        assert not any(overlap(box, other) for box in boxes for other in (*kept, *floats) if other is not box)
        assert not list(screen_faults(user))
    user.hover("offer_1")
    assert not list(screen_faults(user))
    for key in "qo":
        user.hover_tile(FOE)
        user.press(key)
        assert user.top != "Battle" and not list(screen_faults(user))
        user.press("escape")


def test_each_half_of_a_split_screen_explains_for_itself(user):
    user.start_split(ruleset="breakthrough", map="open", units=ARMIES)
    left, right = user.half(0), user.half(1)
    right.click_tile(MORTAR, "right")
    assert right.top == "Explanation" and left.top == "Half" and not list(screen_faults(right))
