"""A new entity from a prefab."""

from components import Entity, Identity, Owner, Position, Rules, Tile
from systems.queries.combat import promoted


def make(rules: Rules, prefab: str, uid: int, at: Tile, player: int | None = None, level: int = 1) -> Entity:
    owner = () if player is None else (Owner(player),)
    entity = Entity((Identity(uid, prefab), Position(*at), *owner, *rules.prefabs[prefab].components))
    for _ in range(1, level):
        entity = promoted(rules.ruleset, entity)
    return entity
