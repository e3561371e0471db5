"""Playing a whole run by the game's own functions, and the sample test of one of its battles."""

from time import process_time

from components import Catalog
from components.march import MarchRules
from systems.missions.queries import medals_earned, rounds_fought
from systems.queries.chance import noise
from tools.march.playing import IDLE, fight, is_won
from tools.march.records import Fought, Job, Result, Sample
from trench_ecs.march.battles import after_battle, mission_of, outline_at, strength_at
from trench_ecs.march.chooser import sensible_choice
from trench_ecs.march.company import fielded
from trench_ecs.march.playing import begin, choose
from trench_ecs.march.state import MarchRun
from trench_ecs.match import Match, start_mission

STRONG, TRIES = "expert", 3
MOST_TEMPERS = 12
"""A game that repeats an earlier one is no try. After this many tempers, no other is looked for."""


def play_run(job: Job, catalog: Catalog) -> Result:
    began, battles, moments = process_time(), [], []
    run = begin(catalog.get(MarchRules, job.march), catalog, job.commander, job.rank, job.seed)
    while not run.over:
        if run.step != "battle":
            run = choose(run, sensible_choice(run, catalog), catalog)
            continue
        match = play_battle(run, catalog, job.player)
        after = after_battle(run, match.snapshot, catalog)
        moments.append(run)
        battles.append(_fought(run, after, match, catalog))
        run = after
    milliseconds = round(1000 * (process_time() - began))
    chosen = noise(job.seed, "sample") % len(moments)
    sample = sample_test(moments[chosen], chosen, catalog) if job.samples else None
    return Result(job, run.ending == "won", tuple(battles), milliseconds, sample)


def play_battle(run: MarchRun, catalog: Catalog, player: str, attempt: int = 0) -> Match:
    mission = mission_of(run, catalog)
    return fight(mission, start_mission(mission, catalog, fielded(run)), catalog, player, attempt)


def sample_test(run: MarchRun, battle: int, catalog: Catalog, player: str = STRONG) -> Sample:
    """Whether the strong player wins the run's battle in a few different games, and doing nothing does."""
    games, won = set(), False
    for attempt in range(MOST_TEMPERS):
        match = play_battle(run, catalog, player, attempt)
        games.add(tuple(match.history.commands))
        if (won := is_won(match)) or len(games) == TRIES:
            break
    return Sample(battle, len(games), won, is_won(play_battle(run, catalog, IDLE)))


def _fought(run: MarchRun, after: MarchRun, match: Match, catalog: Catalog) -> Fought:
    return Fought(
        encounter=run.place.encounter,
        force=outline_at(run, run.stage, run.path[-1].place, catalog).force.id,
        kind=run.place.kind,
        strength=strength_at(run, run.place),
        won=is_won(match),
        rounds=len(rounds_fought(match.snapshot)),
        dead=len(after.fallen) - len(run.fallen),
        side_goal=bool(medals_earned(match.snapshot)),
        cleared=not match.snapshot.army(1),
    )
