"""The tutorial, played by clicking where its arrow points."""

import esper

from components import Position, Size
from components.screen import Floating, Image
from tests.driver import Driver, WindowDriver
from trench_ecs.screens.campaign.mission import MissionStory


def arrow_tip(user):
    """The middle of what the arrow stands beside, if there is an arrow."""
    picture = user.game.resources.picture("pointer")
    with user.screen.world:
        for _, (image, floating, _, _) in esper.get_components(Image, Floating, Position, Size):
            if image.picture == picture:
                left, top, width, height = floating.beside
                return left + width / 2, top + height / 2
    return None


def begin(user, mission):
    user.click("tutorial")
    user.click("mission", mission)


def follow_arrows(user, clicks=60):
    """Returns how many clicks it took until the arrow was gone for good."""
    for click in range(clicks):
        user.until(lambda: user.screen.settled and (arrow_tip(user) or _left_alone(user)))
        if not (tip := arrow_tip(user)):
            return click
        user.click_at(tip)
    return clicks


def _left_alone(user):
    return (
        user.screen.part(MissionStory).progress.trigger == user.screen.part(MissionStory).mission.triggers[-1]
        and not user.screen.part(MissionStory).progress.expected
    )


def test_basic_training_is_completed_through_real_mouse_events():
    with WindowDriver() as user:
        begin(user, "basic_training")
        assert follow_arrows(user) == 11
        assert user.match.state()["players"][0]["gold"] == 440
        for to in ((15, 4), (16, 4)):
            gunner = next(unit for unit in user.view.units if unit.prefab == "gunner")
            user.click_tile(gunner.tile)
            user.click_tile(to)
            user.click("next_phase")
            user.click_tile((21, 6))
            user.until(
                lambda: (
                    user.top == "Results" or (user.screen.source.commanding and user.view.turn.phase == "buy")
                )
            )
            if user.top != "Results":
                user.click("next_phase")
        assert user.sees("Basic training: complete!")
        user.click("onward")
        assert user.screen.part(MissionStory).mission.id == "frontline_school"


def test_frontline_school_is_completed_through_real_mouse_events():
    with WindowDriver() as user:
        begin(user, "frontline_school")
        assert follow_arrows(user) < 60
        assert user.screen.part(MissionStory).progress.counts == (1, 1, 1, 1)
        user.click("next_phase")
        user.click_tile((7, 7))
        user.click_tile((10, 9))
        user.click("end_turn")
        user.until(lambda: user.top == "Results")
        assert user.sees("Frontline school: complete!")


def test_anything_but_the_step_is_refused_and_a_save_resumes_at_the_step():
    with Driver() as user:
        begin(user, "basic_training")
        user.click("offer_2")
        assert user.sees("click where the arrow points")
        assert user.match.history.commands == []
        follow_arrows(user, clicks=4)
        user.press("escape")
        user.click("leave")
        user.click("continue")
        assert user.sees("Sprint!")


def test_the_tutorial_does_not_stall_when_phases_do_not_end_by_themselves():
    with Driver() as user:
        user.game.change_settings(auto_phase_end=False)
        begin(user, "basic_training")
        assert follow_arrows(user) == 11
