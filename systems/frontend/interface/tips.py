"""Sets the lines of a tooltip in the styles that suit them."""

from collections.abc import Iterator

from components import Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import column, row, stat, text

STYLES = {"tip.aside": "faded", "tip.rules": "rules", "tip.chance": "chance"}


def tip_lines(about: Phrase) -> list[Node]:
    """Several lines that begin with a name have that as their title. Any other tooltip is plain text."""
    first, *rest = _parts(about, "lines")
    if not (rest and first.key.startswith("name.")):
        return [text("about", about)]
    return [text("gold", first), *map(_line, rest)]


def _line(line: Phrase) -> Node:
    values = {name: value for name, value in line.values if isinstance(value, Phrase)}
    if line.key == "tip.numbers":
        numbers = _parts(values["words"], "list")
        shown = [stat(one.key.removeprefix("stat."), one, padding=(0, 1)) for one in numbers]
        return column([row(shown[at : at + 3], gap=10) for at in range(0, len(shown), 3)], gap=0)
    if line.key == "tip.section":
        return column(
            stat("skill", values["name"], "chance"), text("about", values["words"]), gap=0, padding=(0, 2)
        )
    return text(STYLES.get(line.key, "about"), line)


def _parts(whole: Phrase, key: str) -> Iterator[Phrase]:
    """What `joined` has put together."""
    if whole.key != key:
        yield whole
        return
    for _, half in whole.values:
        assert isinstance(half, Phrase)
        yield from _parts(half, key)
