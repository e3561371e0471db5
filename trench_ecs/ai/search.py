"""Looking ahead: play each plan and the turns after it on a copy of the match, and keep the best."""

from dataclasses import dataclass, field, fields, replace
from itertools import count, cycle, islice

from components import MATCH_UID, Command, EndTurn, Mind, View
from components.minds import Search, Stance
from systems.queries.board import has_room
from systems.queries.lasting import has_abilities
from systems.queries.sides import players_left
from systems.queries.turns import is_open
from trench_ecs.ai.bot import is_going_round
from trench_ecs.ai.judging import judge
from trench_ecs.ai.memory import Memory, remembered
from trench_ecs.ai.thought import first_thought, from_first_legal
from trench_ecs.ai.valuation import VICTORY
from trench_ecs.engine.errors import IllegalCommand
from trench_ecs.match import Match


@dataclass
class Line:
    """One way to play the rest of the turn, and where it has led."""

    commands: list[Command]
    leaning: Mind
    after: View
    head_start: int
    results: list[int] = field(default_factory=list)

    @property
    def points(self) -> int:
        return (self.head_start + sum(self.results)) // len(self.results)


def best_line(view: View, mind: Mind, search: Search, seed: int) -> list[Command]:
    """Tries each stance, then the best one in other orders, then the best few further, while work is left."""
    look = LookAhead(view, mind, search, seed)
    for stance in search.stances:
        look.consider(leaning(mind, stance))
    favourite = look.best(1)[0]
    for opener in range(1, search.openers + 1):
        look.consider(favourite.leaning, opener)
    finalists = look.best(search.finalists)
    for trial, stance in enumerate(islice(cycle(search.stances), search.trials), 1):
        if len(finalists) > 1 and not look.is_done:
            for line in finalists:
                look.play_on(line, search.depth, leaning(mind, stance), trial)
            # The last of them drops out, which leaves more work for the close ones.
            finalists = sorted(finalists, key=lambda line: -line.points)[: max(2, len(finalists) - 1)]
    return from_first_legal(view, finalists[0].commands)


def leaning(mind: Mind, stance: Stance) -> Mind:
    names, weights = (field.name for field in fields(stance)), mind.weights
    changed = {name: getattr(weights, name) * getattr(stance, name) // 100 for name in names}
    return replace(mind, weights=replace(weights, **changed))


class LookAhead:
    """The lines that have been tried from one view, and the work that this took."""

    def __init__(self, view: View, mind: Mind, search: Search, seed: int) -> None:
        self.view, self.mind, self.search, self.seed = view, mind, search, seed
        self.lines: list[Line] = []
        self.work = 0
        # There, a command takes about twice as long to think of and to play.
        self._toil = 2 if is_open(view) and has_abilities(view.rules) else 1

    @property
    def is_done(self) -> bool:
        return self.work >= self.search.work or any(VICTORY in line.results for line in self.lines)

    def best(self, count: int) -> list[Line]:
        return sorted(self.lines, key=lambda line: -line.points)[:count]

    def consider(self, leaning: Mind, opener: int = 0) -> None:
        if self.is_done:
            return
        match = Match.from_view(self.view, self.seed)
        self._finish_turn(match, leaning, opener)
        commands = list(match.history.commands)
        if all(set(commands) != set(line.commands) for line in self.lines):
            head_start = 0 if self.lines else self.search.head_start
            self.lines.append(Line(commands, leaning, self._with_the_unseen(match.snapshot), head_start))
            self.play_on(self.lines[-1], self.search.turns, self.mind)

    def play_on(self, line: Line, turns: int, others: Mind, trial: int = 0) -> None:
        """Add one result: that of these many turns, in which all follow their first thoughts."""
        match, player, played = Match.from_view(line.after, self.seed + trial), self.view.turn.player, 0
        # One turn stands for the reply of all the others.
        while played < turns + len(players_left(line.after)) - 2 and not match.snapshot.outcome:
            self._finish_turn(match, _hasty(line.leaning if match.snapshot.turn.player == player else others))
            played += 1
        line.results.append(judge(match.view(player), player, self.mind, self.search, played))

    def _finish_turn(self, match: Match, mind: Mind, opener: int = 0) -> None:
        player, answers = match.snapshot.turn.player, count()
        while match.snapshot.turn.player == player:
            played, view = len(match.history.commands), match.view(player)
            is_endless = is_going_round(view, next(answers))
            for command in [EndTurn()] if is_endless else first_thought(view, mind, opener):
                try:
                    match.apply(command)
                except IllegalCommand:
                    if len(match.history.commands) == played:
                        raise
                    break
                self.work += self._toil
                if match.snapshot.outcome:
                    return

    def _with_the_unseen(self, after: View) -> View:
        """The enemies that it only remembers take part in the reply."""
        after = after.having(after.entities[MATCH_UID].without(Memory))
        for unit, _ in remembered(self.view):
            if unit.uid not in after.entities and has_room(after, unit, unit.tile):
                after = after.having(unit)
        return after


def _hasty(mind: Mind) -> Mind:
    """For the turns to come. Without rerolls, all lines meet the same offers."""
    return replace(mind, habits=replace(mind.habits, rerolls=False, drafts=min(mind.habits.drafts, 2)))
