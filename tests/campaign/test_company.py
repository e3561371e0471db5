"""What wins do to veterans, what medals buy, and what a campaign takes over from an earlier one."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from components import Attack, Campaign, EndTurn, Mission
from tests.campaign.making import DUEL, FEUD, REMAKE, REMATCH, kinds
from tests.content.making import write
from trench_ecs.match import start_mission
from trench_ecs.missions.careers import (
    Career,
    Careers,
    Honours,
    Run,
    after_win,
    careers_file,
    lives_left,
    load_careers,
    save_careers,
    started_over,
    veterans_for,
)
from trench_ecs.missions.stores import medals_left, spare_kit, with_bought, with_returned
from trench_ecs.missions.succession import career_in, on_offer
from trench_ecs.missions.survivors import enlisted, outcome_of
from trench_ecs.missions.veterans import Veteran
from trench_ecs.mods.loading import load_catalog

SAMPLES = Path(__file__).parent / "samples"
ADA = Veteran("gunner", 1, 1, 7, "Ada Stroud", kit=("kit_rum",))


def sample(home, version):
    home.mkdir()
    shutil.copy(SAMPLES / f"campaigns_{version}.json", careers_file())
    careers, note = load_careers()
    assert note is None
    return careers


@pytest.fixture
def win(tmp_path):
    """Wins the second of three missions, in which the enemy can shoot the veteran first."""
    units = [*DUEL["scenario"]["units"], {"prefab": "gunner", "player": 0, "at": [5, 5]}]
    second = REMATCH | {"scenario": {"units": units}}
    stops = [*FEUD["missions"], {"mission": "last", "at": [9, 9]}]
    entries = DUEL, second, {"id": "last", "extends": "duel"}, FEUD | {"missions": stops}
    write(tmp_path, {"feud.json": list(entries)})
    catalog = load_catalog([tmp_path / "feud.json"])
    campaign, mission = catalog.get(Campaign, "feud"), catalog.get(Mission, "duel_again")

    def win(career, falls=False, shooter=(5, 5)):
        company = veterans_for(campaign, career.usual_run, mission.id, catalog)
        match = start_mission(mission, catalog, [replace(one, wounds=99) for one in company])
        for command in (*[EndTurn(), Attack((8, 4), (5, 4)), EndTurn()] * falls, Attack(shooter, (8, 4))):
            match.apply(command)
        return after_win(career, False, campaign, mission, match.snapshot, catalog)

    return win


def test_a_veteran_keeps_name_and_kit_is_healed_and_adds_to_the_record(win):
    run = win(Career(usual_run=Run({"duel": (ADA,)})), shooter=(5, 4)).usual_run
    assert run.won["duel_again"] == (replace(ADA, level=2, battles=1, kills=1),)


def test_the_fallen_are_listed_and_a_better_win_brings_them_back_to_todays_company(win):
    career = win(Career(usual_run=Run({"duel": (ADA,)})), falls=True)
    [fallen], [recruit] = career.usual_run.fallen, career.usual_run.won["duel_again"]
    assert (fallen.veteran.name, fallen.where, recruit.number) == (ADA.name, "duel_again", 8)
    career = career.with_run(
        False, replace(career.usual_run, won={**career.usual_run.won, "last": (recruit,)})
    )
    run = win(career).usual_run
    assert not run.fallen
    assert [one.name for one in run.won["last"]] == [recruit.name, ADA.name]


@pytest.mark.parametrize(("name", "is_kept"), [("Pat", True), (ADA.name, False)])
def test_a_recruit_keeps_the_name_that_its_mission_gave_it_unless_another_has_it(tmp_path, name, is_kept):
    hero, *others = DUEL["scenario"]["units"]
    duel = DUEL | {"scenario": DUEL["scenario"] | {"units": [hero | {"name": name}, *others]}}
    write(tmp_path, {"feud.json": [duel, REMATCH, FEUD]})
    catalog = load_catalog([tmp_path / "feud.json"])
    match = start_mission(mission := catalog.get(Mission, "duel"), catalog)
    match.apply(Attack((5, 4), (8, 4)))
    [recruit] = enlisted(outcome_of((), (), mission, match.snapshot, catalog).recruits, [ADA], 0, catalog)
    assert recruit.name and (recruit.name == name) == is_kept


def test_a_worse_win_takes_nobody_away_and_breeds_no_twins(win):
    career = win(Career(usual_run=Run({"duel": (ADA,)})))
    assert win(career, falls=True).usual_run == win(career).usual_run == career.usual_run


def test_a_veteran_whose_mod_is_gone_waits_in_the_company(win):
    absent = Veteran("marksman", 3, 1, 2, "Zeb Marl")
    assert absent in win(Career(usual_run=Run({"duel": (ADA, absent)}))).usual_run.won["duel_again"]


def test_the_players_picks_fight_before_the_best():
    run = Run({"telegram_ford": (Veteran("tank", 3, 1, 1, "A"), Veteran("scout", 1, 1, 2, "B"))}, picked=(2,))
    assert [one.name for one in veterans_for(REMAKE, run, "telegram_mills", load_catalog())] == ["B", "A"]


def test_medals_are_spent_once_and_come_back_whole():
    catalog, run = load_catalog(), Run({"telegram_ford": (ADA,)})
    career = Career(False, run, run, {"telegram_ford": Honours((0, 1, 2))})
    for kit in ("kit_rum", "kit_rum", "kit_grapnel"):
        career = with_bought(career, kit, REMAKE, catalog)
    assert (career.bought, medals_left(REMAKE, career, catalog)) == (("kit_rum",), 1)
    assert (spare_kit(REMAKE, career, [ADA]), spare_kit(REMAKE, career, [])) == ([], ["kit_rum"])
    career = with_returned(career, "kit_rum")
    assert medals_left(REMAKE, career, catalog) == 3
    assert not any(one.kit for one in (*career.usual_run.everybody, *career.iron_run.everybody))


def test_wins_veterans_medals_and_lives_are_carried_across_from_version_1(home):
    careers, catalog = sample(home, 1), load_catalog()
    career = career_in(careers, "telegram", catalog)
    company = veterans_for(REMAKE, career.usual_run, "telegram_mills", catalog)
    assert kinds(company) == [("machine_gunner", 2, 1), ("rifleman", 3, 1)] and all(v.name for v in company)
    assert len(career.usual_run.won["telegram_ford"]) == 3
    assert career.honours == {"telegram_ford": Honours((0, 2), 610)}
    assert career.iron and lives_left(REMAKE, career) == 2 and career.iron_run.attempt is None
    assert career_in(careers, "last_telegram", catalog).iron_run.attempt.mission == "three_mills"


def test_later_progress_comes_across_too_but_starting_over_is_not_undone(home):
    careers, catalog = sample(home, 1), load_catalog()
    fresh = started_over(career_in(careers, "telegram", catalog), True)
    old = careers.campaigns["last_telegram"]
    assert not career_in(
        Careers(campaigns={"last_telegram": old, "telegram": fresh}), "telegram", catalog
    ).iron_run.is_begun
    old = replace(old, iron_run=Run({**old.iron_run.won, "three_mills": ()}, defeats=2))
    run = career_in(
        Careers(campaigns={"last_telegram": old, "telegram": fresh}), "telegram", catalog
    ).iron_run
    assert (list(run.won), run.defeats) == (["telegram_mills"], 1)


def test_the_earlier_campaign_is_offered_only_for_progress_or_a_mod(home, tmp_path):
    def offered(careers, *mods):
        return [one.id for one in on_offer(careers, load_catalog(mods))]

    write(tmp_path, {"mills.json": {"id": "three_mills", "income": [100, 50]}})
    assert offered(Careers()) == ["telegram"]
    assert (
        offered(sample(home, 1))
        == offered(Careers(), tmp_path / "mills.json")
        == ["telegram", "last_telegram"]
    )


def test_the_frozen_sample_of_version_2_opens_and_is_written_back_whole(home):
    careers = sample(home, 2)
    career = careers.campaigns["telegram"]
    [veteran], [fallen] = career.usual_run.won["telegram_ford"], career.usual_run.fallen
    assert (veteran.name, veteran.kit, fallen.where) == ("Ada Stroud", ("kit_rum",), "telegram_ford")
    assert (career.difficulty, career.bought) == ("telegram_old_guard", ("kit_rum",))
    careers_file().unlink()
    save_careers(careers)
    assert load_careers() == (careers, None)
