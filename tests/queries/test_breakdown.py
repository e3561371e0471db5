"""The parts of a number add up to what the rules use, and each has its true source."""

import random
from pathlib import Path

import pytest

from components import MATCH_UID, Attack, Counters, Damaged, Health, Language, Modifier, Move, Shop, UseSkill
from systems.combat.breakdown import cover_parts
from systems.combat.queries import BLOWS, cover
from systems.economy.breakdown import arrival, price_parts
from systems.economy.queries import price
from systems.features import add_displays
from systems.frontend.hits import hits_of
from systems.hooks import UNIT_BONUSES, Grant
from systems.queries.breakdown import OTHER, damage_parts, health_parts, unit_numbers
from systems.queries.modifiers import stats
from systems.queries.words import say
from systems.reserve.breakdown import sale_parts
from systems.reserve.queries import sell_price
from systems.rules.preview import preview
from tests.frontline import battle, catalog, unit
from trench_ecs import Match
from trench_ecs.mods.loading import load_catalog

COOKBOOK = Path(__file__).parents[2] / "examples" / "cookbook"
MODS = [
    COOKBOOK / name for name in ("counter_attack", "class_bonus", "explode_on_death", "big_tank", "weather")
]


@pytest.fixture(autouse=True)
def displays():
    add_displays()


def told(number):
    texts = catalog().get(Language, "en").texts
    return [(say(part.source, texts), part.change) for part in number.parts]


def brawl(content, ruleset, seed):
    """Two random armies face to face, with random commanders and doctrines."""
    chance, rules = random.Random(seed), Match.from_catalog(content, {"ruleset": ruleset}).snapshot.rules
    kinds = [id for id in rules.rosters[0] if id != "big_tank"]
    tiles = chance.sample([(x, y) for x in range(8, 14) for y in range(2, 9)], 14)
    units = [
        unit(
            chance.choice(kinds), place % 2, tile, level=chance.randint(1, 1 + len(rules.ruleset.promotions))
        )
        | ({"stars": chance.randint(1, 3), "morale": 100} if ruleset != "classic" else {})
        for place, tile in enumerate(tiles)
    ]
    scenario = {"ruleset": ruleset, "map": "open", "seed": seed, "units": units, "trenches": tiles[::3]}
    if doctrines := [id for id, one in rules.prefabs.items() if one.kind == "doctrine"]:
        scenario["doctrines"] = [chance.sample(doctrines, 3) for _ in range(2)]
    return Match.from_catalog(content, scenario), chance


def numbers_with_the_rules_values(view):
    for one in view.units:
        now = stats(view, one)._asdict() | {"health": one[Health].current}
        yield from ((number, now[number.name]) for number in unit_numbers(view, one) if number.name != "ap")
        yield cover_parts(view, one.tile, one), cover(view, one.tile)
        if view.ruleset.reserve:
            yield sale_parts(view, one), sell_price(view, one)
    for offer in filter(None, view.players[view.turn.player][Shop].offers):
        yield price_parts(view, offer), price(view, offer)


@pytest.mark.parametrize(
    ("ruleset", "mods"), [("classic", []), ("frontline", []), ("breakthrough", []), ("frontline", MODS)]
)
def test_in_random_play_all_parts_add_up_and_none_is_left_unexplained(ruleset, mods):
    content, hits, changed = load_catalog(mods), 0, 0
    for seed in range(3):
        match, chance = brawl(content, ruleset, seed)
        for step in range(36):
            view, legal = match.view(match.snapshot.turn.player), match.legal_commands()
            if view.outcome:
                break
            shots = [one for one in legal if hasattr(one, "target")]
            others = [one for one in legal if one.do in ("next_phase", "end_turn")]
            moves = [one for one in legal if one.do == "move" and chance.random() < 0.02]
            command = chance.choice(shots or [*moves, *others[:1]])
            found = list(numbers_with_the_rules_values(view)) if step % 6 == 0 else []
            lost = [one.amount for one in preview(view, command).events if isinstance(one, Damaged)]
            for hit, amount in zip(hits_of(view, command), lost, strict=True):
                assert hit.attacker or hit.event.cause not in ("weapon", "overwatch")
                found += [(hit.damage, amount), *((one, one.total) for one in hit.defences)]
            for number, value in found:
                assert number.total == value and OTHER not in (part.source for part in number.parts), told(
                    number
                )
            hits, changed = hits + len(lost), changed + sum(bool(number.shift) for number, _ in found)
            match.apply(command)
    assert hits > 20 and changed > 20 and BLOWS.get() is None


def test_a_synergys_cover_is_credited_to_the_synergy_and_not_to_the_mud():
    view = battle(unit("rifleman", 0, (5, 4)), unit("machine_gunner", 0, (5, 6))).snapshot
    assert told(cover_parts(view, (5, 4), view.occupants[5, 4])) == [("Mud", 0), ("Line synergy", 10)]


def test_hp_are_made_of_stars_level_hardening_and_wounds():
    view = battle(unit("scout", 0, (5, 4), stars=2, level=2, hp=100), doctrines=[["helmets"], []]).snapshot
    parts = told(health_parts(view, view.occupants[5, 4]))
    assert parts[:2] == [("Scout", 80), ("2 stars", 96)]
    assert [source for source, _ in parts[2:]] == ["Level 2", "Helmets doctrine", "Wounds"]


def test_an_aura_is_named_with_its_giver_and_splash_by_its_ability():
    units = [
        unit("mortar", 0, (5, 4)),
        unit("officer", 0, (6, 4)),
        unit("tank", 1, (9, 4)),
        unit("scout", 1, (9, 5)),
    ]
    view = battle(*units, ruleset="breakthrough", commanders=[None, None]).snapshot
    assert told(damage_parts(view, view.occupants[5, 4])) == [
        ("Mortar", 80),
        ("Leadership, from Officer (+20 %)", 16),
    ]
    shot, *splashes = hits_of(view, Attack((5, 4), (9, 4)))
    assert told(shot.damage)[-1][0] == "Armour"
    scout = next(hit for hit in splashes if hit.event.prefab == "scout")
    assert [source for source, _ in told(scout.damage)[2:]] == [
        "Shrapnel (34 % of that)",
        "Target’s cover 12 %",
    ]
    assert told(scout.defences[0]) == [
        ("Mud", 0),
        ("Rolling Cover, from Tank", 25),
        ("This hit meets 50 % of it", -13),
    ]


def test_return_fire_overwatch_and_skills_are_opened_like_any_hit():
    units = [unit("sniper", 0, (5, 4), morale=100), unit("duellist", 1, (7, 4), stars=3)]
    scenario = {"ruleset": "frontline", "map": "open", "phase": "attack", "units": units}
    view = Match.from_catalog(load_catalog(MODS), scenario).snapshot
    answer = hits_of(view, Attack((5, 4), (7, 4)))[1]
    assert answer.attacker.prefab == "duellist" and told(answer.damage)[2][0] == "Return fire (50 % of that)"
    assert told(hits_of(view, UseSkill((5, 4), (7, 4)))[0].damage)[1][0].startswith("Aimed Shot (")
    match = battle(unit("rifleman", 0, (5, 4)), unit("scout", 1, (11, 4)), trenches=[(5, 4)], phase="attack")
    match.apply({"do": "end_turn"})
    match.apply({"do": "next_phase"})
    [hit] = hits_of(match.snapshot, Move((11, 4), (8, 4)))
    assert told(hit.damage) == [("Rifleman", 30), ("Overwatch (50 % of that)", -15)]


def test_a_hit_on_an_hq_names_the_weapons_share_and_the_shield_of_flags():
    scenario = {"ruleset": "breakthrough", "commanders": [None, None]}
    start = Match.from_catalog(catalog(), scenario).snapshot
    x, y = hq = start.hqs[1].tile
    flags = [1] * len(start.flags)
    view = Match.from_catalog(
        catalog(), scenario | {"units": [unit("tank", 0, (x - 2, y))], "flags": flags}
    ).snapshot
    [hit] = hits_of(view, Attack((x - 2, y), hq))
    assert told(hit.damage) == [("Tank", 100), ("Target: Outposts (−60 %)", -60)]
    view = battle(unit("rifleman", 0, (18, 5)), phase="attack").snapshot
    assert told(hits_of(view, Attack((18, 5), (20, 5)))[0].damage) == [
        ("Rifleman", 30),
        ("Against an HQ", 45),
    ]


def test_a_mortar_in_the_mist_says_why_it_is_weaker():
    view = battle(unit("mortar", 0, (5, 4)), ruleset="breakthrough", commanders=[None, None]).snapshot
    view = view.having(view.entities[MATCH_UID].having(Counters((("sky", 2),))))
    number = damage_parts(view, view.units[0])
    assert told(number) == [("Mortar", 80), ("Weather: Mist (−40 %)", -32)] and number.shift == -32


def test_an_offer_is_shown_as_it_would_arrive():
    match = battle(offers=["rifleman"], doctrines=[["helmets", "marksmanship"], []])
    shown = [(one.name, one.total) for one in unit_numbers(*arrival(match.snapshot, "rifleman"))]
    match.apply({"do": "buy", "offer": 0})
    assert shown == [(one.name, one.total) for one in unit_numbers(match.snapshot, match.snapshot.units[0])]
    assert shown[0] == ("health", 112)


def test_a_plug_ins_bonus_is_called_by_its_source(monkeypatch):
    dazed = Grant("dazed_badly", (Modifier("damage", add=-4, percent=-50),))
    monkeypatch.setattr(UNIT_BONUSES, "_answers", [(100, lambda view, unit: [dazed])])
    view = battle(unit("rifleman", 0, (5, 4))).snapshot
    assert told(damage_parts(view, view.units[0])) == [
        ("Rifleman", 30),
        ("Dazed badly", -4),
        ("Dazed badly (−50 %)", -13),
    ]
