"""What was chosen in match set-up, and the file that keeps it for the next battle."""

from dataclasses import field, replace
from typing import Annotated, Literal, TypeVar

from annotated_types import Interval, Len

from components import record
from components.maps import Seat
from trench_ecs.content.stored import StoredFile
from trench_ecs.engine.scenario import Handicap
from trench_ecs.screens.seats import HUMAN
from trench_ecs.unwritten import Unwritten

T = TypeVar("T")
OPPONENT = "easy"
"""Whom a newcomer meets first."""
SEATS = 4
ForEachSeat = Len(SEATS, SEATS)


@record
class SetupChoices:
    """An id in it may have gone with its mod, so whoever reads one has a fallback."""

    ruleset: str = ""
    """Nothing for the one that is offered first."""
    map: str | None = ""
    """Nothing for the ruleset's own map, or `None` for a generated one."""
    seats: Annotated[int, Interval(ge=2, le=SEATS)] = 2
    """How many the map had."""
    fog: bool = False
    players: Annotated[tuple[str, ...], ForEachSeat] = (HUMAN, OPPONENT, OPPONENT, OPPONENT)
    commanders: Annotated[tuple[str, ...], ForEachSeat] = ("",) * SEATS
    """Nothing for the usual: the profile's for the first human, and a random one for all others."""
    teams: tuple[Seat | None, ...] = ()
    """Nothing for the map's."""
    handicaps: Annotated[tuple[Handicap, ...], ForEachSeat] = (100,) * SEATS
    bans: tuple[str, ...] = ()


@record
class LastSetups:
    version: Literal[1] = 1
    forms: dict[str, SetupChoices] = field(default_factory=dict)
    """By where they were made: `battle`, `split` or `room`."""


SETUPS = StoredFile("setup.json", "setup", LastSetups)


def recalled(form: str, unwritten: Unwritten) -> SetupChoices:
    return unwritten.load(SETUPS).forms.get(form, SetupChoices())


def remember(form: str, choices: SetupChoices, unwritten: Unwritten) -> None:
    unwritten.change(SETUPS, lambda last: replace(last, forms=last.forms | {form: choices}))


def with_entry(entries: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*entries[:seat], value, *entries[seat + 1 :])
