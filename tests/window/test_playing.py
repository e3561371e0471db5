"""Whole flows through pyglet's own events."""

from random import Random

from components import Attack, Buy, Dig, EndTurn, Health, Move, Shop, Tally
from tests.match.playing import choose
from trench_ecs import Match


def by_mouse(user, command):
    if tile := getattr(command, "unit", None):
        user.click_tile(tile)
    match command:
        case Move(_, tile) | Attack(_, tile):
            user.click_tile(tile)
        case Buy(offer):
            user.click(f"offer_{offer + 1}")
        case _:
            user.click(command.do)
    if user.top == "Question":
        user.click("Yes")


def test_a_whole_match_by_mouse_from_the_title_to_the_victory_and_a_clean_rematch(user):
    user.new_battle("classic", seed=5)
    chance, opening = Random(5), user.match.snapshot
    while not user.view.outcome:
        played = len(user.match.history.commands)
        assert played < 1000, "the match does not end"
        # Red gives up its turns after the first, which keeps the match short.
        passive = user.view.turn.player == 1 and user.view.turn.round > 1
        command = EndTurn() if passive else choose(user.match, chance, idler=None)
        by_mouse(user, command)
        assert type(user.match.history.commands[played]) is type(command)
        user.frame(10)
        user.settle()
    commands = user.match.history.commands
    assert {Buy, Move, Attack, Dig} <= set(map(type, commands))
    assert (
        user.match.hash()
        == Match.from_scenario({"ruleset": "classic", "seed": 5, "commands": commands}).hash()
    )
    assert user.top == "Results" and user.sees(f"Blue wins in round {user.view.turn.round}!")
    assert str(user.view.players[0][Tally].score) in user.texts()
    assert len(user.screenshot().getcolors(2**24)) > 100

    user.click("Rematch")
    assert (user.top, user.match.history.commands) == ("Battle", [])
    fresh = user.match.snapshot
    assert (fresh.turn, fresh.units, fresh.trenches, fresh.remains) == (opening.turn, opening.units, {}, {})
    assert [player[Tally] for player in fresh.players] == [player[Tally] for player in opening.players]
    assert user.texts().count("300/300") == 2 and len(user.screen.situation.entities) == 2
    user.click("offer_1")
    assert len(user.view.units) == 1


def test_from_the_title_to_an_attack_and_the_settings_by_keyboard_alone(user):
    def use(name, value=None):
        user.walk_to(name, value)
        user.press("enter")

    def order(*keys):
        user.press(*keys, "enter")
        user.settle()

    use("new_battle")
    for _ in range(20):
        if "Classic" not in user.texts():
            use("ruleset", 1)
        if user.texts().count("Human") < 2:
            use("seat", (1, 1))
    user.walk_to("seed")
    user.press(*["backspace"] * 9)
    user.type(str(next(seed for seed in range(99) if first_offer(seed) == "gunner")))
    use("start")
    user.press("1", "space")
    for _ in range(2):
        order(*["right"] * 6)
        user.until(lambda: user.view.turn.player == 1)
        user.press("e", "space")
    assert [piece.tile for piece in user.view.units] == [(13, 4)]
    user.press("tab")
    order("right", "right", "down")
    user.press("tab")
    order(*["right"] * 5)
    assert user.view.hqs[1][Health].current == 250

    user.press("f6")
    use("threats")
    assert user.screen.selection.threats
    user.press("escape")
    use("settings")
    user.press("down", "down", "left", "left", "down", "right")
    assert (user.game.resources.settings.music, user.game.resources.settings.effects) == (30, 90)
    user.press("escape", "escape")
    assert user.top == "Battle" and not user.game.closed


def first_offer(seed):
    return Match.new("classic", seed).snapshot.players[0][Shop].offers[0]
