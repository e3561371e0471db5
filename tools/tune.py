"""Tunes a mind's weights by self-play with CMA-ES, and writes them as a mod: `python -m tools.tune OUT.json`.

Each candidate plays another, and then a sparring partner, so that it cannot settle for what only its like
falls for. No candidate looks ahead: that would cost ten times as much.
"""

import argparse
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from math import exp
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import orjson
from cmaes import SepCMA

from components import Mind
from tools.versus import RULESET, shipped_maps
from trench_ecs import Match
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.sparring.plans import PARTNERS
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.running import local

TUNED = {
    "weights": (
        *("range", "speed", "kill", "setting_up", "skills", "siege", "defence", "caution", "advance"),
        *("flags", "storm", "guard", "boldness", "pressure", "hunting", "holding", "wariness"),
        *("gathering", "bearing", "capture", "charge", "vigilance"),
    ),
    "habits": (
        *("slot_rent", "collecting", "loyalty", "merging"),
        *("expanding", "patience", "thrift", "rerolling"),
    ),
}
NAMES = [(part, name) for part, names in TUNED.items() for name in names]
PERCENTAGES = {"kill", "setting_up", "collecting"}
"""These stay below 100."""
GENTLE = {"setting_up", "merging", "loyalty", "thrift", "charge", "expanding"}
"""A change of these does so much that they are varied half as far."""


class Pairing(NamedTuple):
    blue: Bot
    red: Bot
    map: str
    seed: int


def numbers_at(mind: Mind, point: Sequence[float]) -> dict[str, dict[str, int]]:
    """The mind's numbers, each times e to the power of its coordinate."""
    found: dict[str, dict[str, int]] = {part: {} for part in TUNED}
    for (part, name), step in zip(NAMES, point, strict=True):
        value = round(getattr(getattr(mind, part), name) * exp(step / 2 if name in GENTLE else step))
        found[part][name] = min(value, 95) if name in PERCENTAGES else value
    return found


def candidate(mind: Mind, point: Sequence[float]) -> Planner:
    parts: dict[str, Any] = {
        part: replace(getattr(mind, part), **numbers) for part, numbers in numbers_at(mind, point).items()
    }
    return Planner(replace(mind, search=None, **parts))


def blue_score(pairing: Pairing) -> float:
    """Above 0 for Blue's win and below for Red's, and the further the sooner it came."""
    match = Match.new(RULESET, pairing.seed, map=pairing.map)
    while not (outcome := match.snapshot.outcome):
        play_turn("candidate", pairing[:2][match.snapshot.turn.player], match, pairing.seed)
    return 0 if outcome.winner is None else (1 - 2 * outcome.winner) * (1.4 - match.snapshot.turn.round / 35)


def scores(bots: Sequence[Bot], dice: Random, executor: Executor) -> tuple[list[float], int]:
    """Each bot's score from one game in each seat, and how many beat their sparring partner."""
    maps, partners = shipped_maps(), [partner() for partner in PARTNERS.values()]

    def pairings() -> Iterator[Pairing]:
        for blue, red in zip(bots[::2], bots[1::2], strict=True):
            partner, where = dice.choice(partners), (dice.choice(maps), dice.randrange(10**6, 10**7))
            yield from (Pairing(*seats, *where) for seats in ((blue, red), (partner, blue), (red, partner)))

    played = iter(executor.map(blue_score, pairings()))
    totals, wins = [], 0
    for own, as_red, as_blue in zip(played, played, played, strict=True):
        totals += [own - as_red, as_blue - own]
        wins += (as_red < 0) + (as_blue > 0)
    return totals, wins


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the mod to write, after each generation")
    parser.add_argument("--mind", default="hard", help="whose numbers to begin with")
    parser.add_argument("--mod", action="append", default=[], help="an earlier result to go on from")
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument(
        "--pairs", type=int, default=48, help="of candidates in a generation; each plays 3 games"
    )
    parser.add_argument("--spread", type=float, default=0.6, help="how far to vary, as a power of e")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args(arguments)
    mind, dice = load_catalog(options.mod).get(Mind, options.mind), Random(options.seed)
    search = SepCMA(
        np.zeros(len(NAMES)), options.spread, seed=options.seed, population_size=2 * options.pairs
    )
    with local(options.jobs) as (executor, _):
        for generation in range(1, options.generations + 1):
            points = [search.ask() for _ in range(search.population_size)]
            totals, wins = scores([candidate(mind, list(point)) for point in points], dice, executor)
            search.tell([(point, -total) for point, total in zip(points, totals, strict=True)])
            mod = {"kind": "mind", "id": "normal", **numbers_at(mind, list(search.mean))}
            options.out.write_bytes(orjson.dumps(mod, option=orjson.OPT_INDENT_2))
            print(f"generation {generation}: {wins} of {len(points)} beat a sparring partner", flush=True)


if __name__ == "__main__":
    main()
