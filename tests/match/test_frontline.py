"""Frontline's maps, scenarios, saves and editing."""

import pytest

from components import Camp, Map, Ruleset, Undo
from systems.queries.walking import walks
from tests.content.making import reported, write
from tests.frontline import battle, catalog, field, unit
from tests.match.playing import LATER, played, whole_match
from trench_ecs import BadInput, Match
from trench_ecs.content.rules import roster
from trench_ecs.engine.editing import reloaded, reshuffled, with_unit
from trench_ecs.maps.checking import map_faults
from trench_ecs.mods.loading import load_catalog


@pytest.mark.parametrize("layout", catalog().all(Map), ids=lambda layout: layout.id)
def test_every_shipped_map_is_sound_and_gives_each_side_a_way_to_every_flag(layout):
    assert list(map_faults(layout, catalog())) == []
    view = battle(map=layout.id).snapshot
    for player in range(len(layout.sides)):
        start = view.players[player][Camp].spawn[0]
        assert {flag.tile for flag in view.flags} <= walks(view, player, start, 99).costs.keys()


def test_no_mans_land_is_the_same_from_both_ends_and_has_the_standard_flags():
    view = battle(map="no_mans_land").snapshot
    assert view.board.terrain == tuple(row[::-1] for row in view.board.terrain[::-1])
    assert [flag.tiles for flag in view.flags] == [
        ((10, y), (10, y + 1), (11, y), (11, y + 1)) for y in (1, 5, 9)
    ]


def test_the_two_rulesets_share_no_unit():
    classic, frontline = (
        set(roster(catalog(), catalog().get(Ruleset, id))) for id in ("classic", "frontline")
    )
    assert (len(classic), len(frontline), classic & frontline) == (3, 15, set())


def test_a_map_brings_units_trenches_and_gold_unless_the_scenario_has_its_own():
    layout = field({(5, 4): "t"}) | {"units": [unit("sapper", 0, (5, 4))]}
    layout["legend"]["t"] = {"terrain": {"mud": 1}, "trench": True}
    layout["sides"][1]["gold"] = 77
    state = battle(map=layout, units=None).state()
    assert (len(state["units"]), state["trenches"], state["players"][1]["gold"]) == (1, [[5, 4]], 77)
    assert battle(map=layout).state()["units"] == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"units": [unit("scout", 0, (5, 4), stars=4)]}, "units[0].stars: expected at most 3"),
        ({"units": [unit("scout", 0, (5, 4), morale=101)]}, "units[0].morale: expected at most 100"),
        (
            {"units": [unit("scout", 0, (5, 4))], "map": field({(5, 4): "~"})},
            "units[0].at: nothing can be on the water",
        ),
        ({"map": field({(5, 4): "?"})}, 'map.rows[4]: "?" is not in the legend'),
        ({"flags": [0]}, "flags: expected 3 owners"),
        ({"teams": [1, 1]}, "teams: all the players are in one team"),
        ({"doctrines": [["helmet"], []]}, 'doctrines[0][0]: unknown doctrine "helmet"'),
    ],
)
def test_an_impossible_scenario_is_refused(keys, message):
    with pytest.raises(BadInput) as caught:
        battle(**keys)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"id": "rally", "components": {"Skill": None}}, "a skill needs Skill"),
        (
            {"id": "rally", "components": {"Skill": {"effects": [{"effect": "cloud", "cloud": "fyre"}]}}},
            '"fire"',
        ),
        ({"id": "rally", "components": {"Skill": {"effects": [{"effect": "heal", "amont": 1}]}}}, '"amount"'),
        ({"id": "scout", "components": {"Morale": {"skill": "recon"}}}, "expected a skill"),
        (
            {
                "id": "line",
                "components": {
                    "Trait": {"bonuses": [{"units": 2, "modifiers": [{"stat": "cover", "add": 5}]}] * 2}
                },
            },
            "more than the 2",
        ),
        ({"id": "frontline", "reserve": {"max_slots": 1}}, "reserve.max_slots"),
        ({"id": "open", "units": [unit("scout", 0, (0, 5))]}, "under the HQ"),
    ],
)
def test_unsound_content_is_reported(tmp_path, entry, message):
    [line] = reported(write(tmp_path, {"wrong.json": entry}))
    assert message in line


@pytest.mark.parametrize("game", LATER)
def test_a_saved_match_plays_on_to_the_same_end(tmp_path, game):
    commands, hashes = whole_match(game)
    half = len(commands) // 2
    match = played(game, half)
    match.save(tmp_path / "half.trench")
    loaded = Match.load(tmp_path / "half.trench")
    assert (loaded.state(1), loaded.why_not(Undo())) == (match.state(1), match.why_not(Undo()))
    for command in commands[half:]:
        loaded.apply(command)
    assert loaded.hash() == hashes[-1]


def test_a_reload_keeps_stars_morale_and_doctrines(tmp_path):
    match = battle(unit("rifleman", 0, (5, 4), stars=2, morale=40), doctrines=[["helmets"], []])
    patch = write(tmp_path, {"rifleman.json": {"components": {"Health": {"max": 200}}}})
    [one] = Match(reloaded(match.snapshot, catalog(), load_catalog([patch]))).state()["units"]
    assert (one["max_hp"], one["stars"], one["morale"]) == (200 * 220 // 100 * 112 // 100, 2, 40)


@pytest.mark.parametrize(("ruleset", "prefab"), [("classic", "tank"), ("frontline", "gunner")])
def test_the_sandbox_and_a_rematch_take_any_unit_into_any_ruleset(ruleset, prefab):
    snapshot = with_unit(battle(ruleset=ruleset, phase="attack").snapshot, catalog(), prefab, 0, (17, 5))
    match = Match(reshuffled(snapshot, 5))
    match.apply({"do": "attack", "unit": [17, 5], "target": [20, 5]})
    assert match.state()["players"][1]["hq"] < match.state()["players"][0]["hq"]
