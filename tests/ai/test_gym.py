import pytest
from pettingzoo.test import api_test, seed_test

from components import Buy, Dig
from tests.ai.positions import front, unit
from trench_ecs import IllegalCommand
from trench_ecs.ai.baselines import Rush
from trench_ecs.gym import env
from trench_ecs.gym.encoding import PLANES, Encoding


# PettingZoo knows its own environments with action masks by name, and warns of all others.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize(
    "options",
    [
        {"ruleset": "classic"},
        {"ruleset": "frontline"},
        {"ruleset": "frontline", "map": "two_fronts", "fog": True},
    ],
)
def test_it_passes_pettingzoos_own_tests(options):
    api_test(env(max_rounds=3, **options), num_cycles=60)
    seed_test(lambda: env(**options), num_cycles=20)


@pytest.mark.parametrize(
    ("phase", "kinds"),
    [
        ("buy", {"merge", "sell", "arrange", "lock", "expand", "doctrine"}),
        ("attack", {"skill", "attack", "dig"}),
    ],
)
def test_each_of_frontlines_commands_has_an_action_of_its_own(phase, kinds):
    reserve = (unit("rifleman", 0, 1, y) for y in (0, 1))
    units = unit("rifleman", 0, 8, 4, morale=100), unit("scout", 1, 10, 4)
    match = front(*reserve, *units, phase=phase, gold=[500, 0], round=3)
    encoding = Encoding(match.view(0))
    actions = encoding.legal_actions(match.view(0))
    assert list(actions.values()) == match.legal_commands()
    assert kinds <= {command.do for command in actions.values()}
    assert max(actions) < encoding.actions


def test_a_whole_game_has_one_action_for_each_legal_command_and_rewards_the_winner():
    game, rewards = env(ruleset="classic"), {}
    game.reset(seed=1)
    for agent in game.agent_iter():
        observation, rewards[agent], terminated, _, _ = game.last()
        if terminated:
            game.step(None)
            continue
        match, actions = game.unwrapped.match, {c: n for n, c in game.unwrapped.commands.items()}
        assert observation["action_mask"].sum() == len(match.legal_commands())
        game.step(actions[Rush().play(match.view(int(agent[-1])), 0)[0]])
    assert rewards == {"player_0": 1, "player_1": -1}


def test_actions_and_planes_are_as_the_manual_says():
    game = env(ruleset="classic")
    game.reset(seed=1)
    assert game.unwrapped.commands[4] == Buy(0)
    for action in (4, 1, 9 + 4 * 22 + 2, 1):
        game.step(action)
    assert game.unwrapped.commands[9 + 4 * 22 + 2] == Dig((2, 4))
    mine, theirs = (game.observe(agent) for agent in game.agents)
    tile = dict(zip(PLANES, mine["observation"][4, 2], strict=False))
    assert (tile["own"], tile["slot"], tile["ap"], tile["attack_phase"]) == (1, 1, 1, 1)
    assert theirs["observation"][4, 2, PLANES.index("enemy")] == 1
    assert not theirs["action_mask"].any()
    with pytest.raises(IllegalCommand, match="not in player_0's action mask"):
        game.step(4)
