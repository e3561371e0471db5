"""The manual's example, and what `check` says of marches and events that cannot work."""

import json
import re
from pathlib import Path

from components import MarchRules
from tests.march.making import BODY, fought
from trench_ecs.march.choices import Answer, Go
from trench_ecs.march.chooser import sensible_choice
from trench_ecs.march.playing import begin, choose
from trench_ecs.mods.loading import read_mods, with_advice, with_mods

MANUAL = Path(__file__).parents[2] / "docs" / "march.md"
FREE = {"text": "Go on"}


def loaded(tmp_path, text):
    (tmp_path / "trial.json").write_text(text, encoding="utf-8")
    return with_mods(read_mods([tmp_path / "trial.json"]))


def assert_said(problems, *expected):
    said = [f"{one.place}: {one.message}" for one in problems]
    assert len(said) == len(expected), said
    for pattern in expected:
        assert any(re.search(pattern, one) for one in said), (pattern, said)


def test_the_manuals_mod_is_clean_and_can_be_played(tmp_path):
    content = loaded(tmp_path, re.search(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])
    assert with_advice(content) == []
    catalog, made = content.catalog, []
    run = begin(catalog.get(MarchRules, "night_patrol"), catalog, "commander_hollin", 2, "owl")
    assert {one.wounds for one in run.company} == {20}
    while not run.over:
        if run.step == "battle":
            run = fought(run, catalog=catalog)
            continue
        events = [Go(one) for one in run.ways if run.map[run.stage + 1][one].event == "beekeeper"]
        choice = sensible_choice(run, catalog)
        made.append(events[0] if events and isinstance(choice, Go) else choice)
        run = choose(run, made[-1], catalog)
    assert run.ending == "won"
    assert any(isinstance(one, Answer) for one in made)


def test_what_cannot_work_is_an_error(tmp_path):
    march = BODY | {
        "kind": "march",
        "id": "bad_march",
        "stages": [{"places": ["final", "battle"]}, {"places": ["event"]}],
        "company": {"most": 5, "least": 6},
        "ranks": [{"name": "x", "enemy": "exprt", "effects": [{"effect": "wound", "percent": 5}]}],
        "recruits": ["conscript"],
        "events": [],
        "encounters": [],
    }
    dear = {"text": "Pay", "effects": [{"effect": "gold", "amount": -5}]}
    idle = {"text": "x", "result": "y", "outcomes": [{"text": "z", "effects": [{"effect": "ahead"}]}]}
    events = [
        {
            "kind": "march_event",
            "id": "trap",
            "progress": [60, 40],
            "options": [dear, FREE | {"needs": {"level": 2}}],
        },
        {"kind": "march_event", "id": "idle", "options": [idle, FREE]},
    ]
    assert_said(
        loaded(tmp_path, json.dumps([march, *events])).problems,
        r"stages\[0\].places: only the last stage",
        r'stages\[0\]: a stage with a battle needs a "strength"',
        r"stages\[1\].places: the last stage ends the march",
        r"commander_falkrath.soldiers: these are 7",
        r"company.least: this is more",
        r'enemy: unknown computer player "exprt".*expert',
        r"effects\[0\]: nobody is chosen",
        r'recruits\[0\]: "conscript" has no Recruit',
        "no encounter that is not final",
        'no encounter with "final"',
        "places for events, but no event",
        "progress: the first number",
        "options: a company might be able to take none",
        r"outcomes\[0\].effects\[0\]: this does nothing",
        "result: this is never told",
    )


def test_what_is_never_seen_is_a_warning(tmp_path):
    march = BODY | {
        "kind": "march",
        "id": "odd_march",
        "companies": {"commander_ashby": {"soldiers": [{"unit": "biplane", "kit": ["kit_sandbags"]}]}},
        "kit": [],
        "final": {"rewards": [{"recruit": 1}]},
    }
    event = {"kind": "march_event", "id": "nowhere", "marches": [], "options": [FREE, FREE]}
    problems = with_advice(loaded(tmp_path, json.dumps([march, event])))
    assert all(one.warning for one in problems)
    assert_said(
        problems, "does not fit", r"hard.rewards\[1\]: the march has nothing", "never offered", "no march has"
    )
