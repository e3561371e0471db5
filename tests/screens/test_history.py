"""The last turn on the board, its playback, and the log."""

import math
from pathlib import Path

import esper
import pytest

from components import Attack, EndTurn, Move
from components.history import Traces
from components.screen import Marks
from tests.driver import unit
from tools.battles import show_battle
from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.history.traces import traces_of

ARMIES = [unit("gunner", 0, (5, 4)), unit("gunner", 1, (8, 4)), unit("close_combat", 1, (9, 6))]
WALK = {"do": "move", "unit": [5, 4], "to": [6, 4]}
SHOT = {"do": "attack", "unit": [6, 4], "target": [8, 4]}
TURN = [WALK, {"do": "next_phase"}, SHOT, {"do": "end_turn"}]


def read(user):
    user.until(lambda: user.screen.source.record.complete)
    user.settle()


def play(user, *commands):
    for command in commands:
        with user.screen.world:
            user.screen.source.play(command)
        user.settle()


def after_blues_turn(user, units=ARMIES, **scenario):
    """Red's turn opens, in a match that came with its history as a loaded one does."""
    user.game.change_settings(auto_phase_end=False)
    user.start(phase="move", units=units, commands=TURN, **scenario)
    read(user)
    return user.view.occupants.get((8, 4))


def traces(user):
    with user.screen.world:
        return next((one for _, one in esper.get_component(Traces) if not one.raised), Traces())


def framed(user):
    with user.screen.world:
        return {tile for _, one in esper.get_component(Marks) if one.name == "pointed" for tile in one.tiles}


def damage():
    match = Match.from_scenario(
        {"ruleset": "classic", "phase": "move", "units": ARMIES, "commands": TURN[:2]}
    )
    return next(event for event in match.apply(SHOT) if event.event == "damaged")


def test_a_turn_opens_with_the_last_one_on_the_board_and_in_words(user):
    after_blues_turn(user)
    shown, hit = traces(user), damage()
    assert [(trail.points, trail.player) for trail in shown.trails] == [(((5.5, 4.5), (6.5, 4.5)), 0)]
    assert [(one.start[0], one.end[0], one.player) for one in shown.tracers] == [(6.5, 8.5, 0)]
    assert [label.text for label in shown.labels] == [f"−{hit.amount} by Gunner"]
    assert user.sees("Last turn: Blue") and user.sees(f"Blue Gunner hit Red Gunner: {hit.amount}")


def test_a_destroyed_unit_leaves_a_ghost_with_its_name(user):
    after_blues_turn(user, [ARMIES[0], unit("gunner", 1, (8, 4), hp=1), ARMIES[2]])
    assert [(one.prefab, one.player, one.at) for one in traces(user).ghosts] == [("gunner", 1, (8.5, 4.5))]
    assert "Gunner destroyed by Gunner" in [label.text for label in traces(user).labels]
    assert user.sees("Blue Gunner destroyed Red Gunner")


def test_a_label_names_a_neighbour_whose_arrow_the_figures_hide(user):
    user.game.change_settings(auto_phase_end=False)
    units = [unit("gunner", 0, (7, 4)), *ARMIES[1:]]
    user.start(phase="attack", units=units, commands=[SHOT | {"unit": [7, 4]}, {"do": "end_turn"}])
    read(user)
    assert any(one.text.endswith("by Gunner") and int(one.about[0]) == 8 for one in traces(user).labels)


def test_a_ghost_whose_tile_is_taken_lies_beside_it(user):
    units = [ARMIES[0], unit("gunner", 1, (8, 4), hp=1), unit("gunner", 1, (9, 4))]
    march = {"do": "move", "unit": [9, 4], "to": [8, 4]}
    user.start(phase="move", units=units, commands=[*TURN, {"do": "next_phase"}, march])
    read(user)
    entries = [entry for one in user.screen.source.record.commands for entry in one.entries]
    with user.screen.world:
        shown = traces_of(entries, user.view, user.screen.resources)
    (ghost,), (label,) = shown.ghosts, shown.labels
    assert (ghost.fell_at, ghost.at, label.about[0]) == ((8.5, 4.5), (7.5, 4.5), 7.5)


def after_powers(user):
    match = Match.load(Path(__file__).parent / "samples" / "powers.trench")
    show_battle(user.game, match, ("human", "normal", "normal", "normal"))
    user.settle()


def test_a_power_is_one_area_with_one_label_and_what_spared_the_viewer_is_quiet(user):
    after_powers(user)
    shown, hq = traces(user), user.view.hqs[2].tile
    assert sorted((one.player, one.loud) for one in shown.blasts) == [(1, True), (2, False), (2, False)]
    assert [one.text for one in shown.labels if "Drumfire" in one.text] == ["Drumfire: 7 hit"]
    assert all(math.dist(one.start, hq) > 3 for one in shown.tracers)
    assert {one.player for one in shown.tracers if one.loud} == {1, 3}


def test_the_caption_has_the_cards_place_until_the_player_points_at_the_board(user):
    after_powers(user)
    texts, shop = user.texts(), user.control("reroll").rect
    first = texts[texts.index("Last turn: Red, Green and Yellow") + 1]
    assert first.startswith("Red Miner, Undermine: 3 hit") and user.sees("Green, Drumfire: 7 hit, −313")
    assert not user.sees("Why?")
    user.hover_tile((3, 3))
    user.frame()
    assert user.sees("Why?") and user.sees(first) and user.control("reroll").rect == shop


def test_the_traces_go_with_the_first_order_and_can_be_called_back(user):
    after_blues_turn(user)
    before = traces(user)
    user.press("space")
    play(user, Move((9, 6), (9, 7)))
    assert traces(user) == Traces() and not user.sees("Last turn: Blue")
    user.hover("last_turn")
    assert traces(user) == before


def test_the_key_plays_the_turn_again_and_leaves_the_match_alone(user):
    after_blues_turn(user)
    before, places = user.match.hash(), []
    user.press("p")
    while user.top == "Playback":
        places.append(user.screen.situation.shown.army(0)[0].tile)
        user.frame(0.1)
    assert list(dict.fromkeys(places)) == [(5, 4), (6, 4)]
    assert user.match.hash() == before and user.screen.situation.shown is user.view and traces(user).tracers


@pytest.mark.parametrize(
    "skip",
    [lambda user: user.press("e"), lambda user: user.click_tile((9, 7)), lambda user: user.push("y")],
    ids=["key", "click", "pad"],
)
def test_any_input_skips_the_playback_and_gives_no_order(user, skip):
    after_blues_turn(user)
    user.click("last_turn")
    assert user.top == "Playback"
    skip(user)
    assert user.top == "Battle" and user.screen.settled and len(user.match.history.commands) == len(TURN)


def test_the_first_turn_has_nothing_to_play_again(user):
    user.start()
    user.press("p")
    assert user.top == "Battle" and user.sees("There is no earlier turn to show")


def test_a_line_says_who_hit_whom_and_points_at_its_place(user):
    after_blues_turn(user)
    hit = damage()
    user.press("b")
    user.hover(f"Blue Gunner hit Red Gunner for {hit.amount}, leaving {hit.hp} HP")
    assert framed(user) == {(6, 4), (8, 4)}
    user.screen.camera.zoom = 2
    user.click("log_line")
    assert user.screen.camera.centre == (7.5, 4.5)


def test_the_log_pages_through_the_whole_match(user):
    user.start(commands=[{"do": "end_turn"}] * 30)
    read(user)
    user.press("b")
    seen = set()
    while True:
        seen.update(words for words in user.texts() if words.startswith("— Round"))
        if user.control("log_page", -1).control.refusal:
            break
        user.click("log_page", -1)
    assert len(seen) == 30 and not user.sees("— Round 16")
    user.click("log_newest")
    assert user.sees("— Round 16")
    user.point(next(text.rect[:2] for text in user.captions() if text.words.startswith("— Round 16")))
    user.scroll(2)
    assert not user.sees("— Round 16") and user.screen.camera.zoom == 1


def test_under_fog_each_human_has_a_log_with_only_what_they_saw(user):
    user.game.change_settings(auto_phase_end=False)
    user.start(ruleset="frontline", fog=True, gold=[999, 999], commands=[{"do": "buy", "offer": 0}])
    read(user)
    user.press("b")
    for is_blue in (False, True):
        play(user, EndTurn())
        user.until(lambda: user.top == "Curtain")
        user.press("enter")
        assert user.sees("bought for") == is_blue and traces(user) == Traces()


def test_a_shot_out_of_the_fog_has_no_tracer_and_no_name(user):
    units = [unit("mortar", 0, (4, 4)), unit("scout", 0, (8, 6)), unit("close_combat", 1, (10, 4))]
    user.start(ruleset="frontline", fog=True, phase="attack", units=units)
    play(user, Attack((4, 4), (10, 4)))
    if user.top != "Curtain":
        play(user, EndTurn())
    user.until(lambda: user.top == "Curtain")
    user.press("enter")
    assert (4, 4) not in user.view.seen and not traces(user).tracers
    assert user.sees("(unseen attacker)") and not user.sees("Blue Mortar")


def test_undo_while_the_log_is_being_rebuilt_takes_its_line_back(user):
    user.start(gold=[999, 0], commands=[{"do": "buy", "offer": 0}, {"do": "buy", "offer": 1}])
    user.press("z", "b")
    read(user)
    assert sum("bought for" in words for words in user.texts()) == 1
    user.press("y")
    assert sum("bought for" in words for words in user.texts()) == 2


def test_the_log_of_a_replay_follows_its_timeline(user):
    after_blues_turn(user)
    user.game.open.replay(user.match, Details())
    user.press("space", "b")
    read(user)
    assert not user.sees("Blue Gunner hit")
    user.slide("timeline", 1)
    assert user.sees("Blue Gunner hit Red Gunner")


def test_half_a_split_screen_tells_the_last_turn_in_its_guide(user):
    user.start_split(phase="move", units=ARMIES, commands=TURN)
    left, right = user.half(0), user.half(1)
    read(right)
    assert right.sees("Last turn: Blue Gunner hit Red Gunner") and traces(right).tracers
    assert traces(left) == Traces()
