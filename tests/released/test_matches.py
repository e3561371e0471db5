"""Matches that release 0.1.0 played. The samples are never made again: they are what the rules must do."""

from pathlib import Path

import orjson
import pytest

from tests.released.transcript import transcript
from trench_ecs import Match
from trench_ecs.engine.verifying import verify

SAMPLES = Path(__file__).with_name("samples")
MATCHES = sorted(path.stem for path in SAMPLES.glob("*.json"))


@pytest.mark.parametrize("name", MATCHES)
def test_a_new_match_goes_as_it_went_in_the_release(name):
    frozen = orjson.loads((SAMPLES / f"{name}.json").read_bytes())
    match = Match.from_scenario(frozen["scenario"])
    assert transcript(match, Match.load(SAMPLES / f"{name}.trench").history.commands) == frozen["turns"]
    assert match.state() == frozen["state"]
    assert frozen["state"]["over"]


@pytest.mark.parametrize("save", sorted(SAMPLES.rglob("*.trench")), ids=lambda path: path.stem)
def test_a_released_save_replays_to_its_end(save):
    verify(Match.load(save))
