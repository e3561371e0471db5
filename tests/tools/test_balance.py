"""`python -m tools.balance`, on games of two rounds."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.ai.positions import write_mod
from tools.balance import playing
from tools.balance.__main__ import app

SAMPLE = Path(__file__).with_name("samples") / "balance_1.jsonl"
SHORT = {"id": "short", "extends": "frontline", "name": "Short", "round_limit": 2}


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    return write_mod(tmp_path_factory.mktemp("mod"), SHORT)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def short(mod, log):
    return lambda *more: balance(*more, "--ruleset", "short", "--mod", mod, "--log", log)


def balance(*arguments):
    result = CliRunner().invoke(app, ["--jobs", "1", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


def test_a_run_goes_on_where_it_was_stopped_and_no_game_counts_twice(short, log, tmp_path):
    short("field", "--size", 2)
    first, second = log.read_text().splitlines()
    log.write_text(f"{first}\n{second[:40]}")
    status, output = short("field", "--size", 3)
    assert status == 0 and "3 of `field`" in output and "line 2: warning: it is cut off" in output
    assert len(log.read_text().splitlines()) == 4
    (tmp_path / "other.jsonl").write_text(second)
    assert "3 of `field`" in short("report", "--log", tmp_path / "other.jsonl")[1]


def test_every_part_is_played_and_reported(short):
    status, output = short("--size", 1)
    assert status == 0 and "failed" not in output
    assert all(f"1 of `{part}`" in output for part in ("field", "crowds", "choices", "sparring", "hard"))
    assert "| Decided by the round limit | 100 % |" in output


def test_a_game_that_fails_is_reported_and_tried_again(short, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(playing, "play_game", lambda *_: 1 // 0)
        assert "Games that failed, and are left out: 1" in short("field", "--size", 1)[1]
    assert "failed" not in short("field", "--size", 1)[1] + short("report")[1]


def test_other_numbers_get_into_a_log_only_on_request(short, log, tmp_path):
    short("field", "--size", 1)
    other = "field", "--size", 2, "--mod", write_mod(tmp_path, SHORT | {"round_limit": 1}), "--log", log
    assert balance(*other)[0] == 1
    output = balance(*other, "--mix")[1]
    assert "2 of `field`" in output and "Not all were played with the present numbers" in output


def test_the_first_version_of_the_log_is_read():
    status, output = balance("report", "--log", SAMPLE)
    assert status == 0 and "| Median rounds | 10 |" in output


def test_the_mirror_keeps_its_own_table(mod):
    status, output = balance("mirror", "--size", 2, "--ruleset", "short", "--mod", mod)
    assert status == 0 and "| Median rounds | 2 |  | 2 | 12–25 | missed |" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("report",), "report needs a log"),
        (("report", "--log", "nowhere.jsonl"), "cannot be read"),
        (("field", "--log", __file__), "line 1: expected a game of a log"),
        (("field", "--ruleset", "frontlin"), 'did you mean "frontline"'),
        (("field", "--maps", "quary"), 'did you mean "quarry"'),
        (("crowds", "--maps", "quarry"), "crowds needs a map for three or four"),
        (("choices", "--only", "tanks"), 'did you mean "tank"'),
    ],
)
def test_bad_input_gets_a_message(arguments, message):
    status, output = balance(*arguments)
    assert status == 1 and message in output
