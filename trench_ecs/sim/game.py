"""Playing one game, and keeping what the statistics need."""

import threading
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace

from components import Attacked, Bought, Command, Damaged, EndTurn, Event, Mission, SkillUsed, View
from systems.economy.queries import army_value, hq_health
from systems.missions.queries import holds, operation_of
from systems.queries.board import in_reserve
from systems.queries.chance import noise
from systems.queries.growth import stars_of
from systems.queries.sides import allies, players_left, winners
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.rules import rules_for
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario import Scenario
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.missions.opening import hero, reseeded
from trench_ecs.missions.progress import played_in, progress
from trench_ecs.sim.blows import Blow, WatchedMatch
from trench_ecs.sim.schedule import SimGame, SimSetup, field_of

EARLY = 5
"""The round after which it is noted who is behind."""
ARMS = "weapon", "overwatch", "skill"
"""The causes of damage that are a unit's own doing."""
NEAR = 3
"""A blow from at most this many tiles away is struck from near by."""

_one_at_a_time = threading.Lock()
"""esper has one current world for a whole process, and a cluster's worker may have several threads."""


@dataclass(frozen=True)
class PlayedTurn:
    before: View
    after: View
    events: list[Event]
    blows: list[Blow]


@dataclass
class GameResult:
    game: SimGame
    winner: int | None = None
    rounds: int = 0
    bought: Counter[tuple[str, int]] = field(default_factory=Counter)
    """By unit and seat."""
    spent: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    team: frozenset[int] = frozenset()
    """The winner's whole side."""
    at_limit: bool = False
    behind: int | None = None
    deeds: Counter[str] = field(default_factory=Counter)
    """How often each kind of event happened."""
    hq_damage: Counter[str] = field(default_factory=Counter)
    """By cause."""
    last_blow: str | None = None
    """What destroyed the last HQ to fall."""
    last_distance: int | None = None
    """From how far away, if a unit did it."""
    stars: int = 0
    """The most that a unit had which stood outside the reserve at the end of a turn."""
    first_out: int | None = None
    """The round in which the first player was defeated."""

    @property
    def ended_near(self) -> bool:
        return self.last_distance is not None and self.last_distance <= NEAR

    def won(self, seat: int) -> bool:
        return seat == self.winner or seat in self.team

    def score(self, seat: int) -> float:
        """A draw counts as half a win."""
        return 0.5 if self.winner is None else self.won(seat)

    def watch(self, turn: PlayedTurn) -> None:
        view, round = turn.after, turn.before.turn.round
        self.count(turn.events, {hq.uid for hq in view.hqs.values()})
        self.rounds = round
        if round == EARLY < view.turn.round:
            self.behind = _behind(view)
        for blow in turn.blows:
            if blow.is_on_hq and blow.kills:
                self.last_distance = blow.distance
        fielded = (stars_of(unit) for unit in view.units if not in_reserve(view, unit.tile))
        self.stars = max(self.stars, max(fielded, default=0))
        if self.first_out is None and len(players_left(view)) < len(view.players):
            self.first_out = round

    def count(self, events: list[Event], hqs: Container[int] = ()) -> None:
        """`hqs` are the uids of the HQs."""
        attacker = None
        for event in events:
            if isinstance(event, Bought):
                self.bought[event.prefab, event.player] += 1
                self.spent[event.prefab] += event.cost
            elif isinstance(event, Attacked | SkillUsed):
                attacker = event.prefab
            elif isinstance(event, Damaged):
                if attacker and event.cause in ARMS:
                    self.dealt[attacker] += event.amount
                if event.uid in hqs:
                    self.hq_damage[event.cause] += event.amount
                    self.last_blow = self.last_blow if event.hp else event.cause
            if event.event in ("dug", "merged", "skill_used"):
                self.deeds[event.event] += 1


class Passive:
    """A mission's seat that only ends its turns."""

    def play(self, view: View, seed: int) -> list[Command]:
        return [EndTurn()]


def play_game(
    setup: SimSetup, game: SimGame, onlooker: Callable[[PlayedTurn], None] | None = None
) -> GameResult:
    """The onlooker is shown every turn, and can keep more than the result does."""
    with _one_at_a_time:
        match, result = _opening(setup, game), GameResult(game)
        names = [setup.players[entrant] for entrant in game.entrants]
        bots = [Passive() if name == PASSIVE else make_bot(name, setup.catalog) for name in names]
        while not match.snapshot.outcome and (turn := match.snapshot.turn).round <= setup.rounds:
            seat, before = turn.player, match.snapshot
            try:
                events = play_turn(names[seat], bots[seat], match, noise(game.seed, seat), setup.patience)
            except BadInput as error:
                place = f"game {game.number + 1} (match seed {game.seed}), round {turn.round}"
                raise BadInput(Problem("", place, str(error))) from None
            played = PlayedTurn(before, match.snapshot, events, match.take_blows())
            result.watch(played)
            if onlooker:
                onlooker(played)
            if setup.mission and _meets_objectives(setup.mission, match):
                result.winner = hero(setup.mission)
                result.team = allies(match.snapshot, result.winner)
                return result
        if outcome := match.snapshot.outcome:
            result.winner, result.team, result.at_limit = (
                outcome.winner,
                winners(match.snapshot),
                outcome.at_limit,
            )
        return result


def _meets_objectives(mission: Mission, match: Match) -> bool:
    """The rules know a mission's goals, but not its objectives."""
    if not mission.objectives or match.snapshot.outcome:
        return False
    operation = operation_of(match.snapshot)
    reached = operation is None or holds(operation, *operation.goals)
    return reached and progress(mission, played_in(match)).complete


def _behind(view: View) -> int | None:
    """A player of the one side with the least HQ HP, or at equal HP with the cheapest army."""
    sides = {allies(view, seat) for seat in range(len(view.players))}
    standing = {
        min(side): (sum(hq_health(view, seat) for seat in side), sum(army_value(view, seat) for seat in side))
        for side in sides
    }
    last = [seat for seat in standing if standing[seat] == min(standing.values())]
    return last[0] if len(last) == 1 else None


def _opening(setup: SimSetup, game: SimGame) -> WatchedMatch:
    if setup.mission:
        started = start_mission(reseeded(setup.mission, game.seed), setup.catalog)
        return WatchedMatch(started.snapshot, started.history)
    rules = rules_for(setup.catalog, field_of(setup)[0], len(game.entrants), (), game.commanders)
    rosters = tuple(
        tuple(unit for unit in roster if unit != game.trial or seat == game.holder)
        for seat, roster in enumerate(rules.rosters)
    )
    scenario = Scenario(
        setup.ruleset, map=setup.map, seed=game.seed, fog=setup.fog, commanders=game.commanders or None
    )
    return WatchedMatch(opening(scenario, setup.catalog, rules=replace(rules, rosters=rosters)))
