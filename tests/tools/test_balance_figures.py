"""The figures of `tools.balance`, from games whose answer is known."""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from tests.ai.positions import front, unit
from tests.sim.watching import END, attack, watched
from tools.balance.arena import arena_of
from tools.balance.diagnosis import keenest_wins, lead_changes
from tools.balance.figures import Check, middle, share
from tools.balance.playing import Notes
from tools.balance.records import Deeds, Entrant, Game, Record, Standing, Variant
from tools.balance.report import report

SEEDS = count()
A, B = Entrant("normal", "a"), Entrant("normal", "b")


def game(winner, entrants=(A, B), part="field", map="open", **more):
    seats = range(len(entrants))
    usual = {
        "sides": tuple((seat,) for seat in seats),
        "winners": () if winner is None else (winner,),
        "rounds": 1,
        "deeds": tuple(Deeds() for _ in seats),
    }
    played = Game("frontline", part, next(SEEDS), map, entrants)
    return Record(game=played, numbers=arena_of("frontline").numbers, seconds=1, **usual | more)


def rows(*games, **more):
    """The cells of the report's rows by their first. Of two with one name, it is the earlier."""
    lines = report(replace(arena_of("frontline"), commanders=("a", "b")), games, **more)
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("| ")]
    return {first: rest for first, *rest in reversed(cells)}


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [
        (100, 200, "met"),
        (5, 10, "met, but not surely"),
        (7, 10, "missed, but not surely"),
        (80, 100, "missed"),
        (0, 0, "not measured"),
    ],
)
def test_a_verdict_is_sure_if_the_whole_interval_agrees(wins, games, verdict):
    assert Check("", share(n < wins for n in range(games)), 0.4, 0.6).verdict == verdict


def test_the_interval_of_a_median_lies_between_two_ranks():
    assert (str(middle(range(1, 101))), str(middle([3, 4, 9]))) == ("50.5 (40–61)", "4 (–)")


def test_the_notes_say_who_did_what_and_where():
    hqs = front().snapshot.hqs
    (left, y), right = max(hqs[0].tiles), hqs[1].tile[0]
    x = left + 4
    match = front(
        unit("rifleman", 0, x, y), unit("scout", 1, x + 2, y, hp=7), phase="attack", round=2, player=0
    )
    notes = Notes(2)
    for turn in watched(
        match, [attack((x, y), (x + 2, y)), END], [END], [{"do": "doctrine", "choice": 1}, END]
    ):
        notes.watch(turn)
    own = notes.deeds[0]
    assert (own.damage, own.kills, own.attacks, own.ranges) == ({"rifleman": 7}, {"rifleman": 1}, 1, 2)
    assert own.depths == round(400 / (right - left))
    assert len(own.offered) == 3 and len(own.adopted) == 1 and own.adopted < own.offered
    assert notes.deeds[1] == Deeds()
    assert [(one.round, one.army[1]) for one in notes.standings] == [(2, 0), (2, 0), (3, 0)]


def test_the_field_gives_the_course_the_commanders_and_the_maps():
    found = rows(
        game(0, behind=0, ended_near=True, stars=3),
        game(1, (B, A), behind=0, ended_near=True),
        game(0, map="quarry", behind=1, ended_near=True),
        game(None, map="quarry", at_limit=True),
        game(1, fault="KeyError: 3"),
    )
    labels = {
        "The first player wins": "62 %",
        "Decided by the round limit": "25 %",
        "The last blow on the HQ comes from within 3 tiles": "75 %",
        "The side that is behind after round 5 wins": "33 %",
        "Somebody fields a three-star unit": "25 %",
        "Each commander wins": "12–88 %",
        "`a`": "88 %",
        "`open`: wins of Blue": "50 %",
        "`quarry`: wins of Blue": "75 %",
    }
    assert {label: found[label][0] for label in labels} == labels
    assert found["`b` against `a`"][0].startswith("12 %") and "`a` against `b`" not in found


def test_crowds_give_each_sides_share_and_the_first_defeat():
    teams = {"sides": ((0, 3), (1, 2)), "winners": (0, 3), "first_out": 6}
    three = [game(0, (A,) * 3, "crowds", "three", first_out=out, rounds=30) for out in (4, 12, None)]
    found = rows(*three, game(0, (A,) * 4, "crowds", "teams", **teams))
    assert found["`three`: wins of Blue"][::3] == ["100 %", "23–43 %"]
    assert found["`three`: the first is out in round (median)"][0] == "12"
    assert [cells[::3] for label, cells in found.items() if "`teams`: wins" in label] == [
        ["100 %", "40–60 %"]
    ]


def test_a_game_of_choices_counts_for_four_variants_and_a_doctrine_also_where_it_was_offered():
    first = Variant("favours", "units", "tank"), Variant("bans", "doctrines", "helmets")
    second = Variant("bans", "units", "tank"), Variant("favours", "doctrines", "salvage", counts=False)
    entrants = replace(A, variants=first), replace(B, variants=second)
    offered = Deeds(offered={"helmets"}), Deeds()
    games = game(0, entrants, "choices", deeds=offered), *(game(1, entrants, "choices") for _ in range(3))
    found = {label: [cell.partition(" (")[0] for cell in cells] for label, cells in rows(*games).items()}
    assert found["`tank`"] == ["25 %", "75 %", "4, 4", "missed, but not surely"]
    assert found["`helmets`"] == ["–", "25 %", "0, 4", "missed, but not surely", "–", "100 %", "0, 1"]
    assert found["`salvage`"][2:4] == ["0, 0", "not measured"]
    assert "The first player wins" not in found and rows(*games, pools=True)["Median rounds"][2] == "4"


def test_a_partner_wins_from_either_seat_but_not_by_a_draw():
    pair = Entrant("greed", None), Entrant("hard", None)
    games = game(0, pair, "sparring"), game(1, pair[::-1], "sparring"), game(None, pair, "sparring")
    assert rows(*games)["`greed` against `hard`"][0] == "67 %"


def test_the_lead_changes_by_hq_and_then_by_army():
    ends = ((9, 9), (5, 6)), ((9, 9), (6, 6)), ((9, 9), (7, 6)), ((8, 9), (7, 6)), ((8, 0), (7, 6))
    standings = tuple(Standing(round, hq, army, (0, 0), 0) for round, (hq, army) in enumerate(ends, 1))
    assert lead_changes(game(0, rounds=5, standings=standings)) == 2


def test_a_units_wins_are_those_of_the_side_that_spent_the_larger_share_on_it():
    deeds = Deeds(gold=Counter(tank=300, scout=900)), Deeds(gold=Counter(tank=200))
    wins = keenest_wins("tank", [game(1, deeds=deeds), game(0)])
    assert (wins.value, wins.games) == (1, 1)
