import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from components import Prefab, Ruleset
from tests.content.making import picture, play, reported, unit, write
from trench_ecs import BadInput, Match
from trench_ecs.content.definitions import written
from trench_ecs.mods.loading import load_catalog


def side(**changes):
    other = {"hq": [20, 5], "spawn": [[20, 0]], "home_column": 21}
    return {
        "id": "classic_field",
        "sides": [{"hq": [0, 5], "spawn": [[0, 0]], "home_column": 0} | changes, other],
    }


def patch(id, **components):
    return {"id": id, "components": components}


ROW = "bb" + "." * 18 + "rr"
ERRORS = [
    (unit(Helth={}), 'components.Helth: unknown component "Helth"; did you mean "Health"?'),
    (unit(Spaed=None), 'unknown component "Spaed"; did you mean "Spade"?'),
    (unit(Weapon={"rnage": None}), 'components.Weapon.rnage: unknown key "rnage"; did you mean "range"?'),
    (unit(Weapon={"range": 257}), "components.Weapon.range: expected a whole number from 0 to 256"),
    (unit(Weapon={"range": None}), 'components.Weapon: "range" is missing'),
    (unit(Health={"current": 5}), "components.Health.current: the game sets this during play"),
    (unit(Position={"x": 1, "y": 1}), "the game adds Position during play"),
    (unit(Shot={"impact": "explosoin"}), 'unknown effect "explosoin"; did you mean "explosion"?'),
    (unit(Recruit={"rulesets": ["gunner"]}), 'rulesets[0]: expected a ruleset, but "gunner" is a unit'),
    (unit() | {"Health": {}}, 'Health is a component, so it belongs inside "components"'),
    (unit() | {"nmae": "x"}, 'nmae: unknown key "nmae"; did you mean "name"?'),
    (unit() | {"components": []}, "components: expected an object"),
    ({"id": "french", "texts": {}}, 'is "kind": "language" missing?'),
    ({"kind": "rulset"}, 'kind: unknown kind "rulset"; did you mean "ruleset"?'),
    ({"id": "gunner "}, 'the id "gunner " has a space at one end'),
    (patch("button_keys", Button=None), "components.Button: the game's screens need this"),
    (
        {"id": "theme", "pictures": dict.fromkeys(load_catalog().definitions["theme"].pictures)},
        "screens need",
    ),
    ({"id": 5}, "id: expected a text of 1 to 100 characters, but found 5"),
    ({"id": "gunner", "kind": "map"}, '"gunner" is already a unit, and a kind cannot change'),
    ({"extends": "guner"}, 'extends: unknown id "guner"; did you mean "gunner"?'),
    ({"id": "gunner", "extends": "gunner"}, 'gunner extends gunner; to patch it, leave out "extends"'),
    ([{"id": "x", "extends": "y"}, {"id": "y", "extends": "x"}], "a loop: x extends y extends x"),
    ([7], "[0]: expected an object {...}, but found 7"),
    (unit(Health=None), "components.Health: a unit needs Health"),
    ({"id": "ditch", "extends": "trench", "components": {"Size": {"width": 2}}}, "a trench cannot have Size"),
    (unit(Headquarters={}), "a unit cannot have Headquarters"),
    (unit(Loot={"gold": 1}), "a unit cannot have Loot"),
    (patch("hq", Headquarters=None), "an hq needs Headquarters"),
    (patch("trench", Trench=None), "a trench needs Trench"),
    (patch("trench", Health={"max": 1}), "a trench cannot have Health"),
    (patch("mud", Health={"max": 1}), "a terrain cannot have Health"),
    (patch("remains", Loot=None), "needs Loot"),
    (patch("hq", Size={"width": 3}), "components.Size: on classic_field, the HQ covers 6 tiles"),
    (unit(Animation={"run": "odd.png"}), "Animation.run: expected square frames side by side"),
    (patch("stone", Sprite={"image": "odd.png"}), "in sets of 16 as Tiling.joins is on"),
    ({"id": "classic", "phases": ["move", "move"]}, 'phases[1]: the phase "move" comes twice'),
    ([unit(Recruit=None), {"id": "classic", "roster": ["marksman"]}], '[1].roster[0]: "marksman" is in the'),
    ({"id": "classic_field", "rows": [ROW] * 11 + [ROW + "r"]}, "rows[11]: expected 22 characters"),
    ({"id": "classic_field", "rows": [ROW.replace(".", "?")] * 12}, 'rows[0]: "?" is not in the legend'),
    ({"id": "classic_field", "rows": [ROW] * 129}, "rows: expected a list of 1 to 128 items"),
    ({"id": "classic_field", "legend": {".": {"zone": 3}}}, "the players are 0 to 1, but found 3"),
    (side(hq=[0, 11]), "sides[0].hq: the HQ covers 4 tiles, and [0, 12] is off the board"),
    (side(spawn=[[-1, 0]]), "sides[0].spawn[0]: [-1, 0] is off the board"),
    (side(spawn=[[21, 0]]), "[21, 0] is not in the zone of player 0"),
    (side(spawn=[[1, 6]]), "[1, 6] is under the HQ"),
    (side(spawn=[[1, 0], [1, 0]]), "spawn[1]: [1, 0] comes twice"),
    (side(home_column=22), "the columns are 0 to 21"),
]
WARNINGS = [
    (unit("gunnar"), '"gunnar" is a new id; did you mean "gunner", to patch it?'),
    (unit(Recruit=None), 'no shop can offer "marksman": it has no Recruit'),
    (unit(Recruit={"weight": 0}), "its weight is 0"),
    (unit(Recruit={"rulesets": []}), "no ruleset with a shop lists it"),
    (unit(ActionPoints=None), "can never act"),
    ({"kind": "language", "texts": {"phase.by": "x"}}, 'no text with this key; did you mean "phase.buy"?'),
    (
        {"kind": "language", "texts": {"refusal.too_dear": "{costs}"}},
        'placeholder "costs"; did you mean "cost"?',
    ),
]


@pytest.mark.parametrize(("content", "said"), ERRORS, ids=[said for _, said in ERRORS])
def test_an_error_is_refused_by_name(tmp_path, content, said):
    mod = write(tmp_path, {"mine.json": content, "odd.png": picture(50, 32)})
    with pytest.raises(BadInput) as refusal:
        load_catalog([mod])
    assert said in str(refusal.value)
    assert {problem.file for problem in refusal.value.problems} == {str(mod / "mine.json")}


@pytest.mark.parametrize(("content", "said"), WARNINGS, ids=[said for _, said in WARNINGS])
def test_a_warning_does_not_stop_a_mod(tmp_path, content, said):
    mod = write(tmp_path, {"mine.json": content})
    (line,) = reported(mod)
    assert "warning: " in line
    assert said in line
    assert len(load_catalog([mod]).definitions) == len(load_catalog().definitions) + 1


@pytest.mark.parametrize("content", [unit("gunner_2"), unit(Sprite=None), unit(Sprite={"image": "odd.png"})])
def test_what_is_fine_draws_no_remark(tmp_path, content):
    assert reported(write(tmp_path, {"mine.json": content, "odd.png": picture(50, 32)})) == []


def test_problems_of_every_stage_come_at_once(tmp_path):
    wrong = unit(Helth={}, Sprite={"image": "gone.png"}, Shot={"impact": "nothing"})
    mod = write(tmp_path, {"a.json": "{", "b.json": wrong, "c.json": patch("hq", Health=None)})
    assert sorted(line[:6] for line in reported(mod)) == ["a.json", "b.json", "b.json", "b.json", "c.json"]


def places(value, keys=()):
    items = value.items() if isinstance(value, dict) else ()
    return [place for key, item in items for place in [(*keys, key), *places(item, (*keys, key))]]


PLACES = [
    (id, keys)
    for id in ("gunner", "hq", "trench", "remains", "classic", "classic_field")
    for keys in places(written(load_catalog().definitions[id]))
]
VALUES = st.sampled_from(
    [None, 0, 1, 8, 100, 10**6, -1, True, "", "gunner", "hq", [], [0], ["move"], {}, {"x": 1}]
)


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(PLACES), VALUES)
def test_a_patch_is_refused_or_can_be_played(tmp_path, place, value):
    id, keys = place
    for key in reversed(keys):
        value = {key: value}
    try:
        catalog = load_catalog([write(tmp_path, {"a.json": {"id": id} | value})])
    except BadInput as refusal:
        assert all(problem.file.endswith("a.json") for problem in refusal.problems)
        return
    assert catalog.get(Prefab, catalog.get(Ruleset, "classic").hq).kind == "hq"
    assert play(Match.from_catalog(catalog, {"ruleset": "classic"}), 30)
