"""Plays a campaign with a computer player in the human's seat.

`python -m tools.record_missions` records a win of each mission, for the tests to replay.
`python -m tools.record_missions --measure 12` tells how often `easy` and `normal` win each one.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median_low

import orjson

from components import Attack, Campaign, Catalog, Command, Dig, EndTurn, Mission, Move, Tally, View
from systems.missions.queries import medals_earned
from systems.queries.sides import winners
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.engine.editing import reshuffled
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.missions.opening import HUMAN, hero
from trench_ecs.missions.veterans import Veteran, after_mission
from trench_ecs.mods.loading import load_catalog

RECORDINGS = Path(__file__).resolve().parent.parent / "tests" / "campaign" / "recordings"
TRIES = 20
SLIPS = 0.08
"""The share of its orders that a stand-in forgets. Without slips, every try would be the same game."""


class Idle:
    def play(self, view: View, seed: int) -> list[Command]:
        return [EndTurn()]


@dataclass
class StandIn:
    planner: Planner
    random: Random

    def play(self, view: View, seed: int) -> list[Command]:
        plan = self.planner.play(view, seed)
        kept = [
            one for one in plan if not isinstance(one, Move | Attack | Dig) or self.random.random() > SLIPS
        ]
        # A later order may have counted on a forgotten one.
        return kept if kept and Match.from_view(view).why_not(kept[0]) is None else plan


def play(mission: Mission, catalog: Catalog, match: Match, human: Bot) -> Match:
    """Play the match to its end."""
    bots = [
        human if name == HUMAN else Idle() if name == PASSIVE else make_bot(name, catalog)
        for name in mission.players
    ]
    while not match.snapshot.outcome:
        turn = match.snapshot.turn
        play_turn(mission.players[turn.player], bots[turn.player], match, turn.round)
    return match


def tries(
    mission: Mission, catalog: Catalog, veterans: Sequence[Veteran], mind: str, count: int, shuffle: bool
) -> Iterator[Match]:
    planner, opening = make_bot(mind, catalog), start_mission(mission, catalog, veterans).snapshot
    assert isinstance(planner, Planner)
    for seed in range(count):
        match = Match(reshuffled(opening, seed) if shuffle else opening)
        yield play(mission, catalog, match, StandIn(planner, Random(seed)))


def is_won(mission: Mission, match: Match) -> bool:
    return hero(mission) in winners(match.snapshot)


def record(missions: Sequence[Mission], catalog: Catalog) -> None:
    """Each mission is played by the veterans of the wins before it."""
    veterans: tuple[Veteran, ...] = ()
    for mission in missions:
        games = tries(mission, catalog, veterans, "normal", TRIES, shuffle=False)
        match = next((match for match in games if is_won(mission, match)), None)
        if match is None:
            raise SystemExit(f"{mission.id}: no win in {TRIES} tries")
        RECORDINGS.mkdir(parents=True, exist_ok=True)
        recording = {"veterans": veterans, "commands": match.history.commands}
        (RECORDINGS / f"{mission.id}.json").write_bytes(orjson.dumps(recording) + b"\n")
        print(f"{mission.id}: won in round {match.snapshot.turn.round}")
        veterans = after_mission(veterans, mission, match.snapshot, hero(mission), catalog)


def measure(missions: Sequence[Mission], catalog: Catalog, games: int) -> None:
    """With the veterans of the recordings, and other dice in each game."""
    for mission in missions:
        path = RECORDINGS / f"{mission.id}.json"
        veterans = (
            [Veteran(**one) for one in orjson.loads(path.read_bytes())["veterans"]] if path.exists() else []
        )
        for mind in ("easy", "normal"):
            played = tries(mission, catalog, veterans, mind, games, shuffle=True)
            won = [match.snapshot for match in played if is_won(mission, match)]
            print(f"{mission.id:16} {mind:7} {len(won):3}/{games}  {_typical(mission, won) if won else ''}")


def _typical(mission: Mission, wins: list[View]) -> str:
    tallies = [view.players[hero(mission)][Tally] for view in wins]
    medals = [sum(index in medals_earned(view) for view in wins) for index in range(len(mission.medals))]
    rounds = median_low(view.turn.round for view in wins)
    kills, losses = median_low(one.kills for one in tallies), median_low(one.losses for one in tallies)
    return f"round {rounds}, {kills} kills, {losses} losses; each medal {medals}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Record a win of each campaign mission, or measure them.")
    parser.add_argument("--measure", type=int, metavar="GAMES", help="record nothing, and count wins")
    parser.add_argument("--only", nargs="+", metavar="MISSION", help="measure only these")
    arguments, catalog = parser.parse_args(), load_catalog()
    for campaign in catalog.all(Campaign):
        missions = [catalog.get(Mission, stop.mission) for stop in campaign.missions]
        if arguments.measure:
            measure(
                [one for one in missions if one.id in (arguments.only or [one.id])],
                catalog,
                arguments.measure,
            )
        else:
            record(missions, catalog)


if __name__ == "__main__":
    main()
