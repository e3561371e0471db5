"""Random abilities on the screen: every card, forecast and scene can be shown, with no text missing."""

import os
from random import Random

import pytest

from components import Phrase
from components.screen import Control
from systems.queries.options import aim_of
from tests.abilities import inventing
from tests.abilities.test_properties import pick
from tests.content.making import write
from tests.content.test_ability_words import missing_from
from tests.driver import Driver

SEEDS = range(int(os.environ.get("ABILITY_SCREEN_SEEDS", "3")))
COMMANDS = 30


def phrases_in(tree):
    for part in tree.parts:
        found = (part.tooltip, part.refusal) if isinstance(part, Control) else [part]
        yield from (one for one in found if isinstance(one, Phrase))
    for child in tree.children:
        yield from phrases_in(child)


def gaps(user):
    screen = user.screen
    with screen.world:
        trees = screen.build(), *screen.overlays()
    return [
        gap for tree in trees for one in phrases_in(tree) for gap in missing_from(one, screen.resources.texts)
    ]


def point_at(user, command):
    """As far as the forecast: the unit, the skill's button, and the pointer on the target."""
    user.screen.selection.aiming = False
    if tile := getattr(command, "unit", None):
        user.click_tile(tile)
    for action in (found.control.action for found in user.controls() if not found.control.refusal):
        if action.name == "aim" and action.value[0].skill == getattr(command, "skill", None):
            user.hover("aim", action.value)
            if user.control("aim", action.value).control.command is None:
                user.click("aim", action.value)
            break
    if tile := aim_of(command):
        user.hover_tile(tile)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_happens_can_be_shown(seed, tmp_path):
    chance = Random(seed)
    with Driver(mods=[write(tmp_path / "mod", {"a.json": inventing.mod(chance)})]) as user:
        user.game.change_settings(auto_phase_end=False, language=chance.choice(["en", "de"]))
        user.start(**inventing.scenario(chance))
        user.press("b")
        for _ in range(COMMANDS):
            if user.match.snapshot.outcome:
                break
            while user.top == "Curtain":
                user.press("enter")
                user.settle()
            point_at(user, pick(user.match, chance))
            assert gaps(user) == []
            with user.screen.world:
                user.screen.source.play(pick(user.match, chance))
            user.settle()
            placed = {uid for uid, one in user.view.entities.items() if one.tiles and one.prefab}
            assert user.screen.situation.entities.keys() == placed
