"""How long the computer players think, and how the simulator scales."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import mean, quantiles
from time import perf_counter, process_time

from distributed import LocalCluster

from tools.benchmarks import Figure
from trench_ecs import Match
from trench_ecs.ai.referee import PATIENCE, play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.running import cluster, results
from trench_ecs.sim.schedule import SimSetup, checked


def measure(quick: bool) -> Iterator[Figure]:
    games, rounds = (1, 1) if quick else (6, 60)
    for ruleset in ("classic", "frontline"):
        hard = [seconds for seed in range(games) for seconds in _turns("hard", ruleset, seed, rounds)]
        about = f"CPU time of a turn of hard against hard in {ruleset}"
        yield Figure(f"{ruleset}_hard_turn_p95_s", quantiles(hard, n=20)[-1], about, "under 1")
        normal = sum(sum(_turns("normal", ruleset, seed, rounds)) for seed in range(games)) / games
        yield Figure(
            f"{ruleset}_normal_game_s", normal, f"CPU time of a game of normal against normal in {ruleset}"
        )
    expert = [
        seconds
        for seed in range(1 if quick else 2)
        for seconds in _turns("expert", "frontline", seed, rounds)
    ]
    about = "CPU time of a turn of expert against expert in frontline"
    yield Figure("frontline_expert_turn_s", mean(expert), about, "about 2")
    yield Figure("frontline_expert_turn_p95_s", quantiles(expert, n=20)[-1], about)
    setup = checked(
        SimSetup(
            load_catalog(), "classic", None, ("normal", "normal"), 2 if quick else 40, 0, rounds, PATIENCE
        )
    )
    one, two = (_on_cluster(setup, workers) for workers in (1, 2))
    yield Figure("cluster_speedup", one / two, "two dask workers against one", "at least 1.7")


def _turns(name: str, ruleset: str, seed: int, rounds: int) -> Iterator[float]:
    match, bot = Match.new(ruleset, seed), make_bot(name, load_catalog())
    while not match.snapshot.outcome and match.snapshot.turn.round <= rounds:
        start = process_time()
        play_turn(name, bot, match, seed)
        yield process_time() - start


def _on_cluster(setup: SimSetup, workers: int) -> float:
    """Seconds for the games, on a cluster that is already up."""
    local = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with local, cluster(local.scheduler_address, PATIENCE) as (executor, slots):
        # A worker's first game also imports the code.
        list(results(replace(setup, games=2 * workers, rounds=1), executor, slots))
        start = perf_counter()
        list(results(setup, executor, slots))
        return perf_counter() - start
