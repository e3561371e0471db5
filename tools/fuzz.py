"""Give a reader spoilt input for a while: `python -m tools.fuzz mods --seconds 180`. It needs a Unix.

A clear refusal is fine. Any other exception, a hang and runaway memory are faults.
"""

import resource
import signal
import traceback
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Annotated

import typer

from tools.fuzzing import (
    absence,
    files,
    forwarding,
    letters,
    messages,
    replies,
    room_files,
    seats,
    setups,
    sleepers,
)
from trench_ecs import BadInput
from trench_ecs.net.protocol import Refused

HANG_SECONDS = 5
MOST_MEMORY = 2 * 2**30
READERS: dict[str, Callable[[Path, Random], None]] = {
    "mods": files.mods,
    "maps": files.maps,
    "forwarding": forwarding.forwarding,
    "saves": files.saves,
    "turns": letters.turns,
    "post": letters.matches_by_post,
    "messages": messages.messages,
    "seats": seats.seats,
    "replies": replies.replies,
    "stories": replies.stories,
    "absence": absence.absence,
    "rooms": room_files.rooms,
    "pictures": setups.pictures,
    "missions": setups.missions,
    "changes": setups.changes,
    "sleepers": sleepers.sleepers,
}


class Hang(BaseException):
    """Not an `Exception`, so that no reader takes it for bad input."""


def outcome(reader: str, seed: int) -> tuple[str, str]:
    """What came of one input, and the traceback of a fault."""
    with TemporaryDirectory() as folder:
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            READERS[reader](Path(folder), Random(seed))
        except (BadInput, Refused):
            return "refused", ""
        except (Exception, Hang) as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            return (
                f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}",
                traceback.format_exc(),
            )
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    return "accepted", ""


def main(
    reader: Annotated[str, typer.Argument(help=f"One of: {', '.join(READERS)}.")],
    seconds: Annotated[float, typer.Option(help="Of processor time. With 0, one input is tried.")] = 60,
    seed: Annotated[int, typer.Option(help="Of the first input. Each later one has the next.")] = 0,
) -> None:
    if reader not in READERS:
        raise typer.BadParameter(f"expected one of: {', '.join(READERS)}")
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGPROF, _hang)
    outcomes, until = Counter[str](), process_time() + seconds
    for each in count(seed):
        what, trace = outcome(reader, each)
        if trace and what not in outcomes:
            print(f"--seed {each}\n{trace}", flush=True)
        outcomes[what] += 1
        if process_time() >= until:
            break
    for what, times in outcomes.most_common():
        print(f"{times:8} {what}")
    raise typer.Exit(bool(outcomes.keys() - {"accepted", "refused"}))


def _hang(*_: object) -> None:
    raise Hang


if __name__ == "__main__":
    typer.run(main)
