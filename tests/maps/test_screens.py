import pytest

from components import Map
from tests.ai.positions import play, write_mod
from tests.driver import Driver
from tests.maps.tour import tour
from tests.screens.test_layout import screen_faults
from trench_ecs import Match
from trench_ecs.maps.brief import Brief
from trench_ecs.maps.generator import generate
from trench_ecs.mods.loading import load_catalog


@pytest.mark.parametrize("language", ["en", "de"])
def test_nothing_is_cut_off_or_untranslated(user, language):
    user.game.change_settings(language=language)
    stops = [(user.top, list(screen_faults(user))) for _ in tour(user)]
    assert {top for top, _ in stops} == {"SetupForm", "MapMaker"}
    assert [stop for stop in stops if stop[1]] == []


def test_regenerate_shows_another_map_and_its_seed_brings_it_back(user):
    user.click("New battle")
    user.choose("ruleset", "Frontline")
    user.click("Regenerate")
    assert user.sees("Generated")
    pictures = set()
    for seed in ("1", "42"):
        user.fill("seed", seed)
        pictures.add(user.screen.panels[-1]._preview().picture)
    assert len(pictures) == 2
    user.click("Start")
    layout = generate(Brief(42), load_catalog())
    assert (
        user.match.hash() == Match.from_scenario({"ruleset": "frontline", "map": layout, "seed": 42}).hash()
    )


def test_the_generators_settings_reach_the_match(user):
    user.click("New battle")
    user.choose("ruleset", "Classic")
    user.click("Generator")
    for action in ("players", "size", "trenches", "units"):
        user.click(action, 1)
    for feature in ("rivers", "ponds"):
        user.slide(f"mix:{feature}", 0)
    user.click("Use this map")
    user.click("Start")
    view = user.view
    assert (len(view.players), view.board.width, len(view.trenches)) == (3, 32, 12)
    assert [unit.prefab in view.rules.rosters[0] for unit in view.units] == [True] * 3
    assert not any("water" in row for row in view.board.terrain)


def test_impossible_settings_are_explained_and_cannot_be_taken(user):
    user.click("New battle")
    user.click("Generator")
    user.click("size", -1)
    user.slide("holes", 1)
    assert user.sees("can be holes")
    user.click("Use this map")
    assert user.top == "MapMaker"
    user.press("escape")
    assert user.sees("Bridges of the Vey")


def test_a_map_that_the_ruleset_cannot_play_is_explained(tmp_path):
    strong = {"id": "no_mans_land", "units": [{"prefab": "scout", "player": 0, "at": [3, 3], "hp": 999}]}
    with Driver(mods=[write_mod(tmp_path, strong)]) as user:
        user.click("New battle")
        user.choose("ruleset", "Frontline")
        user.click("Start")
        assert (user.top, user.sees("but it is 999")) == ("SetupForm", True)


def test_a_generated_map_is_saved_replayed_and_played_again(user, tmp_path):
    user.click("New battle")
    user.click("Regenerate")
    user.click("Start")
    board, match = user.view.board, Match(user.match.snapshot)
    assert user.game.resources.catalog.find(Map, "generated") is None
    play(["rush", "rush"], match, 1)
    match.save(tmp_path / "mine.trench")
    user.game.open.save(tmp_path / "mine.trench", watch=True)
    assert user.screen.situation.view.board == board
    user.game.open.save(tmp_path / "mine.trench")
    assert user.match.hash() == match.hash()
    user.screen.source._rematch()
    assert (user.view.board, user.view.turn.round) == (board, 1)


@pytest.mark.parametrize(("steps", "ground"), [(0, "grass"), (-1, "mud")], ids=["as offered", "as chosen"])
def test_the_landscape_goes_with_the_ruleset_until_one_is_chosen(user, steps, ground):
    user.click("New battle")
    user.click("Generator")
    if steps:
        user.click("landscape", steps)
    user.click("Use this map")
    user.click("Start")
    assert user.view.ruleset.id == "breakthrough"
    assert {"grass", "mud"}.intersection(id for row in user.view.board.terrain for id in row) == {ground}
