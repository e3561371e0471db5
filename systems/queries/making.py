"""A new entity from a prefab."""

from collections.abc import Iterable

from components import Entity, Identity, Owner, Position, Rules, Tile
from systems.queries.growth import hardened, promoted, starred


def make(
    rules: Rules,
    prefab: str,
    uid: int,
    at: Tile,
    player: int | None = None,
    level: int = 1,
    stars: int = 1,
    doctrines: Iterable[str] = (),
) -> Entity:
    """`doctrines` are those that its owner has adopted."""
    made, owner = rules.prefabs[prefab], () if player is None else (Owner(player),)
    entity = Entity((Identity(uid, prefab), Position(*at), *owner, *made.components))
    for _ in range(1, stars):
        entity = starred(rules.ruleset, entity)
    for _ in range(1, level):
        entity = promoted(rules.ruleset, entity)
    for doctrine in doctrines if made.kind == "unit" else ():
        entity = hardened(entity, rules.prefabs[doctrine])
    return entity
