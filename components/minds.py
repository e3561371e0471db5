"""The weights by which computer players judge."""

from typing import ClassVar

from components.base import Definition, record


@record
class Mind(Definition):
    """A computer player."""

    KINDS: ClassVar = ("mind",)

    id: str
    name: str = ""
