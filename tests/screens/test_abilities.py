"""Abilities, extra skills, powers and counters on the screen, through gestures."""

from itertools import product
from pathlib import Path

import esper
import pytest

from components import Health, Mission, Owner, Sprite, UseExtraSkill, UsePower
from components.screen import Callout, Drawn, Faint, Insets, Layer, Lifetime, Marks, Pose, Zone
from tests.content.making import write
from tests.driver import Driver, unit
from tests.frontline import field
from tests.screens.test_layout import each_choice, each_line, each_tooltip, screen_faults, values
from trench_ecs.screens.campaign.mission import begin_mission

COOKBOOK = Path(__file__).parents[2] / "examples" / "cookbook"
HURT = {"effect": "damage", "percent": 0, "amount": 10, "pierces": True}


def skill(id, name, *effects, **fields):
    parts = {"morale": 0, "target": "enemy", "range": 4, "effects": effects} | fields
    return {"id": id, "kind": "skill", "name": name, "components": {"Skill": parts}}


def gunner(id, **abilities):
    return {"id": id, "extends": "gunner", "name": id.capitalize(), "components": {"Abilities": abilities}}


ECHO = {"when": "took_damage", "name": "Echo", "effects": [HURT | {"amount": 1, "on": "other"}]}
LOOT = {"when": "killed", "name": "Plunder", "effects": [{"effect": "gold", "amount": 15}]}
LONG = {
    "when": "attacked",
    "whose": "friend",
    "within": 3,
    "if": [{"number": "hp_percent", "of": "subject", "at_most": 50}, {"stands_in": "trench"}],
    "size": 2,
    "uses": 3,
    "effects": [HURT, {"effect": "heal", "of_max": 10}, {"effect": "push", "crash": 5}],
}
CLASSIC_MOD = [
    skill("jab", "Jab", HURT, charges=2, cooldown=2),
    skill("stun", "Stun", {"effect": "forbid", "actions": ["move"], "on": "enemy"}, free=True),
    skill("rest", "Rest", {"effect": "heal", "amount": 7}, target="self"),
    skill("strike", "Air Strike", HURT, target="tile", range=None, size=1, gold=30),
    skill("levy", "Levy", {"effect": "gold", "amount": 5}, target="self"),
    gunner("veteran", skills=["jab", "stun", "rest"], list=[LOOT]),
    gunner("echo", list=[ECHO]),
    gunner("windbag", list=[LONG | {"size": size} for size in range(1, 13)]),
    {"id": "thorn", "kind": "ability", "name": "Thorns", "components": {"Ability": ECHO | {"name": ""}}},
    {
        "id": "prickly",
        "kind": "trait",
        "components": {"Trait": {"bonuses": []}, "Abilities": {"list": ["thorn"]}},
    },
    {"id": "hedgehog", "extends": "gunner", "components": {"Traits": {"ids": ["prickly"]}}},
    {"id": "airborne", "extends": "classic", "name": "Airborne", "abilities": {"skills": ["strike", "levy"]}},
]


@pytest.fixture
def modder(tmp_path):
    with Driver(mods=[write(tmp_path, {"a.json": CLASSIC_MOD})]) as user:
        yield user


@pytest.fixture
def cook():
    """Starts a Frontline battle with one mod of the cookbook."""
    users = []

    def start(mod, *units, **scenario):
        users.append(user := Driver(mods=[COOKBOOK / mod]))
        user.game.change_settings(auto_phase_end=False)
        user.start(**{"ruleset": "frontline", "map": "open", "phase": "attack", "units": units} | scenario)
        return user

    yield start
    for user in users:
        user.__exit__()


def shown(user, *kinds):
    with user.screen.world:
        return [parts for _, parts in esper.get_components(*kinds)]


def look_of(user, thing, kind):
    with user.screen.world:
        return esper.try_component(user.screen.situation.entities[thing.uid], kind)


def marked(user, name):
    return {tile for (marks,) in shown(user, Marks) if marks.name == name for tile in marks.tiles}


def hp(user, tile):
    return user.view.occupants[tile][Health].current


def end_round(user):
    for _ in range(2):
        user.press("e")
        user.settle()
        while user.top != "Battle":
            user.press("enter")
            user.settle()


def duel(user, **scenario):
    units = [unit("veteran", 0, (6, 4), hp=50), unit("gunner", 1, (8, 4)), unit("gunner", 1, (9, 4), hp=5)]
    user.start(**{"phase": "attack", "units": units} | scenario)


def test_return_fire_is_foretold_called_out_and_logged(cook):
    user = cook("counter_attack", unit("rifleman", 0, (6, 4)), unit("duellist", 1, (8, 4)))
    before = hp(user, (6, 4))
    user.hover_tile((8, 4))
    foretold = user.texts()
    assert "Sets off: Return fire" in foretold and user.sees("When attacked, if the attacker is in range")
    user.click_tile((8, 4))
    assert f"Your Rifleman: {before - hp(user, (6, 4))} damage" in foretold
    user.until(lambda: shown(user, Callout))
    assert [callout.text for (callout,) in shown(user, Callout)] == ["Return fire"]
    assert [marks.tiles for marks, _ in shown(user, Marks, Lifetime)] == [{(6, 4)}]
    user.wait(4)
    assert not shown(user, Callout) and not shown(user, Marks, Lifetime)
    user.press("b")
    assert user.sees("Red Duellist hit Blue Rifleman") and user.sees("HP (Return fire)")


@pytest.mark.parametrize(
    ("mod", "shooter", "target", "line"),
    [
        ("life_steal", unit("marauder", 0, (7, 4), hp=10), unit("tank", 1, (8, 4)), "Marauder: +"),
        ("knock_back", unit("blunderbuss", 0, (7, 4)), unit("tank", 1, (8, 4)), "Tank is pushed 1 tile"),
        (
            "evolving",
            unit("cadet", 0, (7, 4), level=2),
            unit("scout", 1, (8, 4), hp=1),
            "Cadet becomes Officer",
        ),
        (
            "explode_on_death",
            unit("rifleman", 0, (7, 4), hp=9),
            unit("powder_monkey", 1, (8, 4), hp=1),
            "Your Rifleman: 9 damage, destroyed",
        ),
    ],
)
def test_the_forecast_lists_what_a_shot_sets_off(cook, mod, shooter, target, line):
    user = cook(mod, shooter, target, unit("tank", 0, (3, 1)), unit("tank", 1, (18, 1)))
    user.click_tile((7, 4))
    user.hover_tile((8, 4))
    assert user.sees(line)


def test_the_forecast_of_a_move_lists_what_the_ground_does(tmp_path):
    barbs = {
        "id": "wire",
        "components": {"Abilities": {"list": [{"when": "entered", "effects": [HURT | {"on": "self"}]}]}},
    }
    with Driver(mods=[write(tmp_path, {"a.json": barbs})]) as user:
        user.game.change_settings(auto_phase_end=False)
        user.start(
            ruleset="frontline", map=field({(7, 4): "x"}), phase="move", units=[unit("rifleman", 0, (6, 4))]
        )
        user.hover_tile((7, 4))
        assert user.sees("Your Rifleman: 10 damage") and user.sees("For the unit on it:")
        user.click_tile((7, 4))
        user.settle()
        user.hover_tile((7, 4))
        assert user.sees("Wire – On entering a tile: takes 10 damage")


def test_a_unit_that_is_transformed_or_converted_changes_its_looks_at_that_moment(cook):
    user = cook("evolving", unit("cadet", 0, (7, 4), level=2), unit("scout", 1, (8, 4), hp=1))
    cadet, officer = user.view.occupants[7, 4], user.game.resources.look("officer", Sprite)
    user.click_tile((8, 4))
    user.until(lambda: look_of(user, cadet, Sprite) == officer)
    assert not user.screen.settled
    user = cook("converting", unit("agitator", 0, (7, 4), morale=100), unit("tank", 1, (8, 4), hp=9))
    user.click("skill")
    user.hover_tile((8, 4))
    assert user.sees("Tank joins Blue")
    user.click_tile((8, 4))
    user.until(lambda: look_of(user, user.view.occupants[8, 4], Owner) == Owner(0))
    assert not user.screen.settled


def test_each_skill_has_a_button_with_its_charges_and_its_wait(modder):
    duel(modder)
    assert modder.sees("2/2")
    modder.click("Jab")
    assert marked(modder, "skill") == {(8, 4), (9, 4)}
    modder.hover_tile((9, 4))
    assert modder.sees("Gunner: 5 damage, destroyed") and modder.sees("Blue: +15 gold")
    modder.click_tile((8, 4))
    assert modder.match.history.commands[0] == UseExtraSkill((6, 4), (8, 4), "jab")
    end_round(modder)
    modder.press("space", "space")
    modder.settle()
    assert modder.sees("1/2") and modder.sees("wait 1")
    modder.click("Jab")
    assert modder.sees("Jab is not ready")


def test_a_key_steps_through_the_skills_and_the_cursor_finds_a_target(modder):
    duel(modder)
    modder.press("s", "shift+s")
    assert modder.sees("Gunner: no moving (1 turn left)")
    modder.press("right", "enter")
    assert modder.match.history.commands == [UseExtraSkill((6, 4), (9, 4), "stun")]
    modder.settle()
    modder.hover_tile((9, 4))
    assert modder.sees("Stun – No moving (1 turn left)")
    modder.press("s", "escape")
    assert modder.top == "Battle" and not marked(modder, "skill")


def test_a_pad_reaches_a_skill_and_aims_it(modder):
    duel(modder)
    modder.push("x", "dpad_down", "a", "a")
    assert modder.match.history.commands[0] == UseExtraSkill((6, 4), (8, 4), "jab")


def test_a_skill_that_needs_no_aim_is_foretold_at_its_button(modder):
    duel(modder)
    modder.hover("Rest")
    assert modder.sees("Veteran: +7 HP") and marked(modder, "area") == {(6, 4)}
    modder.click("Rest")
    assert hp(modder, (6, 4)) == 57


@pytest.mark.parametrize("phase", ["buy", "move", "attack"])
def test_a_sides_power_is_aimed_with_a_forecast_in_any_phase(modder, phase):
    duel(modder, ruleset="airborne", phase=phase, gold=[50, 0])
    modder.click("Air Strike")
    modder.hover_tile((8, 4))
    assert len(marked(modder, "area")) == 5 and not marked(modder, "move")
    assert modder.sees("Gunner: 10 damage") and modder.sees("Blue: −30 gold")
    modder.click_tile((8, 4))
    assert modder.match.history.commands[0] == UsePower(modder.view.hqs[0].tile, "strike", (8, 4))
    modder.settle()
    assert modder.control("Air Strike").control.refusal


def test_a_building_shows_its_owner_and_gives_a_button(cook):
    units = unit("rifleman", 0, (6, 4)), unit("medic", 0, (1, 2)), unit("tank", 1, (20, 2))
    user = cook("building", *units, map=field({(6, 4): "#", (9, 9): "#"}), gold=[50, 0])
    user.hover_tile((9, 9))
    assert user.sees("Nobody holds it") and user.sees("Income +5") and user.sees("Skill: Bring Up")
    end_round(user)
    assert sorted(owner.player for owner, _ in shown(user, Owner, Zone)) == [-1, 0]
    assert [owner.player for owner, _ in shown(user, Owner, Insets)] == [0]
    user.click("Bring Up")
    user.click_tile((1, 2))
    user.settle()
    assert user.match.history.commands[-1] == UsePower((6, 4), "bring_up", (1, 2))
    assert (1, 2) not in user.view.occupants


def test_a_units_counter_is_on_its_card_and_counting_calls_nothing_out(cook):
    user = cook("ammunition", unit("trench_gun", 0, (6, 4)), unit("tank", 1, (8, 4)))
    assert user.sees("Ammunition: 3/3")
    user.hover_tile((8, 4))
    assert user.sees("Trench Gun: Ammunition 2 (−1)") and not user.sees("Sets off")
    user.click_tile((8, 4))
    while not user.screen.settled:
        user.frame(0.05)
        assert not shown(user, Callout)
    user.hover_tile((6, 4))
    assert user.sees("Ammunition: 2/3")


def test_the_counters_of_the_match_and_the_side_are_shown(cook):
    user = cook("weather", unit("tank", 0, (1, 2)), unit("tank", 1, (20, 2)), ruleset="all_weathers")
    assert {"Weather", "Clear", "Morning"} <= {*user.texts()}
    end_round(user)
    assert {"Cloudy", "Noon"} <= {*user.texts()}
    user = cook("commander_power", unit("tank", 0, (6, 4)), ruleset="high_command")
    assert {"Fury", "0/200"} <= {*user.texts()}
    user.hover("about", ("commander", 0))
    assert user.sees("Power: Over the Top")


@pytest.mark.parametrize("fog", [False, True])
def test_the_forecast_adds_up_a_sides_counter_unless_fog_hides_it(cook, fog):
    units = unit("machine_gunner", 0, (6, 4), morale=100), unit("tank", 1, (8, 4)), unit("scout", 1, (8, 5))
    user = cook("commander_power", *units, ruleset="high_command", fog=fog)
    before = hp(user, (8, 4)) + hp(user, (8, 5))
    user.click("skill")
    user.hover_tile((8, 4))
    foretold = [words for words in user.texts() if words.startswith("Red: Fury")]
    user.click_tile((8, 4))
    lost = before - hp(user, (8, 4)) - hp(user, (8, 5))
    assert foretold == ([] if fog else [f"Red: Fury {lost} (+{lost})"])


def test_a_full_log_fits_above_the_shop_and_the_powers(tmp_path):
    rules = {"id": "opener", "extends": "airborne", "phases": ["open"]}
    with Driver(mods=[write(tmp_path, {"a.json": [*CLASSIC_MOD, rules]})]) as user:
        user.start(ruleset="opener", units=[unit("echo", 0, (6, 4)), unit("echo", 1, (8, 4))])
        user.click_tile((8, 4))
        user.press("b")
        user.settle()
        assert user.sees("Echo for 1, ") and not list(screen_faults(user))


def test_the_profile_tells_what_a_commander_brings():
    with Driver(mods=[COOKBOOK / "factions"]) as user:
        user.click("profile")
        while "guards" not in values(user, "commander"):
            user.click("page", 1)
        user.hover("commander", "guards")
        assert user.sees("Strength: Cover in trenches +10") and user.sees("Recruits: Rifleman")


def test_a_missions_script_is_not_given_away_or_called_out():
    with Driver(mods=[COOKBOOK / "map_event"]) as user:
        begin_mission(user.game, user.game.resources.catalog.get(Mission, "ambush"))
        user.frame()
        user.click_tile((6, 4))
        user.hover_tile((9, 4))
        assert user.sees("Move: 1 AP") and not (user.sees("Sets off") or user.sees("Raider"))
        user.click_tile((9, 4))
        while not user.sees("Welcome to my ruins"):
            user.frame(0.05)
            assert not shown(user, Callout)


def test_what_hides_is_faint_for_its_side_and_brings_no_fog(cook):
    user = cook("stealth", unit("prowler", 0, (6, 4)), unit("prowler", 1, (15, 4)), unit("tank", 0, (5, 5)))
    assert [(pose.x, pose.y) for pose, _ in shown(user, Pose, Faint)] == [(6.5, 4.5)]
    assert Layer.FOG not in {drawn.layer for (drawn,) in shown(user, Drawn)}
    user.hover_tile((6, 4))
    assert user.sees("Hidden")


def test_a_transport_shows_who_rides_in_it(cook):
    user = cook("transport", unit("troop_truck", 0, (6, 4)), unit("medic", 0, (6, 5)), phase="move")
    user.hover("Pick Up")
    assert user.sees("Medic gets on")
    user.click("Pick Up")
    user.settle()
    assert look_of(user, user.view.occupants[6, 4], Insets).images == (
        user.game.resources.portrait("medic", 0),
    )
    assert user.sees("Aboard: Medic")
    user.click("Drop Off")
    user.click_tile((7, 4))
    user.settle()
    assert not shown(user, Insets) and user.view.occupants[7, 4].prefab == "medic"


def test_a_cloud_tells_what_it_does_and_drifts_between_tiles(cook):
    user = cook("drifting_gas", unit("gas_mortar", 0, (4, 4), morale=100), unit("tank", 1, (20, 2)))
    user.click("skill")
    user.hover_tile((8, 4))
    assert user.sees("Gas (×5)")
    user.click_tile((8, 4))
    user.settle()
    user.hover_tile((8, 4))
    assert user.sees("25 damage to any unit") and user.sees("moves itself 1 tile forward")
    cloud, places = next(one for one in user.view.clouds if one.tile == (8, 4)), set()
    user.press("e")
    user.settle()
    user.press("e", "enter")
    while not user.screen.settled:
        user.frame(0.02)
        places.add(look_of(user, cloud, Pose).x)
    assert (min(places), max(places)) == (8.5, 9.5) and len(places) > 2


def test_a_chain_that_is_cut_brings_a_notice(modder):
    modder.start(phase="attack", units=[unit("echo", 0, (6, 4)), unit("echo", 1, (8, 4))])
    modder.hover_tile((8, 4))
    assert modder.sees("A chain of abilities is cut")
    modder.click_tile((8, 4))
    assert modder.sees("so the chain was cut")


def test_the_shop_and_the_manual_tell_of_abilities_in_classic(modder):
    modder.start(offers=["hedgehog", "veteran"])
    modder.hover("offer_1")
    assert "prickly Thorns – After taking damage: hits the attacker for 1 damage" in " ".join(modder.texts())
    modder.hover("offer_2")
    assert modder.sees("Skill: Jab. 2 times a battle, cooldown 2 turns")
    modder.press("escape")
    modder.click("manual")
    read = " ".join(text for _ in whole_manual(modder) for text in modder.texts())
    assert all(f"within {size} for 10 damage" in read for size in range(1, 13))
    assert "a chain is cut after 16 waves" in read and "For each unit with this trait:" in read


def whole_manual(user):
    """Kit and perks are the shipped ones here, and `test_layout.py` has been through those."""
    for section in (one for one in values(user, "section") if one != "veterans"):
        user.click("section", section)
        for _ in each_line(user, "entry"):
            yield
            yield from each_choice(user, "leaf", 1)


def ability_tour(user):
    ids = "troop_truck", "bugler", "veteran", "windbag", "trench_gun"
    units = [unit(id, 0, (6, y)) for y, id in enumerate(ids)] + [unit("duellist", 1, (8, 2))]
    layouts = (user.start_split, user.half(0)), (user.start, user)
    for (start, half), turn in product(
        layouts, ({"ruleset": "opener"}, {"ruleset": "everything", "phase": "move"})
    ):
        start(map="open", units=units, offers=ids[:3], **turn)
        user.frame()
        assert not user.game.notices
        for y in range(len(ids)):
            half.click_tile((6, y))
            half.hover_tile((6, y))
            yield half
        half.click_tile((6, 2))
        yield from (half for _ in each_tooltip(half))
    user.press("escape")
    user.click("manual")
    yield from (user for _ in whole_manual(user))


@pytest.mark.parametrize("language", ["en", "de"])
def test_it_all_fits_into_the_window_and_into_half_of_it(home, tmp_path, language):
    write(home, {"settings.json": {"language": language, "speed": "instant"}})
    everything = {
        "id": "everything",
        "extends": "all_weathers",
        "commanders": True,
        "abilities": {"skills": ["levy"]},
    }
    opener = {"id": "opener", "extends": "everything", "phases": ["open"]}
    mods = [COOKBOOK / name for name in ("transport", "summoning", "ammunition", "weather")]
    mods += [COOKBOOK / name for name in ("counter_attack", "commander_power", "building")]
    with Driver(
        mods=[*mods, write(tmp_path / "mine", {"a.json": [*CLASSIC_MOD, everything, opener]})]
    ) as user:
        found = {fault[:200] for seer in ability_tour(user) for fault in screen_faults(seer)}
    assert not found, "\n".join(sorted(found))
