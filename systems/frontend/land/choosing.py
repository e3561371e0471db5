"""Which landscape a board has, and which scenery each terrain has in it."""

from collections import Counter
from itertools import chain

from components import Board, Catalog, Prefab, Sprite, Tiling
from components.maps import Landscape
from components.scenery import MapLook, Scenery
from systems.frontend.graphics.gallery import OWN_FILES

USUAL = "shelled_waste"


def landscape_of(look: MapLook, board: Board, catalog: Catalog) -> Landscape:
    """The one that the look names. Else one that is made on the board's commonest ground."""
    if named := catalog.find(Landscape, look.landscape or ""):
        return named
    counts = Counter(chain(*board.terrain))
    return max([catalog.get(Landscape, USUAL), *catalog.all(Landscape)], key=lambda one: counts[one.ground])


def scenery_for(terrain: str, landscape: Landscape, look: MapLook, catalog: Catalog) -> Scenery | None:
    """`None` if the terrain shows its own pictures. A mod's pictures give way only to a mod's scenery."""
    prefab, table = catalog.find(Prefab, terrain), landscape.scenery | look.scenery
    if prefab is None:
        return None
    has_own_art = _is_modded(*_pictures_of(prefab))
    for id in [prefab.id] if has_own_art else catalog.family(prefab.id):
        if found := catalog.find(Scenery, table.get(id, "")):
            is_modded = _is_modded(found.fill, found.patch, found.joined, found.props)
            return found if is_modded or not has_own_art else None
    return None


def _pictures_of(terrain: Prefab) -> list[str | None]:
    sprite, tiling = terrain.get(Sprite), terrain.get(Tiling) or Tiling()
    images = () if sprite is None else (sprite.image,) if isinstance(sprite.image, str) else sprite.image
    return [*images, tiling.under, tiling.scatter, tiling.infill]


def _is_modded(*pictures: str | None) -> bool:
    return any(picture and not picture.startswith(OWN_FILES) for picture in pictures)
