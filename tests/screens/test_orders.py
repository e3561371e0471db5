"""Walking and firing, and marches, through gestures."""

from dataclasses import replace

import esper
import pytest

from components import Attack, EndTurn, Health, Move, NextPhase
from components.inputs import PointerReleased
from components.orders import Lines
from tests.driver import Driver, unit
from tests.screens.test_frontline import marked
from tests.systems.test_threats import field
from trench_ecs.folders import DATA

HERE, FOE, GOAL = (8, 4), (12, 4), (24, 4)
DUEL = [unit("rifleman", 0, HERE), unit("medic", 1, FOE)]
ALONE = [unit("rifleman", 0, (3, 4)), unit("rifleman", 0, (3, 8))]


@pytest.fixture(scope="module")
def user():
    with Driver(mods=[DATA / "examples" / "cookbook" / "counter_attack"]) as user:
        resources = user.game.resources
        resources.settings = replace(resources.settings, speed="instant")
        yield user


def start(user, units, **scenario):
    user.start(**{"ruleset": "breakthrough", "map": field(), "units": units, **scenario})


def played(user):
    """The commands, once nothing more follows by itself."""
    commands, count = user.match.history.commands, -1
    while count != (count := len(commands)):
        for _ in range(3):
            user.frame()
    return commands


def walked_to(user):
    """The firing tile of a walk and a shot, which must be all that was played."""
    walk, shot = played(user)
    assert (type(walk), type(shot), shot.unit) == (Move, Attack, walk.to)
    return walk.to


def end_turn(user):
    user.press("e")
    played(user)
    if user.top == "Question":
        user.press("enter")


def test_a_turn_of_five_units_takes_at_most_ten_clicks(user, monkeypatch):
    rows = (8, 0, 4, 2, 6)
    start(
        user, [unit(id, side, (x, y)) for y in rows for id, side, x in (("rifleman", 0, 8), ("tank", 1, 14))]
    )
    clicks, send = [], user.send
    monkeypatch.setattr(
        user, "send", lambda one: (clicks.append(isinstance(one, PointerReleased)), send(one))
    )
    for y in rows:
        if user.screen.selection.unit != user.view.occupants[8, y].uid:
            user.click_tile((8, y))
        user.click_tile((14, y))
    user.click("end_turn")
    assert [type(one) for one in played(user)] == [Move, Attack] * 5 + [EndTurn]
    assert sum(clicks) <= 10


def test_the_whole_outcome_shows_first_and_one_undo_takes_it_all_back(user):
    start(user, [unit("rifleman", 0, HERE), unit("duellist", 1, FOE)])
    before = user.match.hash()
    assert marked(user, "approach") == {FOE}
    user.hover_tile(FOE)
    said = user.texts()
    with user.screen.world:
        drawn = [line.points for _, one in esper.get_component(Lines) for line in one.lines]
    user.click_tile(FOE)
    post, after = walked_to(user), user.match.hash()
    own, foe = (user.view.occupants[tile][Health] for tile in (post, FOE))
    assert own.current < own.max
    assert {f"{foe.max - foe.current} damage", f"Your unit is left with {own.current} HP"} <= set(said)
    ends = [tuple((int(x), int(y)) for x, y in (points[0], points[-1])) for points in drawn]
    assert sorted(ends) == sorted([(HERE, post), (post, FOE)])
    user.press("z")
    assert (played(user), user.match.hash()) == ([], before)
    user.press("y")
    assert user.match.hash() == after


@pytest.mark.parametrize(
    ("ground", "post", "reason"),
    [
        ({"trenches": [(10, 3)]}, (10, 3), "least danger"),
        ({"map": field(flag=[(10, 5)]), "trenches": [(10, 3)]}, (10, 5), "on a flag"),
    ],
)
def test_it_picks_a_good_tile_and_says_why(user, ground, post, reason):
    start(user, DUEL, **ground)
    user.hover_tile(FOE)
    assert user.sees(reason)
    user.click_tile(FOE)
    assert walked_to(user) == post


def test_it_keeps_out_of_the_reach_of_return_fire(user):
    start(user, [unit("machine_gunner", 0, (7, 4)), unit("duellist", 1, FOE)], map=field(flag=[(9, 4)]))
    user.click_tile(FOE)
    health = user.view.occupants[walked_to(user)][Health]
    assert health.current == health.max


def test_a_unit_in_range_stays_put_and_a_mortar_never_walks_to_fire(user):
    start(user, [unit("rifleman", 0, (11, 4)), unit("mortar", 0, (4, 4)), DUEL[1]], trenches=[(10, 4)])
    assert not marked(user, "approach")
    user.click_tile(FOE)
    user.click_tile((11, 4))
    user.click_tile(FOE)
    assert played(user) == [Attack((11, 4), FOE)]


def test_an_hq_is_approached_to_within_its_reach(user):
    start(user, [unit("sniper", 0, (23, 4))])
    user.click_tile((28, 5))
    assert walked_to(user) == (25, 4)


def test_key_wheel_and_pad_step_to_the_same_other_tile(user):
    def by_mouse():
        user.hover_tile(FOE)
        user.scroll(-1)
        assert user.sees("Tile 2 of") and user.screen.camera.zoom == 1
        user.click_tile(FOE)

    ways = (
        lambda: user.press("a", "enter"),
        by_mouse,
        lambda: user.press("a", "a", "enter"),
        lambda: user.push(*["dpad_right"] * 4, "righttrigger", "a"),
    )
    posts = []
    for way in ways:
        start(user, DUEL)
        way()
        posts.append(walked_to(user))
    assert posts[0] != posts[1] == posts[2] == posts[3]


@pytest.mark.parametrize(("rest", "later", "chosen"), [(0.5, 0, True), (0.1, 0, False), (0.5, 4, False)])
def test_a_tile_is_chosen_by_resting_on_it_and_not_by_a_sweep(user, rest, later, chosen):
    start(user, DUEL)
    user.hover_tile((10, 5))
    user.frame(rest)
    for x in range(later):
        user.hover_tile((8 + x, 6))
        user.frame(0.3)
    user.hover_tile(FOE)
    user.click_tile(FOE)
    assert (walked_to(user) == (10, 5)) == chosen


def test_a_walk_that_runs_into_the_unseen_fires_no_shot(user):
    units = [unit("cavalry", 0, (7, 4)), DUEL[1], unit("scout", 0, (16, 4)), unit("rifleman", 1, (11, 4))]
    start(user, units, map=field(woods=[(11, 4)]), fog=True)
    user.click_tile(FOE)
    assert [type(one) for one in played(user)] == [Move]
    assert user.sees("Your Cavalry holds its fire: its walk was cut short")


def test_the_shot_waits_for_a_source_that_answers_late(user, monkeypatch):
    start(user, DUEL)
    source, sent = user.screen.source, []
    play = source.play
    monkeypatch.setattr(source, "play", sent.append)
    user.click_tile(FOE)
    for count in (1, 2):
        played(user)
        assert len(sent) == count
        with user.screen.world:
            play(sent[-1])
    assert walked_to(user) and len(sent) == 2


def test_with_phases_the_shots_are_fired_in_the_attack_phase(user):
    gunners = [unit("gunner", 0, (3, 4)), unit("gunner", 0, (7, 5)), unit("gunner", 0, (8, 6))]
    user.start(phase="move", units=[*gunners, unit("gunner", 1, (11, 4))])
    user.hover_tile((11, 4))
    assert user.sees("Fires in the Attack phase") and user.sees("50 damage")
    for _ in gunners:
        user.click_tile((11, 4))
    (walk,) = played(user)
    user.press("space")
    assert played(user)[1:4] == [NextPhase(), Attack(walk.to, (11, 4)), Attack((7, 5), (11, 4))]
    assert not user.view.army(1) and Attack((8, 6), (11, 4)) not in played(user)


def test_the_question_names_the_idle_units(user):
    start(user, [*ALONE, unit("tank", 0, (5, 0)), unit("scout", 0, (13, 4)), DUEL[1]])
    user.click_tile((13, 4))
    user.click_tile(FOE)
    user.press("e")
    assert user.sees("These could still move or attack: Rifleman ×2 and Tank.")


@pytest.mark.parametrize("device", ["mouse", "keys", "pad"])
def test_a_far_tile_sets_a_march_that_goes_on_as_each_turn_ends(user, device):
    start(user, ALONE[:1])
    goal = 11, 4
    if device == "mouse":
        user.hover_tile(goal)
    else:
        user.press(*["right"] * 8) if device == "keys" else user.push(*["dpad_right"] * 8)
    assert user.sees("March: 2 turns")
    {
        "mouse": lambda: user.click_tile(goal),
        "keys": lambda: user.press("enter"),
        "pad": lambda: user.push("a"),
    }[device]()
    (first,) = played(user)
    assert (marked(user, "marching"), marked(user, "march_goal")) == ({first.to}, {goal})
    end_turn(user)
    assert not marked(user, "marching") and not marked(user, "march_goal")
    end_turn(user)
    user.press("1")
    assert first.to in user.view.occupants
    end_turn(user)
    assert played(user)[-2:] == [Move(first.to, goal), EndTurn()]


def march(user, *others, **scenario):
    """Blue has walked the first stretch, and it is Red's turn."""
    start(user, [ALONE[0], *others], **scenario)
    user.click_tile(GOAL)
    stop = played(user)[0].to
    end_turn(user)
    return stop


@pytest.mark.parametrize("way", ["button", "key", "pad", "order"])
def test_a_march_can_be_called_off(user, way):
    stop = march(user)
    end_turn(user)
    user.click_tile(stop)
    if way == "pad":
        user.push("x")
        for _ in range(4):
            if user.screen.focus.control.name != "halt":
                user.push("dpad_left")
    {
        "button": lambda: user.click("halt"),
        "key": lambda: user.press("shift+a"),
        "pad": lambda: user.push("a"),
        "order": lambda: user.press("d"),
    }[way]()
    end_turn(user)
    assert sum(isinstance(one, Move) for one in played(user)) == 1 and user.view.turn.player == 1


def test_undo_takes_a_march_back_with_its_first_stretch(user):
    start(user, ALONE[:1])
    user.click_tile(GOAL)
    user.press("z")
    assert not marked(user, "march_goal")
    end_turn(user)
    assert played(user) == [EndTurn()]


def test_a_march_halts_when_an_enemy_comes_near(user):
    stop = march(user, unit("rifleman", 1, (18, 4)))
    user.click_tile((14, 4))
    end_turn(user)
    played(user)
    assert user.sees("Your Rifleman halts: an enemy Rifleman is near") and not marked(user, "marching")
    assert user.screen.selection.unit == user.view.occupants[stop].uid


def test_a_march_halts_before_it_walks_up_to_an_enemy_and_the_turn_goes_on(user):
    stop = march(user, unit("rifleman", 1, (18, 4)))
    end_turn(user)
    user.press("e")
    played(user)
    assert user.sees("the next stretch leads to the enemy")
    assert (user.top, user.view.turn.player) == ("Battle", 0) and stop in user.view.occupants


def test_a_march_halts_when_its_unit_is_hurt(user):
    stop = march(user, unit("mortar", 1, (5, 7)), unit("scout", 1, (6, 7)))
    user.click_tile((5, 7))
    user.click_tile(stop)
    end_turn(user)
    played(user)
    assert user.sees("Your Rifleman halts: it has been hurt")


def test_a_march_halts_when_it_can_get_no_nearer(user):
    start(user, [ALONE[0], unit("rifleman", 0, (10, 4))])
    user.click_tile((9, 4))
    user.click_tile((10, 4))
    user.click_tile((9, 4))
    for _ in range(2):
        end_turn(user)
    user.press("e")
    played(user)
    assert user.sees("its way is blocked") and user.view.turn.player == 0


def test_while_a_tutorial_leads_a_click_is_one_command(user):
    start(user, DUEL)
    user.screen.selection.guided = True
    user.click_tile(FOE)
    user.click_tile(GOAL)
    assert not played(user) and not marked(user, "approach")


def test_under_fog_a_march_halts_at_the_sight_of_an_enemy(user):
    start(user, [ALONE[0], unit("mortar", 1, (16, 5))], fog=True, players=("human", "passive"))
    user.click_tile(GOAL)
    end_turn(user)
    user.until(lambda: user.view.turn.round == 2)
    user.press("e")
    played(user)
    assert user.sees("an enemy Mortar is in sight") and user.view.turn.player == 0


def test_with_phases_end_turn_goes_through_the_move_phase_for_a_march(user):
    user.start(phase="move", units=[unit("gunner", 0, (2, 0))])
    user.click_tile((15, 0))
    played(user)
    end_turn(user)
    assert (user.view.turn.player, user.view.turn.phase) == (0, "buy")
    end_turn(user)
    assert (15, 0) in user.view.occupants and user.view.turn.player == 1


def test_half_a_keyboard_steps_the_tile_with_its_zoom_keys(user):
    user.start_split(ruleset="breakthrough", map=field(), units=DUEL)
    user.press(*"dddd", "c")
    assert user.half(0).sees("Tile 2 of") and user.half(0).screen.camera.zoom == 1
    user.press("space")
    assert walked_to(user)
