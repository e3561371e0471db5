"""Each effect of an event, when an option is closed, and the words for both."""

import re
from dataclasses import replace

import pytest

from components import Language, MarchEvent
from systems.queries.words import say
from tests.march.making import CATALOG, FALKRATH, SHIPPED, at_event, fresh, play, wounded
from trench_ecs.content.texts import english_texts
from trench_ecs.march.choices import Answer
from trench_ecs.march.events import event_of
from trench_ecs.march.playing import choices, why_not
from trench_ecs.march.words import option_lines, option_odds, rank_rule, told

ENGLISH = english_texts(CATALOG)


def option(*effects, **more):
    return {"text": "Do it", "effects": [{"effect": name} | keys for name, keys in effects]} | more


def said(lines):
    return [say(line.words, ENGLISH) for line in lines]


def hurt():
    run = wounded(fresh(), _1=50, _2=80)
    return replace(run, company=tuple(replace(one, name=f"No. {one.number}") for one in run.company))


@pytest.mark.parametrize(
    ("name", "keys", "soldier", "promise", "news", "look", "seen"),
    [
        ("gold", {"amount": -30}, None, "−30 gold", "−30 gold", lambda run: run.gold, 70),
        ("lives", {"amount": 1}, None, "One life more", "One life more", lambda run: run.lives, 3),
        (
            *("heal", {"percent": 60}, None, "Every soldier heals 60 % of HP", "No. 1 heals 50 % of HP"),
            *(lambda run: [one.wounds for one in run.company], [0, 20, 0, 0]),
        ),
        (
            *("wound", {"percent": 60}, 2, "A soldier you pick loses 60 % of HP"),
            *("No. 2 is wounded, and lacks 90 % of HP", lambda run: run.company[1].wounds, 90),
        ),
        (
            *(
                "promote",
                {"levels": 9, "stars": 4},
                3,
                "A soldier you pick gains 9 levels",
                "No. 3 reaches level 5",
            ),
            *(lambda run: (run.company[2].level, run.company[2].stars), (5, 3)),
        ),
        (
            *(
                "retrain",
                {"unit": "biplane"},
                2,
                "A soldier you pick retrains: Biplane",
                "No. 2 has retrained: Biplane",
            ),
            *(lambda run: (run.company[1].prefab, run.stash), ("biplane", ("kit_sandbags",))),
        ),
        (
            *("lose_soldier", {"dies": True}, 2, "A soldier you pick dies", "No. 2 .Rifleman. has fallen"),
            *(
                lambda run: (len(run.company), run.fallen[0].where, run.stash),
                (3, "trial_event", ("kit_sandbags",)),
            ),
        ),
        (
            *("recruit", {"trait": "aircraft", "level": 2}, None, "Joins you: a recruit, Aircraft, level 2"),
            *(
                ".* .Biplane. joins the company",
                lambda run: (run.company[4].prefab, run.company[4].level),
                ("biplane", 2),
            ),
        ),
        ("kit", {"kit": "kit_rum"}, None, "Kit: Rum.*", "Kit: Rum.*", lambda run: run.stash, ("kit_rum",)),
        (
            "lose_kit",
            {},
            None,
            "Lose your cheapest kit.*",
            "Kit lost: Sandbags",
            lambda run: run.company[1].kit,
            (),
        ),
        ("doctrine", {}, None, "A doctrine", "Doctrine: .+", lambda run: len(run.doctrines), 1),
        (
            *(
                "ahead",
                {"battles": 2, "strength": -20},
                None,
                *["Next 2 battles: The enemy is 20 % weaker"] * 2,
            ),
            *(lambda run: run.circumstances[0].strength, -20),
        ),
    ],
)
def test_an_effect_does_what_it_promises(name, keys, soldier, promise, news, look, seen):
    run, catalog = at_event(option((name, keys)), run=hurt())
    assert re.fullmatch(promise, said(option_lines(event_of(run, catalog).options[0], catalog))[0])
    after = play(run, Answer(0, soldier), catalog=catalog)
    assert (look(after), after.step) == (seen, "way")
    assert re.fullmatch(news, said(told(after, catalog))[0])


@pytest.mark.parametrize(
    ("closed", "changes", "words"),
    [
        (option(("gold", {"amount": -101})), {}, "Not enough gold"),
        (option(("lives", {"amount": -2})), {}, "You have no life to spare"),
        (option(needs={"trait": "armour", "level": 2}), {}, "Needs a soldier: Armour, level 2 or higher"),
        (option(needs={"unit": "medic", "kit": "kit_sandbags"}), {}, "Needs a soldier: Medic, with Sandbags"),
        (option(("heal", {"on": "chosen"})), {}, "Nobody in the company would gain by it"),
        (option(("doctrine", {"doctrine": "helmets"})), {"doctrines": ("helmets",)}, "The company has that"),
        (option(("lose_soldier", {})), {"company": fresh().company[:1]}, "The company needs at least one"),
        (option(("recruit", {})), {"run": fresh(FALKRATH)}, "The company is full"),
        (option(("lose_kit", {})), {"run": fresh(FALKRATH)}, "The company has no kit"),
    ],
)
def test_an_option_that_the_company_cannot_bear_is_closed(closed, changes, words):
    run, catalog = at_event(closed, **changes)
    assert say(why_not(run, Answer(0), catalog), ENGLISH).startswith(words)
    assert [one for one in choices(run, catalog) if isinstance(one, Answer)] == [Answer(1)]


def test_only_a_soldier_who_is_needed_can_be_chosen_and_the_story_names_that_one():
    run, catalog = at_event(
        option(("promote", {}), needs={"wounded": True}, result="{soldier} {wins}"), run=hurt()
    )
    assert choices(run, catalog)[:3] == [Answer(0, 1), Answer(0, 2), Answer(1)]
    assert why_not(run, Answer(0, 3), catalog).key == "march.why.pick_soldier"
    assert said(told(play(run, Answer(0, 2), catalog=catalog), catalog))[0] == "No. 2 {wins}"


def test_a_gamble_shows_its_odds_and_belongs_to_the_seed_and_place():
    outcomes = [
        {"text": "a", "weight": 2, "effects": [{"effect": "gold", "amount": -500}]},
        {"text": "b", "weight": 1},
    ]
    run, catalog = at_event(option(outcomes=outcomes))
    odds = option_odds(event_of(run, catalog).options[0], catalog)
    assert [(one.percent, said(one.lines)) for one in odds] == [
        (67, ["−500 gold"]),
        (33, ["Nothing happens"]),
    ]

    def ends(**changes):
        return [
            play(replace(run, seed=str(n), **changes), Answer(0), catalog=catalog).news[0].id
            for n in range(30)
        ]

    assert ends() == ends(gold=3, company=run.company[2:])
    assert 14 <= ends().count("a") <= 26


@pytest.mark.parametrize("language", ["en", "de"])
def test_all_shipped_options_and_ranks_have_words(language):
    def keys(words):
        yield from [words.key] * (words.default is None)
        yield from (key for _, value in words.values if hasattr(value, "key") for key in keys(value))

    options = [one for event in CATALOG.all(MarchEvent) for one in event.options]
    rules = [rank_rule(SHIPPED, rank, CATALOG) for rank in range(1, 6)]
    assert [len(rule) for rule in rules] == [0, 1, 1, 1, 1]
    lines = [*rules, *(option_lines(one, CATALOG) for one in options)]
    lines += [gamble.lines for one in options for gamble in option_odds(one, CATALOG)]
    needed = {key for some in lines for line in some for key in keys(line.words)}
    assert needed <= CATALOG.get(Language, language).texts.keys()
