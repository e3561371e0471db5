import errno
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from trench_ecs import BadInput, Match
from trench_ecs.save_folder import autosave, delete_save, latest, list_saves, rescue, save_as
from trench_ecs.saves.file import Details

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Each save is `clock.tick` seconds after the one before."""

    class Clock:
        tick, calls = 1, count()

        def now(self, _):
            return NOON + timedelta(seconds=self.tick * next(self.calls))

    monkeypatch.setattr("trench_ecs.saves.file.datetime", made := Clock())
    return made


def in_round(round):
    return Match.from_scenario({"ruleset": "classic", "round": round})


def test_an_empty_folder(home):
    assert (list_saves(), latest()) == ([], (None, []))
    assert not home.exists()


def test_the_list_is_newest_first_and_describes_each_save(home):
    details, lost = Details("Ridge", ("human", "easy"), b"picture"), in_round(3)
    lost.apply({"do": "resign"})
    paths = [autosave(in_round(1), Details()), rescue(in_round(2), Details()), save_as(lost, details)]
    entries = list_saves()
    assert [entry.path for entry in entries] == paths[::-1]
    assert {path.parent for path in paths} == {home / "saves"}
    assert [(e.kind, e.round, e.over) for e in entries] == [
        ("manual", 3, True),
        ("rescue", 2, False),
        ("auto", 1, False),
    ]
    assert (entries[0].details, entries[0].ruleset, entries[0].problem) == (details, "classic", None)
    assert entries[2].saved_at == NOON


@pytest.mark.parametrize(
    "title",
    ["", "../../up", "C:\\con", "NUL", ".", "autosave-1", "a\0b\n", "𠜎" * 500, "Höhe 304"],
    ids=ascii,
)
def test_any_title_makes_a_safe_file_and_overwrites_no_other(home, title):
    paths = [save_as(in_round(round), Details(title)) for round in (1, 2)]
    assert sorted((home / "saves").iterdir()) == sorted(paths)
    assert [(e.round, e.kind, e.details.title) for e in list_saves()] == [
        (2, "manual", title),
        (1, "manual", title),
    ]


@pytest.mark.parametrize("tick", [1, 0, -1])
def test_the_last_three_autosaves_are_kept_in_order_whatever_the_clock_does(clock, tick):
    clock.tick = tick
    kept = {save_as(in_round(1), Details("autosave-1")), rescue(in_round(1), Details())}
    for round in range(1, 12):
        autosave(in_round(round), Details())
    assert [entry.round for entry in list_saves() if entry.kind == "auto"] == [11, 10, 9]
    assert {entry.path for entry in list_saves() if entry.kind != "auto"} == kept


def test_a_failed_autosave_deletes_nothing(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for round in (1, 2, 3):
        autosave(in_round(round), Details())
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInput, match=r"autosave-4\.trench: cannot be saved: No space left"):
        autosave(in_round(4), Details())
    assert [entry.round for entry in list_saves()] == [3, 2, 1]


@pytest.mark.parametrize("save", [autosave, rescue, save_as])
def test_a_file_in_place_of_the_folder_is_a_clear_error(home, save):
    home.write_text("")
    with pytest.raises(BadInput, match="cannot be saved"):
        save(in_round(1), Details())


def test_continue_passes_over_damaged_saves_and_says_why():
    good, cut, empty = (autosave(in_round(round), Details()) for round in (1, 2, 3))
    cut.write_bytes(cut.read_bytes()[:500])
    empty.write_bytes(b"")
    entry, problems = latest()
    assert (entry.path, entry.round) == (good, 1)
    assert [problem.file for problem in problems] == [str(empty), str(cut)]
    assert [entry.problem for entry in list_saves()] == [*problems, None]
    delete_save(good)
    assert latest() == (None, problems)
