"""Short scenes on Breakthrough's test field. A step names units by their place in the scene's list.

A `dummy` has 5,000 HP, 100 damage, range 12 and movement 4, so a percent is a point of damage.
"""

from components import Attack, Dig, EndTurn, Health, Morale, Move, UseExtraSkill, UseSkill
from systems.queries.modifiers import stats
from tests.breakthrough.field import battle, shipped
from tests.frontline import unit

KIT = [piece.id.removeprefix("kit_") for piece in shipped().prefabs("kit")]


def own(x, y=5, kit="", id="dummy", **condition):
    return unit(id, 0, (x, y), carries=[f"kit_{piece}" for piece in kit.split()], **condition)


def foe(x, y=5, kit="", id="dummy", **condition):
    return own(x, y, kit, id, **condition) | {"player": 1}


def attack(who, whom):
    return lambda tile: Attack(tile(who), tile(whom))


def walk(who, x, y=5):
    return lambda tile: Move(tile(who), (x, y))


def dig(who):
    return lambda tile: Dig(tile(who))


def use(who, piece, target):
    """The target is a unit or a tile."""
    return lambda tile: UseExtraSkill(tile(who), tile(target), f"kit_{piece}_use")


def skill(who, target):
    return lambda tile: UseSkill(tile(who), tile(target))


def end(tile):
    return EndTurn()


ROUND = end, end


class Scene:
    def __init__(self, *units, **keys):
        self.match = battle(*units, **keys)
        self.first = [self.match.snapshot.occupants[tuple(one["at"])] for one in units]

    def unit(self, who):
        """The unit as it is now, or `None` if it has fallen."""
        return self.match.snapshot.entities.get(self.first[who].uid)

    def tile(self, who):
        return who if isinstance(who, tuple) else (self.unit(who) or self.first[who]).tile

    def play(self, *steps):
        for step in steps:
            self.match.apply(step(self.tile))
        return self

    def allows(self, step):
        return self.match.why_not(step(self.tile)) is None

    def attempt(self, *steps):
        """Play those of the steps that are allowed."""
        for step in steps:
            if self.allows(step):
                self.play(step)
        return self

    def change(self, who):
        """The HP that the unit has gained since the scene began, leaving out what a promotion adds."""
        then, now = self.first[who][Health], self.unit(who)
        return (now[Health].current - now[Health].max + then.max if now else 0) - then.current

    def stats(self, who):
        return stats(self.match.snapshot, self.unit(who))

    def morale(self, who):
        return self.unit(who)[Morale].current

    def clouds(self, id):
        return sorted(cloud.tile for cloud in self.match.snapshot.clouds if cloud.prefab == id)

    def is_seen(self, who):
        """Whether the enemy sees the unit."""
        return self.first[who].uid in self.match.view(1).entities
