"""Widgets and words for numbers that open into their parts."""

from collections.abc import Iterator

from components import Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import icon, row, text
from systems.queries.breakdown import Breakdown, Part
from systems.queries.naming import signed
from systems.queries.words import capitalised, joined, phrase

MOST_REASONS = 4
LESS_IS_BETTER = ("price",)
ICONS = {"price": "gold", "sale": "gold"}


def reading(number: Breakdown) -> str:
    return f"{number.total} %" if number.name == "cover" else str(number.total)


def marked(number: Breakdown, shown: str | None = None, style: str = "small", on_dark: bool = False) -> Node:
    """The number for a card. One that has changed is green or red, and has an arrow."""
    shown = shown or reading(number).replace(" ", "")
    if not number.shift:
        return text(style, shown)
    is_good = (number.shift > 0) != (number.name in LESS_IS_BETTER)
    good, bad = ("gain", "loss") if on_dark else ("better", "worse")
    return text(good if is_good else bad, shown + ("▲" if number.shift > 0 else "▼"))


def table(number: Breakdown, title: Phrase | None = None) -> list[Node]:
    """For a dark panel: a heading with the total, and a line for each part."""
    name = title or phrase(f"figure.{number.name}")
    heading = row(
        icon(ICONS.get(number.name, number.name)),
        text("label", name, grow=1),
        text("gold", reading(number)),
        gap=4,
    )
    return [heading, *_lines(number)]


def _lines(number: Breakdown) -> Iterator[Node]:
    for place, part in enumerate(number.parts):
        is_good = (part.change > 0) != (number.name in LESS_IS_BETTER)
        amount = (
            text("gain" if is_good else "loss", signed(part.change)) if place else text("small", part.change)
        )
        yield row(row(width=16), text("part", capitalised(part.source), grow=1), amount, gap=4, align="start")


def in_brief(number: Breakdown) -> list[Node]:
    """Such as "Weapon 121", "Mist −44". The lasting parts are one, and so are all but the greatest others."""
    passing = [part for part in number.parts if not part.lasting]
    if len(passing) > MOST_REASONS:
        great = sorted(passing, key=lambda part: -abs(part.change))[: MOST_REASONS - 1]
        kept = [part for part in passing if any(part is one for one in great)]
        rest = number.shift - sum(part.change for part in kept)
        passing = [*kept, Part(phrase("part.rest"), rest)]
    changes = [
        row(
            text("aside", bare(part.source)),
            text("gain" if part.change > 0 else "loss", signed(part.change)),
            gap=3,
        )
        for part in passing
    ]
    start = number.total - number.shift
    return [*[text("aside", phrase("part.start", value=start))] * bool(start), *changes]


def bare(label: Phrase) -> Phrase:
    """Without its percentage, and without whom it comes from."""
    inner = dict(label.values).get("words")
    is_wrapped = label.key in ("part.percent", "part.share", "part.from", "part.on_target")
    return bare(inner) if is_wrapped and isinstance(inner, Phrase) else label


def in_full(number: Breakdown) -> Phrase:
    """One line with every part, for a plain tooltip."""
    parts = [
        phrase("part.brief", words=part.source, change=signed(part.change) if place else part.change)
        for place, part in enumerate(number.parts)
    ]
    name = phrase(f"figure.{number.name}")
    return phrase("part.sum", name=name, total=reading(number), parts=joined("list", parts))
