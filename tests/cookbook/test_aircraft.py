from pathlib import Path

import pytest

from components import Attack, Buy, Move
from tests.driver import Driver
from tests.frontline import field, hp, refusal, unit
from trench_ecs import Match
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.mods.loading import load_catalog
from trench_ecs.testing import Sandbox

MOD = Path(__file__).parents[2] / "examples" / "cookbook" / "aircraft"


def sky(*units, **scenario):
    return Sandbox([MOD], ruleset="frontline", units=list(units), **scenario)


def test_it_is_bought_and_flies_over_a_river_and_an_enemy():
    river = field({(4, y): "~" for y in range(12)})
    world = sky(unit("rifleman", 1, (3, 4)), map=river, offers=["scout_plane"])
    assert "scout_plane" in world.view.rules.rosters[0]
    world.play(Buy(0))
    world.set_turn("move")
    assert world.play(Move((0, 4), (6, 4)))[0].path == tuple((x, 4) for x in range(7))


def test_a_machine_gun_reaches_it_and_a_rifle_does_not():
    units = unit("scout_plane", 1, (8, 4)), unit("rifleman", 0, (6, 4)), unit("machine_gunner", 0, (6, 5))
    world = sky(*units, map="open", phase="attack")
    assert "cannot hit that class: Air" in refusal(world, Attack((6, 4), (8, 4)))
    world.play(Attack((6, 5), (8, 4)))
    assert hp(world, (8, 4)) == 30


def test_its_card_says_that_it_flies_and_what_hits_it():
    with Driver(mods=[MOD]) as user:
        user.start(ruleset="frontline", offers=["scout_plane"])
        user.hover("offer_1")
        user.wait(1)
        assert user.sees("Flight: flies over any ground")
        assert user.sees("Air: only weapons made for it")
        assert user.sees("Also hits: Air")


@pytest.mark.parametrize("player", ["normal", "rush", "turtle"])
def test_computer_players_fly_it_and_fight_it(player):
    army = [("scout_plane", 3), ("rifleman", 4), ("machine_gunner", 7)]
    units = [unit(id, side, (7 + 7 * side, y)) for side in (0, 1) for id, y in army]
    catalog = load_catalog([MOD])
    match = Match.from_catalog(catalog, {"ruleset": "frontline", "units": units, "offers": ["scout_plane"]})
    for _ in range(6):
        play_turn(player, make_bot(player, catalog), match, 1)
    assert match.snapshot.turn.round == 4
