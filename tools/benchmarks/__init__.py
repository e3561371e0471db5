"""One module for each subject. Each has `measure(quick: bool) -> Iterable[Figure]`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    key: str
    value: float
    what: str
    target: str = ""
