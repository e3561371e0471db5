"""Plays runs with a computer player in the human's seat, and reports on the log.

python -m tools.march runs.jsonl --runs 200 --seed 1000
python -m tools.march runs.jsonl --runs 48 --seed 1000 --player expert --rank 5
python -m tools.march runs.jsonl --runs 50 --seed 2000 --sample
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from components import Catalog
from components.march import MarchRules
from tools.balance.log import prepare
from tools.march.records import Job, append, read
from tools.march.report import report
from tools.march.runs import play_run
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.wording import unknown
from trench_ecs.mods.loading import load_catalog


def jobs_for(arguments: argparse.Namespace, catalog: Catalog) -> list[Job]:
    """Each seed has its commander, so that a log can be shared out by seeds."""
    march = catalog.find(MarchRules, arguments.march)
    if march is None:
        known = (one.id for one in catalog.all(MarchRules))
        raise BadInput(Problem("", "--march", unknown("march", arguments.march, known)))
    if not 1 <= arguments.rank <= len(march.ranks):
        raise BadInput(Problem("", "--rank", f"the ranks are 1 to {len(march.ranks)}"))
    if arguments.commander not in (None, *march.companies):
        raise BadInput(Problem("", "--commander", unknown("commander", arguments.commander, march.companies)))
    commanders = [arguments.commander] if arguments.commander else sorted(march.companies)
    return [
        Job(
            march.id,
            arguments.player,
            arguments.rank,
            commanders[seed % len(commanders)],
            seed,
            arguments.sample,
        )
        for seed in range(arguments.seed, arguments.seed + arguments.runs)
    ]


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("log", type=Path, help="a line for each run; those that it has are not played again")
    parser.add_argument("--runs", type=int, default=0, help="without it, only the report")
    parser.add_argument("--seed", type=int, default=0, help="the first run's")
    parser.add_argument("--player", default="normal", help="a computer player, or idle")
    parser.add_argument("--rank", type=int, default=1)
    parser.add_argument("--commander", help="without it, all take turns")
    parser.add_argument("--sample", action="store_true", help="let expert and idle try a battle of each run")
    parser.add_argument("--march", default="long_march")
    parser.add_argument("--mod", action="append", default=[])
    arguments = parser.parse_args(words)
    try:
        catalog = load_catalog(arguments.mod)
        if jobs := jobs_for(arguments, catalog):
            prepare(arguments.log)
        done = read([arguments.log])
        for job in (job for job in jobs if job not in done):
            append(arguments.log, play_run(job, catalog))
        print("\n".join(report(list(read([arguments.log]).values()))))
    except BadInput as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
