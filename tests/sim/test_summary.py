from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from components import Attacked, Bought, Damaged, Dug, Ruleset
from tests.ai.positions import modded, variant
from trench_ecs.content.rules import roster
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.game import GameResult, play_game
from trench_ecs.sim.report import report
from trench_ecs.sim.schedule import SimGame, SimSetup, games_of, modded_units
from trench_ecs.sim.summary import Rate, summarise


def a_setup(**changes):
    return replace(SimSetup(load_catalog(), "classic", None, ("rush", "turtle"), 4, 0, 60, 60), **changes)


def test_the_interval_is_wilsons():
    assert Rate.of([1] * 8 + [0] * 2).interval == (0.4902, 0.9433)
    assert Rate.of([0] * 10).interval == (0, 0.2775)


def test_wins_are_counted_by_seat_and_by_player():
    setup = a_setup(both_seats=True)
    winners = zip(games_of(setup), (0, 1, 0, None), (4, 6, 8, 60), strict=True)
    summary = summarise(setup, [GameResult(*outcome) for outcome in winners])
    assert (summary.wins, summary.draws, summary.median_rounds) == ([2, 1], 1, 7)
    assert [[rate.wins for rate in player.by_seat] for player in summary.players] == [[2, 1], [0, 0]]


def test_a_units_figures_come_from_the_events():
    result = GameResult(SimGame(0, 0, (0, 1)), winner=0, rounds=3)
    buys = [("gunner", 0, 50), ("gunner", 1, 50), ("grenadier", 1, 60)]
    result.count([Bought(1, prefab, seat, (0, 0), cost) for prefab, seat, cost in buys])
    result.count([Attacked(1, "gunner", 0, (0, 0), (1, 1)), Damaged(2, "grenadier", 1, (1, 1), 45, 35)])
    units = summarise(a_setup(), [result]).units
    figures = {id: (unit.bought, unit.win_rate, unit.damage_per_gold) for id, unit in units.items()}
    assert figures == {"gunner": (2, 1, 0.45), "grenadier": (1, 0, 0), "close_combat": (0, None, None)}


def test_the_course_of_the_games_comes_from_the_events():
    def ended(winner, *blows, **more):
        result = GameResult(SimGame(0, 0, (0, 1)), winner, **more)
        result.count([Damaged(9, "hq", 1, (20, 5), *blow) for blow in blows], hqs={9})
        result.count([Damaged(3, "gunner", 1, (5, 5), 70, 0), Dug(2, "gunner", 0, (4, 4))], hqs={9})
        return result

    stormed = ended(0, (200, 100, "flags"), (100, 0, "skill"), behind=0)
    drained = ended(0, (50, 250, "weapon"), (250, 0, "flags"), behind=1)
    course = summarise(a_setup(), [stormed, drained, ended(1, at_limit=True)]).course
    assert [(rate.wins, rate.games) for rate in (course.stormed, course.comebacks, course.at_limit)] == [
        (1, 3),
        (1, 2),
        (1, 3),
    ]
    assert (course.flag_share, course.trenches, course.merges) == (0.75, 1, 0)


def test_a_whole_team_wins():
    setup = a_setup(ruleset="frontline", map="two_fronts", players=("normal", "turtle", "turtle", "normal"))
    result = GameResult(SimGame(0, 0, (0, 1, 2, 3)), winner=3, team=frozenset((0, 3)))
    assert summarise(setup, [result]).wins == [1, 0, 0, 1]


def test_a_game_at_the_round_cap_is_a_draw():
    result = play_game(a_setup(players=("turtle", "turtle"), rounds=3), SimGame(0, 0, (0, 1)))
    assert (result.winner, result.rounds) == (None, 3)


def test_in_a_trial_only_one_side_has_the_unit_and_the_seats_take_turns():
    setup = a_setup(trials=("gunner",), games=2, rounds=4)
    results = [play_game(setup, game) for game in games_of(setup) if game.trial]
    assert [[seat for unit, seat in result.bought if unit == "gunner"] for result in results] == [[0], [1]]


@pytest.mark.parametrize(
    ("wins", "games", "bought", "verdict"),
    [
        (80, 100, 1, "too strong"),
        (20, 100, 1, "too weak"),
        (100, 200, 1, "balanced"),
        (7, 10, 1, "unclear"),
        (50, 100, 0, "never bought"),
    ],
)
def test_the_verdict_of_a_trial(wins, games, bought, verdict):
    results = [
        GameResult(SimGame(n, n, (0, 0), "gunner", 0), int(n >= wins), 5, Counter({("gunner", 0): bought}))
        for n in range(games)
    ]
    assert summarise(a_setup(trials=("gunner",)), results).trials["gunner"].verdict == verdict


def test_units_with_new_stats_go_on_trial_but_not_those_with_a_new_name(tmp_path):
    patches = {"id": "grenadier", "components": {"Health": {"max": 90}}}, {"id": "gunner", "name": "Tommy"}
    catalog = modded(tmp_path, variant("new"), *patches)
    assert modded_units(catalog, "classic", roster(catalog, catalog.get(Ruleset, "classic"))) == (
        "grenadier",
        "new",
    )


def test_the_report_fetches_nothing_and_keeps_names_as_text(tmp_path):
    name = '<script src="x">&amp;'
    setup = a_setup(catalog=modded(tmp_path, variant("odd") | {"name": name}), trials=("odd",))
    tags, texts, page = [], [], HTMLParser()
    page.handle_starttag, page.handle_data = (
        lambda tag, attributes: tags.append((tag, dict(attributes))),
        texts.append,
    )
    page.feed(report(summarise(setup, [])))
    assert name in texts
    assert f"Is {name} too strong?" in texts
    assert not [tag for tag, attributes in tags if tag == "script" or {"src", "href"} & set(attributes)]
    assert not [text for text in texts if "url(" in text or "@import" in text]
