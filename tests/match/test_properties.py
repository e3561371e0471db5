import copy
import os
import pickle
import random
import subprocess
import sys
from itertools import islice, product, zip_longest

import orjson
import pytest

from components import (
    Arrange,
    Attack,
    Buy,
    Deployed,
    Dig,
    EndTurn,
    Expand,
    ExtraOffer,
    Health,
    Lock,
    Merge,
    Move,
    NextPhase,
    PickDoctrine,
    Redo,
    Reroll,
    Sell,
    Undo,
    UsePower,
    UseSkill,
)
from components.veterans import PerkEarned, SoldierFell
from systems.feature import REGISTRY
from tests.match.playing import FRONTLINE, GAMES, SEEDS, moments, played, scenario, started, whole_match
from trench_ecs import IllegalCommand, Match


def wishes(match):
    """Commands for every unit and tile, and a little beyond, whether or not they make sense."""
    view = match.snapshot
    tiles = list(product(range(-1, view.board.width + 1), range(-1, view.board.height + 1)))
    by_phase = {"buy": (Arrange, Merge), "attack": (UseSkill,), "open": (Arrange, Merge, UseSkill)}
    aimed = by_phase.get(view.turn.phase, ()) if view.flags else ()
    for skill in ("tunnel", "air_raid") if view.ruleset.commanders else ():
        yield from (UsePower(hq.tile, skill, tile) for hq in view.hqs.values() for tile in tiles)
    yield from (Lock(), Expand(), *map(PickDoctrine, range(-1, 4)))
    yield from (Reroll(), ExtraOffer(), NextPhase(), EndTurn(), *map(Buy, range(-1, 7)))
    for unit in [*match.snapshot.occupants, (10, -1)]:
        yield from (Dig(unit), Sell(unit))
        yield from (kind(unit, tile) for kind in (Move, Attack, *aimed) for tile in tiles)


NEED_ABILITIES = {
    f"components.{name}" for name in ("abilities", "buildings", "changes", "counters", "scripts", "transport")
}


def test_random_play_reaches_every_kind_of_event_and_both_winners():
    seen, winners = set(), set()
    for seed in (*SEEDS, *FRONTLINE):
        match = started(seed)
        seen |= {type(event) for command in whole_match(seed)[0] for event in match.apply(command)}
        winners |= {match.state()["winner"]} if seed in SEEDS else set()
    of_mods = {Deployed, *(kind for kind in REGISTRY.events if kind.__module__ in NEED_ABILITIES)}
    of_mods |= {PerkEarned, SoldierFell}
    assert seen == REGISTRY.events.keys() - of_mods, "tests/abilities and tests/company reach the others"
    assert winners == {0, 1}


@pytest.mark.parametrize("seed", GAMES)
def test_a_refused_command_changes_nothing(seed):
    chance = random.Random(seed)
    for match in islice(moments(seed), 0, None, 30):
        before = match.state(), match.history.copy()
        refused = [wish for wish in chance.sample(list(wishes(match)), 40) if match.why_not(wish)]
        for wish in [*refused, Buy(99), Redo()]:
            with pytest.raises(IllegalCommand) as caught:
                match.apply(wish)
            assert "refusal." not in str(caught.value) and "{" not in str(caught.value)
        assert (match.state(), match.history) == before
    assert match.hash() == whole_match(seed)[1][-1]


@pytest.mark.parametrize("seed", GAMES)
def test_every_legal_command_is_accepted_and_no_other(seed):
    for match in islice(moments(seed), seed, None, 50 if seed in SEEDS else 70):
        legal = match.legal_commands()
        assert len(set(legal)) == len(legal)
        assert set(legal) == {wish for wish in wishes(match) if not match.why_not(wish)}
        for command in legal[:: 1 if seed in SEEDS else 5]:
            assert Match(match.snapshot).apply(command)


@pytest.mark.parametrize("seed", GAMES)
def test_no_two_units_share_a_tile_and_every_number_keeps_its_bounds(seed):
    for match in moments(seed):
        # Not through `state` or `occupants`, which index by tile and so would hide a double.
        things = [entity for entity in match.snapshot.entities.values() if Health in entity]
        tiles = [tile for entity in things for tile in entity.tiles]
        assert len(tiles) == len(set(tiles))
        state = match.state()
        assert all(
            0 < u["hp"] <= u["max_hp"] and 0 <= u["ap"] <= 2 and u["level"] <= 3 for u in state["units"]
        )
        assert all(0 <= player["gold"] <= 9999 for player in state["players"])
        assert all(len(match.snapshot.army(player)) <= 20 for player in range(len(state["players"])))


@pytest.mark.parametrize("hash_seed", ["1", "2", "5", "6"])
def test_the_same_seed_and_commands_give_the_same_hash_in_another_process(hash_seed):
    code = "import json, sys, trench_ecs as t; print(t.Match.from_scenario(*json.load(sys.stdin)).hash())"
    commands, hashes = whole_match(int(hash_seed))
    given = orjson.dumps([scenario(int(hash_seed)) | {"commands": commands}, []])
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    assert (
        subprocess.check_output([sys.executable, "-c", code], input=given, env=env).decode().strip()
        == hashes[-1]
    )


def test_two_interleaved_matches_do_not_touch_each_other():
    hashes = {0: [], 1: []}
    for pair in zip_longest(moments(0), moments(1)):
        for seed, match in enumerate(pair):
            hashes[seed] += [match.hash()] if match else []
    assert hashes == {seed: list(whole_match(seed)[1]) for seed in (0, 1)}


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
)
def test_a_copy_is_a_match_of_its_own(duplicate):
    match, (commands, hashes) = played(0, 50), whole_match(0)
    twin = duplicate(match)
    twin.apply(EndTurn())
    match.apply(commands[50])
    assert (match.hash(), match.history.commands) == (hashes[51], list(commands[:51]))
    assert twin.history.commands == [*commands[:50], EndTurn()]


@pytest.mark.parametrize("seed", GAMES)
def test_undo_restores_the_earlier_hash_and_redo_the_later(seed):
    hashes, deepest = whole_match(seed)[1], 0
    for position, match in islice(enumerate(moments(seed)), 0, None, 9):
        depth = 0
        while not match.why_not(Undo()):
            match.apply(Undo())
            depth += 1
            assert match.hash() == hashes[position - depth]
        deepest = max(deepest, depth)
        for back in reversed(range(depth)):
            match.apply(Redo())
            assert match.hash() == hashes[position - back]
    assert deepest > (5 if seed in SEEDS else 1), "fog and rerolls stop undo sooner in Frontline"
