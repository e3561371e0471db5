"""A mind that was written in full for the release loads, and each of its numbers pulls the way it did."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from components import Bought, Destroyed, Mind, Moved, ShopLocked
from systems.queries.making import make
from tests.ai.positions import front, modded, of, position, turn, unit
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import judge_tiles

RELEASED = json.loads((Path(__file__).parent / "samples" / "released_minds.json").read_text(encoding="utf-8"))
LINE = [unit("rifleman", 0, 8, y) for y in (0, 2, 4, 7, 9)]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return modded(tmp_path_factory.mktemp("minds"), *RELEASED)


def worth(prefab):
    return lambda survey: 1000 * survey.valuation.fresh(recruit(survey, prefab)) // typical(survey)


def recruit(survey, prefab):
    return make(survey.view.rules, prefab, 0, (0, 0))


def typical(survey):
    return survey.valuation.fresh(recruit(survey, "sapper"))


def liking(tile, over=(8, 4)):
    def points(survey):
        judged = judge_tiles(survey, survey.view.occupants[8, 4], [over, tile])
        return judged[tile] - judged[over]

    return points


def sent_for(kind):
    return lambda survey: sum(errand.place.prefab == kind for errand in survey.errands.values())


GROWS_WITH = {
    "range": worth("sniper"),
    "speed": worth("scout"),
    "piercing": worth("raider"),
    "setting_up": worth("mortar"),
    "skills": worth("medic"),
    "kill": lambda survey: survey.valuation.standing(survey.army[0], 1),
    "siege": lambda survey: survey.prize(survey.view.hqs[1], 100),
    "defence": lambda survey: survey.prize(survey.view.occupants[3, 5], 1),
    "caution": liking((8, 4), over=(11, 4)),
    "advance": liking((9, 4), over=(7, 4)),
    "impatience": lambda survey: survey.urge(survey.army[0]),
    "income": liking((8, 3)),
    "flags": lambda survey: survey.flag_worth,
    "storm": sent_for("flag"),
    "guard": sent_for("raider"),
}


@pytest.mark.parametrize("weight", GROWS_WITH)
def test_more_of_a_weight_gives_more_of_what_it_stands_for(weight, catalog):
    theirs = unit("raider", 1, 3, 5), unit("rifleman", 1, 17, 4)
    ours = [
        unit("rifleman", 0, 8, 4),
        *(unit("tank", 0, x, y) for x, y in ((4, 1), (5, 9), (9, 10), (6, 10))),
    ]
    view = front(*ours, *theirs, flags=[0, 0, 1], trenches=[[8, 3]], round=5).view(0)
    weights = catalog.get(Mind, "old_normal").weights
    most = {"kill": 100, "setting_up": 100}.get(weight, 10 * getattr(weights, weight))
    less, more = (GROWS_WITH[weight](Survey(view, replace(weights, **{weight: n}), 0)) for n in (0, most))
    assert less < more


SHOP = {"phase": "buy", "gold": [250, 0]}
SHOWN_BY = {
    "savings": (0, 8000, lambda: front(*LINE, offers=["tank", *[None] * 4], **SHOP), ShopLocked),
    "slot_rent": (
        0,
        2000,
        lambda: front(*LINE[1:], offers=["tank", "rifleman", *[None] * 3], **SHOP),
        "tank",
    ),
    "collecting": (
        0,
        90,
        lambda: front(*LINE, offers=["rifleman", *[None] * 4], phase="buy", gold=[50, 0]),
        Bought,
    ),
    "choosiness": (
        100,
        0,
        lambda: position(offers=["grenadier", None, None], phase="buy", gold=[60, 0]),
        Bought,
    ),
}


@pytest.mark.parametrize("habit", SHOWN_BY)
def test_a_habit_shows_in_the_shop(habit, tmp_path):
    without, with_it, start, sign = SHOWN_BY[habit]

    def shows(value):
        odd = {
            "kind": "mind",
            "id": "odd",
            "extends": "old_normal",
            "habits": {habit: value, "rerolls": False},
        }
        events = turn("odd", start(), modded(tmp_path, *RELEASED, odd))
        return of(Bought, events)[0].prefab == sign if isinstance(sign, str) else bool(of(sign, events))

    assert (shows(without), shows(with_it)) == (False, True)


@pytest.mark.parametrize("name", ["old_easy", "old_normal", "old_hard"])
def test_each_released_level_plays_as_a_mod(name, catalog):
    match = front(unit("rifleman", 0, 8, 5), unit("scout", 1, 12, 5, hp=5), phase="buy", gold=[300, 0])
    events = turn(name, match, catalog)
    assert of(Bought, events) and of(Moved, events) and of(Destroyed, events)
