"""What a battle is given, and what its end does to the run."""

from dataclasses import replace

import pytest

from components import MATCH_UID, EndTurn, Outcome, Resign
from components.march_events import Circumstance
from tests.march.making import CATALOG, FALKRATH, at, fought, fresh, in_battle, play, wounded
from trench_ecs.march.battles import after_battle, after_lost_save, mission_of, strength_at
from trench_ecs.march.choices import Bench, Fight, Go
from trench_ecs.march.company import fielded
from trench_ecs.march.playing import choices
from trench_ecs.match import start_mission


def kinds(run):
    return [one.prefab for one in run.company]


def test_a_win_pays_rests_and_offers_a_reward():
    run = fought(in_battle(), wounds={1: 40, 2: 10})
    assert (run.step, run.gold, run.lives, run.attempt, run.score) == ("reward", 150, 2, "", 100)
    assert [one.wounds for one in run.company] == [25, 0, 0, 0]


def test_each_round_to_spare_pays_gold_healing_and_score():
    run = fought(in_battle(), wounds={1: 40}, spare=2)
    assert (run.gold, run.company[0].wounds, run.score) == (170, 5, 120)


def test_those_who_sit_a_battle_out_heal_more():
    run = fought(in_battle(play(wounded(fresh(), _1=60, _2=60), Bench(1))))
    assert [one.wounds for one in run.company[:2]] == [10, 45]
    assert len(fielded(run)) == 4


def test_a_retreat_costs_a_life_gives_nothing_and_strengthens_the_final():
    before = in_battle()
    run = fought(before, won=False, wounds={1: 40, 2: 99})
    assert (run.step, run.gold, run.lives, run.score) == ("way", 100, 1, 0)
    assert [one.wounds for one in run.company] == [40, 70, 0, 0]
    assert [strength_at(one, run.map[-1][0]) for one in (before, run)] == [400, 440]


def test_the_last_life_or_the_final_ends_the_march():
    assert fought(in_battle(fresh(lives=1)), won=False).ending == "lost"
    assert fought(at("final", "battle"), won=False).ending == "lost"
    won = fought(at("final", "battle", fresh(rank=2)), dead=[1])
    assert (won.ending, won.score, choices(won, CATALOG)) == ("won", (500 + 2 * 150 - 15) * 2, [])


def test_the_fallen_leave_their_kit_and_a_small_company_gets_cheap_recruits():
    run = fought(in_battle(), dead=[1, 2])
    assert (kinds(run), run.stash) == (["rifleman", "medic", "sapper", "sapper"], ("kit_sandbags",))
    assert [one.veteran.number for one in run.fallen] == [1, 2]
    assert len(fought(in_battle(fresh(FALKRATH)), dead=[1, 2]).company) == 5


def test_a_company_that_is_wiped_out_is_raised_anew_while_it_has_a_life():
    veterans = fresh()
    veterans = replace(veterans, company=tuple(replace(one, stars=2) for one in veterans.company))
    run = fought(in_battle(veterans), won=False, dead=[1, 2, 3, 4])
    assert kinds(run) == ["officer", "medic", "rifleman", "rifleman"]
    assert [(one.number, one.stars) for one in run.company] == [(5, 1), (6, 1), (7, 1), (8, 1)]


def test_only_the_fallen_are_replaced():
    run = fresh()
    assert len(fought(in_battle(replace(run, company=run.company[:2])), dead=[1]).company) == 2


def test_circumstances_change_the_battle_and_run_out():
    ahead = Circumstance(2, enemy=("march_forewarned",), strength=-50, pay=100), Circumstance(1, rest=100)
    run = in_battle(fresh(circumstances=ahead))
    assert strength_at(run, run.place) == 100
    assert ("name.march_forewarned", 1) in [(one.name, one.player) for one in mission_of(run, CATALOG).script]
    run = fought(run, wounds={1: 50})
    assert (run.gold, run.company[0].wounds, run.circumstances) == (200, 20, (replace(ahead[0], battles=1),))


def test_a_battle_does_not_depend_on_the_company():
    poor = replace(fresh(gold=0), company=fresh().company[:1])
    assert mission_of(in_battle(poor), CATALOG) == mission_of(in_battle(), CATALOG)


def test_a_real_match_hands_back_its_survivors():
    run = in_battle(play(wounded(fresh(), _1=50), Bench(4)))
    match = start_mission(mission_of(run, CATALOG), CATALOG, fielded(run))
    opening = match.snapshot
    won = after_battle(run, opening.having(opening.entities[MATCH_UID].having(Outcome(0))), CATALOG)
    assert won.path[0].spare_rounds == opening.ruleset.round_limit - 1
    for command in (EndTurn(), EndTurn(), Resign()):
        match.apply(command)
    after = after_battle(run, match.snapshot, CATALOG)
    assert (after.lives, after.fallen, [one.battles for one in after.company]) == (1, (), [1, 1, 1, 0])
    assert after.company[1].kit == ("kit_sandbags",)


def test_losing_the_save_is_a_retreat_with_the_worst_wounds():
    run = after_lost_save(play(fresh(), Bench(4), Go(0), Fight("token")), CATALOG)
    assert (run.lives, [one.wounds for one in run.company]) == (1, [70, 70, 70, 0])
    with pytest.raises(ValueError, match="no battle"):
        after_lost_save(run, CATALOG)
