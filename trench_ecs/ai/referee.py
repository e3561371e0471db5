"""Asking a bot for commands and playing them. Whatever a bot does wrong becomes a `BadInput`."""

import ctypes
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import count, islice
from pathlib import Path

from components import MATCH_UID, Command, Dice, EndTurn, Event, Redo, Undo, View
from systems.queries.fog import is_foggy
from trench_ecs.ai.baselines import Baseline
from trench_ecs.ai.bot import Bot, is_going_round
from trench_ecs.ai.planner import Planner
from trench_ecs.ai.recall import view_with_memory
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.engine.commands import as_command
from trench_ecs.engine.errors import IllegalCommand
from trench_ecs.match import Match

LONGEST_TURN = 5000
"""Commands. A bot that sends more in one turn is taken to be stuck."""
PATIENCE = 60
"""Seconds for one answer. Running out is an error and never a move, so no result depends on a clock."""
OURS = Planner, Baseline


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


def fault(name: str, cause: str) -> BadInput:
    return BadInput(Problem("", "", f'the player "{name}" {cause}'))


@contextmanager
def blaming(name: str, cause: str) -> Iterator[None]:
    """Turn an exception in a bot's code into a message with its file and line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        module = name.partition(":")[0].rpartition(".")[2]
        own = [frame for frame in frames if Path(frame.filename).stem == module]
        place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise fault(name, f"{cause}: {type(error).__name__}: {error}{place}") from error


def play_answer(name: str, bot: Bot, match: Match, seed: int, patience: int = PATIENCE) -> list[Event]:
    """Ask once, and play the commands for as long as the plan holds. Only the first must be legal."""
    known = view_with_memory(match)
    return play_wishes(name, wishes_of(name, bot, known, seed, patience), match, known)


def wishes_of(name: str, bot: Bot, view: View, seed: int, patience: int = PATIENCE) -> list[object]:
    """The bot's answer, which is not empty but may hold anything."""
    # Our own players have a budget of work, and a thread for each of their answers would slow `sim` down.
    with nullcontext() if isinstance(bot, OURS) else _deadline(name, patience), blaming(name, "failed"):
        answer = bot.play(view, seed)
        single = isinstance(answer, Command | Mapping | str)
        wishes: list[object] = [] if single or answer is None else list(islice(answer, LONGEST_TURN))
    if not wishes:
        got = repr(answer) if single else "nothing"
        raise fault(name, f'returned {got}; expected a list of commands, such as [{{"do": "end_turn"}}]')
    return wishes


def play_wishes(name: str, wishes: list[object], match: Match, planned_on: View) -> list[Event]:
    player, draws, foggy, events = planned_on.turn.player, _draws(match), is_foggy(match.snapshot), []
    for index, wish in enumerate(wishes):
        if index and foggy and has_news(planned_on, match.view(player)):
            break
        command = _understood(name, wish)
        try:
            events += match.play(command)
        except IllegalCommand as error:
            if index:
                break
            raise _illegal(name, wish, error) from None
        if match.snapshot.outcome or match.snapshot.turn.player != player or _draws(match) != draws:
            break
    return events


def has_news(planned_on: View, now: View) -> bool:
    """Whether the fog has given up a unit that the plan knew nothing of."""
    if now.seen is None:
        return False
    return any(unit.owner != now.turn.player and unit.uid not in planned_on.entities for unit in now.units)


def play_turn(name: str, bot: Bot, match: Match, seed: int, patience: int = PATIENCE) -> list[Event]:
    """Ask until the turn is over."""
    player, start, answers = match.snapshot.turn.player, len(match.history.commands), count()
    events: list[Event] = []
    while not match.snapshot.outcome and match.snapshot.turn.player == player:
        if is_going_round(match.snapshot, next(answers)) and isinstance(bot, OURS):
            return events + match.apply(EndTurn())
        if len(match.history.commands) - start >= LONGEST_TURN:
            raise fault(name, f"has not ended its turn after {LONGEST_TURN} commands")
        events += play_answer(name, bot, match, seed, patience)
    return events


def _understood(name: str, wish: object) -> Command:
    try:
        command = as_command(wish)
    except IllegalCommand as error:
        raise _illegal(name, wish, error) from None
    if isinstance(command, Undo | Redo):
        raise fault(name, f"sent {command.do}, which is for people only")
    return command


def _illegal(name: str, wish: object, error: IllegalCommand) -> BadInput:
    return fault(name, f"sent the illegal command {wish!r}: {error}")


def _draws(match: Match) -> int:
    return match.snapshot.entities[MATCH_UID][Dice].draws


@contextmanager
def _deadline(name: str, seconds: int) -> Iterator[None]:
    # Signals cannot do this on Windows, or in a cluster worker's thread.
    stop = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(OutOfTime)
    alarm = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, stop)
    alarm.daemon = True
    alarm.start()
    try:
        yield
    except OutOfTime:
        raise fault(name, f"has not answered after {seconds} s") from None
    finally:
        alarm.cancel()
