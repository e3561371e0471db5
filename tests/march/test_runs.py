"""Whole runs: by chance, and by the computer's chooser."""

from collections import Counter
from dataclasses import replace
from random import Random

import orjson
import pytest

from systems.queries.words import say
from tests.march.making import (
    ASHBY,
    CATALOG,
    MARCH,
    SHIPPED,
    at,
    at_event,
    fought,
    fresh,
    play,
    with_place,
    wounded,
)
from trench_ecs.content.texts import english_texts
from trench_ecs.content.validation import adapter
from trench_ecs.march.choices import Answer, Arrangement, Bench, Equip, Go, HealSoldier, MergeSoldiers, Take
from trench_ecs.march.chooser import sensible_choice
from trench_ecs.march.company import field_size, fielded
from trench_ecs.march.mending import mended
from trench_ecs.march.playing import begin, choices, choose
from trench_ecs.march.state import Offer, Place, Reward
from trench_ecs.march.stored import Marches
from trench_ecs.march.words import told

ENGLISH = english_texts(CATALOG)


def by_chance(run, dice):
    if run.step == "battle":
        fighters = [one.number for one in fielded(run)]
        dead = dice.sample(fighters, min(len(fighters), dice.choice([0, 0, 1, 2, 8])))
        return None, fought(run, dice.random() < 0.9, dead, {one: dice.randrange(100) for one in fighters})
    legal = choices(run, CATALOG)
    onward = [one for one in legal if not isinstance(one, Arrangement)]
    choice = dice.choice(legal if dice.random() < 0.3 else onward)
    return choice, choose(run, choice, CATALOG)


def all_kit(run):
    return Counter([*run.stash, *(id for one in run.company for id in one.kit)])


@pytest.mark.parametrize("seed", range(16))
def test_any_choices_reach_an_end_survive_storing_and_lose_nobody(seed):
    dice, march = Random(seed), MARCH if seed % 2 else SHIPPED
    run = begin(march, CATALOG, dice.choice(list(march.companies)), dice.randint(1, len(march.ranks)), seed)
    for _ in range(400):
        before, (choice, run) = run, by_chance(run, dice)
        assert adapter(Marches).validate_json(orjson.dumps(Marches(run=run)), strict=True).run == run
        numbers = sorted(
            one.number for one in (*run.company, *run.left, *(one.veteran for one in run.fallen))
        )
        assert numbers == list(range(1, len(numbers) + 1))
        if choice is None or isinstance(choice, Arrangement):
            assert all_kit(run) == all_kit(before)
        assert not any("march." in say(line.words, ENGLISH) for line in told(run, CATALOG))
        if run.over:
            return
        assert 1 <= len(fielded(run)) <= field_size(run, CATALOG)
        assert len(run.company) <= run.rules.most
        assert mended(run, CATALOG) is run
    pytest.fail("the run does not end")


@pytest.mark.parametrize("commander", list(SHIPPED.companies)[::3])
def test_the_chooser_comes_to_the_end_with_a_stronger_company(commander):
    first = run = begin(SHIPPED, CATALOG, commander, 1, commander)
    for _ in range(300):
        if run.step == "battle":
            assert len(fielded(run)) == min(len(run.company), field_size(run, CATALOG))
            run = fought(run, wounds={one.number: 45 for one in fielded(run)[::2]})
        elif not run.over:
            run = choose(run, sensible_choice(run, CATALOG), CATALOG)
    assert run.ending == "won"
    assert len(run.company) + len(run.doctrines) + all_kit(run).total() > len(first.company) + 7


def test_the_chooser_equips_merges_spares_the_wounded_and_heals():
    assert sensible_choice(fresh(stash=("kit_rum",)), CATALOG) == Equip(1, "kit_rum")
    narrow = fresh(rules=replace(MARCH.company, field=3), resting=(3,))
    assert sensible_choice(narrow, CATALOG) == MergeSoldiers(2, 3)
    scouts = tuple(
        replace(one, prefab=id)
        for one, id in zip(narrow.company, ["scout", "sapper", "rifleman", "tank"], strict=True)
    )
    assert sensible_choice(wounded(replace(narrow, company=scouts), _1=70), CATALOG) == Bench(1)
    depot = with_place(at("depot", "depot", wounded(fresh(), _1=60)), Place("depot"))
    assert sensible_choice(depot, CATALOG) == HealSoldier(1)


def test_the_chooser_takes_the_better_reward_and_judges_a_gamble_by_its_odds():
    offers = Offer("recruit", "scout"), Offer("recruit", "tank")
    run = with_place(at("battle", "reward"), Place("battle", rewards=(Reward("recruit", offers),)))
    assert sensible_choice(run, CATALOG) == Take(offers[1])
    outcomes = [{"text": "", "effects": [{"effect": "gold", "amount": amount}]} for amount in (60, -90)]
    run, catalog = at_event({"text": "Bet", "outcomes": outcomes})
    assert {sensible_choice(replace(run, seed=str(n)), catalog) for n in range(6)} == {Answer(1)}


def test_the_chooser_seeks_a_hard_battle_only_when_it_is_strong():
    def way(stars):
        run = fresh(ASHBY)
        run = replace(run, company=tuple(replace(one, stars=stars) for one in run.company))
        run = with_place(at("depot", "way", run), Place("depot"))
        run = replace(
            run, map=(run.map[0], tuple(replace(one, onward=(0, 1)) for one in run.map[1]), *run.map[2:])
        )
        run = wounded(run, _1=70 * (stars == 1), _4=70 * (stars == 1))
        choice = sensible_choice(run, CATALOG)
        assert isinstance(choice, Go)
        return play(run, choice).place.kind

    assert (way(1), way(3)) == ("battle", "hard")
