"""A match behind PettingZoo's turn-by-turn (AEC) interface."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
import orjson
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from components import Command
from systems.queries.chance import noise
from systems.queries.sides import winners
from trench_ecs.content.problems import Problem
from trench_ecs.engine.errors import IllegalCommand
from trench_ecs.gym.encoding import Encoding
from trench_ecs.match import DEFAULT_RULESET, Match, Mods
from trench_ecs.mods.loading import load_catalog


def env(**options: Any) -> AECEnv:
    """A `TrenchEnv` with these options, which also checks that `reset` comes first."""
    return OrderEnforcingWrapper(TrenchEnv(**options))


class TrenchEnv(AECEnv):  # type: ignore[misc]
    """One step is one command, so an agent acts many times in a row. A win gives 1, and a loss -1."""

    metadata: ClassVar = {"name": "trench_ecs_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        ruleset: str = DEFAULT_RULESET,
        map: str | None = None,
        mods: Mods = (),
        max_rounds: int = 60,
        render_mode: str | None = None,
        fog: bool = False,
        commanders: Sequence[str | None] | None = None,
    ) -> None:
        super().__init__()
        self.render_mode, self.max_rounds = render_mode, max_rounds
        self._catalog = load_catalog(mods)
        self._scenario: dict[str, Any] = {
            "ruleset": ruleset,
            "map": map,
            "fog": fog,
            "commanders": commanders,
        }
        self._seed = 0
        self.match = Match.from_catalog(self._catalog, self._scenario)
        self.encoding = Encoding(self.match.view(0))
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.match.snapshot.players))]
        self.action_spaces = {agent: spaces.Discrete(self.encoding.actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A new match. Without a seed, the next of a sequence that the last seed began."""
        self._seed = noise(self._seed) if seed is None else int(seed)
        self.match = Match.from_catalog(self._catalog, self._scenario | {"seed": self._seed})
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_over()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self.encoding.actions, np.int8)
        if seat == self.match.snapshot.turn.player:
            mask[list(self.commands)] = 1
        return {"observation": self.encoding.observation(self.match.view(seat), seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self.commands:
            raise IllegalCommand(Problem("", "", f"the action {action} is not in {agent}'s action mask"))
        self.match.apply(self.commands[int(action)])
        if outcome := self.match.snapshot.outcome:
            self.terminations = dict.fromkeys(self.agents, True)
            if outcome.winner is not None:
                won = {self.possible_agents[seat]: 1 for seat in winners(self.match.snapshot)}
                self.rewards = dict.fromkeys(self.agents, -1) | won
                self._accumulate_rewards()
        elif self.match.snapshot.turn.round > self.max_rounds:
            self.truncations = dict.fromkeys(self.agents, True)
        self._hand_over()

    def render(self) -> str | None:
        """The state as JSON, in the mode `ansi`."""
        return orjson.dumps(self.match.state()).decode() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """A match holds nothing that needs closing."""

    def _hand_over(self) -> None:
        seat = self.match.snapshot.turn.player
        self.agent_selection = self.possible_agents[seat]
        self.commands: dict[int, Command] = self.encoding.legal_actions(self.match.view(seat))
        """What each action that is legal now stands for."""

    def _observation_space(self) -> spaces.Dict:
        board = spaces.Box(0, float(np.finfo(np.float32).max), self.encoding.shape, np.float32)
        return spaces.Dict(observation=board, action_mask=spaces.Box(0, 1, (self.encoding.actions,), np.int8))
