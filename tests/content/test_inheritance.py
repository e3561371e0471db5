from typing import Annotated, ClassVar

import pytest

from components import Animation, Health, Language, Prefab, Ruleset, Spade, Sprite, Weapon, record
from components.base import COMPONENTS, DEFINITIONS, Definition, Few, Look, Picture, Ref
from tests.content.making import MARKSMAN, SAMPLES, picture, reported, unit, write
from trench_ecs import BadInput, Match
from trench_ecs.content.rules import roster
from trench_ecs.content.schema import content_schema
from trench_ecs.mods.loading import check_shipped, load_catalog


def loaded(tmp_path, *entries, **files):
    return load_catalog([write(tmp_path / "mod", {"a.json": list(entries), **files})])


def test_the_shipped_content_passes_the_check():
    assert check_shipped() == []


def test_a_child_merges_key_by_key_and_joins_the_shop(tmp_path):
    catalog = loaded(tmp_path, unit(Weapon={"range": 9}, Spade=None))
    gunner, child = catalog.get(Prefab, "gunner"), catalog.get(Prefab, "marksman")
    assert child[Weapon] == Weapon(gunner[Weapon].damage, 9)
    assert child.get(Spade) is None
    assert child[Animation] == gunner[Animation]
    assert "marksman" in roster(catalog, catalog.get(Ruleset, "classic"))


def test_a_child_does_not_pass_for_its_parent(tmp_path):
    child = loaded(tmp_path, unit("storm_trooper")).get(Prefab, "storm_trooper")
    assert (child.name, child.description) == ("Storm Trooper", "")


def test_a_patch_reaches_children_and_leaves_the_shipped_content_alone(tmp_path):
    first = write(tmp_path / "a", {"a.json": unit()})
    patch = write(tmp_path / "b", {"gunner.json": {"name": "Rifleman", "components": {"Health": {"max": 7}}}})
    catalog = load_catalog([first, patch])
    assert catalog.get(Prefab, "marksman")[Health] == Health(7)
    assert catalog.get(Prefab, "gunner").name == "Rifleman"
    assert "name.gunner" not in catalog.get(Language, "en").texts
    assert load_catalog().get(Prefab, "gunner").name == "Gunner"


def test_a_kind_is_inherited_a_list_replaces_and_null_removes(tmp_path):
    child = {"id": "quick", "extends": "classic", "phases": ["move"], "shop": None, "promotions": None}
    ruleset = loaded(tmp_path, child).get(Ruleset, "quick")
    assert (ruleset.phases, ruleset.shop, ruleset.promotions) == (("move",), None, ())


def test_a_new_picture_drops_the_inherited_strips_and_portrait(tmp_path):
    own_run = unit("runner", Sprite={"image": "a.png"}, Animation={"run": "a.png"})
    catalog = loaded(tmp_path, unit(Sprite={"image": "a.png"}), own_run, **{"a.png": picture()})
    still = catalog.get(Prefab, "marksman")
    key = still[Sprite].image
    assert (still[Sprite], still.get(Animation), catalog.files[key]) == (Sprite(key), None, picture())
    assert catalog.get(Prefab, "runner")[Animation] == Animation(run=key)


def test_a_path_is_relative_to_the_file_that_wrote_it(tmp_path):
    files = {
        "one/parent.json": unit("parent", Sprite={"image": "a.png"}),
        "one/a.png": picture(colour="red"),
        "two/child.json": {"extends": "parent"},
        "two/a.png": picture(colour="blue"),
    }
    catalog = load_catalog([write(tmp_path, files)])
    assert catalog.files[catalog.get(Prefab, "child")[Sprite].image] == picture(colour="red")


def test_one_id_may_be_split_over_files_but_no_key_set_twice(tmp_path):
    mod = write(
        tmp_path, {"a.json": MARKSMAN, "b.json": {"id": "marksman", "components": {"Spade": {"ap": 2}}}}
    )
    assert load_catalog([mod]).get(Prefab, "marksman")[Spade] == Spade(2)
    write(mod, {"c.json": {"id": "marksman", "components": {"Health": {"max": 1}}}})
    (line,) = reported(mod)
    assert line.startswith("c.json: components.Health.max: this is set twice in one mod")


def test_a_later_mod_wins_with_a_warning(tmp_path):
    mods = [
        write(tmp_path / str(hp), {"gunner.json": {"components": {"Health": {"max": hp}}}}) for hp in (1, 2)
    ]
    assert load_catalog(mods).get(Prefab, "gunner")[Health].max == 2
    (line,) = reported(*mods)
    assert "components.Health.max: warning: another mod also patches this" in line


def test_extends_on_an_existing_id_replaces_it(tmp_path):
    catalog = loaded(tmp_path, {"id": "grenadier", "extends": "gunner"})
    assert catalog.get(Prefab, "grenadier")[Weapon] == catalog.get(Prefab, "gunner")[Weapon]


def test_a_parents_mistake_is_reported_once_in_its_own_file(tmp_path):
    children = [{"id": id, "extends": "marksman"} for id in ("left", "right")]
    mod = write(tmp_path, {"children.json": children, "parent.json": unit(Health={"max": 0})})
    (line,) = reported(mod)
    assert line.startswith("parent.json: components.Health.max: expected a whole number from 1")


def test_inheritance_has_a_limit(tmp_path):
    def chain(depth):
        return [{"id": f"u{n}", "extends": f"u{n - 1}" if n else "gunner"} for n in range(depth)]

    assert "u31" in loaded(tmp_path, *chain(32)).definitions
    with pytest.raises(BadInput, match=r"\[32\]\.extends: inheritance is more than 32 deep"):
        loaded(tmp_path, *chain(2000))


def test_the_number_of_prefabs_has_a_limit(tmp_path):
    with pytest.raises(BadInput, match="more than 5,000 prefabs"):
        loaded(tmp_path, *(unit(f"u{n}") for n in range(5001)))


def test_a_language_never_changes_the_hash(tmp_path):
    mod = write(tmp_path, {"xx.json": {"kind": "language", "texts": {"name.gunner": "Fusilier"}}})
    assert Match.new("classic", mods=[mod]).hash() == Match.new("classic").hash()


def test_a_mod_in_format_1_still_loads():
    assert reported(SAMPLES / "format_1") == []
    state = Match.new("duel", mods=[SAMPLES / "format_1"]).state()
    assert [player["gold"] for player in state["players"]] == [100, 200]
    assert state["players"][0]["offers"] == ["marksman"] * 3


@pytest.fixture
def new_records():
    @record
    class Pennant(Look):
        """A flag."""

        by_terrain: dict[Annotated[str, Ref("terrain")], Picture | tuple[Picture, ...]]
        """A picture for each terrain."""

    @record
    class Medal(Definition):
        KINDS: ClassVar = ("medal",)

        id: str
        kills: Few

    yield Pennant, Medal
    del COMPONENTS["Pennant"], DEFINITIONS["medal"]


def test_a_new_component_or_kind_is_moddable_with_no_further_work(tmp_path, new_records):
    pennant, medal = new_records
    flagged = unit(Pennant={"by_terrain": {"mud": ["a.png"]}})
    catalog = loaded(tmp_path, flagged, {"kind": "medal", "id": "star", "kills": 3}, **{"a.png": picture()})
    assert catalog.files[catalog.get(Prefab, "marksman")[pennant].by_terrain["mud"][0]] == picture()
    assert catalog.get(medal, "star").kills == 3
    described = content_schema()["$defs"]["Pennant"]["properties"]["by_terrain"]
    assert described["description"] == "A picture for each terrain."
    with pytest.raises(BadInput, match='unknown terrain "mudd"; did you mean "mud"'):
        loaded(tmp_path, unit(Pennant={"by_terrain": {"mudd": "a.png"}}))
