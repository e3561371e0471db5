"""Computer players and the gym in matches with abilities."""

from typing import get_args

import pytest

from components import UseExtraSkill, UsePower
from components.bonuses import Quantity
from tests.ai.generals import AWKWARD, generals
from tests.ai.positions import EVERYONE, modded, play, position, turn, unit
from trench_ecs.gym import env
from trench_ecs.gym.encoding import Encoding
from trench_ecs.mods.loading import load_catalog

ASHBY, EMBRY = "commander_ashby", "commander_embry"


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    return generals(tmp_path_factory.mktemp("generals"))


@pytest.fixture(scope="module")
def catalog(mod):
    return load_catalog([mod])


def led(catalog, *units, **more):
    keys = {"ruleset": "led", "map": "open", "commanders": [EMBRY, EMBRY], **more}
    return position(*units, catalog=catalog, **keys)


def used(match):
    return [one.skill for one in match.history.commands if isinstance(one, UseExtraSkill | UsePower)]


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_power_is_used_on_the_enemy_that_it_destroys(catalog, name):
    enemies = unit("tank", 1, 15, 2), unit("sniper", 1, 15, 9, hp=60)
    match = led(catalog, *enemies, commanders=[ASHBY, EMBRY])
    turn(name, match, catalog)
    assert used(match) == ["strike"] and [one.prefab for one in match.snapshot.units] == ["tank"]


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_an_extra_skill_is_used_for_its_gain_and_never_for_a_loss(catalog, name):
    match = led(
        catalog, unit("priest", 0, 8, 4), unit("scout", 0, 7, 4), unit("tank", 1, 10, 4), phase="attack"
    )
    turn(name, match, catalog)
    assert "preach" in used(match) and "betray" not in used(match)
    assert len(match.snapshot.army(0)) == 3


def test_a_power_goes_elsewhere_if_what_it_sets_off_costs_more(catalog):
    for friends in ([], [unit("statue", 0, 12, y) for y in (3, 4, 5)]):
        match = led(catalog, unit("bomb", 1, 15, 4, hp=60, stars=2), *friends, commanders=[ASHBY, EMBRY])
        turn("normal", match, catalog)
        assert used(match) == ["strike"] and bool(match.snapshot.army(1)) == bool(friends)


def test_a_passenger_is_brought_back_onto_the_board(catalog):
    match = led(catalog, unit("lorry", 0, 8, 4), unit("scout", 0, 7, 4))
    match.apply(UseExtraSkill((8, 4), (7, 4), "board"))
    turn("normal", match, catalog)
    assert used(match) == ["board", "alight"] and len(match.snapshot.army(0)) == 2


@pytest.mark.parametrize("name", EVERYONE)
@pytest.mark.parametrize(("ruleset", "fog"), [("led", False), ("led_openly", True)])
def test_every_turn_ends_among_awkward_units(catalog, name, ruleset, fog):
    kinds = AWKWARD[:4] if name == "hard" else AWKWARD
    units = [unit(kind["id"], side, 9 + 3 * side, 2 + y) for y, kind in enumerate(kinds) for side in (0, 1)]
    keys = {"commanders": [ASHBY, EMBRY], "gold": [150, 150]}
    match = led(catalog, *units, ruleset=ruleset, fog=fog, phase=None, **keys)
    play([name, name], match, 1, catalog)
    assert match.state()["round"] == 2 or match.snapshot.outcome


@pytest.mark.parametrize("name", ["easy", "turtle"])
def test_a_turn_that_abilities_make_endless_is_ended(catalog, name):
    match = led(catalog, unit("tireless", 0, 8, 4), unit("troll", 1, 10, 4), ruleset="led_openly", phase=None)
    turn(name, match, catalog)
    assert match.state()["player"] == 1
    assert sum(command.do == "attack" for command in match.history.commands) > 5


def test_the_gym_has_an_action_for_each_extra_skill_and_power(catalog):
    units = unit("priest", 0, 8, 4), unit("lorry", 0, 8, 5), unit("scout", 1, 10, 4)
    match = led(catalog, *units, commanders=[ASHBY, EMBRY], phase="attack")
    encoding = Encoding(match.view(0))
    actions = encoding.legal_actions(match.view(0))
    assert list(actions.values()) == match.legal_commands() and max(actions) < encoding.actions
    assert {"strike", "preach", "stun", "board", "blink"} <= {
        getattr(one, "skill", "") for one in actions.values()
    }


def test_the_gym_shows_counters_but_not_those_that_fog_hides(mod):
    game = env(ruleset="led", mods=[mod], commanders=[ASHBY, EMBRY], fog=True)
    game.reset(seed=1)
    for _ in range(2):
        game.step(0)
    names = game.unwrapped.encoding.extras.planes
    board = game.observe("player_0")["observation"][:, :, -len(names) :]
    rain, zeal = (board[:, :, names.index(name)] for name in ("rain", "zeal"))
    assert (rain == 2).all() and zeal[5, 0] == 3 and not zeal[:, 2:].any()


@pytest.mark.parametrize("stat", get_args(Quantity))
def test_a_doctrine_is_picked_whatever_number_it_changes(tmp_path, stat):
    doctrine = {"id": "salvage", "components": {"Doctrine": {"modifiers": [{"stat": stat, "percent": 20}]}}}
    catalog = modded(tmp_path, doctrine)
    keys = {"ruleset": "frontline", "map": "open", "phase": "buy", "round": 3, "doctrine_offers": ["salvage"]}
    match = position(unit("rifleman", 0, 8, 4), catalog=catalog, **keys)
    turn("normal", match, catalog)
    assert match.history.commands[0].do == "doctrine"
