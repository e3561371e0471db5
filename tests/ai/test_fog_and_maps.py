from random import Random

import pytest

from components import Destroyed, Health, Map, Move, Moved, NextPhase, Purse, Shop
from systems.queries.board import on_field
from systems.queries.making import make
from tests.ai.positions import EVERYONE, front, of, play, turn, unit
from tests.maps.judging import assert_keeps_its_promises
from trench_ecs import Match
from trench_ecs.ai.referee import play_answer
from trench_ecs.ai.thinker import think
from trench_ecs.maps.brief import Brief
from trench_ecs.maps.generator import generate
from trench_ecs.mods.loading import load_catalog


@pytest.mark.parametrize("map", [layout.id for layout in load_catalog().all(Map)])
def test_every_turn_ends_on_each_shipped_map(map):
    seats = len(load_catalog().get(Map, map).sides)
    for first in range(0, len(EVERYONE), seats):
        match = Match.new("frontline", seed=first, map=map, fog=first % 4 == 0)
        play((EVERYONE * 2)[first : first + seats], match, 2)
        assert match.state()["round"] == 3


ISLANDS = [
    "bb...~~~~~~.      ...rr",
    "bb...~~11~~~      ...rr",
    "bb...~~~~~~~  .   ...rr",
    "bb...~~~~~~~      ...rr",
]
ODD_MAPS = {
    "islands": (ISLANDS, [unit("raider", 0, 11, 0), unit("mortar", 1, 14, 2)]),
    "no field": (["bbbrrr"] * 2, []),
}


@pytest.mark.parametrize("ruleset", ["classic", "frontline"])
@pytest.mark.parametrize(("rows", "units"), ODD_MAPS.values(), ids=ODD_MAPS)
def test_every_turn_ends_where_there_is_no_way_to_the_enemy(rows, units, ruleset):
    legend = load_catalog().get(Map, "no_mans_land").legend
    layout = {"rows": rows, "legend": legend, "sides": [{"hq": [0, 0]}, {"hq": [len(rows[0]) - 2, 0]}]}
    for first in range(0, len(EVERYONE), 2):
        match = Match.from_scenario({"ruleset": ruleset, "map": layout, "units": units})
        play(EVERYONE[first:], match, 2)
        assert match.state()["round"] == 3


def test_every_player_moves_and_ends_its_turn_on_the_largest_map():
    brief = Brief(1, size=(128, 128), holes=20, units=("scout", "tank", "howitzer"))
    layout = generate(brief, load_catalog())
    assert_keeps_its_promises(layout, brief)
    match = Match.from_scenario({"ruleset": "frontline", "map": layout})
    moves = [of(Moved, turn(name, match)) for name in EVERYONE]
    assert (match.state()["round"], all(moves[:3])) == (4, True)


def with_other_secrets(match, dice):
    """The same match as Blue sees it, with other enemies, gold and offers in the dark."""
    truth, known = match.snapshot, match.view(0)
    hidden = [one.uid for one in truth.units if one.uid not in known.entities]
    dark = [
        (x, y) for x in range(22) for y in range(12) if (x, y) not in known.seen and on_field(truth, (x, y))
    ]
    prefabs = truth.rules.rosters[1]
    others = [
        make(truth.rules, dice.choice(prefabs), -n, at, 1) for n, at in enumerate(dice.sample(dark, 4), 1)
    ]
    red = truth.players[1].having(Purse(dice.randrange(999)), Shop(tuple(dice.sample(prefabs, 5))))
    return Match(truth.without(*hidden).having(red, *others))


@pytest.mark.parametrize("name", [*EVERYONE, "expert"])
def test_nothing_hidden_changes_a_choice(name):
    match, dice = Match.new("frontline", seed=2, fog=True), Random(1)
    play(["normal", "normal"], match, 3)
    for _ in match.snapshot.ruleset.phases:
        twin = with_other_secrets(match, dice)
        assert twin.hash() != match.hash()
        assert think(name, twin.view(0), load_catalog(), 7) == think(name, match.view(0), load_catalog(), 7)
        match.apply(NextPhase())


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_nothing_hidden_changes_a_choice_in_an_open_turn_with_commanders(name):
    units = unit("cavalry", 0, 7, 5), unit("biplane", 0, 5, 2), unit("sniper", 1, 17, 5)
    match = front(*units, ruleset="breakthrough", phase="open", gold=[200, 200], fog=True)
    twin = with_other_secrets(match, Random(1))
    assert twin.hash() != match.hash()
    assert think(name, twin.view(0), load_catalog(), 7) == think(name, match.view(0), load_catalog(), 7)


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_it_plans_again_for_an_enemy_that_a_move_reveals(name):
    match = front(unit("rifleman", 0, 7, 5), unit("scout", 1, 14, 5, hp=5), fog=True)
    assert len(match.view(0).units) == 1
    assert [event.prefab for event in of(Destroyed, turn(name, match))] == ["scout"]


class Script:
    def __init__(self, *commands):
        self.commands = commands

    def play(self, view, seed):
        return self.commands


def test_an_answer_is_cut_short_by_news_and_by_a_command_that_is_no_longer_legal():
    units = unit("rifleman", 0, 7, 5), unit("rifleman", 0, 3, 1), unit("scout", 1, 13, 5)
    forward, aside = Move((7, 5), (10, 5)), Move((3, 1), (3, 2))
    for fog, commands in ((True, (forward, aside)), (False, (forward, forward, aside))):
        assert len(of(Moved, play_answer("script", Script(*commands), front(*units, fog=fog), 0))) == 1


def test_rush_storms_the_hq_and_turtle_digs_in():
    match = Match.new("frontline", seed=1)
    play(["rush", "turtle"], match, 8)
    assert match.snapshot.hqs[1][Health].current < match.snapshot.hqs[0][Health].current
    assert match.snapshot.trenches
    assert all(x >= 16 for x, _ in match.snapshot.trenches if x > 11)


@pytest.mark.parametrize("weak", ["random", "turtle"])
def test_normal_wins_frontline_from_the_second_seat(weak):
    assert play([weak, "normal"], Match.new("frontline", seed=1), 29) == 1
