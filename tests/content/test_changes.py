"""Entries with `for`, and what Breakthrough makes of mods that are older than it."""

import json
import re
from itertools import cycle

import pytest

from components import (
    Abilities,
    Commander,
    Encounter,
    Health,
    Map,
    MarchRules,
    Prefab,
    Puzzle,
    Recruit,
    Ruleset,
    Size,
    Weapon,
)
from components.encounters import BattleTerms
from components.theme import Settings
from systems.frontend.resources import Resources
from systems.queries.words import description_of
from tests.content.making import SAMPLES, play, reported, write
from tests.net.same_rules import has_rules_of
from trench_ecs import BadInput, Match
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.content.rules import roster
from trench_ecs.encounters import mission_for
from trench_ecs.engine.editing import reloaded, with_unit
from trench_ecs.folders import DATA
from trench_ecs.march.playing import begin
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog, read_mods, with_advice, with_mods
from trench_ecs.net.content import checked, exported
from trench_ecs.puzzles.opening import opening_of

OURS = "breakthrough"
VETERANS = SAMPLES / "format_3"


@pytest.fixture
def mod(tmp_path):
    return lambda *entries, name="mine": write(tmp_path / name, {"a.json": list(entries)})


def patch(id, **components):
    return {"id": id, "components": components}


def change(id, ruleset=OURS, **components):
    return patch(id, **components) | {"for": ruleset}


def child(id, parent, **components):
    return patch(id, **components) | {"extends": parent}


def part(catalog, ruleset, id, kind):
    return catalog.under(ruleset).get(Prefab, id).get(kind)


def test_patches_come_first_then_the_rulesets_changes_then_patches_for_it(mod):
    shipped = part(load_catalog(), OURS, "rifleman", Weapon)
    first = mod(change("rifleman", Health={"max": 3}), name="a")
    second = mod(
        patch("rifleman", Health={"max": 1}, Weapon={"damage": 1, "ap": 2}),
        change("rifleman", "frontline", Health={"max": 2}, Weapon={"min_range": 2}),
        {"id": "quick", "extends": OURS},
        child("cadet", "rifleman", Weapon={"damage": 9}),
    )
    catalog = load_catalog([first, second])
    rulesets = "classic", "frontline", OURS, "quick"
    assert [part(catalog, one, "cadet", Health).max for one in rulesets] == [1, 2, 3, 3]
    weapon = part(catalog, OURS, "rifleman", Weapon)
    assert (weapon.damage, weapon.ap, weapon.min_range) == (shipped.damage, 2, 2)
    assert part(catalog, OURS, "cadet", Weapon).damage == 9


def test_an_overridden_patch_gets_a_note_whose_advice_works(mod):
    tougher = patch("rifleman", Health={"max": 777}, Weapon={"ap": 2})
    richer = {"id": "frontline", "name": "Mine", "economy": {"starting_gold": 777, "max_units": 9}}
    assert reported(mod(tougher, richer)) == [
        'a.json: [0].components.Health.max: note: "breakthrough" overrides Health.max; '
        'to patch it there too, add {"id": "rifleman", "for": "breakthrough", ...}',
        'a.json: [1].economy.starting_gold: note: "breakthrough" overrides economy.starting_gold; '
        'to patch it there too, add {"id": "breakthrough", ...}',
    ]
    both = mod(tougher, richer, change("rifleman", Health={"max": 778}), richer | {"id": OURS})
    assert reported(both) == []
    match = Match.from_scenario({"ruleset": OURS}, [both])
    assert match.state()["players"][0]["gold"] == 777
    assert match.snapshot.rules.prefabs["rifleman"][Health].max == 778


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (change("rifleman", "breakthru"), 'for: unknown ruleset "breakthru"; did you mean "breakthrough"?'),
        (change("rifleman", "scout"), 'for: expected a ruleset, but "scout" is a unit'),
        (change("riflman"), 'id: there is no "riflman" to change; did you mean "rifleman"?'),
        (change("xyzzy"), 'id: there is no "xyzzy" to change; to add it, leave out "for"'),
        (
            {"id": "frontline", "for": OURS},
            'for: a ruleset is the same in every ruleset; patch "breakthrough"',
        ),
        ({"id": "open", "for": OURS}, "for: a map is the same in every ruleset"),
        (change("tracer"), "for: an effect is the same in every ruleset"),
        (change("rifleman") | {"extends": "scout"}, 'extends: an entry with "for" changes what exists'),
        (change("rifleman") | {"name": "Tommy"}, "name: names and looks are the same"),
        (change("rifleman", Shot=None), "components.Shot: names and looks are the same"),
        (change("rifleman", Weapon={"rnage": 1}), 'components.Weapon.rnage: unknown key "rnage"'),
        (change("rifleman") | {"components": 3}, "components: expected an object"),
        (change("rifleman", Morale={"skill": "raly"}), 'components.Morale.skill: unknown skill "raly"'),
        (change("rifleman", Health=None), "components.Health: a unit needs Health"),
        (change("frontline_hq", Size={"width": 8, "height": 8}), "components.Size: on "),
        ({"id": "commander_ashby", "for": OURS, "roster": ["conscript"]}, 'roster[0]: "conscript" is in the'),
        (
            change("tank", Weapon={"ap": 99}),
            'components.Weapon.ap: warning: in breakthrough, "tank" can never',
        ),
        (change("tank", EntryPoint={}), "components.EntryPoint.within: warning: in breakthrough, nobody can"),
    ],
)
def test_check_names_the_place_and_the_cause(mod, entry, message):
    assert reported(mod(entry))[0].startswith(f"a.json: [0].{message}")


def test_what_only_a_change_names_is_in_use():
    assert reported(VETERANS) == []


def test_a_change_never_takes_an_id_and_follows_its_own_mods_entry(mod):
    ours = mod(change("cavalry", Health={"max": 5}), name="ours")
    assert reported(ours) == [] and part(load_catalog([ours]), OURS, "cavalry", Health).max == 5
    first = mod(change("golem", Health={"max": 5}), child("golem", "tank"), name="first")
    second = mod(child("golem", "tank", Health={"max": 6}), name="second")
    catalog = load_catalog([first, second])
    assert [part(catalog, OURS, id, Health).max for id in ("first:golem", "golem")] == [5, 6]


BIG_HQ = [
    patch("frontline_hq", Size={"width": 3, "height": 2}),
    {"id": "frontline", "map": "yard"},
    {
        "id": "yard",
        "extends": "no_mans_land",
        "rows": ["bbb..11..rrr"] * 4,
        "sides": [{"hq": [0, 0]}, {"hq": [9, 0]}],
    },
]
WOUNDED = [{"id": "open", "units": [{"prefab": "tank", "player": 0, "at": [5, 4], "hp": 9000}]}]
OLDER = {
    "removed parts": [patch("sapper", Weapon=None, Morale=None), patch("mortar", Recruit=None)],
    "a roster": [{"id": "frontline", "roster": ["tank"], "doctrines": {"pool": ["salvage"]}}],
    "no flags": [{"id": "frontline", "flags": None, "income": {"per_flag": 0}}, child("rain", "tank")],
    "less gold": [{"id": "frontline", "economy": {"starting_gold": 100, "max_gold": 250}}],
    "taken ids": [child(id, "tank") for id in ("cavalry", "woods", "command", "aircraft", "hills", OURS)],
    "a ruleset of that id": [{"id": OURS, "extends": "classic"}],
    "a bigger HQ": BIG_HQ,
    "a wounded unit": [patch("tank", Health={"max": 9999}), *WOUNDED],
}


@pytest.mark.parametrize("entries", OLDER.values(), ids=OLDER)
def test_an_older_mod_gets_only_notes_and_breakthrough_plays(mod, entries):
    content = with_mods(read_mods([mod(*entries)]))
    for problem in with_advice(content):
        # It could know of the first release's missions.
        mission = re.match(r'the mission "(\w+)" cannot start', problem.message)
        assert problem.note or (mission and mission[1] in RELEASED_IDS), str(problem)
    match = Match.from_catalog(content.catalog, {"ruleset": content.catalog.get(Ruleset, f"game:{OURS}").id})
    assert match.snapshot.rules.prefabs["frontline_hq"].get(Abilities)
    assert len(play(match, 6)) == 6


def test_with_older_mods_each_battle_of_a_run_begins_and_a_puzzle_opens(mod):
    older = ("removed parts", "taken ids", "a bigger HQ", "less gold", "no flags")
    catalog = load_catalog([mod(*OLDER[name], name=f"mod{number}") for number, name in enumerate(older)])
    march = catalog.get(MarchRules, "long_march")
    runs = cycle(begin(march, catalog, commander, 1, "old") for commander in march.companies)
    for encounter, run in zip(catalog.all(Encounter), runs, strict=False):
        mission = mission_for(encounter, catalog, 0, BattleTerms(900, commander=run.commander, hard=True))
        assert start_mission(mission, catalog, run.company).snapshot.army(1)
    assert opening_of(catalog.all(Puzzle)[0], catalog).army(0)


def test_what_a_mod_removes_or_enlarges(mod):
    catalog = load_catalog([mod(*BIG_HQ, *OLDER["removed parts"])])
    assert part(catalog, OURS, "sapper", Weapon) is part(catalog, OURS, "mortar", Recruit) is None
    assert part(catalog, OURS, "sapper", Abilities) == part(load_catalog(), OURS, "sapper", Abilities)
    assert [part(catalog, one, "frontline_hq", Size).width for one in ("frontline", OURS)] == [3, 2]


def test_a_frontline_mods_units_are_sold_and_reach_aircraft_only_by_inheritance(mod):
    golem = patch(
        "golem",
        Health={"max": 9},
        Weapon={"damage": 9, "range": 3},
        Recruit={"cost": 9, "rulesets": ["frontline"]},
    )
    catalog = load_catalog([mod(golem, child("cadet", "rifleman"))])
    assert {"golem", "cadet"} <= set(roster(catalog, catalog.get(Ruleset, OURS)))
    assert [part(catalog, OURS, id, Weapon).reaches for id in ("golem", "cadet")] == [(), ("aircraft",)]


def test_a_room_is_sent_the_rulesets_own_versions():
    catalog = load_catalog([VETERANS])
    for id in ("old_hands", OURS):
        ruleset = catalog.get(Ruleset, id)
        server = checked(exported(catalog, ruleset, catalog.get(Map, ruleset.map)))
        ashby = catalog.under(id).get(Commander, "commander_ashby")
        assert server.get(Prefab, "runner")[Health] == part(catalog, id, "runner", Health)
        assert server.get(Commander, ashby.id).roster == ashby.roster
        view = Match.from_catalog(server, {"ruleset": id}).snapshot
        assert has_rules_of(catalog, view) and not has_rules_of(load_catalog(), view)
    with pytest.raises(BadInput, match="a room has one ruleset"):
        checked(json.dumps([change("rifleman")]))


def test_a_reload_and_the_sandbox_use_the_rulesets_version(mod):
    before, after = load_catalog(), load_catalog([mod(change("gunner", Health={"max": 7}))])
    for ruleset, hp in ((OURS, 7), ("frontline", before.get(Prefab, "gunner")[Health].max)):
        empty = Match.from_catalog(before, {"ruleset": ruleset, "map": "open"}).snapshot
        placed = with_unit(empty, after, "gunner", 0, (5, 4))
        changed = reloaded(with_unit(empty, before, "gunner", 0, (5, 4)), before, after)
        assert [view.units[0][Health].max for view in (placed, changed)] == [hp, hp]


def test_a_translation_follows_the_ruleset(mod):
    catalog = load_catalog([VETERANS, mod(change("tank", "old_hands") | {"description": "Rusty."})])
    say = Resources(catalog, Settings(language="de")).say

    def about(id, ruleset):
        return say(description_of(catalog.under(ruleset).get(Prefab, id)))

    assert about("rifleman", "old_hands") == "Er hat alles gesehen." != about("rifleman", "frontline")
    assert about("tank", "old_hands") == "Rusty."


def test_the_readmes_mod_is_sold_in_breakthrough_and_its_kills_pay(tmp_path):
    block = re.search(r"```json\n(.*?)```", (DATA / "README.md").read_text("utf-8"), re.DOTALL)[1]
    file = write(tmp_path, {"marksman.json": block}) / "marksman.json"
    units = [
        {"prefab": "marksman", "player": 0, "at": [5, 4]},
        {"prefab": "rifleman", "player": 1, "at": [10, 4], "hp": 1},
    ]
    match = Match.from_scenario({"ruleset": OURS, "map": "open", "units": units, "gold": [0, 0]}, [file])
    match.apply({"do": "attack", "unit": [5, 4], "target": [10, 4]})
    assert reported(file) == [] and "marksman" in match.snapshot.rules.rosters[0]
    assert match.state()["players"][0]["gold"] == 20
