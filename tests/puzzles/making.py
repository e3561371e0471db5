"""The manual's puzzle, to change and to load."""

import json
import re
from pathlib import Path

from components import Puzzle
from trench_ecs.content.definitions import build
from trench_ecs.mods.loading import load_catalog
from trench_ecs.puzzles.opening import ends_turn, opening_of
from trench_ecs.puzzles.positions import Positions

PAGE = (Path(__file__).parents[2] / "docs" / "puzzles.md").read_text(encoding="utf-8")
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])
PUZZLES = load_catalog().all(Puzzle)


def example(**changes):
    body = {key: value for key, value in (EXAMPLE | changes).items() if key not in ("kind", "id")}
    puzzle, faults = build(EXAMPLE["id"], "puzzle", body)
    assert not faults
    return puzzle


def mod_file(folder, *more, **changes):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "last_shot.json"
    path.write_text(json.dumps([EXAMPLE | changes, *more]), encoding="utf-8")
    return path


def with_enemy(**changes):
    """The example's units, with this change to the enemy."""
    return [*EXAMPLE["units"][:2], EXAMPLE["units"][2] | changes]


def positions_of(puzzle, **limit):
    return Positions(opening_of(puzzle, load_catalog()), ends_turn(puzzle), **limit)
