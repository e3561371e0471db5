"""An event: its answers with their costs and odds, and then what came of the one that was taken."""

from collections.abc import Iterable

from components import MarchEvent, Phrase
from components.inputs import Action
from components.march_events import EventOption
from components.screen import Control, Image
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, icon, row, text
from systems.frontend.resources import Resources
from systems.queries.words import capitalised, description_of, joined, key_or_words, name_of, phrase
from systems.world import single
from trench_ecs.march.choices import MoveOn
from trench_ecs.march.events import event_of, why_closed
from trench_ecs.march.playing import onward_choices
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import Line, needs_words, option_lines, option_odds, told
from trench_ecs.screens.march.lines import catalog_now, heading, page, picture_of, sign, tip_of, toned

WIDEST, GAP = 1100, 12


def event_page(run: MarchRun, room: tuple[int, int]) -> Node:
    """An option's card asks for `answer`."""
    event, width = event_of(run, catalog_now()), min(WIDEST, room[0] - 60)
    options = event.options if event else ()
    each = (width + GAP) // max(1, len(options)) - GAP
    cards = [_option(run, index, option, each) for index, option in enumerate(options)]
    scene = _scene(event, description_of(event) if event else phrase("run.nothing_here"))
    body = scroll(
        "event", scene, row(cards, gap=GAP, align="stretch"), width=width, gap=6 if is_small() else GAP
    )
    way_out = MoveOn() in onward_choices(run, catalog_now()) and button("march_on", width=240)
    return page(body, way_out, align="centre", justify="centre")


def outcome_page(run: MarchRun, room: tuple[int, int]) -> Node:
    event, lines = event_of(run, catalog_now()), told(run, catalog_now())
    story = lines.pop(0).words if run.news[0].what == "story" else phrase("run.done")
    effects = [_effect(run, index, one) for index, one in enumerate(lines)]
    body = scroll(
        "event",
        _scene(event, story),
        bool(effects) and node("well", effects, gap=4, padding=(20, 10)),
        width=min(WIDEST - 240, room[0] - 60),
    )
    return page(body, button("march_on", width=240), align="centre", justify="centre")


def _scene(event: MarchEvent | None, words: Phrase) -> Node:
    side = 64 if is_small() else 192
    picture = event and event.picture and node("portrait", Image(event.picture), width=side, height=side)
    title = row(heading(name_of(event) if event else phrase("run.sign.event")))
    said = column(title, text("note" if is_small() else "tale", words), gap=2 if is_small() else 6, grow=1)
    ground = node("portrait", Image(single(Resources).picture("event_ground")), width=side, height=side)
    framed = node("sheet", ground, picture or sign("stop_event", side), flow="stack", padding=(8, 8))
    return row(framed, said, gap=20)


def _option(run: MarchRun, index: int, option: EventOption, width: int) -> Node:
    catalog = catalog_now()
    closed, sure, odds = (
        why_closed(run, option, catalog),
        option_lines(option, catalog),
        option_odds(option, catalog),
    )
    on = "wood" if closed else "paper"
    gambles = [
        row(
            node("rank_plate", text("coins", phrase("run.percent", percent=one.percent)), width=44),
            column(toned(one.lines, on), gap=0, grow=1),
            align="start",
            gap=6,
        )
        for one in odds
    ]
    note = closed or (option.needs and needs_words(option.needs, catalog))
    tip = _tips(run, (*sure, *(line for one in odds for line in one.lines)))
    return node(
        "choice_card_closed" if closed else "choice_card",
        Control(Action("answer", index), tooltip=tip),
        text("order" if is_small() else "answer", key_or_words(option.text)),
        toned(sure or [Line(phrase("march.does.nothing"))] * (not odds), on),
        gambles,
        note
        and row(
            icon("warning" if closed else "ok"), text(f"plain_on_{on}", capitalised(note), grow=1), gap=5
        ),
        width=width,
        **({"padding": (10, 8), "gap": 3} if is_small() else {"gap": 6}),
    )


def _tips(run: MarchRun, lines: Iterable[Line]) -> Phrase | None:
    tips = [tip for id in dict.fromkeys(line.about for line in lines) if (tip := tip_of(run, id))]
    return joined("lines", tips) if tips else None


def _effect(run: MarchRun, index: int, line: Line) -> Node:
    tip = tip_of(run, line.about)
    about = tip and Control(Action("about", index), tooltip=tip)
    return row(about, picture_of(line.about, 32), text(f"{line.tone}_on_wood", line.words, grow=1))
