"""The shipped events: each option can be taken, and what follows in battle does what it says."""

from dataclasses import replace

import pytest

from components import EndTurn, Health, Language, MarchEvent
from components.encounters import BattleTerms, Encounter
from components.march import MarchRules
from systems.queries.modifiers import unit_changes
from tests.breakthrough.field import play
from tests.frontline import catalog
from trench_ecs.encounters import mission_for
from trench_ecs.march.choices import Answer
from trench_ecs.march.events import asks_for_soldier
from trench_ecs.march.playing import begin, choose, onward_choices
from trench_ecs.march.state import Place, Visit
from trench_ecs.match import start_mission
from trench_ecs.missions.veterans import Veteran

EVENTS = {event.id: event for event in catalog().all(MarchEvent)}
KINDS = "sapper", "medic", "officer", "mortar", "scout"
RICH = tuple(
    Veteran(
        kind, 3, 1, number, f"No. {number}", wounds=20 * (number % 2), kit=("kit_ladder", "kit_respirator")
    )
    for number, kind in enumerate(KINDS, 1)
)


def at_event(id, company, gold):
    run = begin(catalog().get(MarchRules, "long_march"), catalog(), "commander_ashby", 1, "events")
    route = ((Place("event", (0,), event=id),), *run.map[1:])
    company = tuple(replace(one, perks=("due",) * (one.level - 1)) for one in company)
    return replace(run, map=route, path=(Visit(0),), step="event", company=company, gold=gold)


def answers(run):
    return {one.option: one for one in onward_choices(run, catalog()) if isinstance(one, Answer)}


@pytest.mark.parametrize("id", EVENTS)
def test_a_rich_company_can_take_each_option_and_a_poor_one_some(id):
    run = at_event(id, RICH, 500)
    assert list(answers(run)) == list(range(len(EVENTS[id].options)))
    ends = {replace(choose(run, answer, catalog()), news=()) for answer in answers(run).values()}
    assert len(ends - {replace(run, step="way")}) == len(EVENTS[id].options)
    assert answers(at_event(id, [Veteran("rifleman", 1, 1, 1, "Alone")], 0))


def test_a_story_names_a_soldier_only_where_one_is_picked():
    for language in ("en", "de"):
        texts = catalog().get(Language, language).texts
        for option in (option for event in EVENTS.values() for option in event.options):
            picks = option.needs or asks_for_soldier(option)
            for story in [outcome.text for outcome in option.outcomes] or [option.result]:
                assert picks or "{soldier}" not in texts[story]


def first_rounds(ability, measure):
    """What is measured in each of four rounds in which nobody acts."""
    terms = BattleTerms(300, abilities=(f"event_{ability}",) if ability else ())
    mission = mission_for(catalog().get(Encounter, "battle_dumps"), catalog(), 1, terms)
    match = start_mission(mission, catalog(), [Veteran("rifleman", 1, 1, 1, "Watched")])
    found = []
    for _ in range(4):
        found.append(measure(match.snapshot))
        play(match, EndTurn(), EndTurn())
    return found


def bonus(stat):
    return lambda view: sum(unit_changes(view, view.army(0)[0]).get(stat, (0, 0)))


@pytest.mark.parametrize(
    ("ability", "measure", "expected"),
    [
        ("napping", bonus("damage_taken"), [25, 25, 25, 0]),
        ("damp", bonus("damage"), [-20] * 4),
        ("sore_heads", bonus("damage"), [-25, -25, -25, 0]),
        ("high_spirits", bonus("morale"), [10] * 4),
        ("new_boots", bonus("movement"), [1] * 4),
        ("footsore", bonus("movement"), [-1, -1, 0, 0]),
        ("mascot", bonus("healing"), [5] * 4),
        ("old_guns", lambda view: view.army(1)[0][Health].current, [0, -25, -25, -25]),
    ],
)
def test_what_an_event_leaves_for_the_next_battle(ability, measure, expected):
    pairs = zip(first_rounds(ability, measure), first_rounds("", measure), strict=True)
    assert [one - plain for one, plain in pairs] == expected
