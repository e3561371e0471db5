"""Seeds, the march of the day, and draws that are keyed by place."""

import unicodedata
from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple, TypeVar

from components import MarchRules
from systems.queries.chance import by_weight, noise

Key = TypeVar("Key", str, int)
LONGEST_SEED = 24


class Daily(NamedTuple):
    """What a date fixes."""

    day: str
    seed: str
    commander: str
    rank: int


def tidy_seed(typed: str | int) -> str:
    """The seed as it is kept and shown. Case and spacing make no difference."""
    text = unicodedata.normalize("NFKC", str(typed)).casefold()
    plain = "".join(one for one in " ".join(text.split()) if unicodedata.category(one) not in ("Cc", "Cs"))
    return plain[:LONGEST_SEED].strip()


def roll(seed: str, *key: int | str) -> int:
    """A number that depends on the seed and the key alone, so no choice can shift a later draw."""
    # As bytes, since the `repr` of rare letters differs between versions of Python.
    return noise("march", *(one.encode().hex() if isinstance(one, str) else one for one in (seed, *key)))


def drawn(weights: Mapping[Key, int], count: int, number: int) -> list[Key]:
    """So many different keys by their weights, or all that have any weight."""
    left, found = {key: weight for key, weight in weights.items() if weight > 0}, list[Key]()
    while left and len(found) < count:
        found.append(by_weight(left, noise(number, len(found))))
        del left[found[-1]]
    return found


def today() -> date:
    """The same all over the world."""
    return datetime.now(UTC).date()


def daily(march: MarchRules, day: date) -> Daily:
    """The commanders take turns in a shuffled order, so each comes once in so many days."""
    cycle, turn = divmod(day.toordinal(), len(march.companies))
    commanders = sorted(march.companies, key=lambda id: roll("daily", cycle, id))
    seed = day.isoformat()
    return Daily(
        seed, seed, commanders[turn], 1 + roll(seed, "rank") % min(march.daily_ranks, len(march.ranks))
    )
