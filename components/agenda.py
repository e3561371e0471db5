"""The queue that a command is resolved in."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from components.events import Event
from components.steps import Step
from components.view import View


@dataclass(slots=True)
class Agenda:
    """One command's steps that are still to resolve, and its events so far."""

    steps: deque[Step] = field(default_factory=deque)
    events: list[Event] = field(default_factory=list)
    moments: list[View] | None = None
    """If it is a list, it gets the snapshot at each event, by which fog decides who saw it."""
    announced: dict[int, Step] = field(default_factory=dict)
    """The waiting steps whose reactions are already in the queue, by `id`."""
    reactions: Mapping[type, Sequence[Any]] = field(default_factory=dict)
    """By kind of step, the reactions of the features that this match has a use for."""
