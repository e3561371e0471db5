"""`marches.json`, and a run whose mods have changed."""

import shutil
from dataclasses import replace
from pathlib import Path

import orjson
import pytest

from components.march_events import Circumstance
from tests.march.making import ASHBY, CATALOG, MARCH, at, at_event, fought, fresh, in_battle, lacking, play
from trench_ecs.content.shipped import shipped
from trench_ecs.march import stored
from trench_ecs.march.battles import mission_of
from trench_ecs.march.choices import Fight, GiveUp, Go, MoveOn
from trench_ecs.march.chooser import sensible_choice
from trench_ecs.march.company import fielded, perks_due
from trench_ecs.march.mending import mended
from trench_ecs.march.playing import choose, onward_choices
from trench_ecs.march.stored import (
    Marches,
    RunTotals,
    day_result,
    open_rank,
    stored_marches,
    with_new_run,
    with_step,
)
from trench_ecs.march.trade import on_offer
from trench_ecs.match import start_mission

SAMPLE = Path(__file__).parent / "samples" / "marches_v1.json"


def finished(marches, won=True, now=1, dead=(), **keys):
    run = at("final", "battle", fresh(**keys))
    return with_step(with_new_run(marches, run, now), run, fought(run, won, dead), now)


def test_the_frozen_sample_opens_and_plays_to_its_end_without_its_march(home):
    home.mkdir()
    shutil.copy(SAMPLE, stored_marches().path)
    marches, note = stored_marches().load()
    assert (note, marches.open_ranks, marches.best_runs[0].score, len(marches.roll)) == (
        None,
        {MARCH.id: 2},
        785,
        1,
    )
    catalog = shipped().catalog
    run = mended(marches.under_way, catalog)
    assert (run.step, run.gold, run.seed, [one.prefab for one in run.company][-1]) == (
        "reward",
        160,
        "test",
        "sapper",
    )
    while not run.over:
        run = (
            fought(run, catalog=catalog)
            if run.step == "battle"
            else choose(run, sensible_choice(run, catalog), catalog)
        )
    assert run.ending == "won"


def test_every_step_is_stored_but_not_over_that_of_another_copy():
    first, file = fresh(), stored_marches()
    file.change(lambda marches: with_new_run(marches, first, 5))
    for number, now in ((0, 6), (1, 7)):
        file.change(lambda marches: with_step(marches, first, play(first, Go(number)), now))  # noqa: B023
    assert (file.read().under_way, file.read().changed_at) == (play(first, Go(0)), 6)


def test_a_win_opens_the_next_rank_and_is_booked_once():
    marches = finished(finished(Marches(), won=False), dead=[1])
    assert (open_rank(marches, MARCH), marches.under_way, marches.run.ending) == (2, None, "won")
    assert marches.results == (RunTotals(MARCH.id, ASHBY, 1, runs=2, wins=1, best=785),)
    assert [one.score for one in marches.best_runs] == [785, 0]
    assert with_step(marches, marches.run, marches.run, 9) == marches
    assert open_rank(finished(marches), MARCH) == 2
    assert open_rank(finished(finished(marches, rank=2), rank=3), MARCH) == 3


def test_a_day_keeps_its_first_try_and_opens_no_more_than_one_rank():
    marches = finished(finished(Marches(), won=False, day="2026-03-01"), rank=3, day="2026-03-01")
    assert (day_result(marches, MARCH.id, "2026-03-01").ending, open_rank(marches, MARCH)) == ("lost", 2)


def test_a_new_run_gives_up_the_old_one_which_counts_if_it_had_begun():
    marches = with_new_run(with_new_run(with_new_run(Marches(), fresh(), 1), in_battle(), 2), fresh(), 3)
    assert [(one.ending, one.ended_at) for one in marches.best_runs] == [("given_up", 3)]
    assert with_step(marches, fresh(), play(fresh(), GiveUp()), 4).best_runs == marches.best_runs


def test_the_records_are_bounded(monkeypatch):
    for name in ("MOST_BEST", "MOST_DAYS", "MOST_FALLEN"):
        monkeypatch.setattr(stored, name, 2)
    marches = Marches()
    for day, dead in enumerate(([1], [2, 3], [1, 2, 4])):
        marches = finished(marches, dead=dead, day=str(day))
    assert [one.fallen for one in marches.best_runs] == [1, 2]
    assert ([one.day for one in marches.days], [one.veteran.number for one in marches.roll]) == (
        ["2", "1"],
        [4, 2],
    )


@pytest.mark.parametrize(
    "damage",
    [
        {"path": [{"place": 4}]},
        {"path": []},
        {"reward": 3},
        {"step": "depot"},
        {"company": []},
        {"step": "over"},
    ],
)
def test_a_run_that_does_not_fit_its_map_is_kept_aside(home, damage):
    data = orjson.loads(SAMPLE.read_bytes())
    home.mkdir()
    stored_marches().path.write_bytes(orjson.dumps(data | {"run": data["run"] | damage}))
    marches, note = stored_marches().load()
    assert (marches, note.key) == (Marches(), "notice.broken_marches")
    assert (home / "marches.broken-1.json").exists()


def test_what_a_mod_takes_with_it_is_put_by_and_comes_back():
    run = fresh(doctrines=("helmets", "blooded"), stash=("kit_rum",))
    without = mended(run, catalog := lacking(CATALOG, "officer", "kit_sandbags", "kit_rum", "helmets"))
    assert [one.prefab for one in without.company] == ["rifleman", "rifleman", "medic", "sapper"]
    assert (without.stash, without.doctrines, mended(without, catalog)) == ((), ("blooded",), without)
    back = mended(without, CATALOG)
    assert (back.company[-1], sorted(back.stash)) == (run.company[0], ["kit_rum", "kit_sandbags"])
    assert (sorted(back.doctrines), back.absent, back.shelved) == (["blooded", "helmets"], (), ())


def test_a_perk_that_is_gone_is_chosen_anew():
    run = fresh()
    run = replace(run, company=(replace(run.company[0], level=2, perks=("gone",)), *run.company[1:]))
    assert perks_due(mended(run, CATALOG), CATALOG)[0].number == 1


def test_a_battle_starts_though_its_encounter_commander_enemy_and_abilities_are_gone():
    run = play(
        fresh(commander=ASHBY, enemy="gone", circumstances=(Circumstance(own=("gone",)),)), Go(0), Fight()
    )
    catalog = lacking(CATALOG, run.place.encounter, MARCH.id)
    mission = mission_of(replace(run, commander="gone"), catalog)
    assert (mission.id != run.place.encounter, mission.players[1]) == (True, "normal")
    assert len(start_mission(mission, catalog, fielded(run)).snapshot.army(0)) >= 4


def test_an_event_or_offer_that_is_gone_is_passed_by():
    run, _ = at_event({"text": "a"})
    assert onward_choices(run, CATALOG) == [MoveOn()]
    depot = at("depot", "depot")
    assert on_offer(depot, lacking(CATALOG, depot.place.stock[0].id)) == depot.place.stock[1:]
