"""The answers that are found for one thing, and carried from step to step, are those of the plain survey."""

import os
from collections import Counter
from random import Random

import orjson

from components import Abilities, Ability, Boost, Mobility, Notice, Requirement, Size, View
from systems.abilities import standing
from systems.abilities.bonuses import gains_of, player_bonuses, summed_up
from systems.abilities.census import census
from systems.abilities.queries import listeners
from systems.queries.board import is_unit
from systems.queries.holders import held_by, held_by_side, holders
from systems.queries.sides import players_left
from tests.abilities import inventing
from tests.abilities.arena import COOKBOOK, arena
from tests.abilities.test_properties import pick
from trench_ecs import Match
from trench_ecs.content.shapes import shape_of

SEEDS = range(int(os.environ.get("ABILITY_SEEDS", "4")))


def waiting_for_turns(view):
    """Written apart from the census."""
    for thing in (one for one in holders(view) if one.owner in players_left(view)):
        is_hq = thing in view.hqs.values()
        of_side = [one for one in held_by_side(view, thing.player) if is_hq or is_unit(thing)]
        for held in (*held_by(view, thing), *(one for one in of_side if one.ability.each != is_hq)):
            if held.ability.when == "turn_began":
                yield held, thing


def assert_same(view):
    """Returns how much there was to compare."""
    fresh, count = View(view.entities), 0
    plain = standing.survey(fresh)
    for uid in view.entities:
        quick, slow = gains_of(view, uid), summed_up(plain.things.get(uid, ()))
        assert list(map(Counter, quick)) == list(map(Counter, slow))
        assert [one for one in quick.effects if type(one) is not Boost] == [
            one for one in slow.effects if type(one) is not Boost
        ]
        count += len(slow.grants) + len(slow.in_hits)
    for player in range(len(view.players)):
        assert player_bonuses(view, player) == plain.players.get(player, [])
    heard = listeners(view, Notice("turn_began", view.hqs[0]))
    assert [(one.held, one.actor) for one in heard] == list(waiting_for_turns(fresh))
    return count


def compared(match, chance, commands):
    count = assert_same(match.snapshot)
    for _ in range(commands):
        if not match.snapshot.outcome:
            match.apply(pick(match, chance))
            count += assert_same(match.snapshot) + assert_same(match.view(0))
    return count


def bonus(chance, is_mixed):
    """An ability that always holds. Its conditions are rare enough for it to do something."""

    def asked():
        return [inventing.value(shape_of(Requirement), chance)] if chance.random() < 0.15 else []

    made = inventing.value(shape_of(Ability), chance) | {"if": asked(), "unless": asked(), "at": "self"}
    effect = inventing.value(shape_of(Boost), chance) | {"if": asked(), "unless": asked()}
    others = [one for one in made["effects"] if is_mixed and chance.random() < 0.5]
    shape = chance.choice(["around", "around", "line", "board"])
    return made | {"when": None, "effects": [effect, *others], "shape": shape, "size": chance.randint(0, 4)}


def invented(seed, folder):
    chance, file = Random(seed), folder / f"{seed}.json"
    mod = inventing.mod(chance)
    for entry in mod:
        if abilities := entry.get("abilities") or entry.get("components", {}).get("Abilities"):
            # Half of the mods have only bonuses, so that their answers can be carried.
            kept = abilities["list"] if seed % 2 else []
            abilities["list"] = [*kept, *(bonus(chance, seed % 2) for _ in range(chance.choice([0, 1, 1])))]
    file.write_bytes(orjson.dumps(mod))
    return Match.from_scenario(inventing.scenario(chance), mods=[file]), chance


def test_with_random_abilities(tmp_path):
    assert sum(compared(*invented(seed, tmp_path), 8) for seed in SEEDS) > 50


def test_the_census_never_counts_less_work_than_the_survey(tmp_path, monkeypatch):
    for seed in SEEDS[:2]:
        view = invented(seed, tmp_path)[0].snapshot
        whole = standing.survey(view)
        with monkeypatch.context() as patch:
            patch.setattr(standing, "MOST_LOOKS", census(view).most_looks)
            limited = standing.survey(View(view.entities))
        assert limited.players == whole.players
        assert {uid: summed_up(on) for uid, on in limited.things.items()} == {
            uid: summed_up(on) for uid, on in whole.things.items()
        }


def test_with_the_cookbook():
    """Every unit of every recipe and idea, on one field."""
    mods = [*sorted(COOKBOOK.iterdir()), *sorted((COOKBOOK.parent / "ideas").glob("*.json"))]
    world, chance = arena(mods=mods, phase="move"), Random(0)
    prefabs = world.view.rules.prefabs.values()
    ids = [one.id for one in prefabs if one.get(Abilities) and one.get(Mobility) and not one.get(Size)]
    places = chance.sample([(x, y) for x in range(4, 12) for y in range(2, 9)], len(ids))
    for number, (id, at) in enumerate(zip(ids, places, strict=True)):
        world.spawn(id, number % 2, at)
    assert compared(Match(world.view), chance, 20) > 100


def test_in_breakthrough():
    match = Match.new("breakthrough", seed=3, commanders=["commander_ashby", "commander_gaudry"])
    assert compared(match, Random(3), 80) > 50
