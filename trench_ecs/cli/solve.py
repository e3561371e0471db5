"""The command `solve`."""

from dataclasses import asdict
from typing import Annotated, Any, cast

import orjson
import typer

from components import Command, Puzzle
from trench_ecs.cli.common import ModOption, catalog_with
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.puzzles import solver
from trench_ecs.puzzles.greedy import play_greedily
from trench_ecs.puzzles.opening import ends_turn, opening_of
from trench_ecs.puzzles.positions import WORK, Positions


def solve(
    id: Annotated[str, typer.Argument(metavar="ID", help="A puzzle's id.")],
    mod: ModOption = None,
    work: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many orders each search may play.")
    ] = WORK,
) -> None:
    """Print a puzzle's shortest solution, and whether greedy play finds one.

    The exit status is 1 if no solution is found.
    """
    catalog = catalog_with(mod)
    if (puzzle := catalog.find(Puzzle, id)) is None:
        hint = did_you_mean(id, [one.id for one in catalog.all(Puzzle)])
        raise BadInput(Problem("", "ID", f'unknown puzzle "{id}"{hint}'))
    positions = Positions(opening_of(puzzle, catalog), ends_turn(puzzle), work)
    answer = solver.solve(positions)
    effort = f"{len(positions):,} positions, {positions.work:,} orders played"
    if answer.solution is None:
        unfinished = "No solution was found, but the search is not exhaustive; raise --work"
        print(f"{'There is no solution' if answer.exhaustive else unfinished} ({effort}).")
        raise typer.Exit(1)
    print(f"Orders in the shortest solution: {len(answer.solution)} ({effort}).")
    print('"solution": [', ",\n".join(f"  {as_json(order)}" for order in answer.solution), "]", sep="\n")
    positions.limit = positions.work + work
    greedy = play_greedily(positions)
    if greedy.solution:
        print("Greedy play wins too:", *(f"  {as_json(order)}" for order in greedy.solution), sep="\n")
    elif greedy.exhaustive:
        print("Greedy play misses it, however it breaks its ties.")
    else:
        print("Greedy play found no win, but not all its ties were tried; raise --work.")


def as_json(order: Command) -> str:
    data = {"do": order.do} | asdict(cast(Any, order))
    return orjson.dumps(data).decode().replace(",", ", ").replace('":', '": ')
