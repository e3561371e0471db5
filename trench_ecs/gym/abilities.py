"""The actions and planes that abilities add. A match without them has none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from components import (
    MATCH_UID,
    Abilities,
    Building,
    Command,
    Count,
    Purse,
    Tile,
    UseExtraSkill,
    UsePower,
    View,
)
from systems.counters.queries import counters_of
from systems.queries.sides import are_enemies
from systems.skills.queries import powers

OF_A_SIDE = "commander", "doctrine", "hq"
"""The kinds of prefab whose skills the HQ uses."""


class Extras:
    def __init__(self, view: View, slots: int) -> None:
        prefabs = view.rules.prefabs.values()
        self.counters = sorted(prefab.id for prefab in prefabs if prefab.get(Count))
        has_buildings = any(prefab.get(Building) for prefab in prefabs)
        self.planes = [*self.counters, *(("own_building", "enemy_building") if has_buildings else ())]
        """The names of the planes that come after all others."""
        self.users = _users(view, slots)
        """How many boards each command has for each skill, in their order."""
        self.boards = sum(self.users.values())

    def board_of(self, view: View, command: Command, slots: dict[Tile, int]) -> int | None:
        """A unit's skill has a board for each slot, and a power one for each HQ or building that has it."""
        if isinstance(command, UseExtraSkill):
            user = slots[command.unit]
        elif isinstance(command, UsePower):
            holders = [one.tile for one, id in powers(view, view.turn.player) if id == command.skill]
            user = holders.index(command.at)
        else:
            return None
        key = command.do, command.skill
        first = sum(count for other, count in self.users.items() if other < key)
        return first + user if user < self.users.get(key, 0) else None

    def values(self, view: View, player: int) -> Iterator[tuple[int, Iterable[Tile], int]]:
        """Planes, tiles and values. A side's counter is on its HQ, and the match's on every tile."""
        if not self.planes:
            return
        everywhere = tuple(product(range(view.board.width), range(view.board.height)))
        holders = [(view.entities[MATCH_UID], "match", everywhere)]
        holders += [(unit, "unit", unit.tiles) for unit in (*view.holding(Building), *view.units)]
        seats = ((view.players[hq.player], hq.tiles) for hq in view.hqs.values())
        holders += [(seat, "side", tiles) for seat, tiles in seats if Purse in seat]
        for holder, scope, tiles in holders:
            for id, value in counters_of(view, holder, scope).items():
                yield self.counters.index(id), tiles, value
        for building in (one for one in view.holding(Building) if one.owner is not None):
            yield len(self.counters) + are_enemies(view, player, building.owner), building.tiles, 1


def _users(view: View, slots: int) -> dict[tuple[str, str], int]:
    users = Counter(("power", id) for id in (view.ruleset.abilities or Abilities()).skills)
    for prefab in view.rules.prefabs.values():
        if prefab.get(Building):
            # A skill may put up more than the map begins with.
            do, count = "power", 1 + max(slots, len(view.holding(Building)))
        else:
            do, count = ("power", 1) if prefab.kind in OF_A_SIDE else ("extra_skill", slots)
        users |= Counter({(do, id): count for id in (prefab.get(Abilities) or Abilities()).skills})
    return dict(sorted(users.items()))
