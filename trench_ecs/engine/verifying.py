"""Whether a match's commands lead from its opening to its state."""

from components import Command
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.errors import IllegalCommand


def verify(match: BaseMatch, file: str = "") -> None:
    """Raise `BadInput`, naming `file`, unless the match's commands lead from its opening to its state."""
    again = BaseMatch(match.history.opening)
    for index, command in enumerate(match.history.commands):
        play_again(again, command, index, file)
    if again.hash() != match.hash():
        cause = f"the replay does not match: it ends at hash {again.hash()}, and the save at {match.hash()}"
        raise BadInput(Problem(file, "", cause))


def play_again(match: BaseMatch, command: Command, index: int, file: str) -> None:
    try:
        match.referee(command)
    except IllegalCommand as error:
        raise BadInput(Problem(file, f"commands[{index}]", f"the replay does not match: {error}")) from None
