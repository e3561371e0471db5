"""One id for two things: a mod's and the game's, or two mods'."""

import pytest

from components import Health, Language, Map, Mission, Morale, Prefab, Ruleset, Terrain, Theme, Weapon
from tests.content.making import play, reported, unit, write
from tests.driver import Driver
from trench_ecs import BadInput, Match
from trench_ecs.content import sharing
from trench_ecs.content.mods import read_mod
from trench_ecs.content.released import RELEASED_IDS
from trench_ecs.content.resolving import resolve
from trench_ecs.content.rules import roster
from trench_ecs.match import start_mission
from trench_ecs.mods import loading
from trench_ecs.mods.library import load_library, mods_folder
from trench_ecs.mods.loading import check_mods, load_catalog
from trench_ecs.net.content import checked, exported

LATER = [
    {"id": "camelry", "extends": "raider", "name": "Camelry", "components": {"Health": {"max": 111}}},
    {"id": "lancer", "extends": "camelry"},
    {"id": "copse", "extends": "mud", "components": {"Terrain": {"cover": 30}}},
    {"id": "forest", "extends": "open", "legend": {".": {"terrain": {"mud": None, "copse": 1}}}},
    {
        "id": "last_ride",
        "kind": "mission",
        "rules": {"roster": ["camelry"]},
        "scenario": {"ruleset": "frontline", "units": [{"prefab": "camelry", "player": 0, "at": [3, 3]}]},
        "objectives": [{"text": "Ride.", "when": {"event": "moved", "prefab": "camelry"}}],
    },
    {"id": "de", "texts": {"name.camelry": "Kamelreiter"}},
]
RIDER = {"Health": {"max": 5}, "ActionPoints": {"max": 1}, "Recruit": {"cost": 5, "rulesets": ["classic"]}}


@pytest.fixture
def ship_later(tmp_path, monkeypatch):
    """Call it to update the game to one that ships more."""

    def update():
        more = read_mod(write(tmp_path / "later", {"later.json": LATER}))
        more.assets.trusted = True
        content = resolve(loading.shipped(), [more])
        assert content.problems == []
        monkeypatch.setattr(loading, "shipped", lambda: content)

    monkeypatch.setattr(sharing, "RELEASED_IDS", RELEASED_IDS - {"camelry", "copse"})
    return update


def mod(tmp_path, name, *entries, requires=()):
    return write(tmp_path / name, {"a.json": list(entries), "mod.json": {"requires": list(requires)}})


def on_sale(catalog, ruleset="classic"):
    return roster(catalog, catalog.get(Ruleset, ruleset))


def test_the_released_ids_are_frozen_and_still_shipped():
    assert len(RELEASED_IDS) == 333
    assert load_catalog().definitions.keys() >= RELEASED_IDS


@pytest.mark.parametrize(
    "entries",
    [
        [unit("camelry", Health={"max": 5})],
        [{"id": "camelry", "components": RIDER}, {"id": "hussar", "extends": "camelry"}],
        [{"id": "camelry", "extends": "rally"}, unit(Morale={"skill": "camelry"})],
        [{"id": "camelry", "extends": "classic"}, unit("copse")],
        [{"id": "copse", "kind": "terrain"}, {"id": "open", "legend": {",": {"terrain": {"copse": 1}}}}],
    ],
    ids=["a child", "from nothing", "a skill", "other kinds", "a terrain"],
)
def test_a_mod_keeps_an_id_that_is_shipped_later_and_so_does_the_game(tmp_path, ship_later, entries):
    old = mod(tmp_path, "old", *entries)
    before, remarks = load_catalog([old]), check_mods([old])
    ship_later()
    after = load_catalog([old])
    assert [after.definitions[one["id"]] for one in entries] == [
        before.definitions[one["id"]] for one in entries
    ]
    assert {problem.note for problem in check_mods([old]) if problem not in remarks} == {True}

    camelry, copse = after.get(Prefab, "game:camelry"), after.get(Prefab, "game:copse")
    assert (camelry[Health].max, after.get(Prefab, "lancer")[Health].max) == (111, 111)
    assert camelry.id in on_sale(after, "frontline")
    assert after.get(Language, "de").texts[f"name.{camelry.id}"] == "Kamelreiter"
    assert after.get(Map, "forest").legend["."].terrain == {copse.id: 1}
    mission = after.get(Mission, "last_ride")
    ride = start_mission(mission, after).snapshot
    assert {ride.units[0].prefab, *ride.rules.rosters[0], mission.objectives[0].when["prefab"]} == {
        camelry.id
    }
    with Driver(mods=[old]) as user:
        user.start(ruleset="frontline", map="forest", offers=[camelry.id])
        assert user.sees("Camelry") and user.view.rules.terrain[copse.id] == Terrain(cover=30)
        assert len(play(user.match, 20)) == 20
    online = checked(exported(after, after.get(Ruleset, "frontline"), after.get(Map, "forest")))
    assert online.definitions[camelry.id][Health].max == 111


@pytest.mark.parametrize("others", [[], [unit("camelry")]], ids=["alone", "beside a mod that has the id"])
def test_the_prefix_patches_extends_and_names_the_games_entry(tmp_path, ship_later, others):
    ship_later()
    new = mod(
        tmp_path,
        "new",
        {"id": "game:camelry", "components": {"Health": {"max": 7}}},
        {"id": "dragoon", "extends": "game:camelry"},
        {"id": "game:classic", "roster": ["game:camelry", "game:gunner"]},
    )
    assert reported(new) == []
    catalog = load_catalog([mod(tmp_path, "old", *others), new])
    ours = catalog.get(Prefab, "game:camelry")
    assert [one[Health].max for one in (ours, *map(catalog.definitions.get, ("lancer", "dragoon")))] == [
        7
    ] * 3
    assert on_sale(catalog) == (ours.id, "gunner")
    assert catalog.get(Prefab, "camelry")[Health].max == (100 if others else 7)


def test_what_could_only_be_a_patch_needs_no_prefix(tmp_path, ship_later):
    ship_later()
    patch = mod(tmp_path, "new", {"id": "camelry", "components": {"Weapon": {"damage": 1}}})
    assert reported(patch) == []
    assert load_catalog([patch]).get(Prefab, "lancer")[Weapon].damage == 1


def test_a_patch_of_a_mods_id_stays_with_that_mod(tmp_path, ship_later):
    ship_later()
    patch = mod(tmp_path, "b", {"id": "camelry", "components": {"Health": {"max": 7}}})
    catalog = load_catalog([mod(tmp_path, "a", unit("camelry")), patch])
    assert [catalog.get(Prefab, id)[Health].max for id in ("camelry", "game:camelry")] == [7, 111]


def test_every_shipped_reference_follows_its_entry(tmp_path, monkeypatch):
    """As if all of today's content had come after a mod that uses its ids for units."""
    shipped = load_catalog()
    taken = [id for id, one in shipped.definitions.items() if not isinstance(one, Theme | Language)]
    taken = [id for id in taken if getattr(shipped.definitions[id], "kind", "") != "widget"]
    monkeypatch.setattr(sharing, "RELEASED_IDS", RELEASED_IDS - set(taken))
    catalog = load_catalog(
        [mod(tmp_path, "greedy", *({"id": id, "components": {"Health": {"max": 1}}} for id in taken))]
    )
    for mission in catalog.all(Mission):
        was = start_mission(shipped.get(Mission, mission.id.removeprefix("game:")), shipped).snapshot
        now = start_mission(mission, catalog).snapshot
        assert [(one.prefab, one[Health]) for one in now.units] == [
            (f"game:{one.prefab}", one[Health]) for one in was.units
        ]
        assert all(id.startswith("game:") for id in (*now.rules.prefabs, *now.rules.terrain))


@pytest.mark.parametrize("id", ["flag", "trench", "remains", "rally", "line", "no_mans_land", "theme", "en"])
def test_an_id_that_a_match_needs_cannot_change_its_kind(tmp_path, id):
    with pytest.raises(BadInput, match=f'a.json: .0..id: this makes "{id}" a unit, but .* needs it as a'):
        load_catalog([mod(tmp_path, "mine", {"id": id, "extends": "rifleman"})])


@pytest.mark.parametrize("id", ["wire", "shell", "fire", "bunker", "farmland", "easy"])
def test_another_id_that_changes_its_kind_leaves_the_games_entry_in_play(tmp_path, id):
    mine = mod(tmp_path, "mine", {"id": id, "extends": "rifleman"})
    (line,) = reported(mine)
    assert f'warning: this makes "{id}" a unit' in line
    catalog, ours = load_catalog([mine]), load_catalog().definitions[id]
    assert id in on_sale(catalog, "frontline")
    assert type(catalog.definitions[f"game:{id}"]) is type(ours)
    assert all(start_mission(mission, catalog) for mission in catalog.all(Mission))


def test_a_widget_stays_when_a_ruleset_takes_its_id(tmp_path):
    with Driver(mods=[mod(tmp_path, "mine", {"id": "well", "extends": "classic"})]) as user:
        user.start(ruleset="well")
        assert user.sees("Round 1")


def test_two_mods_that_add_one_id_both_work_and_are_both_named(tmp_path):
    elite = {"id": "elite", "extends": "marksman"}
    first = mod(mods_folder(), "snipers", unit(Health={"max": 1}), elite)
    second = mod(mods_folder(), "woodsmen", unit(Health={"max": 2}))
    library = load_library()
    units = [library.catalog.get(Prefab, id) for id in ("snipers:marksman", "elite", "marksman")]
    assert [(one.name, one[Health].max) for one in units] == [("Marksman", 1), ("Elite", 1), ("Marksman", 2)]
    assert {one.id for one in units} <= set(on_sale(library.catalog))
    for report in library.mods:
        (warning,) = report.problems
        assert warning.warning and '"snipers"' in warning.message and '"woodsmen"' in warning.message
    assert len(play(Match.new("classic", mods=[first, second]), 20)) == 20


def test_three_mods_add_one_id_as_different_kinds(tmp_path):
    skill = (
        {"id": "marksman", "extends": "aimed_shot"},
        {"id": "scout", "components": {"Morale": {"skill": "marksman"}}},
    )
    kinds = skill, [unit()], [{"id": "marksman", "kind": "terrain"}]
    catalog = load_catalog([mod(tmp_path, f"mine{index + 1}", *own) for index, own in enumerate(kinds)])
    ids = catalog.get(Prefab, "scout")[Morale].skill, "mine2:marksman", "marksman"
    assert [catalog.get(Prefab, id).kind for id in ids] == ["skill", "unit", "terrain"]


def test_a_second_whole_definition_with_no_parent_names_both_mods(tmp_path):
    mods = [mod(tmp_path, name, {"id": "marksman", "components": RIDER}) for name in ("snipers", "woodsmen")]
    assert ['"snipers"' in line and '"woodsmen"' in line for line in reported(*mods)] == [True, True]


@pytest.mark.parametrize("requires", [[], ["snipers"]])
def test_a_mod_patches_anothers_entry(tmp_path, requires):
    patch = {"id": "marksman", "components": {"Health": {"max": 7}, "Recruit": {"cost": 1}}}
    mods = (
        mod(tmp_path, "snipers", unit(Weapon={"range": 9})),
        mod(tmp_path, "tweak", patch, requires=requires),
    )
    marksman = load_catalog(mods).get(Prefab, "marksman")
    assert (marksman[Health].max, marksman[Weapon].range, reported(*mods)) == (7, 9, [])


def test_a_mod_replaces_an_entry_of_one_that_it_requires(tmp_path):
    other = {"id": "marksman", "extends": "grenadier"}
    catalog = load_catalog(
        [mod(tmp_path, "snipers", unit()), mod(tmp_path, "redo", other, requires=["snipers"])]
    )
    assert catalog.definitions.keys() - load_catalog().definitions.keys() == {"marksman"}
    assert catalog.get(Prefab, "marksman")[Weapon] == catalog.get(Prefab, "grenadier")[Weapon]


def test_a_working_copy_replaces_the_installed_version_of_its_mod(tmp_path):
    mod(mods_folder(), "snipers", unit(Health={"max": 1}))
    catalog = load_library([mod(tmp_path, "snipers", unit(Health={"max": 2}))]).catalog
    assert catalog.definitions.keys() - load_catalog().definitions.keys() == {"marksman"}
    assert catalog.get(Prefab, "marksman")[Health].max == 2


def test_a_mods_unit_is_not_taken_for_a_widget_that_is_shipped_later(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "RELEASED_IDS", RELEASED_IDS - {"button_dig"})
    with Driver(
        mods=[mod(tmp_path, "odd", {"id": "button_dig", "extends": "gunner", "name": "Mole"})]
    ) as user:
        user.start(phase="move", units=[{"prefab": "gunner", "player": 0, "at": [5, 4]}])
        assert user.sees("Dig") and not user.sees("Mole")
