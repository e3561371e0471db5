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
    Building,
    Cloud,
    Count,
    Effect,
    Goal,
    Harm,
    Language,
    Lend,
    Measure,
    Mend,
    Modifier,
    Phrase,
    Prefab,
    Release,
    Requirement,
    Ruleset,
    Skill,
    UnitEffect,
)
from components.abilities import TRIGGERS, TriggerName
from components.base import members_of
from components.requirements import Figure, InRange, OwnTurn
from systems.abilities.words import ability_lines, ability_words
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
