"""A refused command, as an exception."""

from components import Language, Phrase
from systems.queries.words import say
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.shipped import shipped


class IllegalCommand(BadInput):
    """A command was refused, and changed nothing. Its text says why."""

    reason: Phrase | None = None
    """The same for translation, unless the command was malformed."""


def refusal(reason: Phrase) -> IllegalCommand:
    error = IllegalCommand(Problem("", "", say(reason, shipped().catalog.get(Language, "en").texts)))
    error.reason = reason
    return error
