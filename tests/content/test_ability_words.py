"""Generated text leaves nothing out, in either language."""

import re
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from functools import cache
from itertools import product
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest

import systems.missions.words  # noqa: F401
from components import (
    Abilities,
    Ability,
    Boost,
    Building,
    Cloud,
    Count,
    Effect,
    Forbid,
    Goal,
    Harm,
    Hide,
    Language,
    Lend,
    Measure,
    Mend,
    Modifier,
    Pay,
    Phrase,
    Prefab,
    Release,
    Requirement,
    Ruleset,
    Skill,
    Teleport,
    UnitEffect,
)
from components.abilities import TRIGGERS, TriggerName
from components.base import members_of
from components.requirements import CounterValue, Figure, HasTrait, InRange, IsRole, OwnTurn, UnitCount
from systems.abilities.words import ability_lines, ability_words, handed_on
from systems.buildings.words import building_words
from systems.counters.words import counter_lines
from systems.effects.words import Voice, cloud_facts, deed, effect_words
from systems.queries.naming import modifier_words
from systems.queries.words import joined, phrase, say
from systems.skills.words import skill_lines
from trench_ecs.content.rules import rules_for
from trench_ecs.mods.loading import load_catalog

CATALOG = load_catalog()
RULES = rules_for(CATALOG, CATALOG.get(Ruleset, "frontline"), 2)
TEXTS = {id: CATALOG.get(Language, id).texts for id in ("en", "de")}
HIT = Harm("damage")
SAMPLES = {
    Effect: [HIT, Mend("heal", amount=5)],
    Requirement: [InRange(True), OwnTurn(True)],
    Measure: [Figure("level"), Figure("stars")],
    TriggerName: list(TRIGGERS),
    Modifier: [Modifier("damage", 2), Modifier("range", 2)],
    Goal: [Goal("alpha", "units"), Goal("beta", "units")],
    bool: [False, True],
    int: [2, 3],
    str: ["alpha", "beta"],
    NoneType: [None],
}


def having(*prefabs):
    return replace(RULES, prefabs={**RULES.prefabs, **{one.id: one for one in prefabs}})


def values_of(hint):
    """Some values of a type, and all of a choice."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return values_of(parts[0])
    if origin is Literal:
        return list(parts)
    if origin in (Union, UnionType):
        return [value for part in parts for value in values_of(part)]
    if origin is dict:
        return [{key: value} for key, value in product(*map(values_of, parts))]
    if origin is tuple and parts[-1] is ...:
        items = values_of(parts[0])
        return [*((item,) for item in items), tuple(items[:2])]
    if origin is tuple:
        return list(product(*(values_of(part)[:2] for part in parts)))
    if hint not in SAMPLES and is_dataclass(hint):
        return [plain(hint)]
    return SAMPLES[hint]


@cache
def hints(kind):
    return get_type_hints(kind, include_extras=True)


def plain(kind, **given):
    needed = [one.name for one in fields(kind) if one.default is MISSING and one.default_factory is MISSING]
    return kind(**{name: values_of(hints(kind)[name])[0] for name in needed} | given)


def with_area(**parts):
    return Ability(**{"effects": (HIT,), "when": "attacked", "whose": "friend", "size": 2} | parts)


def told(record):
    """Any record in words, in a setting in which all its fields can matter."""
    match record:
        case Effect():
            return ability_words(with_area(effects=(record,)), RULES)
        case Requirement():
            return ability_words(with_area(if_=(record,)), RULES)
        case Ability():
            return ability_words(record, RULES, "side")
        case Skill():
            return joined("lines", skill_lines(record, RULES))
        case Modifier():
            return modifier_words([record], RULES)
        case Cloud():
            return joined("lines", cloud_facts(record))
        case Building():
            return building_words(record, RULES)
        case Count():
            counter = Prefab("ammunition", "counter", components=(record,))
            return joined("lines", counter_lines(counter, having(counter)))


def missing_from(message, texts):
    """The keys that the language lacks, and the placeholders that get no value."""
    if message.key not in texts:
        return [] if message.default is not None else [message.key]
    values = dict(message.values)
    gaps = [
        f"{message.key}: {name}"
        for name in re.findall(r"\{(\w+)\}", texts[message.key])
        if name not in values
    ]
    return gaps + [
        gap for one in values.values() if isinstance(one, Phrase) for gap in missing_from(one, texts)
    ]


BASES = {
    Ability: {"when": "attacked", "whose": "friend", "size": 2, "effects": (HIT,)},
    Skill: {"size": 2},
    Figure: {"number": "hp"},
}
KINDS = [*members_of(Effect), *members_of(Requirement), Ability, Skill, Modifier, Cloud, Building, Count]
FIELDS = [
    (kind, one.name) for kind in KINDS if kind.__module__.startswith("components.") for one in fields(kind)
]


@pytest.mark.parametrize(("kind", "name"), FIELDS, ids=lambda value: getattr(value, "__name__", value))
def test_each_value_of_each_field_has_words_of_its_own(kind, name):
    base = plain(kind, **BASES.get(kind, {}))
    values = [getattr(base, name)]
    values += [value for value in values_of(hints(kind)[name]) if value not in values]
    messages = [told(replace(base, **{name: value})) for value in values]
    for texts in TEXTS.values():
        assert [gap for message in messages for gap in missing_from(message, texts)] == []
        said = [say(message, texts) for message in messages]
        assert len(set(said)) == len(values), said


@pytest.mark.parametrize("language", TEXTS)
def test_no_text_is_missing_for_any_trigger_holder_or_area(language):
    texts, asked = TEXTS[language], (Figure("hp", of="other"), Figure("hp", of="subject"), Figure("hp"))
    settings = product(
        [None, *TRIGGERS], ("self", "enemy"), ("self", "other"), ("unit", "thing", "side"), (0, 1)
    )
    for when, whose, at, holder, size in settings:
        ability = Ability(
            (HIT, replace(HIT, on="other")), when, asked, at=at, whose=whose, size=size, within=2
        )
        assert missing_from(ability_words(ability, RULES, holder), texts) == []
    assert [name for name in TRIGGERS if f"when.{name}" not in texts] == []


def test_a_counter_attack_reads_like_a_card():
    words = ability_words(Ability((Harm("damage", 50),), "attacked", (InRange(True),), at="other"), RULES)
    assert (
        say(words, TEXTS["en"])
        == "When attacked, if the attacker is in range: hits the attacker for 50 % damage."
    )
    assert say(words, TEXTS["de"]) == (
        "Wenn angegriffen, falls der Angreifer in Reichweite ist: trifft den Angreifer mit 50 % Schaden."
    )


def test_a_skill_tells_of_friendly_fire_a_trait_and_its_clouds_damage():
    skill = Skill(
        0, "tile", (Harm("damage", on="all", trait="armoured"), Release("cloud", "fire", 2)), size=1
    )
    _, hit, fire = (say(line, TEXTS["en"]) for line in skill_lines(skill, RULES))
    assert hit == "Hits friend and foe within 1 of the target (Armoured only) for 100 % damage"
    assert "20 damage to any unit" in fire


def test_an_ability_that_grants_itself_is_told_once_more_and_no_further():
    plague = Ability((Lend("grant", "plague", on="enemy"),), "turn_ended", size=1)
    rules = having(Prefab("plague", "ability", "Plague", components=(plague,)))
    lines = [say(line, TEXTS["en"]) for line in ability_lines(Abilities((replace(plague, size=2),)), rules)]
    assert len(lines) == 2 and lines[1].startswith("Plague – At the end of its turn")


def test_what_a_mod_wrote_stays_as_it_is():
    words = ability_words(with_area(name="{effects} {0} %s"), RULES)
    assert say(words, TEXTS["de"]).startswith("{effects} {0} %s – Wenn")


def test_an_effect_with_no_words_lists_its_fields_until_it_registers_some():
    @dataclass(frozen=True)
    class Bandage(UnitEffect):
        effect: str = "bandage"
        rolls: int = 3
        on: str = "friend"

    effect, voice = Bandage(if_=(OwnTurn(True),)), Voice(RULES, size=1)
    assert say(effect_words(effect, voice), TEXTS["en"]) == (
        "bandage (rolls: 3, on: friend, within 1), if it is its side’s turn"
    )
    deed.register(Bandage, lambda effect, voice: phrase("deed.promote", whom=voice.touched(effect)))
    assert (
        say(effect_words(effect, voice), TEXTS["en"]) == "promotes friends within 1, if it is its side’s turn"
    )


FLAT = Harm("damage", amount=40)
BONUS = Boost("bonus", (Modifier("damage", percent=1),), times=Figure("lost_percent"))
HARDER = Boost("bonus", (Modifier("damage", percent=9),))
ARTILLERY = HasTrait("artillery", of="other")
INTEREST = Pay("gold", 1, times=Figure("gold", every=10, at_most=300))


@pytest.mark.parametrize(
    ("ability", "holder", "english", "german"),
    [
        (Ability((FLAT,), "turn_began", size=1), "thing", "within 1 for 40 damage.", "mit 40 Schaden."),
        (Ability((FLAT,), "turn_began", size=1), "side", "your HQ for 40 damage.", "mit 40 Schaden."),
        (Ability((FLAT,), "moved", whose="enemy", at="other"), "side", "for 40 damage.", "mit 40 Schaden."),
        (Ability((FLAT,), "attacked", at="other"), "side", "100 % damage plus 40.", "100 % Schaden plus 40."),
        (Ability((Mend("heal", 5, 50),), "turn_began", size=1), "thing", "by 5 HP.", "um 5 LP."),
        (Ability((BONUS,)), "unit", "Damage +1 % for each 1 % of HP it has lost.", "pro 1 % der LP"),
        (
            Ability((replace(BONUS, times=Figure("amount")),), "moved"),
            "unit",
            "Damage +1 % for each tile moved, for 1 turn.",
            "pro gegangenem Feld, 1 Zug lang.",
        ),
        (
            Ability((INTEREST,), "turn_began"),
            "side",
            "At the start of your turn: +1 gold for every 10 gold your side has (counting up to 300).",
            "+1 Gold pro 10 Gold, die deine Seite hat (gezählt bis 300).",
        ),
        (
            Ability((Lend("grant", "bounty", on="other", turns=2),), "fired"),
            "unit",
            "gives the target the ability Bounty for 2 turns.",
            "stattet das Ziel mit der Eigenschaft Bounty aus",
        ),
        (
            Ability((Teleport("teleport", "user", "other"),), "fired"),
            "unit",
            "teleports the target to a free tile next to itself.",
            "auf ein freies Feld neben sich.",
        ),
        (
            Ability((Forbid("forbid", ("move",)),), unless=(CounterValue("fuel"),)),
            "unit",
            "If its Fuel is 0: no moving.",
            "Falls Fuel 0 ist",
        ),
        (
            Ability((), "entered", whose="enemy", within=1, stops=True),
            "unit",
            "When an enemy enters a tile within 1: ends the move.",
            "betritt: beendet die Bewegung.",
        ),
        (Ability((HARDER,), if_=(ARTILLERY,)), "unit", "+9 % against Artillery.", "+9 % gegen Artillerie."),
        (
            Ability((HARDER,), unless=(ARTILLERY, IsRole("hq", of="other"))),
            "unit",
            "Damage +9 % except against Artillery or HQs.",
            "außer gegen Artillerie oder HQs.",
        ),
        (
            Ability((HARDER,), if_=(ARTILLERY, IsRole("vehicle", of="other"))),
            "unit",
            "If its opponent has the trait Artillery and its opponent is a vehicle: Damage +9 %.",
            "ein Fahrzeug ist: Schaden +9 %.",
        ),
        (
            Ability((HARDER,), unless=(UnitCount("friend", 2),)),
            "side",
            "For each of your units, if no friend is within 2: Damage +9 %.",
            "falls kein Verbündeter im Umkreis 2 steht",
        ),
        (
            Ability((Mend("heal", amount=5, on="self"),), "killed", (IsRole("unit"), OwnTurn(True))),
            "side",
            "When a unit of yours makes a kill, if it is your turn: heals itself",
            "falls du am Zug bist: heilt sich",
        ),
        (
            Ability((replace(FLAT, on="self"),), "turn_began", (Figure("round", at_least=9),)),
            "thing",
            "from round 9 on: takes 40 damage.",
            "ab Runde 9: erleidet 40 Schaden.",
        ),
    ],
)
def test_it_reads_as_a_player_would_say_it(ability, holder, english, german):
    words = ability_words(ability, RULES, holder)
    assert english in say(words, TEXTS["en"]) and german in say(words, TEXTS["de"])


@pytest.mark.parametrize("language", TEXTS)
def test_every_number_has_words_as_a_multiple(language):
    numbers = [Figure(name) for name in values_of(hints(Figure)["number"])]
    numbers += [CounterValue("fuel"), *(UnitCount(side) for side in values_of(hints(UnitCount)["units"]))]
    for one, every, when, holder in product(numbers, (1, 2), TRIGGERS, ("unit", "side")):
        pay = replace(INTEREST, times=replace(one, every=every))
        ability = Ability((pay,), when, (one,))
        assert missing_from(ability_words(ability, RULES, holder), TEXTS[language]) == []


def test_a_skill_counts_a_weapon_only_for_a_user_that_has_one():
    skill, users = (
        Skill(0, "enemy", (FLAT,)),
        (RULES.prefabs["rifleman"], Prefab("cart", "unit"), RULES.ruleset),
    )
    hits = [say(skill_lines(skill, RULES, user)[-1], TEXTS["en"]) for user in users]
    assert hits == ["Hits the target for 100 % damage plus 40", *["Hits the target for 40 damage"] * 2]


def test_a_cloud_is_named_once_for_all_its_abilities():
    boom = Ability((replace(FLAT, on="other"),), "entered", (IsRole("enemy", of="other"),), name="Mine!")
    mine = Prefab(
        "mine", "cloud", "Mine", components=(Abilities((Ability((Hide("hide", found_within=0),)), boom)),)
    )
    assert [say(line, TEXTS["en"]) for line in handed_on([Release("cloud", "mine")], having(mine))] == [
        "Mine – Stealth. When an enemy enters it: hits the newcomer for 40 damage."
    ]
