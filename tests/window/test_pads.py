"""Gamepads, from a synthetic device through pyglet's own dispatch."""

import pytest
from PIL import ImageChops

from components import Attack, Buy, Move
from components.inputs import Action, KeyPressed, KeyReleased
from systems.frontend.camera import point_at
from tests.content.making import write
from tests.driver import WindowDriver, unit
from tests.systems.test_commanders import figure
from tests.window.gamepad import Gamepad, Socket, pyglet_input
from tests.window.test_playing import first_offer
from trench_ecs.save_folder import list_saves

ARMY = [unit("gunner", 0, (5, 4)), unit("gunner", 0, (5, 7)), unit("gunner", 1, (18, 9))]


@pytest.fixture
def socket(user):
    return Socket(user)


@pytest.fixture
def pad(socket):
    return socket.plug()


def spell(pad, words):
    for letter in words:
        pad.use("letter", letter)


def test_a_whole_match_by_pad_alone_from_the_title_to_the_rematch(user, pad):
    user.game.change_settings(speed="instant")
    pad.tap("dpdown")
    pad.use("new_battle")
    while "Classic" not in user.texts():
        pad.use("ruleset", 1)
    while user.texts().count("Human") < 2:
        pad.use("seat", (1, -1))
    pad.use("seed")
    pad.tap(*["x"] * 10)
    spell(pad, str(next(seed for seed in range(99) if first_offer(seed) == "gunner")))
    pad.tap("y")
    pad.use("start")
    pad.tap("a", "a", "y")
    for goal in ((7, 4), (13, 4), (15, 5)):
        pad.point(goal)
        pad.tap("a")
        if user.view.turn.player == 1:
            pad.tap("back", "y")
    for _ in range(6):
        if user.view.turn.phase == "move":
            pad.tap("y")
        pad.point((20, 5))
        pad.tap("a")
        user.settle()
        if not user.view.outcome:
            pad.tap("back", "y")
    assert {Buy, Move, Attack} <= set(map(type, user.match.history.commands))
    assert user.top == "Results" and user.sees("Blue wins")
    pad.tap("a")
    assert (user.top, user.match.history.commands) == ("Battle", [])


def test_a_stick_has_a_dead_zone_and_repeats_while_it_is_held(user, pad):
    user.start(phase="move", units=ARMY)
    user.hover("log")
    pad.point((5, 4))
    pad.set(leftx=0.3, lefty=-0.3)
    user.shell.visible = False
    user.shell.frame(1)
    assert user.screen.selection.cursor == (5, 4)
    for trembling in (0.55, 0.45, 0.55):
        pad.set(leftx=trembling)
    user.shell.frame(0.1)
    assert user.screen.selection.cursor == (6, 4)
    for dt in (0.3, 0.1):
        user.shell.frame(dt)
    pad.set(leftx=0, lefty=-1)
    pad.set(lefty=0)
    user.shell.frame(1)
    assert user.screen.selection.cursor == (8, 3)


def test_units_zoom_pan_threats_and_the_commander(user, pad):
    user.start(phase="move", units=ARMY)
    screen, tiles = user.screen, []
    for button in ("rightshoulder", "leftshoulder"):
        pad.tap(button)
        tiles.append(user.view.entities[screen.selection.unit].tile)
    assert tiles == [(5, 7), (5, 4)]
    pad.tap(*["righttrigger"] * 4, "leftstick")
    assert screen.camera.zoom > 2 and screen.selection.threats
    before = point_at(screen.camera, 0, 0)
    pad.set(rightx=1)
    user.frame(0.2)
    pad.set(rightx=0)
    after = point_at(screen.camera, 0, 0)
    user.frame(0.2)
    assert after[0] > before[0] + 1 and after[1] == before[1] and point_at(screen.camera, 0, 0) == after
    pad.point((4, 2))
    pad.tap("rightstick", *["lefttrigger"] * 5)
    for _ in range(40):
        user.frame(0.1)
    (quad,) = screen.devices.surface._plane_of[figure(screen)].quads[figure(screen)][1]
    assert screen.camera.zoom == 1 and int(quad.x + quad.width / 2) == 4


def test_the_shop_keeps_the_focus_and_buttons_show_the_pads_bindings(user, pad):
    user.start()
    assert "Space" in user.texts()
    pad.tap("x", "a", "dpright", "a")
    assert user.match.history.commands == [Buy(0), Buy(1)]
    assert "Select" in user.texts() and "Space" not in user.texts()
    pad.tap("b")
    assert (user.top, user.screen.focus.control) == ("Battle", None)
    user.press("t")
    assert "Space" in user.texts()


def test_a_save_is_named_on_the_keyboard_on_the_screen(user, pad):
    user.start()
    pad.tap("start")
    pad.use("save")
    pad.tap("a", *["x"] * 30)
    pad.use("capitals")
    spell(pad, "A")
    pad.use("blank")
    spell(pad, "B")
    pad.use("submit")
    assert [entry.details.title for entry in list_saves()] == ["A B"]


def test_a_cancelled_keyboard_changes_nothing_and_a_pad_calls_off_rebinding(user, pad):
    user.click("profile")
    pad.use("nickname")
    pad.tap("a", "b")
    assert user.game.resources.settings.nickname == "" and user.screen.focus.control == Action("nickname")
    pad.tap("b")
    pad.use("settings")
    pad.use("keys")
    pad.use("rebind", "back")
    pad.tap("b")
    assert user.top == "KeyList" and not user.sees("Press the new key")
    pad.tap("righttrigger")
    assert user.sees("Commander: up")


def test_pads_come_and_go_with_a_notice_and_leave_nothing_held(user):
    socket = Socket(user, present=1)
    first, second = socket.pads[0], socket.plug()
    assert user.sees("Gamepad 1 is connected: Test pad") and user.sees("Gamepad 2 is connected")
    user.start(phase="move", units=ARMY)
    first.set(leftx=1)
    socket.unplug(first)
    user.shell.frame(1)
    first.tap("y")
    assert user.sees("Gamepad 1 is disconnected") and not first.controller.device.is_open
    assert (user.screen.selection.cursor, user.screen.focus.held) == ((6, 4), set())
    user.game.notices.clear()
    socket.plug(first)
    second.tap("dpdown")
    assert user.sees("Gamepad 1 is connected") and user.screen.selection.cursor == (6, 5)


def test_the_game_goes_on_without_devices_or_permission(user, socket, monkeypatch, caplog):
    def deny(*_):
        raise PermissionError("Permission denied")

    pad = Gamepad(user)
    pad.controller.device.open = deny
    socket.plug(pad)
    assert user.sees("The gamepad Test pad cannot be opened: Permission denied")
    monkeypatch.setattr(pyglet_input(), "ControllerManager", deny)
    user.shell.pads.watch()
    assert "Playing without gamepads" in caplog.text


def test_a_mod_changes_the_bindings_and_the_list_shows_it(tmp_path):
    patch = {"kind": "theme", "id": "theme", "gamepad": {"buttons": {"y": "reroll"}}}
    with WindowDriver(mods=[write(tmp_path / "mod", {"theme.json": patch})]) as user:
        pad = Socket(user).plug()
        user.start()
        pad.tap("y", "start")
        pad.use("settings")
        pad.use("gamepad")
        listed = [text.words for text in user.captions() if text.layer == 1]
        assert user.match.history.commands[0].do == "reroll" and listed[listed.index("Reroll") + 1] == "Y"


def test_each_pad_has_its_half_of_a_split_screen(user, socket):
    blue, red = socket.plug(), socket.plug()
    user.start_split()
    red.tap("x", "a", "b", "y")
    assert not user.match.history.commands
    blue.tap("x", "a", "back", "a")
    red.tap("x", "a")
    assert [command.do for command in user.match.history.commands] == ["buy", "end_turn", "buy"]
    red.tap("start")
    assert user.top == "Pause"
    red.tap("a")
    assert user.top == "SplitScreen"


def test_a_split_frame_stays_within_twelve_draw_calls_and_each_half_within_its_area(user, monkeypatch):
    from pyglet.graphics import vertexdomain

    user.start_split(units=ARMY)
    user.press("escape")
    calls = []
    draw = vertexdomain.VertexDomain.draw
    monkeypatch.setattr(vertexdomain.VertexDomain, "draw", lambda *given: calls.append(draw(*given)))
    user.screenshot()
    assert len(calls) == 8
    user.press("escape")
    before = user.screenshot()
    user.press(*["pageup"] * 4)
    left, _, right, _ = ImageChops.difference(before, user.screenshot()).getbbox()
    assert 640 <= left < 650 and right == 1280


def test_two_players_hold_their_keys_at_once(user):
    user.start_split()
    user.shell.visible = False
    for key in ("d", "left"):
        user.send(KeyPressed(key))
    user.shell.frame(0.4)
    user.send(KeyReleased("d"))
    user.shell.frame(0.1)
    assert [half.selection.cursor for half in user.screen.halves] == [(13, 6), (8, 6)]
