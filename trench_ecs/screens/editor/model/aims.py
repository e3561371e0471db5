"""Turning a map into a mission that can be played at once, and then changed."""

from collections.abc import Callable
from dataclasses import replace

from components import (
    Catalog,
    Commander,
    Goal,
    Mobility,
    Phrase,
    Placement,
    Prefab,
    Recruit,
    Ruleset,
    Size,
    Tile,
    Weapon,
)
from components.goals import Newcomer
from components.missions import Speech
from systems.queries.words import phrase
from trench_ecs.content.rules import commanders_for, roster
from trench_ecs.maps.ground import flood
from trench_ecs.missions.opening import HUMAN
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.goals import new_goal, suggestion, with_number
from trench_ecs.screens.editor.model.painting import Ink, painted
from trench_ecs.screens.editor.model.placing import is_field, with_newcomer
from trench_ecs.screens.editor.model.plan import changed, plan_of
from trench_ecs.screens.editor.model.settings import foes, with_round_limit, with_shop
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.model.strokes import Corners, corners, dab
from trench_ecs.sim.schedule import USUAL

AIMS = {
    "defeat": "skull",
    "hold": "cover",
    "reach": "movement",
    "escort": "armour",
    "flags": "flag",
    "raze": "hq",
}
"""Each with its icon."""
OWN_SQUAD, ENEMY_SQUAD = 4, 3
FLAGS, APART = 3, 4
ROUND_LIMIT, ROUNDS_TO_HOLD = 15, 6
WAVES = {"hold": {2: 2, 4: 2}, "reach": {2: 1}}
"""How many more enemies come in which round. On a blank map `normal` wins, and doing nothing loses."""
OWN_LINE, MIDDLE, ENEMY_LINE, FAR_END = 25, 50, 65, 85
"""In percent of the way from the player's HQ to the enemy's."""


def with_aim(
    draft: Draft, aim: str, ruleset: Ruleset, stock: Stock, catalog: Catalog, say: Callable[[Phrase], str]
) -> Draft:
    """A side with no units gets a few, and the map flags if the aim needs them."""
    players = [HUMAN, *[USUAL] * (len(draft.sides) - 1)]
    plan = plan_of({"players": players, "scenario": {"ruleset": ruleset.id, "map": {}}})
    if aim != "raze":
        plan = with_round_limit(with_shop(plan, catalog, False), ROUND_LIMIT)
    draft, catalog = replace(draft, plan=plan), catalog.under(ruleset.id)
    units = _cheapest_first(catalog, ruleset)
    fighters = _fighters(units)
    draft = _with_squad(draft, stock, 0, fighters[:OWN_SQUAD])
    for seat in foes(draft):
        draft = _with_squad(draft, stock, seat, fighters[:ENEMY_SQUAD])
    draft, lists = _with_goals(draft, aim, stock, units)
    plan = draft.plan or plan

    def worded(goal: Goal, key: str) -> Goal:
        return replace(goal, text=say(words) if (words := suggestion(goal, key, plan, catalog)) else "")

    speaker = commanders_for(catalog, ruleset, 1)[0] or catalog.all(Commander)[0].id
    story = {
        "description": say(phrase(f"editor.aim.{aim}.about")),
        "briefing": (Speech(speaker, say(phrase(f"editor.aim.{aim}.briefing"))),),
    }
    goals = {key: tuple(worded(goal, key) for goal in found) for key, found in lists.items()}
    return replace(draft, plan=changed(plan, **story, **goals))


def usual_area(draft: Draft, stock: Stock, near_home: bool = False) -> Corners:
    """A few tiles before the enemy's camp or the player's own, until the user drags the area."""
    middle = next(iter(_free_tiles(draft, stock, foes(draft)[0], 15 if near_home else FAR_END)), (0, 0))
    area = corners([tile for tile in dab(middle, 3) if is_field(draft, stock, tile)] or [middle])
    return area if all(map(draft.at, area)) else (middle, middle)


def _with_goals(
    draft: Draft, aim: str, stock: Stock, units: list[Prefab]
) -> tuple[Draft, dict[str, list[Goal]]]:
    area, foe = usual_area(draft, stock), foes(draft)[0]

    def goal(name: str, number: int | None = None) -> Goal:
        made = new_goal(name, draft, area)
        return made if number is None else with_number(made, name, number)

    duties, medals = [goal("keep")], [goal("quick"), goal("losses")]
    if aim == "defeat":
        goals = [replace(goal("defeat"), player=seat) for seat in foes(draft)]
    elif aim == "hold":
        goals, medals = [goal("hold", ROUNDS_TO_HOLD)], [goal("kills"), goal("losses")]
        # One survivor would be left by doing nothing.
        duties = [goal("keep", (sum(unit.player == 0 for unit in draft.units) + 1) // 2)]
        draft = replace(draft, plan=draft.plan and with_round_limit(draft.plan, ROUNDS_TO_HOLD))
    elif aim == "escort" and (ward := _ward(draft, units)):
        placed = (Placement(ward, 0, tile) for tile in _free_tiles(draft, stock, foe, OWN_LINE // 2)[:1])
        draft = replace(draft, units=(*draft.units, *placed))
        goals, duties = [replace(goal("reach"), prefab=ward)], [replace(goal("keep"), prefab=ward)]
    elif aim == "flags":
        if not _flag_count(draft):
            draft = painted(draft, stock, Ink("flag"), 0, _spread(_free_tiles(draft, stock, foe, FAR_END)))
        goals = [goal("flags", _flag_count(draft) // 2 + 1)]
    elif aim == "raze":
        goals, duties, medals = [goal("raze")], [], [goal("quick", ROUND_LIMIT), goal("losses", 5)]
    else:
        goals = [goal("reach", min(3, sum(unit.player == 0 for unit in draft.units)))]
    return _with_waves(draft, aim, stock, units), {"goals": goals, "duties": duties, "medals": medals}


def _with_waves(draft: Draft, aim: str, stock: Stock, units: list[Prefab]) -> Draft:
    foe = foes(draft)[0]
    spots = iter(_free_tiles(draft, stock, foe, FAR_END))
    for round, count in WAVES.get(aim, {}).items():
        for id, tile in zip(_fighters(units)[:count], spots, strict=False):
            draft = with_newcomer(draft, round, foe, Newcomer(id, tile))
    return draft


def _cheapest_first(catalog: Catalog, ruleset: Ruleset) -> list[Prefab]:
    offered = (catalog.get(Prefab, id) for id in roster(catalog, ruleset))
    small = (unit for unit in offered if unit.get(Mobility) and not unit.get(Size))
    return sorted(small, key=lambda unit: unit[Recruit].cost)


def _fighters(units: list[Prefab]) -> list[str]:
    """Every other kind, so that a squad is mixed in price."""
    return [unit.id for unit in units if unit.get(Weapon)][::2]


def _ward(draft: Draft, units: list[Prefab]) -> str | None:
    """The slowest kind of unit that the player has no other of, and of those the cheapest."""
    own = {unit.prefab for unit in draft.units if unit.player == 0}
    others = (unit for unit in units if unit.id not in own)
    return next((unit.id for unit in sorted(others, key=lambda unit: unit[Mobility].range)), None)


def _with_squad(draft: Draft, stock: Stock, seat: int, ids: list[str]) -> Draft:
    if any(unit.player == seat for unit in draft.units):
        return draft
    tiles = _free_tiles(draft, stock, seat or foes(draft)[0], ENEMY_LINE if seat else OWN_LINE)
    placed = (Placement(id, seat, tile) for id, tile in zip(ids, tiles[::2], strict=False))
    return replace(draft, units=(*draft.units, *placed))


def _free_tiles(draft: Draft, stock: Stock, foe: int, percent: int) -> list[Tile]:
    """Those that the player can walk to, the nearest to this point on the way to the foe first."""
    home, far = draft.sides[0].hq, draft.sides[foe].hq
    x, y = (start + (end - start) * percent // 100 for start, end in zip(home, far, strict=True))
    firm = {tile for tile, cell in draft.tiles() if stock.is_firm(cell)}
    joined = set(flood([home], firm)) - {unit.at for unit in draft.units}
    free = (tile for tile in joined if is_field(draft, stock, tile))
    return sorted(free, key=lambda tile: ((tile[0] - x) ** 2 + (tile[1] - y) ** 2, tile))


def _spread(tiles: list[Tile]) -> list[Tile]:
    """The first few that are so far apart that a squad must split, or fight for one after the other."""
    chosen: list[Tile] = []
    for tile in tiles:
        if len(chosen) < FLAGS and all(abs(tile[1] - y) + abs(tile[0] - x) // 2 >= APART for x, y in chosen):
            chosen.append(tile)
    return chosen


def _flag_count(draft: Draft) -> int:
    return len({cell.flag for _, cell in draft.tiles() if cell and cell.flag is not None})
