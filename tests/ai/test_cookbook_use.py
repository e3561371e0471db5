"""`normal` uses each mod of the cookbook to some purpose.

Most positions offer two choices that differ only by the mod. Each is also played upside down, so that no
tie-break passes for understanding.
"""

from functools import cache
from pathlib import Path

import pytest

from components import MATCH_UID, Attack, Counters, Health, Mission
from systems.buildings.queries import buildings
from systems.counters.queries import value_for
from tests.ai.positions import position, turn, unit
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog

COOKBOOK = Path(__file__).parents[2] / "examples" / "cookbook"
WIDTH, HEIGHT = 22, 12
LEGEND = {
    ".": {"terrain": {"mud": 1}},
    "~": {"terrain": {"water": 1}},
    "R": {"terrain": {"ruins": 1}},
    "F": {"terrain": {"mud": 1}, "flag": 1},
    "b": {"terrain": {"camp": 1}, "zone": 0},
    "r": {"terrain": {"camp": 1}, "zone": 1},
}


@cache
def recipe(name):
    return load_catalog([COOKBOOK / name])


class Field:
    """A plain map with an HQ at each end. All tiles are given the right way up."""

    def __init__(self, is_flipped):
        self.is_flipped = is_flipped

    def at(self, x, y):
        return x, HEIGHT - 1 - y if self.is_flipped else y

    def set_up(self, mod, *units, ground=(), **keys):
        marks = {self.at(*tile): mark for tile, mark in dict(ground).items()}
        rows = [f"bb{''.join(marks.get((x, y), '.') for x in range(2, WIDTH - 2))}rr" for y in range(HEIGHT)]
        layout = {"id": "field", "rows": rows, "legend": LEGEND, "sides": [{"hq": [0, 5]}, {"hq": [20, 5]}]}
        units = [one | {"at": self.at(*one["at"])} for one in units]
        self.catalog = recipe(mod)
        self.match = position(*units, catalog=self.catalog, **{"ruleset": "frontline", "map": layout, **keys})

    def count(self, holder, **counters):
        self.match.restore(self.view.having(holder.having(Counters(tuple(counters.items())))))

    def play(self, turns=1):
        """The enemy only passes."""
        for _ in range(turns):
            turn("normal", self.match, self.catalog)
            if not self.view.outcome:
                self.match.apply({"do": "end_turn"})

    @property
    def view(self):
        return self.match.snapshot

    def on(self, x, y):
        return self.view.occupants.get(self.at(x, y))

    def own(self, prefab):
        return next(one for one in self.view.army(0) if one.prefab == prefab)

    def enemies(self):
        return [one.prefab for one in self.view.army(1)]

    def shots(self):
        return [one for one in self.match.history.commands if isinstance(one, Attack)]

    def skills(self):
        return [one.skill for one in self.match.history.commands if hasattr(one, "skill")]


@pytest.fixture(params=[False, True], ids=["upright", "flipped"])
def field(request):
    return Field(request.param)


def test_an_aircraft_crosses_a_lake_to_finish_a_gun(field):
    lake = {(x, y): "~" for x in range(8, 13) for y in range(HEIGHT)}
    field.set_up("aircraft", unit("scout_plane", 0, 7, 3), unit("mortar", 1, 14, 3, hp=30), ground=lake)
    field.play()
    assert not field.enemies()


def test_a_transport_takes_soldiers_further_than_they_could_run(field):
    field.set_up(
        "transport", unit("troop_truck", 0, 3, 3), unit("rifleman", 0, 3, 2), unit("rifleman", 0, 3, 4)
    )
    field.play()
    assert field.skills() == ["pick_up", "drop_off"]
    assert [one.tile[0] > 3 + 5 for one in field.view.army(0) if one.prefab == "rifleman"] == [True, True]


def test_a_transport_leaves_those_who_are_where_they_should_be(field):
    units = unit("troop_truck", 0, 9, 3), unit("rifleman", 0, 10, 3)
    field.set_up("transport", *units, ground={(10, 3): "F"})
    field.play()
    assert not field.skills() and field.on(10, 3).prefab == "rifleman"


def test_a_shot_goes_to_the_duellist_who_cannot_answer(field):
    enemies = unit("duellist", 1, 10, 2), unit("duellist", 1, 12, 7)
    field.set_up("counter_attack", unit("sniper", 0, 9, 5), *enemies, phase="attack")
    field.play()
    assert [shot.target for shot in field.shots()] == [field.at(12, 7)]


def test_an_empty_gun_and_its_carrier_meet(field):
    field.set_up("ammunition", unit("trench_gun", 0, 6, 8), unit("carrier", 0, 6, 3))
    field.count(field.own("trench_gun"), ammo=0)
    field.play()
    assert value_for(field.view, field.own("trench_gun"), "ammo") == 3


def test_a_flag_is_taken_on_the_tile_that_the_gas_will_miss(field):
    units = unit("tank", 0, 7, 5), unit("gas_mortar", 1, 19, 5, morale=40)
    gas = [{"do": "skill", "unit": field.at(19, 5), "target": field.at(12, 5)}, {"do": "end_turn"}]
    flag = {(10, 5): "F", (10, 6): "F"}
    field.set_up("drifting_gas", *units, ground=flag, player=1, phase="attack", commands=gas)
    field.play()
    assert field.own("tank").tile == field.at(10, 6)
    assert field.at(10, 5) in [cloud.tile for cloud in field.view.clouds]


def test_a_mine_is_laid_on_the_flag_that_the_enemy_is_making_for(field):
    units = unit("minelayer", 0, 9, 3), unit("raider", 1, 15, 5)
    field.set_up("hidden_mine", *units, ground={(10, 4): "F"}, phase="attack")
    field.play()
    assert [cloud.tile for cloud in field.view.clouds] == [field.at(10, 4)]


def test_no_mine_is_laid_with_no_enemy_about(field):
    field.set_up("hidden_mine", unit("minelayer", 0, 9, 3), ground={(10, 4): "F"}, phase="attack")
    field.play()
    assert not field.view.clouds


def test_the_kill_goes_to_the_marauder_whom_it_heals(field):
    units = unit("marauder", 0, 10, 4), unit("marauder", 0, 10, 6, hp=40), unit("rifleman", 1, 10, 5, hp=45)
    field.set_up("life_steal", *units, phase="attack")
    field.play()
    assert [shot.unit for shot in field.shots()] == [field.at(10, 6)]


def test_the_powder_monkey_among_its_own_side_is_the_one_that_is_shot(field):
    monkeys = unit("powder_monkey", 1, 10, 3), unit("powder_monkey", 1, 10, 7)
    beside = unit("medic", 0, 10, 2, ap=0), unit("tank", 1, 11, 7)
    field.set_up("explode_on_death", unit("machine_gunner", 0, 8, 5), *monkeys, *beside, phase="attack")
    field.play()
    assert [shot.target for shot in field.shots()] == [field.at(10, 7)]


def test_militia_is_called_up_when_there_is_nothing_to_shoot(field):
    field.set_up("summoning", unit("bugler", 0, 6, 3), unit("tank", 1, 18, 5), phase="attack")
    field.play()
    assert sorted(one.prefab for one in field.view.army(0)) == ["bugler", "militia"]


def test_a_tank_hunter_picks_the_armour_that_only_it_can_destroy(field):
    enemies = unit("armoured_car", 1, 10, 3, hp=70), unit("sniper", 1, 10, 7, hp=70)
    field.set_up("class_bonus", unit("tank_hunter", 0, 8, 5), *enemies, phase="attack")
    field.play()
    assert field.enemies() == ["sniper"]


def test_a_big_tank_passes_a_narrow_ford_for_a_wide_one(field):
    river = {(8, y): "~" for y in range(HEIGHT) if y not in (4, 9, 10)}
    field.set_up("big_tank", unit("big_tank", 0, 5, 4), ground=river)
    field.play(3)
    assert field.own("big_tank").tile[0] > 8


def test_a_depot_by_the_way_is_taken(field):
    field.set_up("building", unit("armoured_car", 0, 4, 5), ground={(9, 4): "R"})
    field.play()
    assert buildings(field.view)[field.at(9, 4)].owner == 0


def test_at_night_a_sniper_closes_in_to_its_shorter_range(field):
    units = unit("sniper", 0, 6, 3), unit("medic", 1, 13, 3, hp=60)
    field.set_up("weather", *units, ruleset="all_weathers")
    field.count(field.view.entities[MATCH_UID], hour=3)
    field.play()
    assert not field.enemies() and field.shots()[0].unit[0] >= 8


def test_an_ironside_tank_uses_its_longer_move_for_a_kill(field):
    units = unit("tank", 0, 5, 3), unit("mortar", 1, 14, 3, hp=80)
    field.set_up("factions", *units, ruleset="two_armies", commanders=["ironsides", "guards"])
    field.play()
    assert not field.enemies()


@pytest.mark.parametrize(("enemy_at", "used"), [(11, ["over_the_top"]), (19, [])])
def test_a_commanders_power_is_kept_for_the_fight(field, enemy_at, used):
    army = [unit("machine_gunner", 0, 2 + 4 * bool(used), y) for y in (2, 3, 4, 5)]
    keys = {"ruleset": "high_command", "commanders": ["firebrand", "firebrand"]}
    field.set_up("commander_power", *army, unit("raider", 1, enemy_at, 3, stars=2), **keys)
    field.count(field.view.players[0], fury=200)
    field.play()
    assert field.skills() == used


def test_a_prowler_takes_a_flag_on_the_tile_where_it_stays_hidden(field):
    units = unit("prowler", 0, 6, 5, ap=1), unit("medic", 1, 11, 4)
    field.set_up("stealth", *units, ground={(10, 5): "F", (10, 6): "F"})
    turn("normal", field.match, field.catalog)
    assert field.view.flags[0].owner == 0 and not field.match.view(1).army(0)


def test_a_blunderbuss_picks_the_target_that_the_crash_will_finish(field):
    enemies = unit("rifleman", 1, 10, 3, hp=40), unit("rifleman", 1, 10, 7, hp=40), unit("tank", 1, 10, 8)
    field.set_up("knock_back", unit("blunderbuss", 0, 10, 5), *enemies, phase="attack")
    field.play()
    assert sorted(field.enemies()) == ["rifleman", "tank"]


def test_an_agitator_walks_up_to_a_battered_tank_and_wins_it_over(field):
    field.set_up("converting", unit("agitator", 0, 6, 3, morale=60), unit("tank", 1, 12, 3, hp=180))
    field.play()
    assert field.own("tank")[Health].current == 180


def test_the_kill_goes_to_the_cadet_whom_it_makes_an_officer(field):
    veterans = unit("rifleman", 0, 8, 4, level=2), unit("cadet", 0, 8, 7, level=2)
    field.set_up("evolving", *veterans, unit("scout", 1, 10, 5, hp=20), phase="attack")
    field.play()
    assert field.on(8, 7).prefab == "officer"


def test_a_mission_is_followed_into_its_ambush_and_through_it():
    catalog = recipe("map_event")
    match = start_mission(catalog.get(Mission, "ambush"), catalog)
    events = []
    while not match.snapshot.outcome and match.snapshot.turn.round <= 12:
        events += turn(["hard", "easy"][match.snapshot.turn.player], match, catalog)
    assert "said" in [event.event for event in events] and match.state()["winner"] == 0
