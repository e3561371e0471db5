"""What a battle screen remembers of where the pointer has been."""

from dataclasses import dataclass

from components.base import Tile


@dataclass(slots=True)
class Pin:
    """Keeps a unit on the card while the pointer travels there."""

    tile: Tile | None = None
    """Where the pointer last came to rest."""
    pointed: Tile | None = None
    seconds: float = 0
    """How long it has been on the tile that is `pointed` at."""
