from pathlib import Path

from trench_ecs import Match
from trench_ecs.engine.verifying import verify


def test_a_frozen_frontline_match_under_fog_opens_replays_and_plays_on():
    match = Match.load(Path(__file__).parent / "samples" / "format_1.trench")
    assert match.hash() == "316f847fd6e2c8a2a39025c991412831"
    verify(match)
    match.apply({"do": "end_turn"})
    assert match.hash() == "5ad9832ca359c78e9ffe61249276ec2d"
