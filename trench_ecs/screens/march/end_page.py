"""The end of a run: its story in brief, the score, the fallen, and the rank that is open."""

from components import Commander, Phrase
from components.inputs import Action
from components.screen import Control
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
from trench_ecs.screens.march.places import name_at, sign_at
from trench_ecs.screens.march.roads import spot_of


def end_page(run: MarchRun, marches: Marches) -> Node:
    small, gap = is_small(), 6 if is_small() else 10
    figures = [
        _figure("score", run.score),
        _figure("wins", run.wins),
        _figure("kills", sum(one.kills for one in (*run.company, *(one.veteran for one in run.fallen)))),
        _figure("fallen", len(run.fallen)),
    ]
    story = node("sheet", text("note" if small else "tale", _story(run)), padding=(18, 12))
    way = row([_stop(run, stage) for stage in range(len(run.path))], gap=6, wrap=True)
    facts = [story, bool(run.path) and way, row(figures, gap=6), _best(run, marches), _opened(run, marches)]
    title = row(
        sign("trophy" if run.ending == "won" else "poppy", 32), heading(phrase(f"run.end.{run.ending}"))
    )
    buttons = row(button("march_again", grow=1), button("leave"))
    fallen = [fallen_line(one) for one in run.fallen] or [text("faded", phrase("honour.nobody"))]
    roll = column(text("gold", phrase("honour.title")), scroll("fallen", fallen, gap=4, grow=1), width=500)
    left = column(
        title,
        scroll("end", facts, small and bool(run.fallen) and fallen, gap=gap, grow=1),
        buttons,
        gap=gap,
        grow=1,
    )
    return page(left, not small and roll, flow="row", gap=24)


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


def _stop(run: MarchRun, stage: int) -> Node:
    spot, retreated = (stage, run.path[stage].place), run.path[stage].won is False
    tip = phrase("run.battle_lost", name=name_at(run, spot)) if retreated else name_at(run, spot)
    look = "sign_alert" if retreated else "key_cap"
    picture = sign(f"stop_{sign_at(run, spot)}", 32)
    return node(look, Control(Action("about", spot), tooltip=tip), picture, height=40)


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
