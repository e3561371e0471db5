"""The progress file."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from components import Attack, EndTurn, Mission
from tests.campaign.making import CAMPAIGN, install_feud, kinds
from trench_ecs import BadInput
from trench_ecs.match import start_mission
from trench_ecs.missions import careers
from trench_ecs.missions.careers import (
    Attempt,
    Career,
    Careers,
    Honours,
    Run,
    after_win,
    careers_file,
    lives_left,
    load_careers,
    save_careers,
    veterans_for,
)
from trench_ecs.missions.veterans import Veteran
from trench_ecs.mods.loading import load_catalog

SAMPLE = Path(__file__).parent / "samples" / "campaigns_1.json"


@pytest.fixture
def sample(home):
    home.mkdir()
    return shutil.copy(SAMPLE, careers_file())


def test_the_frozen_sample_opens_and_is_written_back_whole(sample):
    loaded, note = load_careers()
    career = loaded.campaigns["last_telegram"]
    assert note is None and career.iron and lives_left(CAMPAIGN, career) == 2
    assert career.honours["tanners_ford"] == Honours((0, 2), 610)
    assert career.iron_run.attempt == Attempt("three_mills", "5f0c2a91d4e7b368")
    assert "gone_with_its_mod" in loaded.campaigns
    save_careers(loaded)
    assert load_careers() == (loaded, None)


def test_a_veteran_whose_mod_is_gone_stays_at_home(sample):
    run = load_careers()[0].campaigns["last_telegram"].usual_run
    marching = veterans_for(CAMPAIGN, run, "three_mills", load_catalog())
    assert marching == (Veteran("machine_gunner", 2), Veteran("rifleman", 3))


def test_the_file_opens_as_an_editor_saves_it(sample):
    clean = load_careers()
    sample.write_bytes(b"\xef\xbb\xbf// mine\r\n" + sample.read_bytes().replace(b"\n", b"\r\n"))
    assert load_careers() == clean


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (SAMPLE.read_bytes()[:200], ""),
        (b"[]", "version"),
        (b'{"version": 1, "campaigns": {"a": {"iron_run": {"defeats": -1}}}}', "defeats"),
    ],
    ids=["empty", "cut", "list", "negative"],
)
def test_a_file_that_does_not_open_is_kept_aside_with_a_note(sample, data, cause):
    for number in (1, 2):
        sample.write_bytes(data)
        loaded, note = load_careers()
        assert loaded == Careers() and cause in dict(note.values)["cause"]
        assert sample.with_name(f"campaigns.broken-{number}.json").read_bytes() == data


def test_a_newer_file_stays_where_it_is_with_a_note(sample):
    sample.write_bytes(newer := b'{"version": 3, "wars": []}')
    loaded, note = load_careers()
    assert (loaded, note.key) == (Careers(), "notice.newer_file")
    with pytest.raises(BadInput, match="update the game"):
        save_careers(Careers(campaigns={"a": Career()}))
    assert sample.read_bytes() == newer


def test_an_old_version_goes_through_the_migrations(sample, monkeypatch):
    monkeypatch.setattr(careers, "VERSION", 3)
    monkeypatch.setitem(careers.MIGRATIONS, 2, lambda data: data | {"campaigns": {"new": {}}})
    assert load_careers() == (Careers(3, {"new": Career()}), None)


def test_a_write_that_fails_leaves_the_old_file(sample, monkeypatch):
    def full(_):
        raise OSError("disk full")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="disk full"):
        save_careers(Careers())
    assert sample.read_bytes() == SAMPLE.read_bytes()


def test_winning_again_adds_medals_and_keeps_the_better_score_and_veterans():
    catalog = load_catalog([install_feud()])
    mission, elite = (
        catalog.get(Mission, "duel"),
        (Veteran("gunner", 3, 1, 1, "Ada Stroud", battles=4, kills=9),),
    )
    career = Career()
    for waits in (0, 2):
        match = start_mission(mission, catalog)
        for command in (*[EndTurn()] * waits, Attack((5, 4), (8, 4))):
            match.apply(command)
        career = after_win(career, False, catalog.definitions["feud"], mission, match.snapshot, catalog)
        if not waits:
            assert kinds(career.usual_run.won["duel"]) == [("gunner", 2, 1)]
            assert (career.iron_run, career.honours) == (Run(), {"duel": Honours((0,), 90)})
            career = replace(career, usual_run=Run({"duel": elite}), honours={"duel": Honours((0,), 5000)})
    assert (career.honours["duel"], career.usual_run.won["duel"]) == (Honours((0, 1), 5000), elite)
