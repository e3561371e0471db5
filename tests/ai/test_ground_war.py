"""Computer players in an open turn with a sheltered HQ, flags that pay, entry points and simple abilities."""

import pytest

from components import Attack, Counters, Health, Mind, Move, PickDoctrine, UsePower
from systems.buildings.queries import buildings
from systems.queries.board import distance_to
from systems.queries.turns import during
from tests.ai.generals import always, does, skill, soldier, when
from tests.ai.positions import modded, position, turn, unit
from trench_ecs import Match
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles
from trench_ecs.ai.trials.merits import on_trial

REACH = 3
MARKS = {
    ".": {"terrain": {"mud": 1}},
    "^": {"terrain": {"knoll": 1}},
    "S": {"terrain": {"store": 1}},
    "F": {"terrain": {"mud": 1}, "flag": 1},
    "b": {"terrain": {"camp": 1}, "zone": 0},
    "r": {"terrain": {"camp": 1}, "zone": 1},
}


def bonus(stat, on="self", **by):
    return does("bonus", modifiers=[{"stat": stat, **by}], on=on)


def able(id, kind, *abilities, **parts):
    return {"id": id, "kind": kind, "components": {"Abilities": {"list": list(abilities)}, **parts}}


def against(trait):
    return always(bonus("damage", percent=150)) | {"if": [{"trait": trait, "of": "other"}]}


def barrage_of(trait):
    softens = does("condition", on="other", modifiers=[{"stat": "damage_taken", "percent": 50}])
    ability = when("fired", softens) | {"if": [{"trait": trait}]}
    return able(f"{trait}_barrage", "doctrine", ability, Doctrine={"rulesets": ["frontline"]})


CONTENT = [
    {
        "id": "ground_war",
        "extends": "frontline",
        "name": "Ground War",
        "phases": ["open"],
        "commanders": True,
        "combat": {"hq_reach": REACH},
        "flags": {"damage": 0, "floor": 0, "shared": True},
    },
    able("frontline_hq", "hq", when("turn_began", does("damage", percent=0, amount=40), size=2)),
    {"id": "flag", "components": {"EntryPoint": {"blocked_within": 3}}},
    able("knoll", "terrain", always(bonus("range", add=2)), Terrain={}),
    able("store", "terrain", always(bonus("income", add=20)), Terrain={}, Building={}),
    {"id": "zeal", "kind": "counter", "components": {"Count": {"scope": "side", "max": 1}}},
    skill("urge", "self", bonus("damage", "friend", percent=80), shape="board", spends={"zeal": 1}),
    {"id": "commander_ashby", "abilities": {"skills": ["urge"]}},
    {"id": "high", "kind": "trait", "components": {"Trait": {"bonuses": [], "out_of_reach": True}}},
    soldier("kite", Traits={"ids": ["high"]}),
    soldier("fowler", Weapon={"reaches": ["high"]}),
    soldier("tin_opener", against("armour")),
    soldier("gun_hunter", against("artillery")),
    soldier("piper", always(bonus("damage", "other_friends", percent=60)) | {"size": 1}),
    soldier("splasher", when("fired", does("damage", percent=80), at="other", size=1)),
    soldier("dummy", Weapon={"damage": 1}),
    soldier("bus", Weapon=None, Morale=None, EntryPoint={"within": 1}),
    barrage_of("artillery"),
    barrage_of("armour"),
]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return modded(tmp_path_factory.mktemp("ground_war"), *CONTENT)


@pytest.fixture
def field(catalog):
    def set_up(*units, ground=(), **more):
        rows = [f"bb{''.join(dict(ground).get((x, y), '.') for x in range(2, 20))}rr" for y in range(12)]
        layout = {"id": "field", "rows": rows, "legend": MARKS, "sides": [{"hq": [0, 5]}, {"hq": [20, 5]}]}
        keys = {"ruleset": "ground_war", "map": layout, "commanders": ["commander_ashby"] * 2, "phase": None}
        return position(*units, catalog=catalog, **keys | more)

    return set_up


@pytest.fixture
def play(catalog):
    def turns(match, count=1, name="normal"):
        """The enemy only passes. The result is the army."""
        for _ in range(count):
            turn(name, match, catalog)
            if not match.snapshot.outcome:
                match.apply({"do": "end_turn"})
        return match.snapshot.army(0)

    return turns


@pytest.fixture
def liking(catalog):
    def points(match, own, tile, over):
        survey = Survey(during(match.view(0), "move"), catalog.get(Mind, "normal").weights, 0)
        judged = judge_tiles(survey, survey.view.occupants[own], [tile, over])
        return judged[tile] - judged[over]

    return points


def given(match, kind):
    return [one for one in match.history.commands if isinstance(one, kind)]


@pytest.mark.parametrize("name", ["easy", "normal", "rush", "gunline"])
def test_a_gun_goes_near_enough_to_hit_the_hq(field, play, name):
    match = field(unit("mortar", 0, 15, 5))
    play(match, 3, name)
    health = match.snapshot.hqs[1][Health]
    assert health.current < health.max


def test_a_distant_gun_is_no_threat_to_the_hq(field, catalog):
    match = field(unit("mortar", 1, 6, 5), unit("rifleman", 1, 6, 6))
    assert list(Survey(match.view(0), catalog.get(Mind, "normal").weights, 0).home.raiders) == [(6, 6)]


def test_the_hq_is_shot_at_from_beyond_its_guards(field, play):
    match = field(unit("rifleman", 0, 18, 5))
    [rifleman] = play(match)
    assert given(match, Attack) and distance_to(rifleman.tile, match.snapshot.hqs[1]) == REACH


def test_a_flag_that_takes_no_toll_is_taken_back_late_in_the_match(field, play):
    match = field(unit("rifleman", 0, 12, 9), ground={(7, 2): "F"}, flags=[1], round=12)
    play(match, 3)
    assert match.snapshot.flags[0].owner == 0


def test_a_building_beyond_one_move_is_walked_to(field, play):
    match = field(unit("rifleman", 0, 9, 7), ground={(9, 1): "S"})
    play(match, 2)
    assert buildings(match.snapshot)[9, 1].owner == 0


def test_the_reserve_comes_in_at_a_flag(field, play):
    [rifleman] = play(field(unit("rifleman", 0, 0, 1), ground={(13, 2): "F"}, flags=[0]))
    assert rifleman.tile == (13, 2)


def test_a_tile_that_shuts_the_enemys_entry_point_is_liked(field, liking):
    def near(owner):
        army = unit("rifleman", 0, 9, 5), unit("scout", 0, 14, 4)
        return liking(field(*army, ground={(13, 0): "F"}, flags=[owner]), (9, 5), (10, 0), (9, 0))

    assert near(1) > near(None)


def test_an_unarmed_entry_point_is_bought_and_parked_out_of_reach(field, play):
    match = field(unit("sniper", 1, 16, 5), gold=[50, 0], offers=["bus", None, None, None, None])
    bus = next(one for one in play(match, 2) if one.prefab == "bus")
    assert 4 < bus.tile[0] < 12


def test_a_unit_fires_and_then_leaves(field, play):
    match = field(unit("armoured_car", 0, 9, 5), unit("flamethrower", 1, 12, 5))
    play(match)
    assert [one.do for one in match.history.commands][:2] == ["attack", "move"]


def test_a_knoll_is_climbed_for_its_range(field, play):
    match = field(unit("rifleman", 0, 5, 5), unit("mortar", 1, 14, 5, hp=5), ground={(8, 5): "^"})
    play(match)
    assert given(match, Move)[0].to == (8, 5) and not match.snapshot.army(1)


@pytest.mark.parametrize("row", [3, 7])
def test_a_shot_is_fired_from_inside_an_aura(field, play, row):
    army = unit("piper", 0, 9, row, ap=0), unit("tank", 0, 8, 5)
    match = field(*army, unit("medic", 1, 11, 5))
    play(match)
    assert distance_to(given(match, Attack)[0].unit, match.snapshot.occupants[9, row]) == 1


@pytest.mark.parametrize("row", [3, 7])
def test_a_splash_goes_where_enemies_stand_together(field, play, row):
    enemies = (unit("dummy", 1, 11, y) for y in (3, 7))
    match = field(unit("splasher", 0, 10, 5), *enemies, unit("dummy", 1, 12, row))
    play(match)
    assert given(match, Attack)[0].target[1] == row


def test_a_unit_does_not_fear_what_cannot_reach_it_and_most_fears_its_counter(field, liking):
    def risk(own, enemy):
        return -liking(field(unit(own, 0, 5, 5), unit(enemy, 1, 14, 5)), (5, 5), (9, 5), (5, 5))

    assert risk("kite", "rifleman") < risk("kite", "fowler")
    assert risk("tank", "gun_hunter") < risk("tank", "tin_opener")


@pytest.mark.parametrize(
    ("enemy", "best"), [("tank", "tin_opener"), ("mortar", "gun_hunter"), ("kite", "fowler")]
)
def test_the_counter_to_the_enemys_army_is_bought(field, play, enemy, best):
    offers = ["rifleman", "tin_opener", "gun_hunter", "fowler", None]
    match = field(*(unit(enemy, 1, 18, y) for y in (1, 2)), gold=[50, 0], offers=offers)
    assert [one.prefab for one in play(match)] == [best]


@pytest.mark.parametrize(("own", "best"), [("mortar", 0), ("tank", 1)])
def test_a_doctrine_is_picked_for_this_army(field, play, own, best):
    match = field(unit(own, 0, 5, 5), round=3, doctrine_offers=["artillery_barrage", "armour_barrage"])
    play(match)
    assert match.history.commands[0] == PickDoctrine(best)


@pytest.mark.parametrize("have_fired", [False, True])
def test_a_power_comes_before_the_shots_that_it_helps_and_never_after(field, play, have_fired):
    rows = 4, 5, 6
    match = field(*(unit("machine_gunner", 0, 9, y) for y in rows), unit("tank", 1, 11, 5))
    for y in rows * have_fired:
        match.apply(Attack((9, y), (11, 5)))
    match.restore(match.snapshot.having(match.snapshot.players[0].having(Counters((("zeal", 1),)))))
    play(match)
    assert given(match, UsePower) == ([] if have_fired else match.history.commands[:1])


def test_mirrored_seats_make_mirrored_moves(field, catalog):
    west, east = field(unit("rifleman", 0, 5, 2)), field(unit("rifleman", 1, 16, 2), player=1)
    for match in (west, east):
        turn("normal", match, catalog)
    assert west.snapshot.units[0].tile[0] == 21 - east.snapshot.units[0].tile[0]


def test_no_unit_of_breakthrough_needs_a_trial():
    rules = Match.new("breakthrough").snapshot.rules
    assert not [id for id in on_trial(rules) if rules.prefabs[id].kind == "unit"]
