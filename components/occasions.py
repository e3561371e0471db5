"""What an effect or a condition is asked about, and what an effect comes to."""

from typing import NamedTuple

from components.base import Tile
from components.effects import Effect
from components.entity import Entity
from components.requirements import Party
from components.view import View


class Occasion(NamedTuple):
    """One use of a skill or an ability. It has `view`, `source`, `actor`, `other`, `amount` and `area`."""

    view: View
    source: str
    """The id of the skill or the shared ability, or of the prefab or ruleset that has the ability."""
    actor: Entity
    """What JSON calls `self`: a unit, a cloud, a flag or a building, or the HQ for a side."""
    origin: Tile
    """The actor's tile, or one that a computer player supposes it on."""
    centre: Tile
    area: tuple[Tile, ...] | None = ()
    """`None` is the whole board."""
    other: Entity | None = None
    subject: Entity | None = None
    target: Entity | None = None
    """The unit that an effect is about to touch."""
    amount: int = 0
    cause: str = ""
    is_skill: bool = False
    is_neutral: bool = False
    """Whether no side gets the credit for its harm."""

    def party(self, name: Party) -> Entity | None:
        """Whom a word such as `other` stands for."""
        if name == "subject":
            return self.subject or self.actor
        return self.actor if name == "self" else self.other if name == "other" else self.target


class Impact(NamedTuple):
    """`Impact(effect, tile, target, amount, path)`: what one effect does on one tile."""

    effect: Effect
    tile: Tile
    target: Entity | None = None
    """Who is hit, healed, affected or moved."""
    amount: int = 0
    """HP healed, or the damage of one hit, which may be more than the target has left."""
    path: tuple[Tile, ...] = ()
    """For a push or a move, every tile from the old one to the new one."""
