"""A match behind PettingZoo's turn-by-turn (AEC) interface."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import orjson
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from components import Command
from systems.queries.chance import noise
from systems.queries.sides import winners
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.public import is_bot, play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import read_json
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
        opponent: str | Bot | None = None,
        seat: int | None = None,
        scenario: Mapping[str, Any] | str | PathLike[str] | None = None,
    ) -> None:
        """With an `opponent`, the one agent has `seat`, or else the seat that moves first.

        What a `scenario` leaves out comes from the other options.
        """
        super().__init__()
        self.render_mode, self.max_rounds = render_mode, max_rounds
        self._catalog = load_catalog(mods)
        self._scenario: dict[str, Any] = {
            "ruleset": ruleset,
            "map": map,
            "fog": fog,
            "commanders": commanders,
        }
        file = "" if scenario is None or isinstance(scenario, Mapping) else str(scenario)
        self._scenario |= _position(scenario)
        if self._scenario.get("commands"):
            # They were written for these dice, and may be illegal with others.
            self._scenario.setdefault("seed", 0)
        self._seed = 0
        self.match = Match.from_catalog(self._catalog, self._scenario, file)
        if self.match.snapshot.outcome:
            raise BadInput(Problem(file, "", "the scenario's match is already over"))
        self._opponent = make_bot(opponent, self._catalog) if isinstance(opponent, str) else opponent
        self._seats = {f"player_{one}": one for one in self._learners(seat)}
        self.encoding = Encoding(self.match.view(0))
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(self.encoding.actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A new match. Without a seed, the next of a sequence that the last seed began."""
        self._seed = noise(self._seed) if seed is None else int(seed)
        self.match = Match.from_catalog(self._catalog, {"seed": self._seed} | self._scenario)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self._opponent_is_to_play():
            self._play_on()
        self._hand_over()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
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
        self._play_on()
        self._hand_over()

    def render(self) -> str | None:
        """The state as JSON, in the mode `ansi`."""
        return orjson.dumps(self.match.state()).decode() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """A match holds nothing that needs closing."""

    def _learners(self, seat: int | None) -> Sequence[int]:
        now = self.match.snapshot
        seats = range(len(now.players))
        if self._opponent is None:
            if seat is not None:
                raise BadInput(Problem("", "seat", "this needs an opponent for the other seats"))
            return seats
        if not is_bot(self._opponent):
            raise BadInput(Problem("", "opponent", f"expected a name or a bot, but got {self._opponent!r}"))
        if seat is not None and seat not in seats:
            raise BadInput(Problem("", "seat", f"expected 0 to {seats[-1]}, but got {seat!r}"))
        return [now.turn.player if seat is None else int(seat)]

    def _opponent_is_to_play(self) -> bool:
        return self.match.snapshot.turn.player not in self._seats.values()

    def _play_on(self) -> None:
        """Play the opponent's turns, and see whether the game has ended."""
        while not (now := self.match.snapshot).outcome and now.turn.round <= self.max_rounds:
            if self._opponent is None or not self._opponent_is_to_play():
                return
            play_turn(self.match, self._opponent, noise(self._seed, now.turn.player))
        if not now.outcome:
            self.truncations = dict.fromkeys(self.agents, True)
            return
        self.terminations = dict.fromkeys(self.agents, True)
        if now.outcome.winner is not None:
            self.rewards = {agent: 1 if seat in winners(now) else -1 for agent, seat in self._seats.items()}
            self._accumulate_rewards()

    def _hand_over(self) -> None:
        # A game that ends in the opponent's turn goes back to the agent, which has no action.
        seat, waiting = self.match.snapshot.turn.player, self._opponent_is_to_play()
        self.agent_selection = self.possible_agents[0] if waiting else f"player_{seat}"
        self.commands: dict[int, Command] = (
            {} if waiting else self.encoding.legal_actions(self.match.view(seat))
        )
        """What each action that is legal now stands for."""

    def _observation_space(self) -> spaces.Dict:
        board = spaces.Box(0, float(np.finfo(np.float32).max), self.encoding.shape, np.float32)
        return spaces.Dict(observation=board, action_mask=spaces.Box(0, 1, (self.encoding.actions,), np.int8))


def _position(scenario: Mapping[str, Any] | str | PathLike[str] | None) -> Mapping[str, Any]:
    file = Path(scenario) if isinstance(scenario, str | PathLike) else None
    data = read_json(file) if file else {} if scenario is None else scenario
    if not isinstance(data, Mapping):
        raise BadInput(Problem(str(file or ""), "", 'expected a scenario, such as {"ruleset": "classic"}'))
    return data
