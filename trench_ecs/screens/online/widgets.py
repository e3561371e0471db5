"""Widgets that several of the online screens have."""

import math
from collections.abc import Sequence

from components import Phrase
from components.widgets import Text
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import Words, icon, row, text, text_field
from systems.frontend.resources import Resources
from systems.queries.words import joined, name_of, phrase
from systems.world import single
from trench_ecs.net.addresses import as_typed, reach_of
from trench_ecs.net.paces import is_slow, pace_about, spoken_time
from trench_ecs.net.replies import RoomSetup


def long_field(action: str, typed: str, placeholder: Words, width: int, kind: str = "long") -> Node:
    """A text field for more than a name, or for a secret."""
    return text_field(action, typed, placeholder, kind == "secret", f"text_field_{kind}", width=width)


def wrapped(words: str, style: str, width: int) -> list[str]:
    resources = single(Resources)
    look = resources.catalog.widget(f"text_{style}")[Text]
    return list(resources.gallery.typeface.wrap(words, look.size, look.bold, width))


def warning(reason: Phrase | None) -> Node | None:
    return row(icon("warning", "big_icon"), text("trouble", reason, grow=1)) if reason else None


def as_clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def pace_words(clock: int, is_hosted: bool) -> Phrase:
    """The host of the game's own server cannot come and go as they like."""
    if is_hosted and is_slow(clock):
        return phrase("pace.hosted_about", time=spoken_time(clock))
    return pace_about(clock)


def summary(setup: RoomSetup) -> Phrase:
    parts = [name_of(setup.ruleset), name_of(setup.map)]
    parts += [phrase("online.with_fog")] * setup.fog
    parts += [phrase("online.with_clock", time=spoken_time(setup.clock))] * bool(setup.clock)
    return joined("online.list", parts + [phrase("online.modded")] * setup.modded)


def sharing(urls: Sequence[str]) -> Node | None:
    """What a host tells friends to type."""
    if not urls:
        return None
    first, *rest = map(as_typed, urls[:3])
    others = bool(rest) and text("aside", phrase("online.or", addresses=", ".join(rest)))
    return row(text("body", phrase("online.share")), text("gold", first), others, justify="centre")


def reach_table(urls: Sequence[str], typed: str = "") -> Node:
    """Who can reach each address. The game knows nothing of the router behind the one that was `typed`."""

    def line(url: str) -> Node:
        reach = "forwarded" if url == typed and reach_of(url) == "public" else reach_of(url)
        who = text("detail", phrase(f"invite.reach_{reach}"), grow=1)
        return row(text("gold", as_typed(url), width=220), who)

    return node("well", text("aside", phrase("invite.who")), [line(url) for url in urls], gap=4)
