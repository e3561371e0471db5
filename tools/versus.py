"""A player against one of an earlier commit, on Frontline: `python -m tools.versus PLAYER [RIVAL]`."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean

from components import Map
from systems.queries.chance import noise
from tools import rival
from tools.earlier import RELEASE, MissingCommitError, earlier_tree
from tools.rival import Message, Side
from trench_ecs import BadInput, Match
from trench_ecs.ai.roster import check_player, make_bot
from trench_ecs.content.problems import Problem
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.running import local
from trench_ecs.sim.summary import Rate

RULESET = "frontline"
FOR_CLASSIC = "classic_field"
"""The one shipped map that has no flags."""


@dataclass(frozen=True)
class Contest:
    player: str
    rival: str
    tree: Path
    """The code that the rival runs."""
    mods: tuple[str, ...] = ()
    fog: bool = False


@dataclass(frozen=True)
class Game:
    map: str
    seed: int
    seat: int
    """That of this tree's player."""


@dataclass(frozen=True)
class Result:
    game: Game
    winner: int | None
    rounds: int
    ours: list[float]
    """Processor seconds for each turn, thinking and applying."""
    theirs: list[float]

    @property
    def won(self) -> bool:
        return self.winner == self.game.seat


def games_of(count: int, seed: int, maps: Sequence[str]) -> list[Game]:
    """Each seed from both seats, and the maps in rotation."""
    return [Game(maps[number // 2 % len(maps)], seed + number // 2, number % 2) for number in range(count)]


def play(contest: Contest, game: Game) -> Result:
    """Each process keeps a match of its own. They swap their commands, and compare hashes after each turn."""
    scenario = {"ruleset": RULESET, "map": game.map, "seed": game.seed, "fog": contest.fog}
    bot = make_bot(contest.player, load_catalog(contest.mods))
    side = Side(contest.player, bot, scenario, noise(game.seed, game.seat))
    _ask(contest.tree, {"name": contest.rival, "scenario": scenario, "seed": noise(game.seed, 1 - game.seat)})
    ours, theirs = [], []
    while not side.match.snapshot.outcome:
        turn = side.play() if side.match.snapshot.turn.player == game.seat else {}
        if turn:
            ours.append(turn["seconds"])
        if reply := _ask(contest.tree, turn):
            side.follow(reply)
            theirs.append(reply["seconds"])
    return Result(game, side.match.snapshot.outcome.winner, side.match.snapshot.turn.round, ours, theirs)


def line_of(contest: Contest, result: Result) -> str:
    game, verdict = result.game, "draw" if result.winner is None else "won" if result.won else "lost"
    return (
        f"{game.map:15} seed {game.seed:<5} seat {game.seat}  {verdict:4} in {result.rounds:2} rounds  "
        f"s/turn: {contest.player} {mean(result.ours):.3f}, earlier {contest.rival} {mean(result.theirs):.3f}"
    )


def summary(contest: Contest, results: Sequence[Result]) -> Iterator[str]:
    draws = sum(result.winner is None for result in results)
    yield f"{contest.player} against the earlier {contest.rival}, with 95 % intervals. Draws: {draws}"
    groups = {"all": list(results)}
    groups |= {f"seat {seat}": [one for one in results if one.game.seat == seat] for seat in (0, 1)}
    for id in sorted({result.game.map for result in results}):
        groups[id] = [one for one in results if one.game.map == id]
    for title, group in groups.items():
        if group:
            rate = Rate.of([result.won for result in group])
            low, high = rate.interval
            yield f"  {title:15} {rate.wins:4} of {rate.games:<4} {rate.rate:6.1%}  ({low:.1%} to {high:.1%})"
    yield "Processor seconds for a turn:"
    for name, times in (
        (contest.player, sorted(time for result in results for time in result.ours)),
        (f"earlier {contest.rival}", sorted(time for result in results for time in result.theirs)),
    ):
        slow = times[len(times) * 95 // 100]
        yield f"  {name:15} mean {mean(times):.3f}  95th percentile {slow:.3f}  worst {times[-1]:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player")
    parser.add_argument("rival", nargs="?", default="hard")
    parser.add_argument("--commit", default=RELEASE, help="the rival's; the default is the release")
    parser.add_argument("--games", type=_positive, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the first two games; the next count up")
    parser.add_argument("--maps", help="a,b,c; the default is every Frontline map for two")
    parser.add_argument("--jobs", type=_positive, default=1)
    parser.add_argument("--mod", action="append", default=[], help="for this tree's minds only")
    parser.add_argument("--fog", action="store_true")
    options = parser.parse_args()
    try:
        check_player(options.player, load_catalog(options.mod))
        games = games_of(options.games, options.seed, _maps(options.maps))
        with earlier_tree(options.commit) as tree:
            contest = Contest(options.player, options.rival, tree, tuple(options.mod), options.fog)
            _run(contest, games, options.jobs)
    except (BadInput, MissingCommitError, RuntimeError) as error:
        sys.exit(str(error))


def _run(contest: Contest, games: list[Game], jobs: int) -> None:
    results = []
    try:
        with suppress(KeyboardInterrupt), local(jobs) as (workers, _):
            for future in as_completed([workers.submit(play, contest, game) for game in games]):
                results.append(future.result())
                print(line_of(contest, results[-1]), flush=True)
    finally:
        if results:
            print(*summary(contest, results), sep="\n", flush=True)


def shipped_maps() -> list[str]:
    """Those of Frontline for two players."""
    return sorted(one.id for one in load_catalog().all(Map) if len(one.sides) == 2 and one.id != FOR_CLASSIC)


def _maps(named: str | None) -> list[str]:
    if named is None:
        return shipped_maps()
    for id in named.split(","):
        if len(Match.new(RULESET, map=id).snapshot.players) != 2:
            raise BadInput(Problem("", "--maps", f'"{id}" is not for two players'))
    return named.split(",")


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


@cache
def _process(tree: Path) -> "subprocess.Popen[str]":
    """One for each worker. It ends with its input, and so with the worker."""
    # With `-c`, imports look in the working folder first.
    line = [sys.executable, "-c", Path(rival.__file__).read_text(encoding="utf-8")]
    return subprocess.Popen(line, cwd=tree, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _ask(tree: Path, message: Message) -> Message:
    process = _process(tree)
    assert process.stdin and process.stdout
    print(json.dumps(message), file=process.stdin, flush=True)
    reply: Message = json.loads(process.stdout.readline() or '{"error": "its process has ended"}')
    if "error" in reply:
        raise RuntimeError(f"the earlier commit: {reply['error']}")
    return reply


if __name__ == "__main__":
    main()
