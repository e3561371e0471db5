"""What is known of a place before the company goes there: its aim, enemy, danger and reward."""

from collections.abc import Iterator

from components import MarchEvent, Phrase
from components.encounters import Encounter
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, icon, row, stat, text
from systems.queries.words import description_of, key_or_words, name_of, phrase, verbatim
from trench_ecs.march.battles import encounter_at, outline_at, pay_at, strength_at
from trench_ecs.march.pools import content_of
from trench_ecs.march.state import BATTLES, MarchRun, Place
from trench_ecs.march.worth import line_worth
from trench_ecs.screens.company.facts import title_of
from trench_ecs.screens.march.lines import catalog_now, sign
from trench_ecs.screens.march.roads import Spot

SIGNS = "hold", "raid", "escort", "break_out", "depot", "event", "final"
REWARD_SIGNS = {"recruit": "stop_recruit", "kit": "stop_kit", "doctrine": "stop_doctrine"}


def sign_at(run: MarchRun, spot: Spot) -> str:
    """One of `SIGNS`."""
    kind = run.map[spot[0]][spot[1]].kind
    return encounter_at(run, *spot, catalog_now()).aim if kind in ("battle", "hard") else kind


def name_at(run: MarchRun, spot: Spot) -> Phrase:
    place = run.map[spot[0]][spot[1]]
    if place.kind in BATTLES:
        return name_of(encounter_at(run, *spot, catalog_now()))
    event = catalog_now().find(MarchEvent, place.event)
    return name_of(event) if event else phrase(f"run.sign.{place.kind}")


def kind_at(run: MarchRun, spot: Spot) -> Phrase:
    """Such as "Raid, hard"."""
    words = phrase(f"run.sign.{sign_at(run, spot)}")
    return phrase("run.hard", kind=words) if run.map[spot[0]][spot[1]].kind == "hard" else words


def dossier(run: MarchRun, spot: Spot) -> Iterator[Node]:
    place, name = run.map[spot[0]][spot[1]], sign_at(run, spot)
    title = column(text("choice", name_at(run, spot)), text("coins", kind_at(run, spot)), gap=0, grow=1)
    yield row(sign(f"stop_{name}", 32 if is_small() else 48), title)
    if place.kind not in BATTLES:
        yield text("note", phrase(f"run.about.{name}"))
        return
    encounter = encounter_at(run, *spot, catalog_now())
    if not is_small():
        yield text("note", description_of(encounter))
    yield column(orders(encounter), gap=2)
    yield enemy_box(run, spot)
    if place.kind != "final":
        yield reward_box(run, place)


def orders(encounter: Encounter) -> Iterator[Node]:
    """What wins the battle, what must stay true, and how long there is."""
    for picture, goals in (("flag", encounter.goals), ("cover", encounter.duties)):
        yield from (row(icon(picture), text("order", key_or_words(one.text), grow=1), gap=6) for one in goals)
    if not any(one.count == "rounds" and one.at_least == encounter.rounds for one in encounter.goals):
        limit = phrase("goal.limit", round=encounter.rounds)
        yield row(icon("marching"), text("detail", limit, grow=1), gap=6)


def enemy_box(run: MarchRun, spot: Spot) -> Node:
    place, (force, _, elite) = run.map[spot[0]][spot[1]], outline_at(run, *spot, catalog_now())
    leader = place.kind == "hard" and elite
    named = leader and phrase("run.elite", name=verbatim(leader.name), unit=title_of(leader.prefab))
    danger = row(
        text("strong", phrase("run.danger")),
        row([icon("skull")] * danger_of(run, place), gap=1, grow=1),
        gap=6,
    )
    own = line_worth(run, content_of(run, catalog_now()))
    odds = phrase("run.strength", strength=strength_at(run, place), own=own)
    return node(
        "well",
        text("order", phrase("run.enemy", name=name_of(force))),
        bool(force.description) and not is_small() and text("faded", description_of(force)),
        named and text("warning", named),
        danger,
        not is_small() and text("faded", odds),
        gap=2,
    )


def danger_of(run: MarchRun, place: Place) -> int:
    """From 1 to 5: the enemy's strength among this map's battles, and one more for an elite or boss."""
    strengths = [one.strength for stage in run.map for one in stage if one.kind in BATTLES]
    above, span = strength_at(run, place) - min(strengths), max(strengths) - min(strengths) + 1
    return max(1, min(5, 1 + 4 * above // span + (place.kind != "battle")))


def reward_box(run: MarchRun, place: Place) -> Node:
    rewards = [stat(REWARD_SIGNS[one.kind], phrase(f"run.reward.{one.kind}")) for one in place.rewards]
    gold = stat("gold", pay_at(run, place), "coins")
    return node("well", row(text("strong", phrase("run.for_a_win"), grow=1), gold), rewards, gap=2)


def legend() -> Iterator[Node]:
    side = 16 if is_small() else 24
    for name in SIGNS:
        yield row(sign(f"stop_{name}", side), text("detail", phrase(f"run.legend.{name}"), grow=1))
    yield row(sign("skull", side), text("detail", phrase("run.legend.hard"), grow=1))
    for kind, name in REWARD_SIGNS.items():
        yield row(sign(name, side), text("detail", phrase(f"run.legend.{kind}"), grow=1))
