"""One entity's components at one moment."""

from collections.abc import Iterable
from typing import Any, TypeVar

from components.base import Tile
from components.ground import Area
from components.pieces import Identity, Owner, Position, Size

T = TypeVar("T")


class Entity:
    """One entity's components at one moment. `entity[Health]` reads one.

    It also has `uid`, `prefab`, `owner`, `tiles` and, if it is on the board, the first of those as `tile`.
    """

    __slots__ = ("owner", "parts", "prefab", "tile", "tiles", "uid")

    def __init__(self, components: Iterable[object]) -> None:
        parts: dict[type, Any] = {type(part): part for part in components}
        self.parts = parts
        identity, owner, position = parts[Identity], parts.get(Owner), parts.get(Position)
        self.uid: int = identity.uid
        self.prefab: str = identity.prefab
        self.owner: int | None = owner.player if owner else None
        self.tiles = footprint(position.tile, parts.get(Size)) if position else ()
        if area := parts.get(Area):
            self.tiles = area.tiles
        if self.tiles:
            self.tile = self.tiles[0]

    @property
    def player(self) -> int:
        """The owner of something that must have one."""
        return self[Owner].player if self.owner is None else self.owner

    def __getitem__(self, kind: type[T]) -> T:
        part: T = self.parts[kind]
        return part

    def get(self, kind: type[T]) -> T | None:
        """Its component of this kind, or `None`."""
        return self.parts.get(kind)

    def __contains__(self, kind: type) -> bool:
        return kind in self.parts

    def __repr__(self) -> str:
        return f"Entity({list(self.parts.values())})"

    def having(self, *components: object) -> "Entity":
        """A copy with these components added or replaced."""
        return Entity((*self.parts.values(), *components))

    def without(self, kind: type) -> "Entity":
        return Entity(part for part in self.parts.values() if type(part) is not kind)


def footprint(corner: Tile, size: Size | None) -> tuple[Tile, ...]:
    if size is None:
        return (corner,)
    return tuple((corner[0] + x, corner[1] + y) for y in range(size.height) for x in range(size.width))
