"""Plays a campaign with a computer player in the human's seat.

`python -m tools.record_missions` records a win of each mission, for the tests to replay.
`python -m tools.record_missions --measure 12` tells how often and how well each is won, by difficulty.
With `--carry` its games pass their companies on, so that the figures do not hang on the recorded one.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean

import orjson

from components import Attack, Campaign, Catalog, Command, Dig, EndTurn, Health, Mission, Move, Tally, View
from systems.missions.queries import medals_earned
from systems.queries.sides import winners
from trench_ecs.ai.bot import Bot
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.engine.editing import reshuffled
from trench_ecs.match import Match, start_mission
from trench_ecs.missions.careers import Career, after_win, veterans_for
from trench_ecs.missions.checking import PASSIVE
from trench_ecs.missions.difficulties import at_difficulty, chosen_difficulty
from trench_ecs.missions.opening import HUMAN, hero
from trench_ecs.missions.veterans import Veteran, aftermath, perk_choices
from trench_ecs.mods.loading import load_catalog

RECORDINGS = Path(__file__).resolve().parent.parent / "tests" / "campaign" / "recordings"
TRIES = 20
IDLE = "idle"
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
    mission: Mission,
    catalog: Catalog,
    veterans: Sequence[Veteran],
    mind: str,
    seeds: Iterable[int],
    shuffle: bool,
) -> Iterator[Match]:
    planner, opening = make_bot(mind, catalog), start_mission(mission, catalog, veterans).snapshot
    assert isinstance(planner, Planner)
    for seed in seeds:
        match = Match(reshuffled(opening, seed) if shuffle else opening)
        yield play(mission, catalog, match, StandIn(planner, Random(seed)))


def is_won(mission: Mission, match: Match) -> bool:
    return hero(mission) in winners(match.snapshot)


def record(campaign: Campaign, catalog: Catalog) -> None:
    """Each mission is played by the veterans of the wins before it, at the usual difficulty.

    They take no perks and no kit, so that a change to those leaves the recordings whole.
    """
    career = Career()
    for stop in campaign.missions:
        mission = at_difficulty(catalog.get(Mission, stop.mission), chosen_difficulty(campaign, ""), catalog)
        veterans = veterans_for(campaign, career.usual_run, mission.id, catalog)
        games = tries(mission, catalog, veterans, "normal", range(TRIES), shuffle=False)
        wins = (match for match in games if is_won(mission, match))
        match = _least_costly(wins, veterans, hero(mission))
        if match is None:
            raise SystemExit(f"{mission.id}: no win in {TRIES} tries")
        RECORDINGS.mkdir(parents=True, exist_ok=True)
        recording = {"veterans": veterans, "commands": match.history.commands}
        (RECORDINGS / f"{mission.id}.json").write_bytes(orjson.dumps(recording) + b"\n")
        print(f"{mission.id}: won in round {match.snapshot.turn.round}", flush=True)
        career = after_win(career, False, campaign, mission, match.snapshot, catalog)


def _least_costly(wins: Iterator[Match], veterans: Sequence[Veteran], seat: int) -> Match | None:
    """A player would try again rather than lose most of the company, so the first such win is passed over."""
    first = next(wins, None)
    if first is None or len(aftermath(veterans, first.snapshot, seat).fallen) <= 1:
        return first
    return min(first, next(wins, first), key=lambda one: len(aftermath(veterans, one.snapshot, seat).fallen))


def recorded_company(mission: Mission, catalog: Catalog) -> list[Veteran]:
    """The veterans of the mission's recording, each with the first perk of every choice."""
    path = RECORDINGS / f"{mission.id}.json"
    stored = orjson.loads(path.read_bytes())["veterans"] if path.exists() else ()
    return [_promoted(Veteran(**one | {"perks": (), "kit": ()}), catalog) for one in stored]


def _promoted(veteran: Veteran, catalog: Catalog) -> Veteran:
    while choices := perk_choices(veteran, catalog, 0):
        veteran = replace(veteran, perks=(*veteran.perks, choices[0]))
    return veteran


def games_of(
    mission: Mission, catalog: Catalog, veterans: Sequence[Veteran], mind: str, seeds: Iterable[int]
) -> list[Match]:
    """With other dice in each game. Doing nothing is tried once."""
    if mind == IDLE:
        return [play(mission, catalog, start_mission(mission, catalog, veterans), Idle())]
    return list(tries(mission, catalog, veterans, mind, seeds, shuffle=True))


def carried_games(
    campaign: Campaign, missions: Iterable[Mission], catalog: Catalog, mind: str, seeds: Sequence[int]
) -> Iterator[list[Match]]:
    """Each mission's games, fought by the companies that the wins of the mission before have left.

    A player tries again until it is won, so a lost game takes over the company of a won one.
    """
    careers = [Career()]
    for mission in missions:
        played, winning = [], []
        for seed, career in zip(seeds, cycle(careers)):
            company = veterans_for(campaign, career.usual_run, mission.id, catalog)
            [match] = games_of(mission, catalog, [_promoted(one, catalog) for one in company], mind, [seed])
            played.append(match)
            if is_won(mission, match):
                winning.append(after_win(career, False, campaign, mission, match.snapshot, catalog))
        careers = winning or careers
        yield played


def summary(mission: Mission, played: Sequence[Match]) -> str:
    """The margin is the human's share of all the HP that units have left."""
    seat = hero(mission)
    ends = [match.snapshot for match in played]
    wins = [match.snapshot for match in played if is_won(mission, match)]
    medals = [sum(index in medals_earned(view) for view in wins) for index in range(len(mission.medals))]
    return (
        f"{len(wins):2}/{len(ends)}  margin {mean(_margin(view, seat) for view in ends):3.0f} %"
        f"  losses {mean(view.players[seat][Tally].losses for view in ends):4.1f}"
        f"  round {mean(view.turn.round for view in ends):4.1f}  medals {medals}"
    )


def _margin(view: View, seat: int) -> float:
    left = [sum(unit[Health].current for unit in view.army(one)) for one in range(len(view.players))]
    return 100 * left[seat] / max(1, sum(left))


def main() -> None:
    parser = argparse.ArgumentParser(description="Record a win of each campaign mission, or measure them.")
    parser.add_argument("--campaign", default="telegram", help="its id")
    parser.add_argument("--measure", type=int, metavar="GAMES", help="record nothing, and count wins")
    parser.add_argument("--only", nargs="+", metavar="MISSION", help="measure only these")
    parser.add_argument("--at", nargs="+", metavar="DIFFICULTY", help="measure only at these")
    parser.add_argument("--by", default="normal", help=f'who takes the human\'s seat; "{IDLE}" does nothing')
    parser.add_argument("--carry", action="store_true", help="measure with the companies that the wins leave")
    parser.add_argument("--seed", type=int, default=0, help="that of the first game; the others count on")
    arguments, catalog = parser.parse_args(), load_catalog()
    campaign = catalog.get(Campaign, arguments.campaign)
    if not arguments.measure:
        record(campaign, catalog)
        return
    ids, mind = arguments.only or [stop.mission for stop in campaign.missions], arguments.by
    seeds = range(arguments.seed, arguments.seed + arguments.measure)
    for level in arguments.at or [one.id for one in campaign.difficulties] or [""]:
        difficulty = chosen_difficulty(campaign, level)
        missions = [at_difficulty(catalog.get(Mission, id), difficulty, catalog) for id in ids]
        games = (
            carried_games(campaign, missions, catalog, mind, seeds)
            if arguments.carry
            else (games_of(one, catalog, recorded_company(one, catalog), mind, seeds) for one in missions)
        )
        for mission, played in zip(missions, games, strict=True):
            print(f"{mission.id:18} {level:19} {summary(mission, played)}", flush=True)


if __name__ == "__main__":
    main()
