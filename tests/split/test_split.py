import os
from random import Random

import esper
import pytest

from components import Buy, Move, Ruleset
from components.inputs import KeyPressed, KeyReleased, PointerMoved, PointerPressed, PointerReleased
from components.screen import Marks
from systems.frontend.handlers.controls import DIRECTIONS, walk
from systems.movement.threats import threatened_tiles
from tests.content.making import write
from tests.driver import Driver, QuickThinker, unit
from tests.screens.test_layout import screen_faults
from tests.screens.test_monkey import Monkey
from tests.screens.test_settings import rebind
from tests.split.tour import tour
from tests.systems.test_commanders import figure
from trench_ecs.content.rules import roster
from trench_ecs.mods.library import mods_folder
from trench_ecs.save_folder import list_saves
from trench_ecs.screens.split.half import KEY_SETS
from trench_ecs.screens.split.screen import SplitScreen
from trench_ecs.settings import load_settings

ARMY = [unit("gunner", 0, (5, 4)), unit("gunner", 0, (17, 5)), unit("gunner", 1, (12, 4))]


@pytest.fixture
def blue(user):
    return user.half(0)


@pytest.fixture
def red(user):
    return user.half(1)


def played(user):
    return [command.do for command in user.match.history.commands]


def all_faults(user):
    halves = [user.half(0), user.half(1)] if user.top == "SplitScreen" else []
    return {fault for one in (user, *halves) for fault in screen_faults(one)}


def test_set_up_offers_two_humans_on_maps_for_two_and_no_fog(user):
    user.click("together")
    user.click("split_screen")
    assert not {"seat", "fog"} & {found.control.action.name for found in user.controls()}
    for _ in range(8):
        user.click("map", 1)
        assert not user.sees("Green")
    user.click("start")
    assert user.top == "SplitScreen" and user.screen.halves[0].source.details.players == ("human", "human")


def test_one_studies_the_board_while_the_other_moves(user, blue, red):
    user.start_split(phase="move", units=ARMY)
    user.press("d", "pageup", "right", "d", "up", "up", "i", "space")
    user.settle()
    assert user.match.history.commands == [Move((5, 4), (7, 4))]
    assert (blue.screen.camera.zoom, blue.screen.selection.threats) == (1, False)
    assert red.screen.camera.zoom > 1 and red.screen.selection.threats
    assert red.screen.selection.cursor == (12, 4) and red.sees("Gunner")
    assert (7, 4) in red.screen.situation.shown.occupants
    with red.screen.world:
        threats = {
            tile for _, one in esper.get_component(Marks) if one.name == "threat" for tile in one.tiles
        }
    reach = set().union(*(threatened_tiles(red.view, one) for one in red.view.army(0)))
    assert threats - red.view.zones == reach - red.view.zones


def test_only_the_player_whose_turn_it_is_commands(user, blue, red):
    user.start_split(phase="move", units=ARMY)
    user.press("p", "o", "k", "u", "6", "enter")
    assert "next_phase" not in [one.control.action.name for one in red.controls()]
    red.click_tile((5, 4))
    red.click_tile((6, 4))
    assert not played(user) and red.sees("not your turn") and not blue.sees("not your turn")
    user.press("r")
    assert (blue.top, red.top) == ("Question", "Half")
    user.press("enter")
    assert not played(user)
    user.press("space")
    user.settle()
    user.press("1", "z", "e", "7")
    assert played(user) == ["end_turn", "buy"] and user.match.history.commands[1] == Buy(1)


@pytest.mark.parametrize("size", [(1280, 720), (1921, 1080), (900, 1200)])
def test_the_mouse_works_in_the_half_that_it_is_over_at_any_size(user, blue, red, size):
    user.start_split(phase="move", units=ARMY)
    user.game.resize(*size)
    user.frame()
    assert red.screen.area[0] == blue.screen.area[2] == size[0] - red.screen.area[2]
    blue.hover_tile((3, 3))
    red.hover_tile((20, 2))
    assert [half.selection.cursor for half in user.screen.halves] == [None, (20, 2)]
    user.scroll(2)
    blue.click_tile((6, 4))
    assert played(user) == ["move"] and red.screen.camera.zoom > blue.screen.camera.zoom


def test_a_drag_stays_in_its_half(user, blue, red):
    user.start_split()
    user.press(*["c", "pageup"] * 4)
    before = blue.screen.camera.centre, red.screen.camera.centre
    for gesture in (PointerPressed(600, 300), PointerMoved(700, 300), PointerReleased(700, 300)):
        user.send(gesture)
    assert blue.screen.camera.centre[0] < before[0][0] and red.screen.camera.centre == before[1]


@pytest.mark.parametrize("player", [0, 1])
def test_sounds_and_music_play_once(player):
    heard = []
    for split in (False, True):
        with Driver() as user:
            (user.start_split if split else user.start)(
                phase="attack", player=player, units=[*ARMY[:1], unit("gunner", 1, (8, 4))]
            )
            mover = user.half(player) if split else user
            loops = []
            user.speaker.loop = lambda music, volume, loops=loops: loops.append(music)
            mover.click("threats")
            mover.click_tile((5, 4) if player else (8, 4))
            user.settle()
            heard.append((user.speaker.sounds, set(loops)))
    assert heard[0] == heard[1] and len(heard[0][0]) > 2


def test_each_steers_a_commander_whom_both_see(user, blue, red):
    user.start_split()
    red.click_tile((15, 2), "right")
    for _ in range(40):
        user.frame(0.1)
    for half in user.screen.halves:
        quads = [half.devices.surface.quads[figure(half, seat)][0] for seat in (0, 1)]
        assert quads[0].x < 3 and int(quads[1].x + quads[1].width / 2) == 15


def test_the_menu_stops_both_and_a_save_comes_back_split(user, blue):
    user.start_split()
    user.press("1")
    user.send(KeyPressed("backspace"))
    user.press("2", "e")
    assert user.top == "Pause" and user.control("resign").control.refusal
    user.click("save")
    user.fill("title", "Ours")
    user.press("enter")
    saved = user.match.hash()
    user.click("leave")
    assert len(list_saves()) == 2
    user.click("continue")
    assert (user.top, user.match.hash(), played(user)) == ("SplitScreen", saved, ["buy"])


def test_each_turn_saves_once_and_a_win_leads_to_results_and_a_split_rematch(user, red):
    user.start_split(units=[unit("gunner", 1, (5, 5))], hq=[10, 300])
    user.press("r")
    assert len(list_saves()) == 1
    user.press("p", "p")
    red.click_tile((1, 5))
    user.settle()
    assert user.top == "Results" and user.sees("Red wins")
    user.click("See the field")
    user.press("backspace")
    user.click("rematch")
    assert (user.top, played(user)) == ("SplitScreen", []) and len(list_saves()) == 2


def test_a_hint_and_a_resignation_belong_to_the_half_that_asks(user, blue, red):
    user.game.thinker = QuickThinker("rush")
    user.start_split(player=1, phase="move", units=ARMY)
    red.click("hint")
    assert red.screen.selection.hint and not blue.screen.selection.hint
    red.click("back")
    user.click("resign")
    user.click("yes")
    user.settle()
    assert user.sees("Blue wins")


def test_an_edited_mod_shows_in_both_halves(user, blue, red):
    user.start_split(units=ARMY)
    write(mods_folder(), {"gunner.json": {"components": {"Weapon": {"damage": 77}}}})
    user.game.reload(edited=True)
    user.frame()
    assert blue.view == red.view and user.match.state()["units"][0]["damage"] == 77


def test_both_sets_of_keys_are_rebound_and_a_key_that_both_have_is_warned_of(user):
    user.click("settings")
    user.click("keys")
    for key in ("f7", "f7"):
        user.click("key_set", 1)
        assert not user.sees("Warning")
        rebind(user, "extra_offer", key)
    assert user.sees("F7 is the key of both “Extra offer” and “Extra offer (other player)”")
    rebind(user, "extra_offer", "f8")
    settings = load_settings()[0]
    assert (settings.keys, settings.right_keys) == ({}, {"extra_offer": "f8"})
    user.start_split()
    user.press("f8", "f7")
    assert played(user) == ["extra_offer"] and "F7" in user.half(0).texts()


@pytest.mark.parametrize("language", ["en", "de"])
def test_everything_fits(user, language):
    user.game.change_settings(language=language, nickname="Wilhelmina", speed="instant")
    found = set()
    for _ in tour(user):
        found |= all_faults(user)
    catalog = user.game.resources.catalog
    recruits = roster(catalog, catalog.get(Ruleset, "frontline"))
    for first in range(0, len(recruits), 5):
        army = [unit(id, 0, (5, y), morale=100) for y, id in enumerate(recruits[first:][:5])]
        user.start_split(ruleset="frontline", map="open", units=army, offers=recruits[first:][:5], round=10)
        found |= all_faults(user)
        user.press("e", "e")
        for y in range(len(army)):
            user.half(0).click_tile((5, y))
            found |= set(screen_faults(user.half(0)))
    doctrines = [doctrine.id for doctrine in catalog.prefabs("doctrine")]
    for first in range(0, len(doctrines), 3):
        user.start_split(ruleset="frontline", round=3, doctrine_offers=doctrines[first:][:3])
        found |= all_faults(user)
    assert not found, "\n".join(sorted(found))


def test_random_input_raises_nothing(monkeypatch):
    monkeypatch.setattr("typer.launch", lambda folder: None)
    chance = Random(0)
    monkey = Monkey(chance)
    resources = monkey.user.game.resources
    keys = [key for name in KEY_SETS for key in resources.keys_in(name).values() if key]
    for step in range(int(os.environ.get("MONKEY_INPUTS", "400"))):
        user = monkey.user
        if step % 200 == 0 or not isinstance(user.screen, SplitScreen):
            user.start_split(ruleset=chance.choice(("classic", "frontline")), map="open", units=ARMY)
        roll = chance.random()
        if roll < 0.3:
            user.send(chance.choice((KeyPressed, KeyPressed, KeyReleased))(chance.choice(keys)))
        elif roll < 0.8:
            user.push(chance.choice(list(resources.theme.gamepad.buttons)), pad=chance.randrange(3))
        else:
            monkey.act()
    assert list_saves()


@pytest.mark.parametrize("phase", ["buy", "attack"])
@pytest.mark.parametrize("split", [False, True])
def test_directions_alone_reach_every_button_beside_a_board(user, split, phase):
    (user.start_split if split else user.start)(ruleset="frontline", map="open", phase=phase, units=ARMY)
    assert not unreached(user.half(0) if split else user)


def unreached(user):
    user.push("x")
    focus = user.screen.focus
    reached = [focus.control]
    with user.screen.world:
        for start in reached:
            for direction in DIRECTIONS:
                focus.control = start
                walk(direction)
                reached += {focus.control} - set(reached)
    return {found.control.action for found in user.controls()} - set(reached)
