"""What would silently do nothing is named, and the mod still loads."""

import re

import pytest

from components import Bar, Health, Map, Mission, Prefab
from systems.frontend.hooks import POWER_LINES
from tests.content.making import picture, reported, unit, write
from tests.driver import Driver
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import check_mods, load_catalog
from trench_ecs.screens.minimap import minimap


def patch(id, **components):
    return {"id": id, "components": components}


def soldier(**components):
    return unit(**components) | {"extends": "rifleman"}


def skill(*effects, **keys):
    keys = {"target": "enemy", "range": 3, "size": 0, "shape": "around", "effects": list(effects)} | keys
    return patch("rally", Skill=keys)


def doctrine(*modifiers):
    return patch("salvage", Doctrine={"modifiers": list(modifiers)})


def texts(language="pl", **given):
    return {"kind": "language", "id": language, "texts": {k.replace("__", "."): v for k, v in given.items()}}


def mission(**keys):
    objective = {"text": "Dig in.", "when": {"event": "dug"}}
    return {"kind": "mission", "scenario": {"ruleset": "classic"}, "objectives": [objective]} | keys


HIT, SLOW = {"effect": "damage"}, {"effect": "condition", "modifiers": [{"stat": "movement", "add": -1}]}
BARRAGE = {"shells": [1], "damage": 50, "marker": "fire"}
VETERAN = {"prefab": "gunner", "player": 0, "at": [5, 4], "level": 3}
LONELY = {"id": "lonely", "kind": "trait", "components": {"Trait": {"bonuses": []}}}
WARNINGS = [
    (soldier(Barrage=BARRAGE), "Barrage: warning: Barrage does nothing on a unit; it is for a doctrine"),
    (unit(Bar={"colour": [1, 2, 3]}), "Bar does nothing on a unit; it is for a widget"),
    (patch("hq", Weapon={"damage": 5, "range": 5}), "Weapon does nothing on an hq; it is for a unit"),
    (patch("trench", Terrain={"cover": 5}), "Terrain does nothing on a trench"),
    (patch("mud", Animation={"fps": 5}), "Animation does nothing on a terrain"),
    (patch("mortar", Weapon={"range": 1}), "its range is below its min_range"),
    (unit(Weapon={"range": 0}), "its range is 0"),
    (unit(Weapon={"damage": 0}), "its damage is 0"),
    (unit(Weapon={"ap": 9}), "can never attack: that takes 9 action points"),
    (unit(Mobility={"ap": 9}), "can never move"),
    (unit(Spade={"ap": 9}), "can never dig"),
    (unit(Vehicle={}), "a Vehicle cannot dig"),
    (unit(Morale={"skill": "rally"}), 'there is no "morale" in classic'),
    (unit(Traits={"ids": ["line"]}), 'there is no "synergies" in classic'),
    (soldier(Traits={"ids": ["line", "line"]}), "counts once"),
    (soldier(Weapon=None), 'a skill with no "range" is aimed by a Weapon'),
    ([soldier(Weapon=None, Morale={"skill": "rally"}), skill(HIT)], "a percentage of its user's damage"),
    (soldier(Mobility=None), "can never leave the reserve"),
    (unit(Recruit={"cost": 10_000}), 'more than the "max_gold" of classic'),
    ({"id": "frontline", "shop": {"tiers": [{"from_value": 0, "odds": [1, 1, 1, 1]}]}}, "tier 5 has no odds"),
    (unit(Shot={"sound": "pew.wav"}), 'unknown sound "pew.wav"; give the file a name'),
    (unit(Shot={"sound": "rifel"}), 'did you mean "rifle"?'),
    (unit(Gait={"sound": "hoofes"}), 'did you mean "hooves"?'),
    (patch("sky", Weather={"skies": [{"sound": "rein"}]}), 'did you mean "rain"?'),
    (patch("command", Weather={"skies": []}), '"scope" is not "match"'),
    (unit(Animation={"ruined": "a.png"}), "only an HQ is left as a ruin"),
    (patch("mud", Tiling={"front": "a.png"}), "only a trench is drawn over a unit"),
    (patch("debris", Collider=None), "it never breaks"),
    (patch("trench", Trench={"rubble": "crater"}), "never collapses"),
    (patch("water", Terrain={"crushed_to": "mud"}), "never crushed"),
    ({"id": "pep_talk", "extends": "rally"}, 'nothing uses the skill "pep_talk"'),
    ({"id": "keep", "extends": "hq"}, 'nothing uses the hq "keep"'),
    (skill(), "it has no effects"),
    (skill(HIT, range=0), "at range 0"),
    (patch("aimed_shot", Skill={"range": None, "needs_line": True}), 'nothing without a "range"'),
    (skill(HIT | {"percent": 0}), "are both 0"),
    (skill({"effect": "heal"}, target="friend"), "are both 0"),
    (skill({"effect": "heal", "amount": 5}), 'aimed at "enemy", but "on" is "friend"'),
    (skill(HIT, target="free"), 'aimed at "free", and its "size" is 0'),
    (skill({"effect": "condition"}), 'no "modifiers" and no "damage"'),
    (skill(SLOW | {"on": "self"}), 'give it "turns": 2'),
    (skill(SLOW, {"effect": "condition", "damage": 5}), "a later condition replaces it"),
    (skill(SLOW | {"modifiers": [{"stat": "income", "add": 5}]}), "a condition cannot change it"),
    (skill({"effect": "push", "on": "self"}), "away from themselves"),
    (skill({"effect": "spawn", "unit": "scout"}, target="self"), "no tile is free"),
    (skill({"effect": "move", "movement": 0}), "it moves nobody"),
    (skill({"effect": "terrain", "terrain": "mud", "replaces": ["mud"]}), "no other terrain"),
    ([skill(HIT | {"trait": "lonely"}), LONELY], 'no unit has the trait "lonely"'),
    ([doctrine({"stat": "range", "add": 1, "trait": "lonely"}), LONELY], 'no unit has the trait "lonely"'),
    (doctrine({"stat": "range"}), 'no "add" and no "percent"'),
    (doctrine({"stat": "loot", "add": 5, "trait": "line"}), 'it takes no "trait"'),
    (doctrine(), "it gives nothing"),
    (patch("kit", Doctrine={"rulesets": ["classic"]}) | {"extends": "helmets"}, '"kit" is never offered'),
    (patch("helmets", Hardening={"percent": 0}), "at 0, this does nothing"),
    (patch("barrage", Barrage={"shells": [0]}), "with no shells"),
    (patch("line", Trait={"bonuses": [{"units": 40, "modifiers": SLOW["modifiers"]}]}), "never reached"),
    (patch("line", Trait={"bonuses": [{"units": 1, "modifiers": []}]}), "it gives nothing"),
    ({"extends": "classic", "phases": ["move"], "shop": {"offers": 2}}, '"phases" has no "buy"'),
    ({"id": "classic", "income": {"per_flag": 5}}, 'there are no "flags"'),
    ({"id": "classic", "income": {"max_interest": 5}}, '"interest" is 0'),
    ({"extends": "classic", "trench": None, "combat": {"direct": {"overwatch": 5}}}, 'no "trench"'),
    ({"id": "classic", "flags": {"prefab": "flag", "damage": 5}}, "there are no flags"),
    ({"id": "frontline", "doctrines": {"rounds": [3, 99]}}, "rounds[1]: warning: this does nothing"),
    ({"id": "classic", "doctrines": {"rounds": [3], "choices": 2}}, "no doctrine is in its pool"),
    ({"extends": "classic", "roster": []}, "the shop is empty"),
    ({"id": "classic", "economy": {"starting_gold": 10_000}}, "is lost"),
    ({"extends": "classic", "economy": {"max_units": 0}}, "nobody can have a unit"),
    ({"extends": "frontline", "economy": {"max_units": 2}}, "nobody can merge"),
    ({"extends": "frontline", "reserve": {"slots": 0, "max_slots": 0}}, "no field slots"),
    ({"extends": "frontline", "morale": dict.fromkeys(["per_turn", "per_attack", "per_hit"], 0)}, "gains"),
    (
        [{"id": "classic", "promotions": []}, {"id": "classic_field", "units": [VETERAN]}],
        '"classic" cannot start on "classic_field"',
    ),
    ({"id": "frontline", "economy": {"max_units": 3}}, "cannot start: "),
    (texts(refusal__too_dear="masz {gold}"), "this leaves out {cost}"),
    (texts("en", refusal__too_dear="Too dear."), "this leaves out {cost} and {gold}"),
    (texts("en", refusal__too_dear="{price} {gold}"), 'unknown placeholder "price"'),
    (texts("en", refusal__too_deer="x"), 'did you mean "refusal.too_dear"?'),
    (texts(phase__buy=""), "this is empty"),
    (mission(triggers=[{"say": "story.opening"}]), "English has no text with this key"),
    (mission(triggers=[{"say": "Good.", "when": {"event": "bought", "prefab": "guner"}}]), 'mean "gunner"?'),
    ({"id": "my_theme", "extends": "theme"}, 'only the theme whose id is "theme"'),
    ({"id": "theme", "keys": {"rerol": "x"}}, 'unknown action "rerol"; did you mean "reroll"?'),
    ({"id": "theme", "gamepad": {"buttons": {"a": "confrim"}}}, 'did you mean "confirm"?'),
    ({"id": "theme", "pictures": {"fogg": "a.png"}}, 'no picture of this name; did you mean "fog"?'),
    (patch("button_back", Button={"action": "page"}), 'expect "back"'),
]
FROM_NOTHING = {"Health": {"max": 9}, "ActionPoints": {"max": 1}, "Mobility": {"range": 2}}
FINE = {
    "a unit that only a skill summons": [
        soldier(Recruit=None),
        skill({"effect": "spawn", "unit": "marksman"}, target="free"),
    ],
    "a unit that only a map places": [
        unit(Recruit=None),
        {"id": "classic_field", "units": [VETERAN | {"prefab": "marksman"}]},
    ],
    "a unit with no weapon, and a skill that needs none": [
        soldier(Weapon=None, Morale={"skill": "rally"}),
        skill(HIT | {"percent": 0, "amount": 999}),
    ],
    "inherited parts that lie idle": soldier(Recruit={"rulesets": ["classic"]}),
    "inherited sections that lie idle": {"extends": "frontline", "phases": ["move", "attack"], "flags": None},
    "armour and sight for an HQ": patch("hq", Armour={"amount": 5}, Sight={"range": 9}),
    "a silent shot": unit(Shot={"sound": ""}),
    "a unit that says where it is sold": patch(
        "marksman", **FROM_NOTHING, Recruit={"cost": 5, "rulesets": ["classic"]}
    ),
    "a mission's own text": [texts("en", story__opening="Go."), mission(triggers=[{"say": "story.opening"}])],
}


@pytest.mark.parametrize(("content", "said"), WARNINGS, ids=[said for _, said in WARNINGS])
def test_what_does_nothing_is_a_warning(tmp_path, content, said):
    mod = write(tmp_path, {"mine.json": content, "a.png": picture()})
    lines = reported(mod)
    assert any(said in line and "warning: " in line for line in lines), lines
    others = [line for line in lines if "warning: " not in line]
    assert all(line.startswith("mine.json: ") for line in lines)
    assert all(
        "note: " in line and re.search("breakthrough|assault_course|telegram_|pair_", line) for line in others
    ), others
    load_catalog([mod])


@pytest.mark.parametrize("content", FINE.values(), ids=FINE)
def test_what_works_draws_no_remark(tmp_path, content):
    assert reported(write(tmp_path, {"mine.json": content})) == []


def test_a_unit_from_nothing_gets_a_note_on_where_it_is_sold(tmp_path):
    (note,) = check_mods([write(tmp_path, {"a.json": patch("golem", **FROM_NOTHING, Recruit={"cost": 5})})])
    assert note.note and note.warning
    assert 'components.Recruit: note: "golem" is sold only in classic' in str(note)


def test_a_widgets_look_on_a_unit_is_not_drawn(tmp_path):
    mod = write(tmp_path, {"a.json": unit(Bar={"colour": [1, 2, 3]})})
    with Driver(mods=[mod]) as user:
        user.start(units=[VETERAN | {"prefab": "marksman"}])
        assert user.game.resources.look("marksman", Bar) is None


def test_the_tutorial_starts_though_a_mod_weakens_its_wounded_enemy(tmp_path):
    catalog = load_catalog([write(tmp_path, {"a.json": patch("gunner", Health={"max": 30})})])
    (enemy,) = start_mission(catalog.get(Mission, "basic_training"), catalog).snapshot.units
    assert enemy[Health] == Health(30)


def test_a_trait_with_no_bonuses_is_left_out_of_the_synergies(tmp_path):
    mod = write(tmp_path, {"a.json": [LONELY, soldier(Traits={"ids": ["lonely", "recon"]})]})
    assert reported(mod) == []
    with Driver(mods=[mod]) as user:
        user.start(ruleset="frontline", map="open", units=[VETERAN | {"prefab": "marksman"}])
        assert user.sees("Recon") and not user.sees("lonely")


def test_a_flag_that_runs_up_to_the_right_has_a_thumbnail(tmp_path):
    rows = list(load_catalog().get(Map, "classic_field").rows)
    for x, y in ((8, 7), (9, 5), (10, 3)):
        rows[y] = f"{rows[y][:x]}F{rows[y][x + 1 :]}"
    layout = {"id": "classic_field", "rows": rows, "legend": {"F": {"terrain": {"mud": 1}, "flag": 1}}}
    with Driver(mods=[write(tmp_path, {"a.json": layout})]) as user:
        user.start(ruleset="frontline", map="classic_field")
        assert len(user.view.flags) == 1
        assert minimap(user.view, user.game.resources).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "content",
    [skill({"effect": "condition"}), patch("line", Trait={"bonuses": [{"units": 1, "modifiers": []}]})],
)
def test_what_changes_nothing_is_described_by_a_dash(tmp_path, content):
    with Driver(mods=[write(tmp_path, {"a.json": content})]) as user:
        user.start(ruleset="frontline")
        resources = user.game.resources
        assert "–" in resources.say(
            POWER_LINES(resources.catalog.get(Prefab, content["id"]), user.view.rules)[-1]
        )
