import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import islice

import pytest
from distributed import LocalCluster

from tests.ai.positions import variant, write_mod
from trench_ecs.ai import referee
from trench_ecs.sim import running

BOTS = """
class Raises:
    def play(self, view, seed):
        return 1 / 0

class Illegal:
    def play(self, view, seed):
        return [{"do": "buy", "offer": 7}]

class Silent:
    def play(self, view, seed):
        pass

class Undoes:
    def play(self, view, seed):
        return [{"do": "next_phase"}, {"do": "undo"}]

class Stuck:
    def play(self, view, seed):
        while True: pass

class Rerolls:
    def play(self, view, seed):
        return [{"do": "reroll"}]

class Resigns:
    def play(self, view, seed):
        return [{"do": "resign"}]

class Chatty:
    def __init__(self):
        print("hello")

    def play(self, view, seed):
        print("thinking")
        return [{"do": "resign"}]
"""
RUSHES = "--players", "rush,rush", "--games", "4"


@pytest.fixture
def sim(trench_ecs, tmp_path, monkeypatch):
    """Runs the command, and returns its exit status, its output and its errors."""
    (tmp_path / "bad_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    return partial(trench_ecs, "sim", "--ruleset", "classic")


@contextmanager
def threads(jobs):
    """Leaving waits for them: esper has one current world, which the next run needs."""
    with ThreadPoolExecutor(jobs) as executor:
        yield executor, jobs


@pytest.fixture
def in_a_thread(monkeypatch):
    """Spares a test that is not about the workers the start of a process."""
    monkeypatch.setattr(running, "local", lambda jobs: threads(1))


@pytest.fixture
def giant(tmp_path):
    unit = variant("giant", Health={"max": 900}, Weapon={"damage": 300, "range": 30}, Recruit={"weight": 900})
    return write_mod(tmp_path, unit | {"name": "[red]Giant[/]"})


def test_results_depend_on_the_seed_and_not_on_the_jobs(sim):
    one, two, other = (
        sim(*RUSHES, "--json", *more)[1]
        for more in (("--jobs", 1), ("--jobs", 2), ("--seed", 1, "--jobs", 1))
    )
    summary = json.loads(one)
    assert one == two
    assert summary["units"] != json.loads(other)["units"]
    assert summary["games"] == sum(summary["wins"]) + summary["draws"] == 4
    assert summary["median_rounds"] == 4


def test_it_plays_teams_under_fog_with_normal_in_every_seat(trench_ecs, in_a_thread):
    options = "--ruleset", "frontline", "--map", "two_fronts", "--fog", "--games", 1, "--rounds", 3, "--json"
    summary = json.loads(trench_ecs("sim", *options)[1])
    assert [player["name"] for player in summary["players"]] == ["normal"] * 4
    assert summary["fog"]
    assert summary["course"]["trenches"] > 0


def test_a_modder_is_told_that_a_unit_is_too_strong(sim, in_a_thread, giant, tmp_path):
    status, output, _ = sim("--games", 8, "--mod", giant, "--report", "out.html")
    assert status == 0
    assert "[red]Giant[/]: too strong" in output
    assert "Is [red]Giant[/] too strong?" in (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.mark.not_under_wine("dask waits for ever for the coarse ticks of Windows' clock")
def test_a_cluster_plays_the_same_games_and_gets_the_mods_with_them(sim, in_a_thread, giant, monkeypatch):
    alone = sim(*RUSHES, "--json", "--mod", giant)[1]
    cluster = running.cluster
    monkeypatch.setattr(running, "cluster", lambda *arguments: giant.unlink() or cluster(*arguments))
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=2, **options) as local:
        assert sim(*RUSHES, "--json", "--mod", giant, "--scheduler", local.scheduler_address)[:2] == (
            0,
            alone,
        )


def test_ctrl_c_prints_what_has_finished(sim, monkeypatch):
    def two_results(*arguments, results=running.results):
        yield from islice(results(*arguments), 2)
        raise KeyboardInterrupt

    monkeypatch.setattr(running, "results", two_results)
    status, output, _ = sim("--players", "rush,rush", "--games", 10**9, "--json")
    assert (status, json.loads(output)["games"], json.loads(output)["interrupted"]) == (130, 2, True)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("Raises", "bad_bots.py, line 4"),
        ("Illegal", "sent the illegal command {'do': 'buy', 'offer': 7}"),
        ("Silent", "returned nothing"),
        ("Undoes", "sent undo"),
        ("Stuck", "has not answered after 1 s"),
        ("Missing", "could not be loaded: AttributeError"),
    ],
)
def test_a_faulty_bot_gets_a_message(sim, bot, message, request):
    if bot != "Raises":
        request.getfixturevalue("in_a_thread")
    status, _, errors = sim("--players", f"bad_bots:{bot},rush", "--games", 1, "--patience", 1)
    assert status == 1
    assert message in errors
    assert "Traceback" not in errors


def test_a_bot_that_never_ends_its_turn_gets_a_message(sim, in_a_thread, tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_TURN", 100)
    free = write_mod(tmp_path, {"kind": "ruleset", "id": "classic", "shop": {"reroll_cost": 0}})
    status, _, errors = sim("--players", "bad_bots:Rerolls,rush", "--games", 1, "--mod", free)
    assert status == 1
    assert 'round 1: the player "bad_bots:Rerolls" has not ended its turn' in errors


def test_what_a_bot_prints_stays_out_of_the_json(sim):
    command = (
        sys.executable,
        "-m",
        "trench_ecs",
        "sim",
        "--players",
        "bad_bots:Chatty,rush",
        "--games",
        "2",
        "--json",
        "--jobs=1",
    )
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["wins"] == [0, 2]
    assert "thinking" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--players", "hard"), "expected 2 players"),
        (("--players", "hard,norml"), 'did you mean "normal"'),
        (("--ruleset", "clasic"), 'did you mean "classic"'),
        (("--trial", "guner"), 'did you mean "gunner"'),
        (("--report", "nowhere/out.html"), "no such folder"),
        (("--scheduler", "nonsense://"), "--scheduler: cannot reach"),
    ],
)
def test_bad_options_are_refused_before_any_game(sim, arguments, message):
    status, output, errors = sim(*arguments)
    assert (status, output) == (1, "")
    assert message in errors


QUITTER = "--players", "rush,bad_bots:Resigns", "--both-seats"


def test_a_run_stops_once_it_is_decided_whatever_the_jobs(sim, monkeypatch):
    monkeypatch.setattr(running, "local", threads)
    one, two = (sim(*QUITTER, "--decide", "--games", 10**9, "--json", "--jobs", jobs) for jobs in (1, 3))
    summary = json.loads(one[1])
    assert (one[0], one[1]) == (0, two[1])
    assert summary["decision"] == {"limit": 0.5, "margin": 0.05, "error": 0.05, "above": True, "games": 16}
    assert (summary["games"], summary["interrupted"]) == (16, False)


@pytest.mark.usefixtures("in_a_thread")
def test_a_decision_is_put_in_words_and_claims_no_exact_interval(sim, tmp_path):
    _, output, _ = sim(*QUITTER, "--above", 80, "--report", "out.html")
    for text in (output, (tmp_path / "out.html").read_text(encoding="utf-8")):
        assert "Does rush win more than 80 %?" in text
        assert "decided it after 24 games" in text
        assert "95 %" not in text
    assert "Undecided" in sim(*QUITTER, "--decide", "--games", 4)[1]


@pytest.mark.usefixtures("in_a_thread")
def test_players_are_ranked(sim, tmp_path):
    line = "--rank", "--players", "bad_bots:Resigns,rush,turtle", "--games", 2, "--rounds", 1
    ranking = json.loads(sim(*line, "--json", "--report", "out.html")[1])
    assert [one["name"] for one in ranking["ranking"]] == ["rush", "turtle", "bad_bots:Resigns"]
    assert "rush against turtle" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "3. bad_bots:Resigns" in sim(*line)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--rank"], "two or more different players"),
        (["--rank", "--players", "rush,easy,rush"], "two or more different players"),
        (["--rank", "--players", "rush,easy,hrad"], 'unknown player "hrad"'),
        (["--rank", "--players", "rush,easy", "--map", "three_ways"], "a map for two"),
        (["--rank", "--decide"], "does not go with --decide"),
        (["--above", "97"], "expected 6 to 94"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused(sim, arguments, words):
    status, _, errors = sim(*arguments)
    assert status and words in errors


def test_commanders_can_be_drawn_for_each_game(trench_ecs):
    short = "--players", "turtle,turtle", "--games", 1, "--rounds", 1, "--jobs", 1
    status, output, _ = trench_ecs("sim", *short, "--ruleset", "breakthrough", "--commanders", "random")
    assert status == 0 and output.count("0 of 1") == 2 + 2 and "commander_hollin" in output
