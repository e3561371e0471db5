import pytest

from components import Attack, EndTurn, Move
from components.inputs import (
    Action,
    Focus,
    KeyPressed,
    KeyReleased,
    Outbox,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Scrolled,
    Selection,
    Typed,
)
from components.screen import Camera, Control, Entry, Fill, Situation
from components.theme import Settings
from systems import InputSystem
from systems.frontend.interface.nodes import node
from systems.queries.words import phrase
from tests.driver import unit
from trench_ecs.testing import ScreenSandbox

ARMIES = [unit("gunner", 0, (5, 4)), unit("gunner", 0, (17, 6)), unit("gunner", 1, (9, 4))]


def sent(screen, *gestures):
    """What these gestures, and any that were waiting, come to."""
    screen.feed(*gestures)
    screen.run(InputSystem)
    outbox = screen.single(Outbox)
    found = [*outbox.commands, *outbox.actions, *(reason.key for reason in outbox.refusals)]
    for waiting in (outbox.commands, outbox.actions, outbox.refusals):
        waiting.clear()
    return found


def clicked(screen, *tiles):
    for tile in tiles:
        screen.click(tile)
    return sent(screen)


def selected_tile(screen):
    return screen.single(Situation).view.entities[screen.single(Selection).unit].tile


def form(*controls):
    """Controls of 200 × 40, one below another from the top left."""
    return node("column", [node(*control, width=200, height=40) for control in controls], gap=0)


def button(name, **control):
    return "button", Control(Action(name), **control)


def click_at(x, y):
    return PointerPressed(x, y), PointerReleased(x, y)


def test_a_click_moves_the_first_ready_unit():
    assert clicked(ScreenSandbox(phase="move", units=ARMIES), (6, 5)) == [Move((5, 4), (6, 5))]


def test_a_click_on_an_own_unit_selects_it_and_sends_nothing():
    screen = ScreenSandbox(phase="move", units=ARMIES)
    assert clicked(screen, (17, 6)) == []
    assert clicked(screen, (16, 6)) == [Move((17, 6), (16, 6))]


def test_a_click_anywhere_on_an_hq_aims_at_its_nearest_tile():
    screen = ScreenSandbox(phase="attack", units=ARMIES)
    assert clicked(screen, (17, 6), (21, 5)) == [Attack((17, 6), (20, 6))]


@pytest.mark.parametrize(
    ("scenario", "tile", "reason"),
    [
        ({"units": ARMIES}, (6, 4), "refusal.board_in_buy"),
        ({"phase": "move"}, (6, 4), "refusal.nobody_ready"),
        ({"phase": "move", "units": [unit("gunner", 0, (5, 4), ap=0)]}, (5, 4), "refusal.nothing_to_do"),
    ],
)
def test_a_click_that_can_mean_nothing_is_refused(scenario, tile, reason):
    assert clicked(ScreenSandbox(**scenario), tile) == [reason]


def test_nobody_is_commanded_in_another_players_turn(world, screen):
    world.spawn("gunner", player=0, at=(5, 4))
    world.set_turn(phase="move")
    screen.show(world.view, commanding=False)
    assert clicked(screen, (6, 4)) == ["refusal.not_your_turn"]
    assert screen.single(Selection).unit is None


def test_tab_steps_through_the_ready_units_in_both_directions():
    screen = ScreenSandbox(phase="move", units=[*ARMIES, unit("gunner", 0, (18, 9))])
    seen = []
    for key in ("tab", "tab", "tab", "shift+tab"):
        sent(screen, KeyPressed(key))
        seen.append(selected_tile(screen))
    assert seen == [(17, 6), (18, 9), (5, 4), (18, 9)]


def test_the_arrows_steer_a_cursor_that_stays_on_the_board():
    screen = ScreenSandbox(phase="move", units=ARMIES)
    assert sent(screen, *map(KeyPressed, ["right", *["up"] * 9, "enter"])) == [Move((5, 4), (6, 0))]


def test_a_drag_pans_a_zoomed_board_and_commands_nobody():
    screen = ScreenSandbox(phase="move", units=ARMIES)
    sent(screen, PointerMoved(640, 360), Scrolled(4))
    x, y = screen.pixel_of((11, 6))
    assert sent(screen, PointerPressed(640, 360), PointerMoved(540, 360), PointerReleased(540, 360)) == []
    assert screen.pixel_of((11, 6)) == pytest.approx((x - 100, y), abs=1)


def test_a_button_acts_only_if_the_press_and_the_release_are_both_on_it(screen):
    screen.mount(form(button("first"), button("second")))
    assert sent(screen, *click_at(10, 10)) == [Action("first")]
    assert sent(screen, PointerPressed(10, 10), PointerReleased(10, 50)) == []
    assert sent(screen, PointerPressed(10, 10, "right"), PointerReleased(10, 10, "right")) == []


def test_a_key_presses_the_button_of_its_action(screen):
    screen.mount(form(button("end_turn", command=EndTurn()), button("dig", refusal=phrase("no"))))
    assert sent(screen, KeyPressed("e"), KeyPressed("d"), KeyPressed("t")) == [
        EndTurn(),
        Action("threats"),
        "no",
    ]


def test_a_rebound_key_takes_the_place_of_the_default():
    screen = ScreenSandbox(settings=Settings(keys={"threats": "ctrl+f9"}))
    assert sent(screen, *map(KeyPressed, ("t", "f9", "ctrl+f9"))) == [Action("threats")]


def test_only_the_top_panel_takes_input(screen):
    screen.mount(form(button("below"), button("end_turn", command=EndTurn())), form(button("above")))
    assert sent(screen, *click_at(10, 10), *click_at(10, 50)) == [Action("above")]
    assert EndTurn() not in sent(screen, KeyPressed("e"))
    sent(screen, Scrolled(3))
    assert screen.single(Camera).zoom == 1


def test_a_slider_follows_the_pointer_and_the_arrows_within_its_ends(screen):
    screen.mount(form(("slider", Control(Action("volume")), Fill(0.5, 0.25))))
    assert sent(screen, PointerPressed(60, 20), PointerMoved(900, 300)) == [
        Action("volume", 0.25),
        Action("volume", 1),
    ]
    sent(screen, PointerReleased(900, 300))
    assert sent(screen, KeyPressed("tab"), KeyPressed("right")) == [Action("volume", 0.75)]


def test_letters_type_into_a_field_whatever_they_are_bound_to(screen):
    screen.mount(form(("text_field", Control(Action("name")), Entry("")), button("end_turn")))
    typing = KeyPressed("e"), Typed("e"), Typed("\r"), Typed("üx"), KeyPressed("backspace")
    actions = sent(screen, *click_at(10, 10), *typing)
    assert ({action.name for action in actions}, actions[-1].value) == ({"name"}, "eü")
    assert len(sent(screen, Typed("long" * 50))[-1].value) == 24


def test_letting_go_of_one_key_leaves_the_others_held(screen):
    sent(screen, KeyPressed("up"), KeyPressed("p"), KeyReleased("p"))
    assert screen.single(Focus).held == {"up"}
    sent(screen, KeyPressed("shift+tab"), KeyReleased("tab"), KeyReleased("up"))
    assert screen.single(Focus).held == set()


def test_fractions_of_a_notch_add_up_to_a_page(screen):
    screen.mount(form(), form(button("above")))
    assert sent(screen, *[Scrolled(-0.1)] * 25) == [Action("page", 1)] * 2
    assert sent(screen, Scrolled(0.6), Scrolled(-0.6), Scrolled(0.6)) == []
    assert sent(screen, Scrolled(300), Scrolled(0.1)) == [Action("page", -1)]
