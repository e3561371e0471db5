import pytest

from components import Attack, Health, Move, Purse
from tests.driver import QuickThinker, unit
from trench_ecs.content.problems import BadInput, Problem

DUEL = [unit("gunner", 0, (5, 4)), unit("gunner", 1, (9, 4))]
LAST_BLOW = {"phase": "attack", "units": [unit("gunner", 0, (17, 5))], "hq": [300, 10]}


def until_answered(user):
    user.frame()
    user.game.thinker.wait()
    user.frame()


def test_one_click_on_a_card_buys_and_the_card_is_sold(user):
    user.start(offers=["gunner", "grenadier", "gunner"])
    user.click("Grenadier")
    user.settle()
    assert [piece.prefab for piece in user.view.units] == ["grenadier"]
    assert not user.sees("Grenadier") and user.sees("Gunner")
    assert user.sees("1/20") and str(user.view.players[0][Purse].gold) in user.texts()


@pytest.mark.parametrize(
    ("phase", "tile", "reason"),
    [
        ("buy", (6, 4), "This is the Buy phase"),
        ("move", (20, 5), "That belongs to the Attack phase"),
        ("move", (1, 4), "Nobody can move into a spawn zone"),
        ("attack", (6, 4), "There is nothing to attack"),
        ("attack", (20, 5), "The target is 16 tiles away; a Gunner reaches 6"),
    ],
)
def test_a_refused_click_says_why_and_changes_nothing(user, phase, tile, reason):
    user.start(phase=phase, units=DUEL)
    before = user.match.hash()
    user.click_tile(tile)
    assert user.sees(reason) and user.match.hash() == before
    user.hover_tile((3, 11))
    user.wait(10)
    assert not user.sees(reason)


def test_a_card_that_is_too_dear_says_so_when_pointed_at(user):
    user.start(offers=["gunner"], gold=[20, 20])
    user.hover("offer_1")
    assert user.sees("That costs 50 gold; you have 20")
    user.click("offer_1")
    assert not user.view.units


@pytest.mark.parametrize(("hp", "outcome"), [(100, "Leaves 55 HP"), (45, "Destroys it")])
def test_the_forecast_is_what_then_happens(user, hp, outcome):
    user.start(phase="attack", units=[DUEL[0], unit("gunner", 1, (9, 4), hp=hp)], trenches=[(9, 4)])
    user.hover_tile((9, 4))
    assert user.sees("45 damage") and user.sees(outcome)
    user.click_tile((9, 4))
    assert sum(piece[Health].current for piece in user.view.army(1)) == hp - 45


def test_a_hovered_move_shows_its_cost_and_its_targets(user):
    user.start(phase="move", units=DUEL)
    user.hover_tile((6, 4))
    assert user.sees("Move: 1 AP") and user.sees("Targets from here: 1")
    user.hover_tile((5, 10))
    assert user.sees("Sprint: 2 AP") and not user.sees("Targets from here")


def test_the_next_ready_unit_is_selected_by_itself(user):
    user.start(phase="move", units=[*DUEL, unit("gunner", 0, (5, 8))])
    user.click_tile((6, 4))
    user.click_tile((6, 8))
    assert user.match.history.commands == [Move((5, 4), (6, 4)), Move((5, 8), (6, 8))]


def test_ending_a_turn_with_idle_units_asks_first(user):
    user.start(phase="move", units=DUEL)
    user.click("End turn")
    assert user.sees("These could still move or attack: Gunner.")
    user.click("Cancel")
    assert user.view.turn.player == 0
    user.press("e", "enter")
    assert (user.top, user.view.turn.player) == ("Battle", 1)


def test_undo_and_redo_pass_over_a_phase_that_ended_by_itself(user):
    user.start(phase="move", units=DUEL)
    before = user.match.hash()
    user.click_tile((6, 4))
    user.settle()
    after = user.match.hash()
    assert user.view.turn.phase == "attack"
    for undo, redo in ((user.click, user.click), (lambda _: user.press("z"), lambda _: user.press("y"))):
        undo("Undo")
        user.settle()
        assert user.match.hash() == before
        redo("Redo")
        user.settle()
        assert user.match.hash() == after


def test_without_automatic_phase_end_the_phase_waits_and_undo_takes_one_step(user):
    user.game.change_settings(auto_phase_end=False)
    user.start(phase="move", units=DUEL)
    user.click_tile((6, 4))
    user.wait(3)
    assert user.view.turn.phase == "move" and user.sees("No unit can act in this phase")
    user.press("space", "z")
    assert user.match.history.commands == [Move((5, 4), (6, 4))]


def test_undo_stops_at_a_reroll_and_takes_lines_out_of_the_log(user):
    user.start(gold=[999, 0])
    user.press("b", "r", "1")
    assert user.sees("bought for")
    user.press("z", "z")
    assert user.sees("There is nothing to undo") and not user.sees("bought for")
    assert len(user.match.history.commands) == 1


def test_restart_asks_and_then_begins_again(user):
    user.start()
    opening = user.match.hash()
    user.press("1", "escape")
    user.click("Restart")
    user.click("Yes")
    assert (user.top, user.match.hash()) == ("Battle", opening)


def test_resigning_at_once_ends_on_the_results(user):
    user.start()
    user.press("escape")
    user.click("Resign")
    user.click("Yes")
    user.settle()
    assert user.top == "Results" and user.sees("Red wins in round 1!")


def test_a_finished_battle_can_be_looked_at_and_gives_no_hint(user):
    user.start(**LAST_BLOW)
    user.click_tile((21, 6))
    user.settle()
    user.click("See the field")
    assert user.sees("The battle is over.") and not user.sees("Hint")
    user.press("h")
    assert user.sees("The match is over")
    user.press("escape")
    assert user.top == "Results"


def test_the_music_follows_the_screen_and_the_fighting(user):
    def playing():
        resources = user.game.resources
        names = (
            name
            for name, file in resources.theme.sounds.items()
            if resources.catalog.files[file] == user.speaker.music[0]
        )
        return next(names)

    heard = [playing()]
    user.start(phase="attack", units=[DUEL[0], unit("gunner", 1, (9, 4), hp=1)])
    heard.append(playing())
    user.click_tile((9, 4))
    user.settle()
    assert [*heard, playing()] == ["music_title", "music_planning", "music_battle"]


def test_a_computer_opponent_plays_its_turn_and_cannot_be_played_for(user):
    user.new_battle("classic", players=("Human", "Easy"))
    user.press("e", "1")
    assert user.sees("Red is playing…") and user.sees("It is not your turn")
    while user.view.turn.player == 1:
        until_answered(user)
        user.wait(1)
    assert user.view.turn.round == 2 and user.view.army(1) and not user.view.army(0)


def test_the_hint_shows_the_winning_shot_and_plays_nothing(user):
    user.start(**LAST_BLOW | {"units": [unit("gunner", 0, (5, 1)), *LAST_BLOW["units"]]})
    user.click("Hint")
    until_answered(user)
    hint = user.screen.selection.hint
    assert isinstance(hint, Attack) and user.sees("Hint: attack the green mark with this Gunner.")
    assert user.match.history.commands == []
    user.click_tile(hint.target)
    assert user.view.outcome.winner == 0


def test_a_computer_player_that_fails_is_reported_and_its_turn_ends(user):
    class Failing(QuickThinker):
        def answer(self):
            raise BadInput(Problem("", "", "the bot fell over"))

    user.game.thinker = Failing("random")
    user.start(players=["easy", "human"])
    user.until(lambda: user.view.turn.player == 1)
    assert user.sees("the bot fell over")


def test_a_slow_computer_player_is_seen_to_think(user):
    class Slow(QuickThinker):
        def answer(self):
            return None

    user.game.thinker = Slow("random")
    user.start(players=["easy", "human"])
    user.until(lambda: user.sees("Blue is thinking..."))
    user.until(lambda: user.sees("Blue is thinking.") and not user.sees("Blue is thinking.."))


def test_a_paused_game_holds_the_computer_too(user):
    user.game.thinker = QuickThinker()
    user.start(players=["easy", "easy"])
    user.press("escape")
    user.wait(5)
    assert user.match.history.commands == []
    user.press("escape")
    user.until(lambda: user.view.turn.round == 2)
