"""The end of a run: its story in brief, the score, the fallen, and the rank that is open."""

from components import Commander, Phrase
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, text
from systems.queries.words import joined, name_of, phrase, verbatim
from trench_ecs.march.pools import march_of
from trench_ecs.march.state import MarchRun
from trench_ecs.march.stored import Marches, open_rank
from trench_ecs.march.words import rank_name, rank_rule
from trench_ecs.screens.company.facts import called, record_words
from trench_ecs.screens.company.honour import fallen_line
from trench_ecs.screens.march.lines import catalog_now, heading, page, sign, toned
from trench_ecs.screens.march.map_page import chart
from trench_ecs.screens.march.places import name_at
from trench_ecs.screens.march.roads import spot_of

SIDE, STORY = 520, 196


def end_page(run: MarchRun, marches: Marches, room: tuple[int, int]) -> Node:
    """On a small screen, the way that was gone is left to the Map button."""
    small, gap = is_small(), 6 if is_small() else 10
    kills = sum(one.kills for one in (*run.company, *(one.veteran for one in run.fallen)))
    figures = {"score": run.score, "wins": run.wins, "kills": kills, "fallen": len(run.fallen)}
    fallen = [fallen_line(one) for one in run.fallen] or [text("faded", phrase("honour.nobody"))]
    facts = [
        row([_figure(*one) for one in figures.items()], gap=6),
        _best(run, marches),
        _opened(run, marches),
        text("gold", phrase("honour.title")),
        column(fallen, gap=4),
    ]
    title = row(
        sign("trophy" if run.ending == "won" else "poppy", 32), heading(phrase(f"run.end.{run.ending}"))
    )
    story, buttons = text("prose", _story(run)), row(button("march_again", grow=1), button("leave"))
    if small:
        return page(title, scroll("end", story, facts, gap=gap, grow=1), buttons)
    way = chart(run, None, (room[0] - SIDE - 72, room[1] - STORY))
    right = column(scroll("end", facts, gap=gap, grow=1), buttons, width=SIDE, gap=gap)
    return page(column(title, story, way, gap=gap, grow=1), right, flow="row", gap=24)


def _story(run: MarchRun) -> Phrase:
    commander = catalog_now().find(Commander, run.commander)
    leader = name_of(commander) if commander else verbatim(run.commander)
    key = f"run.story.{run.ending if run.path else 'unbegun'}"
    place = name_at(run, spot_of(run)) if run.path else verbatim("")
    lines = [phrase(key, leader=leader, place=place, stop=len(run.path), stops=len(run.map))]
    hero = max((*run.company, *(one.veteran for one in run.fallen)), key=lambda one: one.kills, default=None)
    if hero and hero.kills:
        fate = "lives" if hero in run.company else "fell"
        lines.append(phrase(f"run.story.hero_{fate}", name=called(hero), record=record_words(hero)))
    return joined("spaced", [*lines, phrase("run.story.seed", seed=verbatim(run.seed))])


def _figure(name: str, number: int) -> Node:
    label = text("caption", phrase(f"run.figure.{name}"))
    return node("well", text("title", number), label, gap=0, grow=1, padding=(6, 6))


def _best(run: MarchRun, marches: Marches) -> Node | None:
    scores = [one.score for one in marches.best_runs if one.march == run.march]
    if len(scores) < 2:
        return None
    return text("coins", phrase("run.best_now" if run.score == scores[0] else "run.best", score=scores[0]))


def _opened(run: MarchRun, marches: Marches) -> Node | None:
    """Also when an earlier win had opened it: it is the next thing to try."""
    march = march_of(run, catalog_now())
    rank = min(run.rank + 1, open_rank(marches, march))
    if run.ending != "won" or run.rank == len(march.ranks):
        return text("gold", phrase("run.top_rank")) if run.ending == "won" else None
    title = row(
        sign("unlock", 24), text("gold", phrase("run.rank_open", rank=rank_name(march, rank)), grow=1)
    )
    return node("well", title, toned(rank_rule(march, rank, catalog_now())), gap=2)
