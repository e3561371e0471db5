"""Playing one battle of a run, with a computer player in the human's seat."""

from dataclasses import dataclass, fields, replace

from components import Catalog, Command, EndTurn, Mind, Mission, View
from components.minds import Stance
from systems.queries.chance import noise
from systems.queries.sides import winners
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.ai.search import leaning
from trench_ecs.match import Match

IDLE = "idle"
LEAST, SPREAD = 50, 120
"""A further try plays with each weight of a stance at between 50 and 170 % of its own."""


@dataclass(frozen=True)
class Idle:
    def play(self, view: View, seed: int) -> list[Command]:
        return [EndTurn()]


def stand_in(name: str, catalog: Catalog, attempt: int = 0) -> Bot:
    """The player as it is, or for a further attempt with another temper: there are no dice to differ by."""
    bot = Idle() if name == IDLE else make_bot(name, catalog)
    if not (attempt and isinstance(bot, Planner)):
        return bot
    temper = Stance(**{one.name: LEAST + noise(attempt, one.name) % SPREAD for one in fields(Stance)})

    def tempered(mind: Mind) -> Mind:
        return leaning(mind, temper)

    by_ruleset = {id: tempered(mind) for id, mind in bot.by_ruleset.items()}
    return replace(bot, mind=tempered(bot.mind), by_ruleset=by_ruleset)


def fight(mission: Mission, match: Match, catalog: Catalog, hero: str, attempt: int = 0) -> Match:
    """Plays the match to its end."""
    names = hero, mission.players[1]
    bots = stand_in(hero, catalog, attempt), make_bot(names[1], catalog)
    while not match.snapshot.outcome:
        turn = match.snapshot.turn
        seed = turn.round + 100 * attempt * (turn.player == 0)
        play_turn(names[turn.player], bots[turn.player], match, seed)
    return match


def is_won(match: Match) -> bool:
    return 0 in winners(match.snapshot)
