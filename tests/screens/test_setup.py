from pathlib import Path

import pytest

from components import Commanded, Map, MatchTerms, Player, Ruleset
from systems.queries.fog import is_foggy
from systems.queries.terms import terms_of
from systems.queries.words import name_of
from tests.content.making import write
from trench_ecs import Match
from trench_ecs.content.offering import first_ruleset, maps_for
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import load_catalog

SAMPLE = Path(__file__).with_name("samples") / "setup_1.json"


def test_the_seed_on_the_screen_is_the_seed_of_the_match(user):
    user.new_battle("classic", seed=4711)
    assert user.match.hash() == Match.new("classic", seed=4711).hash()


@pytest.mark.parametrize("seed", ["", "Somme", "²", "9" * 20])
def test_any_words_make_a_seed_and_always_the_same(user, seed):
    hashes = set()
    for _ in range(2):
        user.game.open.title()
        user.new_battle("classic", seed=seed)
        hashes.add(user.match.hash())
    assert len(hashes) == 1


def test_every_ruleset_starts_on_every_map_that_is_offered(user):
    resources = user.game.resources
    for ruleset in resources.catalog.all(Ruleset):
        user.game.open.title()
        user.click("New battle")
        user.choose("ruleset", resources.say(name_of(ruleset)))
        menu, boards = user.screen, set()
        for _ in range(offered := len(resources.catalog.all(Map)) + 1):
            user.click("Start")
            assert user.view.ruleset.id == ruleset.id
            boards.add(user.view.board)
            user.game.show(menu)
            user.click("map", 1)
        assert len(boards) == offered


def test_a_newcomer_plays_breakthrough_on_its_own_map_against_easy(user):
    user.click("new_battle")
    user.fill("seed", "7")
    user.click("start")
    leaders = [seat[Commanded].commander for seat in user.view.players]
    assert leaders[0] == "commander_ashby" != leaders[1]
    assert user.match.hash() == Match.new("breakthrough", 7, commanders=leaders).hash()
    assert user.screen.source.players == ("human", "easy")


def test_the_maps_that_are_made_for_a_ruleset_come_first():
    catalog = load_catalog()
    new = {path.stem for path in (DATA / "prefabs" / "breakthrough" / "maps").glob("*.json")}
    breakthrough, frontline = (
        [one.id for one in maps_for(catalog, catalog.get(Ruleset, id))]
        for id in ("breakthrough", "frontline")
    )
    assert (breakthrough[0], set(breakthrough[: len(new)])) == (first_ruleset(catalog).map, new)
    assert frontline[0] == "no_mans_land" and new.isdisjoint(frontline[:6])


def test_a_mods_ruleset_of_the_same_id_is_not_taken_for_the_games(tmp_path):
    mine = {"id": "breakthrough", "extends": "classic", "name": "Mine"}
    assert first_ruleset(load_catalog([write(tmp_path, {"a.json": mine})])).name == "Breakthrough"


def test_teams_a_handicap_and_bans_hold_through_a_restart_and_are_remembered(user):
    user.click("new_battle")
    user.choose("ruleset", "Frontline")
    user.choose("map", "Three ways")
    user.click("terms")
    for seat in range(3):
        user.click("team", (seat, 1))
    assert user.sees("nobody has an enemy")
    user.click("team", (1, -1))
    user.choose("handicap", "Gold 150 %", 1)
    user.walk_to("ban", "tank")
    user.press("enter")
    user.click("kind", "doctrine")
    user.click("ban", "war_bonds")
    user.push("b")
    assert user.sees("Own teams, Handicap, Bans: 2")
    user.click("start")
    user.press("escape")
    user.click("terms")
    assert user.sees("Red 150 %") and user.sees("Banned: Tank, War Bonds")
    user.press("escape")
    user.click("restart")
    user.click("yes")
    assert_is_the_samples(user.match.snapshot)
    user.game.open.title()
    user.click("new_battle")
    user.click("start")
    assert_is_the_samples(user.match.snapshot)
    user.game.open.title()
    user.click("new_battle")
    user.click("terms")
    user.click("usual_terms")
    user.click("back")
    user.click("start")
    user.press("escape")
    assert terms_of(user.view) == MatchTerms() and not user.sees("Handicaps")


def assert_is_the_samples(view):
    assert (view.ruleset.id, [seat[Player].team for seat in view.players]) == ("frontline", [0, None, 0])
    assert terms_of(view) == MatchTerms((100, 150, 100), ("tank", "war_bonds"))


def test_with_every_unit_banned_start_says_why_not(user):
    user.click("new_battle")
    user.choose("ruleset", "Classic")
    user.click("terms")
    for id in ("gunner", "grenadier", "close_combat"):
        user.click("ban", id)
    user.click("back")
    user.click("start")
    assert user.top == "SetupForm" and user.sees("Every unit that Blue could buy is banned")


def test_the_frozen_sample_of_the_last_choices_still_gives_its_battle(user, home):
    write(home, {"setup.json": SAMPLE.read_bytes()})
    user.click("new_battle")
    user.click("start")
    assert_is_the_samples(user.match.snapshot)
    assert is_foggy(user.view) and user.screen.source.players == ("human", "hard", "human")


@pytest.mark.parametrize(
    ("ruleset", "bans", "gives"),
    [("gone", ["gone"], "breakthrough"), ("classic", ["gunner", "grenadier", "close_combat"], "classic")],
)
def test_what_is_gone_falls_back_quietly(user, home, ruleset, bans, gives):
    gone = {"ruleset": ruleset, "map": "gone", "teams": [0, 0, 1], "commanders": ["gone"] * 4, "bans": bans}
    gone["players"] = ["human", "some.module:Bot", "gone", "gone"]
    write(home, {"setup.json": {"forms": {"battle": gone}}})
    user.click("new_battle")
    user.click("start")
    assert (user.view.ruleset.id, user.screen.source.players) == (gives, ("human", "easy"))
    assert (terms_of(user.view), user.game.notices) == (MatchTerms(), [])


def test_broken_choices_are_kept_aside(user, home):
    write(home, {"setup.json": {"forms": {"battle": {"handicaps": [1]}}}})
    user.click("new_battle")
    assert user.sees("Your last set-up could not be read") and user.sees("Breakthrough")
