"""Handicaps and bans, as keys of a scenario."""

import json
from pathlib import Path

import pytest

from components import MATCH_UID, MatchTerms
from systems.queries.terms import terms_of
from tests.content.making import write
from trench_ecs import BadInput, Match
from trench_ecs.engine.editing import reloaded, reshuffled
from trench_ecs.engine.verifying import verify
from trench_ecs.mods.loading import load_catalog

SAMPLE = Path(__file__).parents[1] / "cli" / "samples" / "scenario_3.json"


def figures(match, key):
    return [player[key] for player in match.state()["players"]]


@pytest.mark.parametrize("ruleset", ["classic", "frontline", "breakthrough"])
def test_a_handicap_is_a_share_of_the_starting_gold_and_of_the_income(ruleset):
    usual = Match.new(ruleset)
    uneven = Match.from_scenario({"ruleset": ruleset, "handicaps": [50, 200]})
    low, high = figures(usual, "gold")
    assert figures(uneven, "gold") == [low // 2, high * 2]
    poor = [{"ruleset": ruleset, "gold": [0, 0], "round": 5, "handicaps": [n, n]} for n in (100, 200)]
    plain, doubled = map(Match.from_scenario, poor)
    for match in (plain, doubled):
        match.apply({"do": "end_turn"})
    assert figures(doubled, "gold")[1] == 2 * figures(plain, "gold")[1] > 0


def test_nobody_is_offered_what_is_banned():
    rules = Match.new("frontline").snapshot.rules
    bans = [*(id for id in rules.rosters[0] if id != "tank"), *rules.doctrines[1:]]
    state = Match.from_scenario({"ruleset": "frontline", "round": 3, "bans": bans}).state()["players"][0]
    assert (set(state["offers"]), state["doctrine_offers"]) == ({"tank"}, [rules.doctrines[0]])


def test_the_usual_terms_leave_no_trace():
    match = Match.from_scenario({"ruleset": "frontline", "handicaps": [100, 100], "bans": []})
    assert MatchTerms not in match.snapshot.entities[MATCH_UID]
    assert (match.hash(), match.snapshot.rules) == (Match.new().hash(), Match.new().snapshot.rules)


def test_the_frozen_sample_keeps_its_terms_in_a_save_a_rematch_and_after_a_reload(tmp_path):
    match = Match.from_scenario(json.loads(SAMPLE.read_bytes()))
    assert (figures(match, "gold"), match.hash()) == ([200, 540], "dae4e030e2a5df6a4912c114958dde4b")
    match.save(tmp_path / "it.trench")
    verify(saved := Match.load(tmp_path / "it.trench"))
    mod = write(tmp_path / "mod", {"twin.json": {"extends": "gunner"}})
    edited = reloaded(saved.snapshot, load_catalog(), load_catalog([mod]))
    for view, more in ((saved.view(1), ()), (reshuffled(saved.history.opening, 5), ()), (edited, ("twin",))):
        assert terms_of(view) == MatchTerms((50, 200), ("grenadier", "gunner"))
        assert view.rules.rosters[0] == ("close_combat", *more)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"handicaps": [100]}, "handicaps: expected 2 entries"),
        ({"handicaps": [100, 49]}, r"handicaps\[1\].*50"),
        ({"bans": ["guner"]}, r'bans\[0\]: unknown unit or doctrine "guner".*"gunner"'),
        ({"bans": ["tank"]}, r'bans\[0\]: "tank" is never offered'),
        ({"bans": ["gunner", "grenadier", "close_combat"]}, "bans: every unit of player 0's shop is banned"),
        ({"bans": ["gunner"], "offers": [None, "gunner"]}, r'offers\[1\]: "gunner" is banned'),
    ],
)
def test_terms_that_cannot_be_are_refused(keys, told):
    with pytest.raises(BadInput, match=told):
        Match.from_scenario({"ruleset": "classic", **keys})
