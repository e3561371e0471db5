"""The words and numbers that the terminal's tables and the report share."""

from components import Language
from systems.queries.words import say, team_name
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.game import EARLY
from trench_ecs.sim.summary import PlayerFigures, Summary, Trial

VERDICTS = {
    "too strong": "The side that has it wins clearly more. Raise its cost, or lower a stat.",
    "too weak": "The side that has it wins clearly less. Lower its cost, or raise a stat.",
    "balanced": "Having it neither wins nor loses the game.",
    "unclear": "No clear effect so far. More games would narrow the interval.",
    "never bought": "The players never found it worth its price, or could never pay for it.",
    "not played": "The run was stopped before these games.",
}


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


def finding(trial: Trial) -> str:
    return (
        f"{VERDICTS[trial.verdict]} With {trial.player} in every seat, "
        f"only one side could buy it, and did so {trial.bought} times."
    )


def course(summary: Summary) -> list[tuple[str, str]]:
    """How the games went, as labels and figures."""
    went = summary.course
    rates = {
        "Decided by the round limit": went.at_limit,
        "A unit struck the last blow on an HQ": went.stormed,
        f"Won by the side that was behind after round {EARLY}": went.comebacks,
    }
    return [
        *((label, f"{percent(rate.rate)} ({span(rate.interval)})") for label, rate in rates.items()),
        ("HQ damage done by flags", percent(went.flag_share)),
        ("Trenches dug in a game", number(went.trenches)),
        ("Merges in a game", number(went.merges)),
        ("Skills used in a game", number(went.skills)),
    ]


def circumstances(summary: Summary) -> str:
    stopped = " Stopped early: these are the games that had finished." if summary.interrupted else ""
    where = (
        f"Mission {summary.mission}" if summary.mission else f"Ruleset {summary.ruleset}, map {summary.map}"
    )
    return (
        f"{where}{' with fog' * summary.fog}, seed {summary.seed}. "
        f"A draw after {summary.round_cap} rounds.{stopped}"
    )
