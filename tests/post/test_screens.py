"""Matches by post between homes, through input events."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image

from components import Buy, EndTurn, Prefab, Sprite
from systems.missions.queries import operation_of
from systems.queries.sides import players_left
from tests.post.homes import Home, seated, states
from tests.post.players import DAY, Player, pass_round, table
from tests.post.tour import tour
from tests.screens.test_layout import faults_on
from tests.tours import panels_of
from trench_ecs import Match, files
from trench_ecs.engine.verifying import verify
from trench_ecs.post import forget, games_under_way, store
from trench_ecs.screens.post import new_game, open_game, receive_turn


def test_two_friends_play_a_match_to_its_replays_and_a_rematch(tmp_path):
    anna, ben = Home(tmp_path / "anna"), Home(tmp_path / "ben")
    anna.click("together")
    anna.click("by_post")
    anna.fill("nickname", "Anna_*")
    anna.click("fog")
    assert anna.sees("rest on trust")
    anna.click("start")
    assert states(anna) == ["unsent"]
    anna.fill("note", "Fancy a game?")
    invitation = anna.copy()
    assert invitation.startswith("Trench ECS: an invitation") and not set(invitation) & set("_*~")

    ben.clipboard.set_clipboard_text(invitation)
    ben.press("ctrl+v")
    assert ben.sees("Anna_* invites you") and ben.sees("Fancy a game?") and ben.sees("rest on trust")
    ben.fill("nickname", "Ben")
    ben.click("commander")
    ben.click("candidate", "commander_embry")
    ben.click("confirm")
    ben.click("confirm")
    assert states(ben) == ["yours"] and not ben.sees("Hint")
    ben.press("1", "2", "e")
    assert ben.top == "Question" and ben.post.draft
    ben.click("yes")
    ben.reach("PostPanel")
    ben.click("save_turn")
    [file] = (ben.folder / "post" / "to-send").iterdir()
    assert ben.sees(file.name) and states(ben) == ["theirs"]

    anna.enter().game.open.dropped(file)
    assert anna.top == "Playback"
    anna.reach("Battle")
    assert anna.match.hash() == ben.match.hash() and anna.view.seen is not None
    assert anna.post.standing.seats[0].commander == "commander_embry"
    anna.end_turn()
    ben.paste(turn := anna.copy())
    ben.reach("Battle")
    ben.press("f4")
    assert ben.sees("Fancy a game?")
    ben.press("escape", "escape")
    assert not {"Save", "Load", "Restart"} & set(ben.texts())
    ben.click("resign")
    ben.click("yes")
    ben.reach("Results")
    assert states(ben) == ["unsent"]
    ben.click("chat")
    result = ben.copy()

    anna.paste(turn)
    assert anna.sees("This is your own message")
    anna.click("back")
    anna.paste(result)
    anna.reach("Results")
    assert anna.sees("Red wins") and games_under_way()[0].seen
    for user in (anna, ben):
        [replay] = (user.folder / "saves").glob("*.trench")
        verify(match := Match.load(replay))
        assert match.hash() == anna.match.hash()
    anna.click("rematch")
    invitation = anna.copy()
    receive_turn(ben.enter().game, invitation)
    ben.frame()
    ben.click("confirm")
    assert sorted(states(ben)) == ["over", "yours"] and ben.post.name == "Ben"


def test_a_mission_for_two_begins_with_its_briefing_for_each(tmp_path):
    anna = Home(tmp_path / "anna")
    new_game(anna.game)
    anna.frame()
    anna.choose("battle", "Hammer and Anvil")
    anna.click("start")
    anna.reach("Briefing")
    anna.press("escape")
    anna.end_turn()
    (ben := Player(1)).take(line := anna.copy())
    assert len(line) < 700 and ben.match.hash() == anna.match.hash() and operation_of(ben.match.snapshot)
    assert ben.post.standing.seats[2].computer == "normal"


def test_the_pictures_of_a_mod_come_with_the_file(tmp_path):
    (mod := tmp_path / "mod").mkdir()
    Image.new("RGBA", (16, 16), "pink").save(mod / "pink.png")
    unit = {
        "id": "pink",
        "extends": "gunner",
        "components": {"Sprite": {"image": "pink.png"}, "Animation": None},
    }
    (mod / "pink.json").write_text(json.dumps(unit))
    anna = Home(tmp_path / "anna", mods=[mod])
    new_game(anna.game)
    anna.frame()
    anna.choose("ruleset", "Classic")
    anna.click("start")
    anna.end_turn()
    anna.reach("PostPanel")
    anna.click("save_turn")
    ben = Home(tmp_path / "ben")
    receive_turn(ben.game, *(anna.folder / "post" / "to-send").iterdir())
    ben.press("enter")
    catalog = ben.screen.resources.catalog
    assert catalog.files[catalog.get(Prefab, "pink")[Sprite].image] == (mod / "pink.png").read_bytes()
    assert not ben.game.resources.catalog.find(Prefab, "pink")


def test_a_half_played_turn_and_an_unsent_one_survive_and_give_no_second_try(home):
    pass_round(players := table("frontline"))
    user = seated(home, players[0])
    user.press("r", "1")
    played = user.match.hash()
    user.game.open.title()
    open_game(user.game, players[0].post.id)
    user.reach("Battle")
    assert user.match.hash() == played
    user.press("z", "z")
    assert [one.do for one in user.match.history.commands[2:]] == ["reroll"]
    user.end_turn()
    user.game.open.title()
    open_game(user.game, players[0].post.id)
    players[1].take(user.copy())
    assert players[1].match.hash() == user.match.hash()


def test_the_computer_plays_before_the_player_and_no_bot_module_is_loaded(home):
    anna, _, cleo = table(map="three_ways", computers=[1])
    seats = anna.post.setup.seats
    setup = replace(anna.post.setup, seats=(seats[0], replace(seats[1], computer="os:abort"), seats[2]))
    anna.post = replace(anna.post, setup=setup, standing=replace(anna.post.standing, seats=setup.seats))
    cleo.take(anna.play())
    user = seated(home, cleo)
    user.until(lambda: user.screen.source.commanding)
    assert user.screen.source.players[1] == "normal"
    user.end_turn()
    anna.take(user.copy())
    assert anna.match.hash() == user.match.hash() and len(anna.match.history.commands) > 3


def test_an_overdue_turn_is_skipped_after_a_question_and_is_then_late(home, clock):
    anna, ben = table()
    ben.take(anna.play())
    user = seated(home, anna)
    assert user.sees("Time left: 1 day") and games_under_way()[0].seconds_left == DAY
    clock[0] += DAY
    user.frame()
    user.click("Stop waiting")
    user.click("rule", "skip")
    assert user.top == "Question"
    user.click("yes")
    user.until(lambda: user.screen.source.commanding)
    user.end_turn()
    line = user.copy()
    user.paste(ben.play(Buy(0), EndTurn()))
    assert user.sees("This turn came too late")
    ben.take(line)
    assert ben.match.hash() == user.match.hash()


def test_a_resignation_from_elsewhere_takes_effect_within_the_players_turn(home):
    pass_round(players := table(map="three_ways"))
    anna, ben, _ = players
    user = seated(home, anna)
    user.press("1")
    receive_turn(user.game, ben.resign())
    user.until(lambda: players_left(user.match.snapshot) == [0, 2])
    assert user.match.history.commands[3] == Buy(0) and user.sees("(resigned)")


def test_a_turn_that_the_disk_refuses_counts_and_is_written_later(home, monkeypatch):
    anna, ben = table()
    ben.take(anna.play())
    user = seated(home, anna)

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(files.os, "fsync", full)
        receive_turn(user.game, ben.play())
        assert states(user) == ["yours"] and games_under_way()[0].state == "theirs"
    user.game.unwritten.retry()
    assert games_under_way()[0].state == "yours"


@pytest.mark.parametrize(
    "spoil", [('"version": 1', '"version": 2'), ('"seat"', "seat"), ('"position": "', '"position": "AA')]
)
def test_a_newer_or_broken_file_is_named_and_kept(home, spoil):
    user, post = Home(home), table()[0].post
    store.add(post)
    path = store.file_of(post.id).path
    path.write_text(text := path.read_text().replace(*spoil))
    open_game(user.game, post.id)
    assert user.top == "PostRefused"
    assert [one.read_text() for one in path.parent.glob("*.json")] == [text]


def test_a_match_is_open_in_one_copy_at_a_time(home):
    anna, ben = table()
    ben.take(anna.play())
    user = Home(home)
    store.add(anna.post)
    lock = home / "post" / f".{anna.post.id}.open.in-use"
    hold = f"import filelock; (held := filelock.FileLock({str(lock)!r})).acquire(); input(chr(10))"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        receive_turn(user.game, line := ben.play())
        user.frame()
        assert user.sees("This match is open elsewhere")
        other.communicate(b"\n")
    receive_turn(user.game, line)
    assert states(user) == ["yours"]
    user.game.open.title()
    forget(anna.post.id, user.game.unwritten)
    assert states(user) == []


@pytest.mark.parametrize(("language", "scale"), [("de", 150)])
def test_everything_fits(home, language, scale):
    user = Home(home)
    user.game.change_settings(language=language, interface_scale=scale)
    found, visited = faults_on(tour(user), user)
    assert not found and visited >= panels_of("post")
