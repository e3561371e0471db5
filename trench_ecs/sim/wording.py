"""The words and numbers that the terminal's tables and the report share."""

from components import Language
from systems.queries.words import say, team_name
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.game import EARLY, NEAR
from trench_ecs.sim.ranking import Ranking
from trench_ecs.sim.sequential import Decision
from trench_ecs.sim.summary import PlayerFigures, Run, Summary, Trial

VERDICTS = {
    "too strong": "The side that has it wins clearly more. Raise its cost, or lower a stat.",
    "too weak": "The side that has it wins clearly less. Lower its cost, or raise a stat.",
    "balanced": "Having it neither wins nor loses the game.",
    "unclear": "No clear effect so far. More games would narrow the interval.",
    "never bought": "The players never found it worth its price, or could never pay for it.",
    "not played": "The run was stopped before these games.",
}
RATINGS = "In Elo points over the average: 200 more win about three games in four. A draw is half a win."


def seat_name(seat: int) -> str:
    return say(team_name(seat), load_catalog().get(Language, "en").texts)


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share * 100:.0f} %"


def span(interval: tuple[float, float]) -> str:
    return f"{interval[0] * 100:.0f}–{interval[1] * 100:.0f} %"


def number(value: float | None) -> str:
    return "–" if value is None else f"{value:g}"


def player_name(player: PlayerFigures) -> str:
    return f"{player.name} with {player.commander}" if player.commander else player.name


def headline(summary: Summary) -> str:
    return " against ".join(map(player_name, summary.players))


def interval_title(summary: Summary) -> str:
    """An interval is exact only for a number of games that was fixed beforehand."""
    return "Rough interval" if summary.decision else "95 % interval"


def question(summary: Summary, decision: Decision) -> str:
    first = summary.players[0]
    played = [seat for seat, rate in enumerate(first.by_seat) if rate.games]
    seat = f", as {seat_name(0)}," if played == [0] else ""
    return f"Does {player_name(first)}{seat} win more than {percent(decision.limit)}?"


def answer(decision: Decision) -> str:
    return {True: "yes", False: "no", None: "undecided"}[decision.above]


def certainty(decision: Decision) -> str:
    low, high = decision.limit - decision.margin, decision.limit + decision.margin
    rough = "The results set the number of games, so the intervals below are only rough."
    if decision.above is None:
        return f"{decision.games} games did not decide it. Raise --games. {rough}"
    return (
        f"A sequential test decided it after {decision.games} games. It says yes to a true rate of "
        f"{percent(low)} or less, or no to one of {percent(high)} or more, in at most "
        f"{percent(decision.error)} of runs. A draw is no win. {rough}"
    )


def finding(trial: Trial) -> str:
    return (
        f"{VERDICTS[trial.verdict]} With {trial.player} in every seat, "
        f"only one side could buy it, and did so {trial.bought} times.{_tested(trial)}"
    )


def _tested(trial: Trial) -> str:
    if not trial.decisions:
        return ""
    lower, upper = trial.decisions
    if lower.above is None or upper.above is None:
        return f" {trial.overall.games} games did not decide it."
    return (
        f" Sequential tests against {percent(lower.limit)} and {percent(upper.limit)} ended after "
        f"{trial.overall.games} games. Each errs in at most {percent(lower.error)} of runs if the true "
        f"rate is {lower.margin * 100:.0f} points or more from its limit."
    )


def course(summary: Summary) -> list[tuple[str, str]]:
    """How the games went, as labels and figures."""
    went = summary.course
    rates = {
        "Decided by the round limit": went.at_limit,
        "A unit struck the last blow on an HQ": went.stormed,
        f"The last blow came from within {NEAR} tiles": went.near_blow,
        f"Won by the side that was behind after round {EARLY}": went.comebacks,
        "Somebody fielded a three-star unit": went.three_stars,
    }
    first_out = [("The first is out in round (median)", number(went.first_out))] if went.first_out else []
    return [
        *((label, f"{percent(rate.rate)} ({span(rate.interval)})") for label, rate in rates.items()),
        *first_out,
        ("HQ damage done by flags", percent(went.flag_share)),
        ("Trenches dug in a game", number(went.trenches)),
        ("Merges in a game", number(went.merges)),
        ("Skills used in a game", number(went.skills)),
    ]


def circumstances(summary: Run) -> str:
    stopped = " Stopped early: these are the games that had finished." if summary.interrupted else ""
    mission = isinstance(summary, Summary) and summary.mission
    where = f"Mission {mission}" if mission else f"Ruleset {summary.ruleset}, map {summary.map}"
    return (
        f"{where}{' with fog' * summary.fog}, seed {summary.seed}. "
        f"A draw after {summary.round_cap} rounds.{stopped}"
    )


def ranking_headline(ranking: Ranking) -> str:
    return f"A ranking of {len(ranking.ranking)} players"


def elo(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def elo_span(interval: tuple[int, int]) -> str:
    return " to ".join(map(elo, interval))
