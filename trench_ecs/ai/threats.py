"""What the enemy could do in its next turn: to whom, where, and how hard."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from components import Entity, Harm, Morale, Tile, View, Weapon
from systems.combat.queries import blow, is_sheltered, weapon_rules
from systems.movement.queries import longest_move
from systems.movement.threats import striking_distance, threatened_tiles
from systems.queries.board import distance_to, tiles_within
from systems.queries.modifiers import stats
from systems.skills.queries import skill_of


class Threat(NamedTuple):
    """One enemy's next shot."""

    enemy: Entity
    power: int
    """Its damage before cover, with its skill if that will be ready."""
    share: int
    """What each unit near it must expect of that, since there is one shot for all of them."""
    meets: int
    """How much of the cover counts against it, in percent."""
    tiles: Iterable[Tile]


def strikes_of(view: View, unit: Entity, morale_to_come: int = 0) -> list[Harm]:
    """The hits of a skill that could take the place of the unit's shot."""
    skill = skill_of(view, unit)
    if not skill or skill.target != "enemy" or unit[Morale].current + morale_to_come < skill.morale:
        return []
    return [effect for effect in skill.effects if isinstance(effect, Harm) and effect.on == "enemy"]


def next_power(view: View, unit: Entity) -> int:
    """The most damage, before cover, that the unit could deal to one target in its next turn."""
    plain, morale = stats(view, unit).damage, view.ruleset.morale
    strikes = strikes_of(view, unit, morale.per_turn) if morale else ()
    return max(plain, sum(hit.hits * (hit.amount + plain * hit.percent // 100) for hit in strikes))


class Threats:
    """The enemies that could hit a player's units, wherever those may go in this phase."""

    def __init__(self, view: View, army: Sequence[Entity], enemies: Iterable[Entity]) -> None:
        self.view, self.all = view, list[Threat]()
        self._moving = view.turn.phase == "move"
        ours = [
            (unit.tile, striking_distance(view, unit), longest_move(view, unit) * self._moving)
            for unit in army
        ]
        for enemy in enemies:
            if reach := striking_distance(view, enemy):
                self._add(enemy, reach, ours)

    def _add(self, enemy: Entity, reach: int, ours: list[tuple[Tile, int, int]]) -> None:
        view, (x, y) = self.view, enemy.tile
        gaps = [(abs(at[0] - x) + abs(at[1] - y), at, own, stride) for at, own, stride in ours]
        near = [at for gap, at, _, stride in gaps if gap <= reach + stride]
        if not near:
            return
        exposed, power = not is_sheltered(view, enemy), next_power(view, enemy)
        crowd = sum(gap <= reach or (exposed and gap <= own) for gap, _, own, _ in gaps)
        # Once nobody can move, only the tiles that units stand on matter.
        tiles = _reached(view, enemy, reach) if self._moving else near
        meets = weapon_rules(view, enemy[Weapon]).cover
        self.all.append(Threat(enemy, power, 2 * power // (1 + max(1, crowd)), meets, tiles))

    @cached_property
    def shooters(self) -> dict[Tile, int]:
        """For each threatened tile, who could hit it: a bit for each place in `all`."""
        found: dict[Tile, int] = {}
        for place, threat in enumerate(self.all):
            bit, known = 1 << place, found.get
            found.update({tile: known(tile, 0) | bit for tile in threat.tiles})
        for tile in self.view.zones.intersection(found):
            del found[tile]
        return found

    def among(self, shooters: int) -> list[Threat]:
        return [threat for place, threat in enumerate(self.all) if shooters >> place & 1]

    def expected(self, shooters: int, cover: int = 0) -> int:
        """The damage that a unit in this much cover must expect from these."""
        key = shooters, cover
        if key not in self._expected:
            hits = (one.share * (10_000 - cover * one.meets) for one in self.among(shooters))
            self._expected[key] = sum(hits) // 10_000
        return self._expected[key]

    @cached_property
    def _expected(self) -> dict[tuple[int, int], int]:
        return {}


def raids(view: View, player: int, enemies: Iterable[Entity]) -> dict[Tile, int]:
    """The enemies that could hit the HQ in their next turn if nobody barred the way, and how hard."""
    if "destroy_hq" not in view.ruleset.victory:
        return {}
    hq = view.hqs[player]
    near = [one for one in enemies if distance_to(one.tile, hq) <= striking_distance(view, one)]
    open_way = view.without(*(unit.uid for unit in view.army(player))) if near else view
    return {
        enemy.tile: blow(view, enemy, next_power(view, enemy), hq.tile)
        for enemy in near
        if not view.ruleset.terrain or not threatened_tiles(open_way, enemy).isdisjoint(hq.tiles)
    }


def _reached(view: View, enemy: Entity, reach: int) -> Iterable[Tile]:
    if view.ruleset.terrain:
        return threatened_tiles(view, enemy)
    return list(tiles_within(view.board, enemy.tile, reach))
