"""What the results of a run's battle say: who fell, who was wounded, who rose, and what it paid."""

from components import Ruleset, View
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row, text
from systems.queries.words import phrase
from trench_ecs.march.company import fielded
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import Line, news_lines
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.campaign.report import cause_of_defeat
from trench_ecs.screens.company.cards import face, health_bar
from trench_ecs.screens.company.facts import called
from trench_ecs.screens.company.honour import fallen_line
from trench_ecs.screens.march.lines import battle_ruleset, catalog_now, toned

ON_CARDS = "fell", "wounded", "promoted"


def aftermath_summary(before: MarchRun, after: MarchRun, end: View) -> Node:
    pairs = [(was, now) for was in fielded(before) if (now := after.soldier(was.number))]
    cards = [_card(was, now, battle_ruleset(after)) for was, now in pairs]
    across = 3 if len(cards) in (5, 6) and not is_small() else 4
    rows = [row(cards[at : at + across], gap=6, justify="centre") for at in range(0, len(cards), across)]
    lines = [] if after.path[-1].won else [Line(cause_of_defeat(end), "bad")]
    lines += [
        line
        for news in after.news
        if news.what not in ON_CARDS
        for line in news_lines(after, news, catalog_now())
    ]
    return column(
        [fallen_line(one) for one in after.fallen[len(before.fallen) :]],
        rows,
        bool(lines) and node("well", toned(lines), gap=2),
        gap=6,
    )


def _card(was: Veteran, now: Veteran, ruleset: Ruleset) -> Node:
    kills = now.kills - was.kills
    if now.level > was.level:
        fate = text("better", phrase("run.rose", level=now.level))
    elif now.wounds > was.wounds:
        fate = text("worse", phrase("run.wounded"))
    else:
        fate = text("small", phrase("run.mending" if now.wounds else "run.unhurt"))
    tally = kills > 0 and text("tiny", phrase("run.kills", count=kills))
    lines = (
        text("strong", called(now)),
        health_bar(now, ruleset),
        row(fate._replace(layout={"grow": 1}), tally),
    )
    look = "soldier_card_lit" if now.level > was.level else "soldier_card"
    picture = not is_small() and face(now, 48)
    return node(look, picture, column(*lines, gap=1, grow=1), grow=1, max_width=268, height=70)
