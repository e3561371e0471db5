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
        self._hold({type(part): part for part in components})

    def _hold(self, parts: dict[type, Any]) -> "Entity":
        self.parts = parts
        identity = parts[Identity]
        self.uid: int = identity.uid
        self.prefab: str = identity.prefab
        self.owner: int | None = parts[Owner].player if Owner in parts else None
        self.tiles: tuple[Tile, ...] = ()
        if Area in parts:
            self.tiles = parts[Area].tiles
        elif Position in parts:
            self.tiles = footprint(parts[Position].tile, parts.get(Size))
        if self.tiles:
            self.tile = self.tiles[0]
        return self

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
        parts = self.parts.copy()
        for part in components:
            parts[type(part)] = part
        return Entity.__new__(Entity)._hold(parts)

    def without(self, kind: type) -> "Entity":
        parts = self.parts.copy()
        parts.pop(kind, None)
        return Entity.__new__(Entity)._hold(parts)


def footprint(corner: Tile, size: Size | None) -> tuple[Tile, ...]:
    if size is None:
        return (corner,)
    return tuple((corner[0] + x, corner[1] + y) for y in range(size.height) for x in range(size.width))
