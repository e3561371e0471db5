"""Playing one game, and keeping what the statistics need."""

import threading
from collections import Counter
from dataclasses import dataclass, field, replace

from components import Attacked, Bought, Damaged, Event
from systems.queries.chance import noise
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.rules import rules_for
from trench_ecs.match.match import Match
from trench_ecs.match.opening import opening
from trench_ecs.match.scenario import Scenario
from trench_ecs.sim.schedule import Game, Setup, field_of

_one_at_a_time = threading.Lock()
"""esper has one current world for a whole process, and a cluster's worker may have several threads."""


@dataclass
class Result:
    game: Game
    winner: int | None = None
    rounds: int = 0
    bought: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By unit and seat."""
    spent: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)

    def count(self, events: list[Event]) -> None:
        attacker = None
        for event in events:
            if isinstance(event, Bought):
                self.bought[event.prefab, event.player] += 1
                self.spent[event.prefab] += event.cost
            elif isinstance(event, Attacked):
                attacker = event.prefab
            elif isinstance(event, Damaged) and attacker:
                self.dealt[attacker] += event.amount


def play_game(setup: Setup, game: Game) -> Result:
    with _one_at_a_time:
        match, result = _opening(setup, game), Result(game)
        names = [setup.players[entrant] for entrant in game.entrants]
        bots = [make_bot(name, setup.catalog) for name in names]
        while not match.snapshot.outcome and (turn := match.snapshot.turn).round <= setup.rounds:
            seat = turn.player
            try:
                events = play_turn(names[seat], bots[seat], match, noise(game.seed, seat), setup.patience)
            except BadInput as error:
                place = f"game {game.number + 1} (match seed {game.seed}), round {turn.round}"
                raise BadInput(Problem("", place, str(error))) from None
            result.count(events)
            result.rounds = turn.round
        result.winner = match.snapshot.outcome.winner if match.snapshot.outcome else None
        return result


def _opening(setup: Setup, game: Game) -> Match:
    rules = rules_for(setup.catalog, field_of(setup)[0], len(game.entrants))
    rosters = tuple(
        tuple(unit for unit in roster if unit != game.trial or seat == game.holder)
        for seat, roster in enumerate(rules.rosters)
    )
    scenario = Scenario(setup.ruleset, map=setup.map, seed=game.seed)
    return Match(opening(scenario, setup.catalog, rules=replace(rules, rosters=rosters)))
