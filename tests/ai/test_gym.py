import pytest
from pettingzoo.test import api_test, seed_test

from components import Buy, Dig
from trench_ecs import IllegalCommand
from trench_ecs.ai.baselines import Rush
from trench_ecs.gym import env
from trench_ecs.gym.encoding import PLANES


# PettingZoo knows its own environments with action masks by name, and warns of all others.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
def test_it_passes_pettingzoos_own_tests():
    api_test(env(max_rounds=5), num_cycles=200)
    seed_test(env, num_cycles=50)


def test_a_whole_game_has_one_action_for_each_legal_command_and_rewards_the_winner():
    game, rewards = env(), {}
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
    game = env()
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
