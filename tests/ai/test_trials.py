"""Units and doctrines that are valued by playing them."""

import pickle

import pytest

from components import Mind, PickDoctrine, UseSkill
from tests.ai.generals import always, does, skill, soldier, when
from tests.ai.positions import front, modded, turn, unit
from trench_ecs import Match
from trench_ecs.ai.trials import merits, skirmish
from trench_ecs.ai.valuation import valuation_for

DOOM = does("damage", percent=0, amount=999)


def unarmed(id, skill):
    parts = {"Weapon": None, "Morale": {"skill": skill}, "Recruit": {"cost": 50}}
    return {"id": id, "extends": "rifleman", "name": id.capitalize(), "components": parts}


def doctrine(id, *abilities):
    parts = {"Doctrine": {"rulesets": ["frontline"]}, "Abilities": {"list": list(abilities)}}
    return {"kind": "doctrine", "id": id, "name": id.capitalize(), "components": parts}


@pytest.fixture(scope="module")
def wizards(tmp_path_factory):
    """Plain skills only, so the match has no abilities."""
    return modded(
        tmp_path_factory.mktemp("wizards"),
        skill("doom", "enemy", DOOM, range=3),
        skill("wave", "tile", does("reveal"), range=3),
        unarmed("wizard", "doom"),
        unarmed("juggler", "wave"),
    )


@pytest.fixture(scope="module")
def gifted(tmp_path_factory):
    stronger = does("bonus", modifiers=[{"stat": "damage", "percent": 100}], on="other_friends")
    thorns = when("attacked", does("damage", percent=0, amount=40), at="other")
    return modded(
        tmp_path_factory.mktemp("gifted"),
        soldier("drummer", always(stronger) | {"size": 2}, Weapon=None, Morale=None),
        soldier("leper", when("turn_ended", does("damage", percent=0, amount=60, on="self"))),
        {
            "kind": "trait",
            "id": "spiny",
            "components": {"Trait": {"bonuses": []}, "Abilities": {"list": [thorns]}},
        },
        soldier("hedgehog", Traits={"ids": ["spiny"]}, Abilities=None),
        doctrine("barbs", thorns),
        doctrine("bunting", when("turn_began", does("reveal"))),
    )


def values(catalog):
    valuation = valuation_for(front(catalog=catalog).view(0), catalog.get(Mind, "normal").weights)
    return {
        id: valuation.fresh(one) if valuation.is_of_use(one) else 0 for id, one in valuation.recruits.items()
    }


def bought(catalog, *offers):
    match = front(catalog=catalog, phase="buy", gold=[50, 0], offers=[*offers, *[None] * (5 - len(offers))])
    turn("normal", match, catalog)
    return [one.prefab for one in match.snapshot.army(0)]


def test_an_unarmed_unit_with_a_deadly_skill_is_bought(wizards):
    assert bought(wizards, "rifleman", "wizard", "sapper") == ["wizard"]


def test_an_unarmed_unit_with_an_idle_skill_is_not(wizards):
    assert "juggler" not in bought(wizards, "juggler")


@pytest.mark.parametrize("row", [0, 11])
def test_an_unarmed_unit_walks_to_where_its_skill_reaches(wizards, row):
    match = front(unit("wizard", 0, 7, abs(row - 4)), unit("tank", 1, 5, row), catalog=wizards)
    turn("normal", match, wizards)
    assert any(isinstance(one, UseSkill) for one in match.history.commands) and not match.snapshot.army(1)


def test_an_aura_a_curse_and_a_trait_change_what_a_unit_is_worth(gifted):
    worth = values(gifted)
    assert worth["drummer"] > worth["rifleman"] // 2
    assert worth["leper"] < worth["rifleman"] * 3 // 4
    assert worth["hedgehog"] > worth["rifleman"] * 5 // 4


@pytest.mark.parametrize(("offers", "best"), [(["salvage", "barbs"], 1), (["bunting", "marksmanship"], 1)])
def test_a_doctrine_is_picked_for_what_its_abilities_do(gifted, offers, best):
    army = [unit("rifleman", 0, 6, y) for y in (3, 4, 5)]
    match = front(*army, catalog=gifted, phase="buy", round=3, doctrine_offers=offers)
    turn("normal", match, gifted)
    assert match.history.commands[0] == PickDoctrine(best)


@pytest.mark.parametrize("ruleset", ["classic", "frontline"])
def test_nothing_in_a_stock_match_is_tried(ruleset):
    assert not merits.on_trial(Match.new(ruleset).snapshot.rules)


def test_a_copy_of_the_rules_finds_the_trials_of_the_first_and_would_get_the_same(wizards):
    rules = front(catalog=wizards).snapshot.rules
    merit, played = merits.merit_of(rules, "wizard"), skirmish.fight.cache_info().misses
    assert merits.merit_of(pickle.loads(pickle.dumps(rules)), "wizard") == merit
    assert skirmish.fight.cache_info().misses == played
    skirmish.fight.cache_clear()
    assert merits.merit_of(pickle.loads(pickle.dumps(rules)), "wizard") == merit


def test_a_mod_with_very_many_gifted_units_gets_only_so_many_trials(tmp_path):
    crowd = [soldier(f"hero_{n}", always(does("endure"))) for n in range(merits.MOST_TRIALS + 5)]
    catalog = modded(tmp_path, *crowd, skill("doom", "enemy", DOOM, range=3), unarmed("wizard", "doom"))
    tried = merits.on_trial(front(catalog=catalog).snapshot.rules)
    assert len(tried) == merits.MOST_TRIALS and "wizard" in tried


def test_a_skirmish_with_an_endless_chain_stops_at_its_limit_of_work(tmp_path, monkeypatch):
    hurt = does("damage", percent=0, amount=1, on="all", hits=8, spares=True)
    echo = when("dealt_damage", hurt, does("heal", amount=99, on="all"), shape="board")
    rules = front(catalog=modded(tmp_path, soldier("echo", echo))).snapshot.rules
    rounds = []
    monkeypatch.setattr(
        merits, "fight", lambda one: rounds.append(len(skirmish.fight(one))) or skirmish.fight(one)
    )
    merits.merit_of(rules, "echo")
    assert min(rounds) < max(rounds) == skirmish.ROUNDS
