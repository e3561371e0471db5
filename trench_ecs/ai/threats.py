"""What the enemy could do in its next turn: to whom, where, and how hard."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from components import Entity, Harm, Morale, Tile, View, Weapon
from systems.combat.queries import blow, can_reach, is_sheltered, weapon_rules
from systems.movement.queries import longest_move, shortcuts
from systems.movement.threats import striking_distance, threatened_bits
from systems.queries.bits import Bits, bits_of, frame_of
from systems.queries.board import distance
from systems.queries.lasting import has_abilities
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
    tiles: Bits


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
        self._army, self._moving = army, view.turn.phase == "move"
        self._expected: dict[tuple[int, int], int] = {}
        self._shares: dict[Entity, dict[int, int]] = {}
        ours = [(unit.tile, striking_distance(view, unit), self._stride(unit)) for unit in army]
        for enemy in enemies:
            if reach := striking_distance(view, enemy):
                self._add(enemy, reach, ours)

    def _stride(self, unit: Entity) -> int:
        """How far it may yet go, by an entry point too."""
        if not self._moving:
            return 0
        far = shortcuts(self.view, unit) if unit.tile in self.view.zones else ()
        return max([longest_move(self.view, unit), *(distance(unit.tile, tile) for tile in far)])

    def _add(self, enemy: Entity, reach: int, ours: list[tuple[Tile, int, int]]) -> None:
        view, (x, y) = self.view, enemy.tile
        gaps = [(abs(at[0] - x) + abs(at[1] - y), own, stride) for at, own, stride in ours]
        if all(gap > reach + stride for gap, _, stride in gaps):
            return
        exposed, power = not is_sheltered(view, enemy), next_power(view, enemy)
        crowd = sum(gap <= reach or (exposed and gap <= own) for gap, own, _ in gaps)
        meets = weapon_rules(view, enemy[Weapon]).cover
        self.all.append(
            Threat(enemy, power, 2 * power // (1 + max(1, crowd)), meets, reached_by(view, enemy))
        )

    @cached_property
    def shooters(self) -> dict[Tile, int]:
        """For each threatened tile, who could hit it: a bit for each place in `all`."""
        view, frame = self.view, frame_of(self.view)
        # Once nobody can move, only the tiles that units stand on matter.
        places = frame.whole if self._moving else frame.bits(unit.tile for unit in self._army)
        areas = {0: places & ~bits_of(frame, view.zones)}
        for place, threat in enumerate(self.all):
            for who, area in list(areas.items()):
                if inside := area & threat.tiles:
                    areas[who], areas[who | 1 << place] = area ^ inside, inside
        return {tile: who for who, area in areas.items() if who and area for tile in frame.tiles(area)}

    def able_to_hit(self, unit: Entity) -> int:
        """The bits of those whose weapons are of any use against it."""
        return sum(1 << n for n, threat in enumerate(self.all) if can_reach(self.view, threat.enemy, unit))

    def among(self, shooters: int) -> list[Threat]:
        return [self.all[place] for place in _places(shooters)]

    def expected(self, shooters: int, cover: int = 0) -> int:
        """The damage that a unit in this much cover must expect from these."""
        key = shooters, cover
        if key not in self._expected:
            hits = (one.share * (10_000 - cover * one.meets) for one in self.among(shooters))
            self._expected[key] = sum(hits) // 10_000
        return self._expected[key]

    def expected_by(self, unit: Entity, shooters: int, cover: int) -> int:
        """The same for this very unit, which some cannot hit, and some hit harder."""
        shares, total = self._shares.setdefault(unit, {}), 0
        for place in _places(shooters):
            threat = self.all[place]
            if place not in shares:
                shares[place] = self._share(threat, unit) if can_reach(self.view, threat.enemy, unit) else 0
            total += shares[place] * (10_000 - cover * threat.meets)
        return total // 10_000

    def _share(self, threat: Threat, unit: Entity) -> int:
        if not (has_abilities(self.view.rules) and threat.power):
            return threat.share
        hit = blow(self.view, threat.enemy, threat.power, unit.tile, unit, meets=0)
        return threat.share * hit // threat.power


def _places(bits: int) -> Iterator[int]:
    """Those of the bits that are set, the lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def reached_by(view: View, enemy: Entity) -> Bits:
    """The tiles that it could hit. Where terrain does not count, distance alone decides."""
    if view.ruleset.terrain:
        return threatened_bits(view, enemy)
    frame = frame_of(view)
    return frame.around(frame.bit(enemy.tile), striking_distance(view, enemy))
