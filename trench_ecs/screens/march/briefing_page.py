"""Before a battle: the board, the orders, the enemy, and who fights."""

from collections.abc import Iterator
from typing import NamedTuple

from components import Commander, Mission, View
from components.encounters import Encounter
from components.screen import Image
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, icon, row, text
from systems.frontend.resources import Resources
from systems.queries.fog import view_for
from systems.queries.words import description_of, key_or_words, name_of, phrase
from systems.world import single
from trench_ecs.encounters import look_of
from trench_ecs.march.battles import HERO, encounter_at, mission_of
from trench_ecs.march.company import field_size, fielded
from trench_ecs.march.state import MarchRun
from trench_ecs.march.words import circumstance_lines
from trench_ecs.match import start_mission
from trench_ecs.screens.battle.arrivals import coming
from trench_ecs.screens.march.battle import retreat_cost
from trench_ecs.screens.march.board_picture import board_picture, ground_of
from trench_ecs.screens.march.lines import catalog_now, heading, page, sign, toned
from trench_ecs.screens.march.places import enemy_box, kind_at, orders, reward_box, sign_at
from trench_ecs.screens.march.roads import spot_of
from trench_ecs.screens.menus.commanders import portrait

SIDE, SMALL_SIDE = 440, 380


class Preview(NamedTuple):
    mission: Mission
    opening: View
    ground: bytes


def preview_of(run: MarchRun, resources: Resources) -> Preview:
    """It is slow, so keep it. Raises `BadInput`."""
    mission = mission_of(run, resources.catalog)
    opening = view_for(start_mission(mission, resources.catalog, fielded(run)).snapshot, HERO)
    return Preview(mission, opening, ground_of(opening, look_of(mission), resources))


def briefing_page(run: MarchRun, preview: Preview | None, room: tuple[int, int]) -> Node:
    spot, catalog, small = spot_of(run), catalog_now(), is_small()
    encounter, side = encounter_at(run, *spot, catalog), SMALL_SIDE if small else SIDE
    title = row(
        sign(f"stop_{sign_at(run, spot)}", 32),
        heading(name_of(encounter)),
        not small and text("coins", kind_at(run, spot)),
    )
    board_room = room[0] - side - (64 if small else 80), room[1] - (58 if small else 80)
    board = preview and board_picture(preview.opening, preview.ground, board_room)
    left = column(
        title,
        node("centred", board, grow=1),
        gap=6,
        grow=1,
    )
    facts = [
        text("note" if small else "prose", description_of(encounter)),
        preview and _taunts(preview.mission),
        node("well", orders(encounter), run.place.kind != "final" and _bonuses(run, encounter), gap=3),
        enemy_box(run, spot),
        preview and _arrivals(preview.opening),
        run.place.kind != "final" and reward_box(run, run.place),
        toned(circumstance_lines(run, catalog)),
        (run.place.kind == "final" or run.lives == 1) and text("warning", retreat_cost(run)),
    ]
    right = column(scroll("briefing", facts, gap=6, grow=1), _buttons(run), width=side, gap=6)
    return page(left, right, flow="row", gap=16)


def _taunts(mission: Mission) -> Iterator[Node]:
    for speech in mission.briefing:
        face = portrait(catalog_now().find(Commander, speech.by), speech.player, 48)
        yield node("sheet", face, text("note", key_or_words(speech.say), grow=1), flow="row", align="centre")


def _arrivals(view: View) -> Iterator[Node]:
    """What the arrows on the board mean."""
    if waves := coming(view):
        words = phrase("run.arrivals", count=sum(len(one.units) for one in waves), round=waves[0].round)
        arrow = node("icon", Image(single(Resources).picture("arrival")), width=20, height=20)
        yield row(arrow, text("detail", words, grow=1), gap=6, padding=(10, 0))


def _bonuses(run: MarchRun, encounter: Encounter) -> Iterator[Node]:
    """What pays more than a bare win."""
    gold, rest = run.rules.spare_round_gold, run.rules.spare_round_rest
    if goal := encounter.side_goal:
        words = phrase("run.side_goal", goal=key_or_words(goal.text), gold=encounter.bounty)
        yield row(icon("gold"), text("detail", words, grow=1), gap=6)
    if gold or rest:
        yield row(icon("health"), text("faded", phrase("run.haste", gold=gold, percent=rest), grow=1), gap=6)


def _buttons(run: MarchRun) -> Node:
    if run.step == "battle":
        return button("resume_battle")
    count = text("coins", f"{len(fielded(run))}/{field_size(run, catalog_now())}")
    about = phrase("run.who_fights", percent=run.rules.reserve_rest)
    return row(button("who_fights", count, about=about), button("to_battle", grow=1), gap=6)
