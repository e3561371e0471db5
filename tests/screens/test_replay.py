import pytest

from components import Buy
from trench_ecs import Match
from trench_ecs.save_folder import folder

COMMANDS = [{"do": "buy", "offer": 0}, {"do": "end_turn"}] * 4


def watch(user, commands):
    """Opens a replay from the list of saves. Returns the hash at each of its positions."""
    match = Match.new("classic", seed=3)
    hashes = [match.hash()]
    for command in commands:
        match.apply(command)
        hashes.append(match.hash())
    match.save(folder() / "match.trench")
    user.game.open.title()
    user.click("Load")
    user.click("Replay")
    return hashes


@pytest.fixture
def hashes(user):
    return watch(user, COMMANDS)


def shown(user):
    return user.screen.source.replay.match.hash()


def test_it_plays_by_itself_stops_at_the_end_and_can_start_again(user, hashes):
    user.until(lambda: "Play" in user.texts())
    assert shown(user) == hashes[-1] and user.sees("command 8 of 8")
    user.click("Step on")
    assert user.sees("This is the end of the replay")
    user.click("Play")
    assert shown(user) == hashes[0] and user.sees("Pause")


def test_it_pauses_and_steps_either_way(user, hashes):
    user.click("Pause")
    user.wait(3)
    user.click("undo")
    assert shown(user) == hashes[0] and user.sees("This is the start of the replay")
    user.click("Step on")
    user.press("y", "y", "z")
    user.wait(3)
    assert shown(user) == hashes[2] and user.sees("command 2 of 8")


def test_the_timeline_can_be_dragged_either_way(user, hashes):
    for share, position in ((0.75, 6), (0.25, 2), (1.05, 8), (-0.05, 0)):
        user.slide("timeline", share)
        assert shown(user) == hashes[position]
        assert user.screen.situation.shown.turn == user.screen.source.replay.match.snapshot.turn


def test_a_higher_speed_gets_further_in_the_same_time(user, hashes):
    def reached():
        for _ in range(10):
            user.frame(0.05)
        return user.screen.source.replay.position

    normal = reached()
    user.slide("timeline", 0)
    user.click("Speed")
    user.click("Speed")
    user.click("Play")
    assert user.sees("×4") and reached() > normal > 0


def test_a_click_on_the_board_changes_nothing_and_back_leaves(user, hashes):
    user.click("Pause")
    user.click_tile((5, 4))
    user.press("1", "e")
    assert shown(user) == hashes[0]
    user.press("escape")
    assert user.top == "Title"


def test_one_can_play_on_from_any_point(user, hashes):
    user.slide("timeline", 0.5)
    user.click("Play on from here")
    assert (user.top, user.match.hash()) == ("Battle", hashes[4])
    user.press("2")
    assert user.match.history.commands[4:] == [Buy(1)]


def test_a_replay_of_no_commands_stands_still(user):
    (opening,) = watch(user, [])
    user.wait(2)
    user.press("space")
    user.wait(2)
    assert shown(user) == opening and user.sees("command 0 of 0")
