"""A mission as a draft: nothing of it is lost, and its tiles follow the ground."""

import re
from dataclasses import replace
from pathlib import Path
from typing import get_type_hints

import pytest

from components import Command, Event, Goal, Mission, Ruleset
from components.goals import Newcomer, Wave
from systems.feature import REGISTRY
from systems.queries.words import say
from tools.record_missions import Idle, is_won, play
from trench_ecs.content.reading import parse_json
from trench_ecs.content.texts import english_texts
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.editor.mission_files import as_written, read_mission, write_mission
from trench_ecs.screens.editor.model import goals, settings
from trench_ecs.screens.editor.model.aims import AIMS, with_aim
from trench_ecs.screens.editor.model.history import History
from trench_ecs.screens.editor.model.mirrors import symmetric
from trench_ecs.screens.editor.model.mission_faults import CAUSES, all_faults
from trench_ecs.screens.editor.model.missions import body_of, opened
from trench_ecs.screens.editor.model.painting import ERASER, Ink, painted
from trench_ecs.screens.editor.model.places import TILE_KEYS
from trench_ecs.screens.editor.model.plan import changed, mission_of, with_scenario
from trench_ecs.screens.editor.model.shaping import blank, places_cut, resized, with_players
from trench_ecs.screens.editor.model.stock import stock_of

ROOT = Path(__file__).parents[2]
CATALOG = load_catalog()
STOCK, TEXTS = stock_of(CATALOG), english_texts(CATALOG)


def english(words):
    return say(words, TEXTS)


def aimed(aim, ruleset="breakthrough", players=2):
    return with_aim(
        blank(STOCK, (14, 8), players), aim, CATALOG.get(Ruleset, ruleset), STOCK, CATALOG, english
    )


def mission(draft):
    return mission_of(body_of(draft, "", STOCK, CATALOG))


def written_by_hand():
    """The missions of the examples and of the manual's page on missions."""
    files = [path.read_bytes() for path in sorted((ROOT / "examples").rglob("*.json"))]
    page = (ROOT / "docs" / "maps.md").read_text(encoding="utf-8")
    files += [block.encode() for block in re.findall(r"```json\n(.*?)```", page, re.DOTALL)]
    found = [parse_json(file, "") for file in files if b'"kind": "mission"' in file]
    entries = [entry for data in found for entry in (data if isinstance(data, list) else [data])]
    return [
        {k: v for k, v in one.items() if k not in ("kind", "id")}
        for one in entries
        if one.get("kind") == "mission"
    ]


@pytest.mark.parametrize("original", CATALOG.all(Mission), ids=lambda one: one.id)
def test_a_shipped_mission_comes_back_from_its_file_as_it_was(original, tmp_path):
    draft, path = opened(as_written(original), CATALOG), tmp_path / "copy.json"
    write_mission(path, "copy", body_of(draft, original.name, STOCK, CATALOG))
    assert replace(mission_of(read_mission(path, "copy", CATALOG)), id=original.id) == original
    # With its map written anew, it opens on the same position.
    afresh = replace(draft, plan=with_scenario(draft.plan, map="gone"))
    first, second = (start_mission(one, CATALOG).hash() for one in (original, mission(afresh)))
    assert first == second


def test_the_examples_keep_every_key_as_it_was_spelt():
    bodies = written_by_hand()
    assert len(bodies) >= 2
    for body in bodies:
        assert body_of(opened(body, CATALOG), body["name"], STOCK, CATALOG) == body


@pytest.mark.parametrize(
    ("aim", "ruleset", "players"),
    [
        *((aim, "breakthrough", 2) for aim in AIMS),
        ("escort", "classic", 2),
        ("hold", "frontline", 2),
        ("defeat", "frontline", 4),
    ],
)
def test_each_aim_gives_a_mission_that_starts(aim, ruleset, players):
    made = mission(aimed(aim, ruleset, players))
    view = start_mission(made, CATALOG).snapshot
    assert all(view.army(seat) for seat in range(players))
    assert (view.ruleset.shop is not None) == (aim == "raze")
    assert all(goal.text and "{" not in goal.text for goal in (*made.goals, *made.duties, *made.medals))


def test_every_goal_that_is_offered_is_recognised_and_has_words():
    draft = aimed("reach")
    for key, names in goals.OFFERED.items():
        for name in names:
            for number, prefab in ((0, None), (2, None), (0, "scout"), (2, "scout")):
                goal = replace(
                    goals.with_number(goals.new_goal(name, draft, ((3, 3), (4, 4))), name, number),
                    prefab=prefab,
                )
                assert goals.kind_of(goal, key) == name
                assert goals.suggestion(goal, key, draft.plan, CATALOG).key in TEXTS
    assert goals.kind_of(Goal("Both", "kills", at_least=1, at_most=3), "goals") is None


def test_resizing_moves_areas_waves_and_what_was_written_by_hand():
    script = [
        {
            "when": "moved",
            "if": [{"inside": [[9, 4], [12, 7]]}],
            "effects": [{"effect": "end", "result": "win"}],
        }
    ]
    draft = aimed("reach")
    plan = changed(
        goals.with_goal(draft.plan, goals.Slot("goals", 0), Goal("Go", "units", 1, area=((8, 0), (9, 2)))),
        waves=(Wave(2, 1, (Newcomer("scout", (9, 0)), Newcomer("scout", (9, 1)))),),
        veterans=((3, 0), (3, 2)),
        income=(100, 50),
        script=script,
        triggers=[{"say": "Go", "expect": {"do": "move", "unit": [3, 3], "to": [8, 3]}}],
    )
    draft, change = replace(draft, plan=plan), ((16, 7), ("middle", "start"))
    after = resized(draft, STOCK, *change).plan
    assert places_cut(draft, *change) == 3
    assert (after.mission.goals[0].area, after.mission.veterans) == (((10, 0), (11, 1)), ((3, 1),))
    assert (after.mission.waves, after.mission.income) == (
        (Wave(2, 1, (Newcomer("scout", (11, 0)),)),),
        (100, 50),
    )
    assert after.body["script"][0]["if"] == [{"inside": [[11, 3], [14, 6]]}]
    assert after.body["triggers"][0]["expect"] == {"do": "move", "unit": [3, 2], "to": [10, 2]}


def test_every_tile_of_a_command_or_an_event_is_known_as_one():
    kinds = [*REGISTRY.kinds(Event).values(), *REGISTRY.kinds(Command).values()]
    hints = (pair for kind in kinds for pair in get_type_hints(kind).items())
    assert {key for key, hint in hints if "tuple[int, int]" in str(hint)} <= TILE_KEYS


def test_reinforcements_join_their_wave_are_mirrored_and_are_erased_by_their_round():
    draft = aimed("defeat")
    for round, tile in ((3, (3, 0)), (2, (3, 0)), (3, (4, 0)), (3, (0, 0))):
        draft = painted(draft, STOCK, Ink("unit", unit="scout", round=round), 0, [tile])

    def waves(one):
        return [
            (wave.round, wave.player, [unit.at for unit in wave.units]) for wave in one.plan.mission.waves
        ]

    assert waves(draft) == [(2, 0, [(3, 0)]), (3, 0, [(3, 0), (4, 0)])]
    assert (3, 1, [(10, 7), (9, 7)]) in waves(symmetric(draft, STOCK, "half_turn", 0))
    assert waves(painted(draft, STOCK, ERASER._replace(round=3), 0, [(3, 0)])) == [
        (2, 0, [(3, 0)]),
        (3, 0, [(4, 0)]),
    ]


def test_the_lists_by_seat_follow_the_number_of_sides():
    fewer = with_players(opened(as_written(CATALOG.get(Mission, "hollins_bridge")), CATALOG), STOCK, 2)
    plan = fewer.plan
    assert (plan.mission.players, plan.mission.income, plan.scenario.gold) == (
        ("human", "normal"),
        (100, 100),
        (350, 330),
    )
    assert {fault.form for fault in all_faults(fewer, STOCK, CATALOG)} == {("duties", 0), ("medals", 0)}
    richer = settings.with_terms(fewer, 1, gold=500)
    assert ([side.gold for side in richer.sides], richer.plan.scenario.gold) == ([350, 500], None)


def test_a_new_flag_is_nobodys_and_the_others_keep_their_owners():
    mills = opened(as_written(CATALOG.get(Mission, "three_mills")), CATALOG)
    more = painted(mills, STOCK, Ink("flag"), 0, [(3, 0)])
    assert (mission(mills).scenario["flags"], mission(more).scenario["flags"]) == (
        [None, 1, 1],
        [None, None, 1, 1],
    )


def test_a_closed_shop_stays_closed_under_other_rules_and_opens_without_a_trace():
    plan = settings.with_ruleset(aimed("defeat").plan, CATALOG, "classic")
    assert plan.mission.rules == {"round_limit": 15, "shop": None, "phases": ["move", "attack"]}
    assert settings.with_shop(plan, CATALOG, True).mission.rules == {"round_limit": 15}


def test_each_fault_that_has_words_of_its_own_gets_them():
    draft = aimed("defeat")
    scout, enemy = Newcomer("scout", (5, 0)), next(unit.at for unit in draft.units if unit.player)
    mistakes = [
        {"goals": ()},
        {"goals": (Goal("x", "kills", at_most=1),), "duties": (Goal("x", "kills", 1),)},
        {
            "goals": (
                Goal("x", "flags", 1),
                Goal("x", "kills", 1, player=3),
                Goal("x", "units", 1, area=((1, 1), (40, 1))),
            ),
            "waves": (Wave(40, 1, (scout,)), Wave(1, 0, (replace(scout, at=(0, 0)),))),
            "veterans": (enemy, (50, 50)),
        },
    ]
    drafts = [replace(draft, plan=changed(draft.plan, **keys)) for keys in mistakes]
    crowd = tuple(replace(draft.units[0], at=(2 + n % 10, n // 10)) for n in range(21))
    own = with_scenario(draft.plan, units=crowd[:1], teams=(0, 0))
    drafts.append(replace(draft, units=(*crowd, crowd[0]), plan=own))
    said = " ".join(repr(fault.why) for one in drafts for fault in all_faults(one, STOCK, CATALOG))
    assert [name for name in CAUSES.values() if f"editor.cause.{name}'" not in said] == []


def test_changes_with_one_cause_are_one_step_and_none_if_they_cancel_out():
    first, second, third = (blank(STOCK, (width, 6), 2) for width in (6, 7, 8))
    history = History(first).then(second, "typing").then(third, "typing")
    assert (history.now, history.past) == (third, (first,))
    assert history.then(first, "typing") == History(first)
    assert history.undone().redone().then(second, "typing").past == (first, third)


def test_doing_nothing_does_not_hold_out():
    held = mission(
        with_aim(
            blank(STOCK, (22, 12), 2), "hold", CATALOG.get(Ruleset, "breakthrough"), STOCK, CATALOG, english
        )
    )
    assert not is_won(held, play(held, CATALOG, start_mission(held, CATALOG), Idle()))
