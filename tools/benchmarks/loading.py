"""Loading mods: it must grow no faster than the number of prefabs."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import orjson

from tools.benchmarks import Figure
from trench_ecs.content.shipped import shipped
from trench_ecs.mods.library import load_library
from trench_ecs.mods.loading import load_catalog

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "landship"


def measure(quick: bool) -> Iterator[Figure]:
    runs = 1 if quick else 7
    load_catalog()
    with TemporaryDirectory() as scratch:
        few, many = (_load_ms(_mod_of(count, Path(scratch)), runs) for count in (100, 1000))
    yield Figure("load_100_units_ms", few, "loading a mod of 100 unit prefabs, a file each")
    yield Figure("load_1000_units_ms", many, "the same with 1,000")
    yield Figure("load_1000_over_100", many / few, "the ratio of the two", "≤ 12")
    again = min(repeat(shipped.__wrapped__, number=1, repeat=runs))
    yield Figure("load_shipped_ms", again * 1000, "reading the shipped content, with its validators built")
    reload = min(repeat(lambda: load_library([EXAMPLE]), number=1, repeat=runs))
    yield Figure("reload_ms", reload * 1000, "loading a unit with a picture again, as a live reload does")


def _load_ms(mod: Path, runs: int) -> float:
    return min(repeat(lambda: load_catalog([mod]), number=1, repeat=runs)) * 1000


def _mod_of(count: int, scratch: Path) -> Path:
    folder = scratch / str(count)
    folder.mkdir()
    for number in range(count):
        unit = {"extends": "gunner", "components": {"Health": {"max": 1 + number}}}
        (folder / f"unit_{number}.json").write_bytes(orjson.dumps(unit))
    return folder
