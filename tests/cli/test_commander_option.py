"""`--commanders`, in `sim` and `play`."""

import json

import pytest

from components import Commanded
from tests.ai.generals import generals
from tests.driver import Driver
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.schedule import SimSetup, checked, games_of
from trench_ecs.window import launch

PAIR = ASHBY, EMBRY = "commander_ashby", "commander_embry"
SHORT = "--players", "rush,turtle", "--games", 2, "--rounds", 2, "--jobs", 1


def test_commanders_change_seats_with_their_players_and_a_trial_goes_to_one_who_has_the_unit(tmp_path):
    catalog = load_catalog([generals(tmp_path)])
    setup = SimSetup(
        catalog, "led", None, ("rush", "turtle"), 2, 0, 2, 9, True, ("scout",), False, PAIR[::-1]
    )
    assert [game.commanders for game in games_of(checked(setup))] == [
        *((EMBRY, ASHBY), (ASHBY, EMBRY)),
        *[(EMBRY, EMBRY)] * 2,
    ]


def test_the_figures_and_the_report_name_the_commanders_and_count_their_units(trench_ecs, tmp_path):
    rules = "--mod", generals(tmp_path), "--ruleset", "led", "--commanders", f"{EMBRY},{ASHBY}", "--no-trials"
    status, output, _ = trench_ecs("sim", *SHORT, *rules, "--json", "--report", tmp_path / "out.html")
    figures = json.loads(output)
    assert status == 0 and [player["commander"] for player in figures["players"]] == [EMBRY, ASHBY]
    assert figures["units"]["priest"]["bought"] > 0
    assert f"rush with {EMBRY} against turtle with {ASHBY}" in (tmp_path / "out.html").read_text("utf-8")


def test_portraits_change_no_result(trench_ecs):
    plain, led = (
        trench_ecs("sim", *SHORT, "--json", *more) for more in ((), ("--commanders", ",".join(PAIR)))
    )
    assert plain[:2] == led[:2] and "commanders are portraits" in led[2]


@pytest.mark.parametrize(
    ("option", "message"), [("commander_ashbi,", f'did you mean "{ASHBY}"'), (ASHBY, "expected 2")]
)
def test_a_wrong_list_gets_a_message(trench_ecs, option, message):
    status, _, errors = trench_ecs("sim", *SHORT, "--commanders", option)
    assert status == 1 and message in errors


def test_play_seats_the_commanders(trench_ecs, tmp_path, monkeypatch):
    mod = generals(tmp_path)
    with Driver(mods=[mod]) as user:
        monkeypatch.setattr(launch, "play", lambda start, *_: start(user.game))
        assert trench_ecs("play", "--mod", mod, "--ruleset", "led", "--commanders", f"{EMBRY},")[0] == 0
        assert [seat[Commanded].commander for seat in user.view.players] == [EMBRY, EMBRY]
