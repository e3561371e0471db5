"""A named soldier in a match, and what the match leaves of a company."""

import json
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from components import Ability, Health, Kill, Load, Map, Placement, Ruleset, Transform
from components.veterans import Carries, Soldier
from systems.counters.queries import value_for
from systems.queries.breakdown import unit_numbers
from systems.queries.growth import level_of, stars_of
from tests.company.making import CATALOG, MOD, PLACES, TESTS, attack, battle, unit
from tests.content.making import reported, write
from trench_ecs import Match
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.verifying import verify
from trench_ecs.missions.veterans import (
    Fallen,
    Veteran,
    aftermath,
    can_equip,
    can_merge,
    enlist,
    fits,
    merged,
    perk_choices,
    renamed,
)
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.content import checked, exported

HERE, THERE, RESERVE = PLACES
EDDA = Veteran("rifleman", 2, 1, 1, "Edda Tarn", ("perk_finisher",), battles=2, kills=1)
ODO = Veteran("rifleman", number=2, name="Odo Voss")
PREY = unit("scout", 1, (7, 4), hp=1)
END = {"do": "end_turn"}


@pytest.fixture(scope="module")
def modded():
    return load_catalog([MOD])


def after(match, *company):
    return aftermath(company, match.view(0), 0, "trial")


def on_turn_end(effect, **keys):
    return (Ability((effect,), "turn_ended", each=True, **keys),)


def test_a_veteran_comes_with_name_record_perks_kit_and_wounds(modded):
    veteran = replace(EDDA, perks=("sample_tough", "gone"), kit=("sample_satchel",), wounds=50)
    there = battle([veteran], catalog=modded, ruleset="sample_service").snapshot.occupants[HERE]
    most = 110 * battle([ODO], ruleset="frontline").snapshot.occupants[HERE][Health].max // 100 * 120 // 100
    assert there[Soldier] == Soldier("Edda Tarn", 1, 2, 1)
    assert there[Carries] == Carries(("sample_tough", "sample_satchel"))
    assert there[Health] == Health(most, (most + 1) // 2)


def test_an_unnamed_veteran_is_a_plain_unit():
    there = battle([Veteran("rifleman", 2)]).snapshot.occupants[HERE]
    assert Soldier not in there and Carries not in there and level_of(there) == 2


def test_kit_lends_its_skills_and_counters(modded):
    match = battle([replace(ODO, kit=("sample_satchel",))], unit("tank", 1, (7, 4)), catalog=modded)
    [lob] = (one for one in match.legal_commands() if getattr(one, "skill", "") == "sample_lob")
    assert value_for(match.snapshot, match.snapshot.occupants[HERE], "sample_grenades") == 2
    match.apply(lob)
    assert value_for(match.snapshot, match.snapshot.occupants[HERE], "sample_grenades") == 1


def test_a_numbers_parts_credit_the_perk(modded):
    view = battle([replace(EDDA, perks=("sample_tough", "perk_quick_march"))], catalog=modded).snapshot
    last = {one.name: one.parts[-1].source.key for one in unit_numbers(view, view.occupants[HERE])}
    assert (last["health"], last["movement"]) == ("name.sample_tough", "name.perk_quick_march")


def test_a_kill_is_counted_and_lasts_through_undo_saves_and_replays(tmp_path):
    match = battle([EDDA], PREY)
    events = [event.event for event in match.apply(attack(HERE, (7, 4)))]
    assert events.index("promoted") < events.index("perk_earned")
    match.save(path := tmp_path / "battle.trench")
    loaded = Match.load(path)
    verify(loaded)
    assert json.loads(path.read_bytes())["format"] == 3
    assert after(loaded, EDDA, ODO) == ((replace(EDDA, level=3, battles=3, kills=2), ODO), ())
    loaded.apply({"do": "undo"})
    assert loaded.snapshot.occupants[HERE][Soldier].kills == 1


@pytest.mark.parametrize(("kills", "during", "afterwards"), [(0, 1, 2), (1, 2, 2), (3, 2, 3)])
def test_with_experience_kills_and_battles_raise_the_level(kills, during, afterwards):
    soldier = replace(ODO, kills=kills)
    match = battle([soldier], PREY, experience=[2, 5])
    match.apply(attack(HERE, (7, 4)))
    assert level_of(match.snapshot.occupants[HERE]) == during
    assert after(match, soldier).survivors[0].level == afterwards


def test_wounds_come_back_as_they_went_in():
    company = [replace(EDDA, wounds=37), replace(ODO, wounds=99)]
    assert [one.wounds for one in after(battle(company), *company).survivors] == [37, 99]


def test_the_fallen_keep_the_kills_of_their_last_battle():
    edda = replace(EDDA, wounds=95)
    match = battle([edda, ODO], PREY, unit("sniper", 1, (9, 4)))
    for command in (attack(HERE, (7, 4)), END):
        match.apply(command)
    assert [one.name for one in match.apply(attack((9, 4), HERE)) if one.event == "soldier_fell"] == [
        EDDA.name
    ]
    survivors, [fallen] = after(match, edda, ODO)
    assert survivors == (replace(ODO, battles=1),)
    assert fallen == Fallen(replace(edda, level=3, battles=3, kills=2, wounds=99), "trial")


def test_one_who_is_sold_or_taken_off_the_board_lives():
    match = battle([EDDA, ODO], script=on_turn_end(Kill("destroy", quietly=True, on="self")))
    match.apply({"do": "sell", "unit": HERE})
    match.apply(END)
    assert not match.snapshot.army(0)
    assert after(match, EDDA, ODO) == ((replace(EDDA, battles=3), replace(ODO, battles=1)), ())


def test_a_new_kind_keeps_name_and_perks():
    match = battle([EDDA], script=on_turn_end(Transform("transform", "officer")))
    match.apply(END)
    assert match.snapshot.occupants[HERE][Carries].ids == EDDA.perks
    assert after(match, EDDA).survivors == (replace(EDDA, prefab="officer", battles=3),)


def test_a_passenger_lives_as_long_as_the_carrier():
    script = on_turn_end(Load("load", trait="line"), size=1)
    match = battle([EDDA], unit("lorry", 0, (6, 4), hp=1), unit("sniper", 1, (9, 4)), script=script)
    match.apply(END)
    assert HERE not in match.snapshot.occupants and not after(match, EDDA).fallen
    match.apply(attack((9, 4), (6, 4)))
    assert [one.veteran.name for one in after(match, EDDA).fallen] == [EDDA.name]


@pytest.mark.parametrize(
    "company", [[EDDA, Veteran("medic"), Veteran("rifleman")], [Veteran("rifleman"), Veteran("medic"), EDDA]]
)
def test_a_merge_with_a_plain_unit_keeps_the_soldier(company):
    match = battle(company)
    match.apply({"do": "merge", "unit": RESERVE, "onto": HERE})
    assert match.snapshot.occupants[HERE][Carries].ids == EDDA.perks
    assert after(match, EDDA).survivors == (replace(EDDA, stars=2, battles=3),)


def test_two_named_soldiers_do_not_merge_in_a_match():
    match = battle([EDDA, Veteran("medic"), ODO])
    assert not [one for one in match.legal_commands() if one.do == "merge"]
    with pytest.raises(BadInput, match="only between battles"):
        match.apply({"do": "merge", "unit": RESERVE, "onto": HERE})


def test_a_bystander_with_a_name_is_left_out_of_a_merge():
    plain = [unit("rifleman", 0, at) for at in ((6, 4), (0, 0), (0, 1))]
    match = battle([EDDA], *plain, ruleset="frontline")
    match.apply({"do": "merge", "unit": (0, 0), "onto": (6, 4)})
    assert [(stars_of(one), Soldier in one) for one in match.snapshot.army(0)] == [(1, True), (2, False)]


def test_names_go_by_the_seed_and_are_not_repeated():
    company = []
    for _ in range(40):
        company.append(enlist("rifleman", 7, company[20:], CATALOG, fallen=[*map(Fallen, company[:20])]))
    assert [one.number for one in company] == [*range(1, 41)]
    assert len({part for one in company for part in one.name.split()}) == 80
    assert company[0] == enlist("rifleman", 7, [], CATALOG) != enlist("rifleman", 8, [], CATALOG)


def test_without_names_a_soldier_has_a_number():
    assert enlist("rifleman", 1, [ODO], replace(CATALOG, definitions={})).name == "3"


@pytest.mark.parametrize(
    ("typed", "name"), [(" {a}\n b ", "{a} b"), ("\t", "Odo Voss"), ("x" * 30, "x" * 24)]
)
def test_a_typed_name_is_one_short_line(typed, name):
    assert renamed(ODO, typed).name == name


def test_each_level_offers_three_perks_with_one_of_the_class():
    soldier = replace(ODO, level=5)
    offers = []
    while offered := perk_choices(soldier, CATALOG, 1):
        offers.append(offered)
        soldier = replace(soldier, perks=(*soldier.perks, offered[1]))
    assert [len(set(one)) for one in offers] == [3] * 4 and len(set(soldier.perks)) == 4
    assert not fits(offers[0][0], Veteran("medic"), CATALOG)
    assert all(set(one).isdisjoint(after) for one, after in pairwise(offers))
    assert all(fits(id, soldier, CATALOG) for offered in offers for id in offered)


def test_kit_fits_by_trait_or_unit_unless_ruled_out(modded):
    units = "rifleman", "sniper", "tank", "medic", "gone"
    assert [fits("sample_satchel", Veteran(one), modded) for one in units] == [
        True,
        True,
        False,
        False,
        False,
    ]
    kits = (), ("sample_satchel",), ("a", "b")
    assert [can_equip("sample_satchel", replace(ODO, kit=kit), modded) for kit in kits] == [
        True,
        False,
        False,
    ]


def test_a_merge_between_battles_loses_no_kit():
    one, other = replace(ODO, kit=("a",), wounds=40, kills=2), replace(EDDA, kit=("a", "b"))
    grown = replace(one, stars=2, level=2, kit=("a", "b"), wounds=20, kills=3, battles=2)
    assert merged(one, other) == (grown, ("a",))
    assert can_merge(one, other) and not can_merge(one, one) and not can_merge(grown, other)


def test_the_sample_of_scenario_5_plays():
    match = Match.from_scenario(json.loads((TESTS / "cli" / "samples" / "scenario_5.json").read_bytes()))
    [edda] = match.state()["units"]
    assert (edda["name"], edda["kills"], edda["carries"]) == ("Edda Tarn", 1, ["perk_finisher"])


def test_the_sample_of_save_format_3_opens_and_plays_on():
    match = Match.load(TESTS / "saves" / "samples" / "format_3.trench")
    verify(match)
    assert match.hash() == "75018fdf3efcad01f2b2787b15b4f82e"
    assert [one.veteran.name for one in after(match, EDDA, ODO).fallen] == ["Odo Voss"]
    match.apply(END)


def test_a_scenario_names_unknown_kit():
    with pytest.raises(BadInput, match=r'units\[0\].perks\[0\].*did you mean "perk_ram"'):
        Match.from_scenario({"ruleset": "classic", "units": [unit("gunner", 0, (5, 4), perks=["perk_rum"])]})


def test_a_server_gets_what_a_maps_units_carry(modded):
    ruleset, layout = modded.get(Ruleset, "frontline"), modded.get(Map, "open")
    placed = Placement("rifleman", 0, HERE, name="Boss", carries=("sample_satchel",))
    catalog = checked(exported(modded, ruleset, replace(layout, units=(placed,))))
    assert {"sample_satchel", "sample_lob", "sample_grenades"} <= catalog.definitions.keys()


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"id": "x", "kind": "kit", "components": {}}, "a kit needs Kit"),
        ({"id": "x", "kind": "perk", "components": {"Perk": {}, "Fits": {"traits": ["lin"]}}}, '"line"'),
        ({"id": "x", "extends": "rifleman", "components": {"Fits": {}}}, "Fits does nothing on a unit"),
        ({"id": "x", "extends": "frontline", "experience": [3, 2]}, "higher than the one before"),
    ],
)
def test_check_explains_a_mistake(tmp_path, entry, words):
    assert words in "\n".join(reported(write(tmp_path / "mod", {"a.json": entry})))


def test_the_sample_mod_and_the_manuals_example_are_sound(tmp_path):
    page = (TESTS.parent / "docs" / "veterans.md").read_text(encoding="utf-8")
    entries, scenario = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    mod = write(tmp_path / "mod", {"a.json": entries})
    assert reported(MOD, mod) == []
    match = Match.from_scenario(scenario, mods=[mod])
    assert match.snapshot.occupants[HERE][Health].current == 50 + 20
