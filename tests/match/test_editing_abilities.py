"""Hot reload and the sandbox, with abilities."""

import pytest

from components import Attack, Building, Commanded, Damaged, EndTurn, Health, UseExtraSkill
from systems.queries.modifiers import stats
from tests.content.making import SAMPLES, write
from tests.driver import Driver
from tests.frontline import unit
from trench_ecs import Match
from trench_ecs.engine.editing import reloaded, with_unit, without_unit
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import load_catalog
from trench_ecs.saves.soundness import sound

LEVY = SAMPLES / "format_2"
STRONG = {"effects": [{"effect": "bonus", "modifiers": [{"stat": "damage", "add": 7}]}]}


@pytest.fixture
def catalog(tmp_path_factory):
    """The sample mod, with these entries on top."""
    return lambda *entries: load_catalog(
        [LEVY, write(tmp_path_factory.mktemp("mod"), {"a.json": list(entries)})]
    )


def patch(id, **components):
    return {"id": id, "components": components}


def levy(catalog):
    return Match.from_catalog(catalog, {"ruleset": "levy", "commanders": ["zealot", "carter"]})


def test_a_shared_ability_changes_and_its_uses_and_counters_stay(catalog):
    before, match = catalog(), levy(catalog())
    match.apply(Attack((5, 2), (9, 2)))
    harder = [{"effect": "damage", "percent": 0, "amount": 21, "pierces": True}]
    edited = Match(
        sound(reloaded(match.snapshot, before, catalog(patch("riposte", Ability={"effects": harder}))))
    )
    assert edited.snapshot.occupants[9, 2] == match.snapshot.occupants[9, 2]
    edited.apply(EndTurn())
    assert [one.amount for one in edited.apply(Attack((9, 2), (5, 2))) if isinstance(one, Damaged)] == [
        27,
        21,
    ]


def test_terrain_gains_and_loses_abilities(catalog):
    plain, lending = catalog(), catalog(patch("mud", Abilities={"list": [STRONG]}))
    gained = reloaded(levy(plain).snapshot, plain, lending)
    lost = reloaded(gained, lending, plain)
    assert [stats(view, view.occupants[5, 2]).damage for view in (gained, lost)] == [37, 30]


def test_buildings_are_pulled_down_and_put_up(catalog):
    built, bare = catalog(), catalog(patch("mill", Building=None, Abilities=None))
    down = sound(reloaded(levy(built).snapshot, built, bare))
    up = sound(reloaded(down, bare, built))
    assert [[one.tile for one in view.holding(Building)] for view in (down, up)] == [[], [(6, 2)]]


def test_commanders_change_leave_and_come_back(catalog):
    on, off = catalog(), catalog({"id": "levy", "commanders": False})
    stronger = reloaded(levy(on).snapshot, on, catalog({"id": "zealot", "abilities": {"list": [STRONG]}}))
    assert [stats(stronger, stronger.occupants[tile]).damage for tile in ((5, 2), (9, 2))] == [37, 30]
    without = sound(reloaded(levy(on).snapshot, on, off))
    assert not without.holding(Commanded)
    back = sound(reloaded(without, off, on))
    assert [seat[Commanded].commander for seat in back.players] == ["carter", "poacher"]
    assert back.rules.rosters == (("fencer", "wagon"), ("stalker",))


def test_a_passenger_is_reloaded_too_and_leaves_with_its_carrier(catalog):
    match = levy(catalog())
    rider = match.snapshot.occupants[3, 5].uid
    match.apply(UseExtraSkill((3, 4), (3, 4), "mount"))
    edited = reloaded(match.snapshot, catalog(), catalog(patch("rifleman", Health={"max": 7})))
    assert (edited.entities[rider][Health].max, edited.entities[rider].tiles) == (7, ())
    assert rider not in without_unit(edited, edited.occupants[3, 4]).entities


def test_a_match_plays_on_when_its_mod_is_gone(catalog):
    match = Match(sound(reloaded(levy(catalog()).snapshot, catalog(), load_catalog())))
    assert "ability_used" in [event.event for event in match.apply(Attack((5, 2), (9, 2)))]


def test_the_first_thing_that_hides_gives_each_player_a_view_of_their_own(catalog):
    match = Match(with_unit(Match.new("classic").snapshot, catalog(), "stalker", 1, (9, 4)))
    assert [len(match.view(player).units) for player in (0, 1)] == [0, 1]


@pytest.fixture
def user():
    with Driver() as user:
        yield user


def test_an_ability_that_is_saved_during_a_match_fires_at_the_next_shot(user):
    user.start(phase="attack", units=[unit("gunner", 0, (5, 4)), unit("gunner", 1, (8, 4))])
    spite = {"when": "attacked", "effects": [{"effect": "damage", "percent": 0, "amount": 9, "on": "other"}]}
    write(mods_folder(), {"spite.json": patch("gunner", Abilities={"list": [spite]})})
    user.game.reload(edited=True)
    user.frame()
    user.click_tile((8, 4))
    user.settle()
    assert user.view.occupants[5, 4][Health].current == 91


def test_the_sandbox_tries_a_unit_whose_abilities_the_ruleset_did_not_have():
    with Driver(mods=[LEVY]) as user:
        user.click("Mods")
        user.choose("ruleset", "Classic")
        user.click("Sandbox")
        user.click("Fencer")
        user.click_tile((5, 4))
        user.choose("side", "Red")
        user.click_tile((8, 4))
        user.click("Stalker")
        user.click_tile((12, 8))
        user.click("Try it")
        user.press("space")
        user.click_tile((8, 4))
        user.settle()
        assert [user.view.occupants[tile][Health].current for tile in ((5, 4), (8, 4))] == [85, 70]
        user.game.quit()
