"""Computer players and the gym in an open turn."""

import pytest

from components import Attack, Move
from tests.ai.positions import EVERYONE, MINDS, play, position, turn, unit
from trench_ecs.folders import DATA
from trench_ecs.gym.encoding import PLANES, Encoding
from trench_ecs.mods.loading import load_catalog

CATALOG = load_catalog([DATA / "examples" / "open_turn"])


def front(*units, **more):
    return position(*units, catalog=CATALOG, ruleset="open_frontline", map="open", phase=None, **more)


def deeds(match):
    return [command.do for command in match.history.commands]


@pytest.mark.parametrize("name", [*MINDS, "expert", "rush"])
def test_a_player_buys_then_moves_then_attacks_in_one_turn(name):
    match = front(unit("rifleman", 0, 14, 5), gold=[300, 0], hq=[600, 5])
    turn(name, match, CATALOG)
    assert deeds(match).index("buy") < deeds(match).index("move") < deeds(match).index("attack")
    assert match.state()["winner"] == 0


def test_a_unit_that_has_fired_goes_on_to_use_its_move():
    match = front(unit("rifleman", 0, 5, 5), unit("mortar", 1, 6, 5, hp=5))
    match.apply(Attack((5, 5), (6, 5)))
    turn("normal", match, CATALOG)
    assert deeds(match) == ["attack", "move", "end_turn"]


@pytest.mark.parametrize("name", EVERYONE)
def test_every_player_ends_its_turns_under_fog(name):
    match = front(unit("rifleman", 0, 6, 5), unit("sniper", 1, 13, 5, morale=100), gold=[200, 200], fog=True)
    play([name, name], match, 2, CATALOG)
    assert match.state()["round"] == 3


def test_the_gym_has_an_action_for_each_command_and_shows_which_action_is_used():
    reserve = [unit("medic", 0, 1, y) for y in (0, 1)]
    army = unit("medic", 0, 8, 3, morale=100), unit("rifleman", 0, 8, 4, hp=9), unit("scout", 1, 10, 4)
    match = front(*reserve, *army, gold=[500, 0])
    encoding = Encoding(match.view(0))
    actions = encoding.legal_actions(match.view(0))
    assert list(actions.values()) == match.legal_commands() and max(actions) < encoding.actions
    assert {"buy", "sell", "merge", "arrange", "move", "dig", "attack", "skill"} <= {
        command.do for command in actions.values()
    }
    match.apply(Attack((8, 4), (10, 4)))
    match.apply(Move((8, 3), (7, 3)))
    board = encoding.observation(match.view(0), 0)
    assert (board[3, 7, PLANES.index("acted")], board[4, 8, PLANES.index("acted")]) == (1, 2)
    assert all(board[0, 0, PLANES.index(f"{phase}_phase")] for phase in ("buy", "move", "attack"))
