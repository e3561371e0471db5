"""Random input on every screen. `MONKEY_SEED` chooses another monkey."""

import os
import sys
from collections import Counter
from contextlib import closing
from itertools import count
from random import Random

import pytest
import typer

from systems.queries.words import verbatim
from tests.content.making import MARKSMAN, write
from tests.driver import Driver, QuickThinker
from tests.monkey import Monkey
from tests.online.fence import fenced
from tests.tours import TOURS, panels_of
from trench_ecs.mods.library import mods_folder
from trench_ecs.screens.battle.history import recorder
from trench_ecs.screens.dialogs import Message
from trench_ecs.screens.menus import skirmish
from trench_ecs.screens.router import Router
from trench_ecs.screens.together import Together

INPUTS, INPUTS_AT_A_STOP = 20_000, 120
DOORS = {
    Router: ["campaign", "editor", "march", "my_games", "post"],
    Together: ["on_by_post", "on_my_games", "on_host_game", "on_join_game", "on_split_screen"],
}
"""The ways into the parts that have a monkey of their own."""


@pytest.fixture(scope="module")
def fence():
    """One server for all, as starting it takes longer than most of these tests."""
    with fenced() as fence:
        yield fence


@pytest.fixture
def chance(monkeypatch, fence):
    chance = Random(os.environ.get("MONKEY_SEED", "0"))
    monkeypatch.setattr(typer, "launch", lambda folder: None)
    # The game's own luck is seeded too, so that a failure comes again.
    monkeypatch.setattr(skirmish, "Random", lambda: Random(0))
    # So is how much of a loaded match's past fits into a frame.
    monkeypatch.setattr(recorder, "perf_counter", count(step=0.0002).__next__)
    for name, module in list(sys.modules.items()):
        if name.startswith("trench_ecs.") and hasattr(module, "randbelow"):
            monkeypatch.setattr(module, "randbelow", chance.randrange)
    return chance


def close_doors(monkeypatch):
    for module, names in DOORS.items():
        for name in names:
            monkeypatch.setattr(module, name, lambda *_, **__: None)


def test_random_input_reaches_every_screen_and_raises_nothing(chance, monkeypatch):
    close_doors(monkeypatch)
    write(mods_folder(), {"marksman.json": [MARKSMAN, {"id": "moor", "extends": "open"}], "broken.json": "{"})
    monkey, reached = Monkey(chance), Counter()
    for step in range(INPUTS):
        if door := {0: "commander", 40: "terms"}.get(step):
            # Early, before set-up can have remembered rules that have no commanders.
            monkey.user.game.open.title()
            monkey.user.click("new_battle")
            monkey.user.click(door)
        if doors := {80: ("profile", "records"), 120: ("own_missions", "export_work")}.get(step):
            monkey.user.game.open.title()
            monkey.user.game.resize(1280, 720)
            for door in doors:
                monkey.user.click(door)
        if step == INPUTS // 2:
            # Only an error opens this panel.
            monkey.user.screen.push(Message(monkey.user.screen, verbatim("Title"), verbatim("Detail")))
        if step == INPUTS // 4:
            # Set-up has too many choices for chance to be sure of this one.
            monkey.user.start(ruleset="frontline", fog=True)
            monkey.user.click("end_turn")
            monkey.user.settle()
        if step == 3 * INPUTS // 4:
            players, commands = ["human", *["easy"] * 3], [{"do": "resign"}]
            monkey.user.start(players, ruleset="frontline", map="four_corners", commands=commands)
        reached[monkey.user.top] += 1
        monkey.act()
    assert reached.keys() >= panels_of(None)


@pytest.mark.parametrize(
    ("part", "panel"), [(part, name) for part in TOURS for name in sorted(panels_of(part))]
)
def test_random_input_from_a_panel_that_chance_would_not_find(chance, monkeypatch, part, panel):
    with Driver() as user, closing(TOURS[part](user)) as tour:
        user.game.thinker = QuickThinker("rush")
        assert any(user.top == panel for _ in tour), "a new screen or panel needs a stop on its tour"
        close_doors(monkeypatch)
        monkey = Monkey(chance, user)
        for _ in range(INPUTS_AT_A_STOP):
            monkey.act()
