import json

import pytest
from pettingzoo.test import api_test, seed_test

from components import Buy, Dig
from tests.ai.positions import front, unit
from trench_ecs import BadInput, IllegalCommand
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
        {"ruleset": "breakthrough", "fog": True},
        {"opponent": "rush", "seat": 1, "scenario": {"ruleset": "classic", "round": 2, "fog": True}},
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


def to_the_end(game):
    """End every turn at once, and return the last reward and whether the game was cut short."""
    game.reset(seed=1)
    for _ in game.agent_iter():
        _, reward, terminated, truncated, _ = game.last()
        game.step(None if terminated or truncated else 0)
    return reward, truncated


LAST_STAND = {"ruleset": "classic", "hq": [1, 1], "gold": [0, 0], "units": [unit("gunner", 1, 2, 4)]}


@pytest.mark.parametrize("opponent", ["normal", Rush()])
@pytest.mark.parametrize("seat", [None, 0])
def test_an_opponent_can_win_before_or_after_the_agents_first_step(opponent, seat):
    game = env(opponent=opponent, seat=seat, scenario=LAST_STAND | {"player": int(seat == 0)})
    assert game.possible_agents == ["player_0"]
    assert to_the_end(game) == (-1, False)


class Resigns:
    def play(self, view, seed):
        return [{"do": "resign"}]


def test_the_agent_wins_or_runs_out_of_rounds_in_the_opponents_turn():
    assert to_the_end(env(ruleset="classic", opponent=Resigns())) == (1, False)
    assert to_the_end(env(ruleset="classic", opponent="turtle", seat=1, max_rounds=1)) == (0, True)


def test_a_scenario_keeps_its_dice_only_if_it_has_a_seed_or_commands(tmp_path):
    def openings(scenario):
        (tmp_path / "start.json").write_text(json.dumps({"ruleset": "classic", "round": 4} | scenario))
        game = env(scenario=tmp_path / "start.json")
        assert game.unwrapped.match.state()["round"] == 4
        return len({game.reset(seed=seed) or game.unwrapped.match.hash() for seed in (1, 2)})

    assert [openings(more) for more in ({}, {"seed": 5}, {"commands": [{"do": "next_phase"}]})] == [2, 1, 1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"opponent": "hrad"}, "unknown player"),
        ({"opponent": Rush}, "a name or a bot"),
        ({"opponent": "rush", "seat": 2}, "expected 0 to 1"),
        ({"seat": 1}, "needs an opponent"),
        ({"scenario": "missing.json"}, "missing.json"),
        ({"scenario": [1]}, "expected a scenario"),
        ({"scenario": {"commands": [{"do": "resign"}]}}, "already over"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(BadInput, match=words):
        env(**options)
