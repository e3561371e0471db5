import pickle

import pytest

from components import Mind, View
from tests.ai.positions import EVERYONE, modded, play, position, turn, unit, variant
from trench_ecs import BadInput, Match
from trench_ecs.ai import search
from trench_ecs.ai.roster import check_player, make_bot, player_names, player_title
from trench_ecs.mods.loading import load_catalog

ODD_UNITS = [
    variant("unarmed", Weapon=None),
    variant("rooted", Mobility=None, Spade=None),
    variant("free", Recruit={"cost": 0}),
    variant("idle", ActionPoints={"max": 0}),
    variant("statue", ActionPoints=None, Rank=None),
    variant("tireless", Weapon={"ap": 0, "damage": 0}, Mobility={"ap": 0}, Spade={"ap": 0}),
    variant("far", Weapon={"range": 256, "damage": 1}, Mobility={"range": 256}, Health={"max": 1_000_000}),
]
ODD_RULES = [
    {},
    {"shop": None},
    {"trench": None, "remains": None, "income": None, "sprint": None},
    {"phases": ["buy"]},
    {"phases": ["move"]},
    {"phases": ["open"]},
    {"phases": ["attack", "move", "buy"]},
    {"victory": ["destroy_army"]},
    {"roster": []},
    {"roster": ["unarmed"], "shop": {"reroll_cost": 0, "extra_offer_cost": 0, "offers": 1}},
    {"roster": ["free", "idle"], "shop": {"reroll_cost": 0}},
]


def odd_game(base, changes, folder):
    """A catalog with the ruleset `odd`, and one of each odd unit for each side."""
    odd = {"kind": "ruleset", "id": "odd", "extends": base, "economy": {"max_units": 9}, **changes}
    units = [unit(kind["id"], side, 8 + 5 * side, y) for y, kind in enumerate(ODD_UNITS) for side in (0, 1)]
    return modded(folder, odd, *ODD_UNITS), units


@pytest.mark.parametrize("changes", ODD_RULES, ids=str)
def test_every_turn_ends_with_odd_units_under_odd_rules(changes, tmp_path):
    catalog, units = odd_game("classic", changes, tmp_path)
    for name in EVERYONE:
        match = position(*units, catalog=catalog, ruleset="odd", phase=None, gold=[120, 120])
        play([name, name], match, 1, catalog)
        assert match.state()["round"] == 2


FREE = {
    "shop": {"reroll_cost": 0},
    "reserve": {"expand_cost": 0, "expand_step": 0, "field_sale_percent": 100},
}
ODD_FRONTS = [
    FREE | {"roster": ["free", "unarmed", "rifleman", "tank"]},
    {"reserve": None, "morale": None, "income": None, "trench": None},
    {"shop": None, "merge": None, "flags": None, "victory": ["destroy_army"]},
    {"phases": ["attack", "move", "buy"], "reserve": {"slots": 0}, "terrain": False},
    FREE | {"phases": ["open"]},
]


@pytest.mark.parametrize("changes", ODD_FRONTS, ids=str)
def test_every_turn_ends_with_odd_units_under_an_odd_frontline(changes, tmp_path):
    catalog, units = odd_game("frontline", changes, tmp_path)
    for name in EVERYONE:
        match = position(
            *units, catalog=catalog, ruleset="odd", map="open", phase=None, gold=[220, 220], round=3
        )
        play([name, "normal"], match, 3, catalog)
        assert match.state()["round"] == 4


@pytest.mark.parametrize("name", EVERYONE)
def test_a_choice_depends_on_the_position_alone(name):
    match, bot = Match.new("classic", seed=3), make_bot(name, load_catalog())
    play(["normal", "rush"], match, 2)
    match.apply({"do": "next_phase"})
    view = match.view(0)
    shuffled = pickle.loads(pickle.dumps(View(dict(reversed(view.entities.items())))))
    assert bot.play(view, 5) == bot.play(view, 5) == make_bot(name, load_catalog()).play(shuffled, 5)


def test_the_search_stops_when_its_work_is_spent(tmp_path, monkeypatch):
    catalog = modded(tmp_path, {"kind": "mind", "id": "hasty", "extends": "hard", "search": {"work": 1}})
    tried, judge = [], search.judge
    monkeypatch.setattr(search, "judge", lambda *args: tried.append(args) or judge(*args))
    view = position(unit("gunner", 0, 3, 5), unit("gunner", 1, 17, 5)).view(0)
    make_bot("hasty", catalog).play(view, 0)
    assert len(tried) == 1
    make_bot("hard", catalog).play(view, 0)
    assert len(tried) > 2


@pytest.mark.parametrize(
    ("strong", "weak"),
    [("hard", "random"), ("hard", "rush"), ("normal", "turtle"), ("easy", "random")],
)
def test_the_stronger_player_wins_from_the_second_seat(strong, weak):
    assert play([weak, strong], Match.new("classic", seed=1), 40) == 1


def test_normal_beats_easy_in_most_games_over_both_seats():
    seatings = [["normal", "easy"], ["easy", "normal"]] * 3
    winners = [names[play(names, Match.new("classic", seed=seed), 60)] for seed, names in enumerate(seatings)]
    assert winners.count("normal") >= 5


def test_between_two_rushes_the_first_player_wins_in_about_four_rounds():
    assert [play(["rush", "rush"], Match.new("classic", seed=seed), 5) for seed in range(10)].count(0) >= 9


def test_turtle_digs_in_at_home():
    match = Match.new("classic", seed=1)
    turn("turtle", match)
    state = match.state()
    assert len(state["units"]) >= 4
    assert all(unit["at"] in state["trenches"] and unit["at"][0] <= 3 for unit in state["units"])


def test_a_modded_mind_is_listed_after_the_shipped_ones(tmp_path):
    catalog = modded(tmp_path, {"kind": "mind", "id": "bold", "extends": "easy", "name": "Bold"})
    assert player_names(catalog) == [
        "easy",
        "normal",
        "hard",
        "expert",
        "bold",
        "gunline",
        "all_in",
        "giant",
        "greed",
        "random",
        "rush",
        "turtle",
    ]
    assert [player_title(name, catalog).default for name in ("bold", "rush")] == ["Bold", "Rush"]
    assert make_bot("bold", catalog).mind == catalog.get(Mind, "bold")


def test_a_misspelt_player_gets_a_suggestion():
    with pytest.raises(BadInput, match='unknown player "hrad"; did you mean "hard"'):
        check_player("hrad", load_catalog())
