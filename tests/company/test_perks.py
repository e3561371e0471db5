"""Each perk is played twice, with and without it."""

import pytest

from components import Health, Morale
from systems.queries.modifiers import stats
from tests.company.making import CATALOG, attack, unit
from trench_ecs import Match
from trench_ecs.missions.veterans import Veteran, fits

ME, NEXT, NEAR, FAR, BEHIND = (5, 4), (6, 4), (7, 4), (8, 4), (4, 4)
END = {"do": "end_turn"}


def move(to, start=ME):
    return {"do": "move", "unit": start, "to": to}


def hp(tile):
    return lambda match: one[Health].current if (one := match.snapshot.occupants.get(tile)) else 0


def lost(tile):
    return lambda match: match.snapshot.occupants[tile][Health].max - hp(tile)(match)


def number(name, tile=ME):
    return lambda match: getattr(stats(match.snapshot, match.snapshot.occupants[tile]), name)


def morale(tile):
    return lambda match: match.snapshot.occupants[tile][Morale].current


def can_move(match):
    return any(command.do == "move" and command.unit == ME for command in match.legal_commands())


def trenches(match):
    return len(match.snapshot.trenches)


def foe(at, prefab="officer", **more):
    return unit(prefab, 1, at, **more)


def friend(at=BEHIND, **more):
    return unit("sapper", 0, at, **more)


def more(low, high=None):
    return lambda plain, own: low <= own - plain <= (high or low)


def percent(change):
    """Other bonuses are added to it, and numbers are rounded."""
    return lambda plain, own: abs(100 * (own - plain) / plain - change) <= 8


def gains(plain, own):
    return not plain and bool(own)


SHOOT, SHOT = [attack(ME, NEAR)], [END, attack(NEAR, ME)]
# By perk: its bearer and its condition, the other units, the commands, what is measured, and how it differs.
TRIALS = {
    "second_wind": ("medic", {"hp": 90}, [foe(NEAR)], SHOT, hp(ME), more(41)),
    "die_hard": ("medic", {"hp": 5}, [foe(NEAR)], SHOT, hp(ME), gains),
    "finisher": ("medic", {}, [foe(NEAR, hp=90)], SHOOT, hp(NEAR), more(-18, -16)),
    "quick_march": ("medic", {}, [], [], number("movement"), more(2)),
    "comrade": ("medic", {}, [friend(NEXT), foe(NEAR)], [END, attack(NEAR, NEXT)], lost(NEXT), more(-12)),
    "blood_up": ("medic", {}, [foe(NEAR, hp=1)], SHOOT, morale(ME), more(85)),
    "avenger": (
        "medic",
        {},
        [friend(NEXT), foe(NEAR)],
        [END, attack(NEAR, NEXT), END],
        number("damage"),
        percent(25),
    ),
    "lone_hand": ("medic", {}, [foe(NEAR)], SHOOT, lost(NEAR), percent(30)),
    "snap_shot": ("rifleman", {}, [foe(NEAR)], SHOT, lost(NEAR), gains),
    "fire_step": ("rifleman", {}, [], [{"do": "dig", "unit": ME}], number("range"), more(1)),
    "covering_fire": ("rifleman", {}, [foe(NEAR)], [*SHOOT, END], number("movement", NEAR), more(-2)),
    "running_start": ("cavalry", {}, [], [move(FAR)], number("damage", FAR), percent(30)),
    "bowl_over": ("cavalry", {}, [foe(NEXT)], [attack(ME, NEXT)], hp(NEAR), gains),
    "press_on": (
        "cavalry",
        {"at": BEHIND},
        [foe(NEXT, hp=1)],
        [move(ME, BEHIND), attack(ME, NEXT)],
        can_move,
        gains,
    ),
    "slip_away": ("scout", {"at": BEHIND}, [foe(NEAR)], [move(ME, BEHIND), *SHOOT], can_move, gains),
    "spotter": (
        "sniper",
        {},
        [foe(NEAR), friend(NEXT)],
        [*SHOOT, attack(NEXT, NEAR)],
        lost(NEAR),
        more(7, 9),
    ),
    "fieldcraft": ("sniper", {}, [foe(FAR)], [END, attack(FAR, ME)], lost(ME), percent(-35)),
    "ranging_shot": ("aa_gun", {}, [foe(NEAR)], [*SHOOT, END, END], number("range"), more(1)),
    "airburst": ("aa_gun", {}, [foe(NEAR), foe(FAR)], SHOOT, lost(FAR), gains),
    "canister": ("mortar", {}, [foe(NEXT)], [END, attack(NEXT, ME)], hp(NEAR), gains),
    "work_party": ("sapper", {}, [], [{"do": "dig", "unit": ME}], trenches, more(4)),
    "wrecker": (
        "sapper",
        {},
        [foe(NEAR)],
        [END, {"do": "dig", "unit": NEAR}, END, *SHOOT],
        lambda one: NEAR not in one.snapshot.trenches,
        gains,
    ),
    "field_dressing": ("officer", {}, [friend(hp=50)], [END], hp(BEHIND), more(15, 20)),
    "good_word": ("officer", {}, [friend()], [END, END], morale(BEHIND), more(15)),
    "pathfinder": ("officer", {}, [friend()], [], number("movement", BEHIND), more(1)),
    "button_up": ("tank", {}, [foe(NEAR), foe(FAR)], [*SHOT, attack(FAR, ME)], lost(ME), more(-20)),
    "ram": ("tank", {}, [foe(NEAR)], [move(NEXT)], lost(NEAR), gains),
    "power_dive": ("biplane", {}, [foe(NEXT)], [attack(ME, NEXT)], lost(NEXT), percent(40)),
}


def test_every_perk_has_a_trial():
    assert {perk.id for perk in CATALOG.prefabs("perk")} == {f"perk_{name}" for name in TRIALS}


@pytest.mark.parametrize("name", TRIALS)
def test_a_perk_does_what_it_says(name):
    prefab, condition, others, commands, measure, differs = TRIALS[name]
    assert fits(f"perk_{name}", Veteran(prefab), CATALOG)

    def played(*perks):
        units = [unit(prefab, 0, ME, perks=perks) | condition, *others]
        scenario = {"ruleset": "breakthrough", "map": "open", "units": units, "commands": commands}
        return measure(Match.from_scenario(scenario))

    plain, own = played(), played(f"perk_{name}")
    assert differs(plain, own), (plain, own)
