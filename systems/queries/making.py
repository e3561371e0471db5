"""A new entity from a prefab."""

from collections.abc import Iterable
from dataclasses import replace

from components import (
    ActionPoints,
    Entity,
    Health,
    Identity,
    Morale,
    Owner,
    Position,
    Recruit,
    Rules,
    State,
    Tile,
    Trench,
)
from components.veterans import Carries
from systems.queries.growth import hardened, level_of, promoted, starred, stars_of
from systems.queries.soldiers import carried_by


def make(
    rules: Rules,
    prefab: str,
    uid: int,
    at: Tile,
    player: int | None = None,
    level: int = 1,
    stars: int = 1,
    doctrines: Iterable[str] = (),
    carries: tuple[str, ...] = (),
) -> Entity:
    """`doctrines` are those that its owner has adopted, and `carries` its own perks and kit."""
    made, owner = rules.prefabs[prefab], () if player is None else (Owner(player),)
    entity = Entity((Identity(uid, prefab), Position(*at), *owner, *made.components))
    for _ in range(1, stars):
        entity = starred(rules.ruleset, entity)
    for _ in range(1, level):
        entity = promoted(rules.ruleset, entity)
    for id in (*doctrines, *carries) if made.kind == "unit" else ():
        entity = hardened(entity, rules.prefabs[id])
    return entity.having(Carries(carries)) if carries else entity


def remade(old: Entity, rules: Rules, prefab: str, doctrines: Iterable[str]) -> Entity:
    """It keeps its place, its level, stars and morale, its share of HP and what it has spent."""
    level, stars = level_of(old), stars_of(old)
    new = make(rules, prefab, old.uid, (0, 0), old.owner, level, stars, doctrines, carried_by(old))
    kept = (part for part in old.parts.values() if isinstance(part, State))
    new = new.without(Position).having(*kept, new[Identity])
    if Health in new and Health in old:
        was, most = old[Health], new[Health].max
        new = new.having(Health(most, max(1, was.current * most // was.max) if was.current else 0))
    if ActionPoints in new and ActionPoints in old:
        points, most = old[ActionPoints], new[ActionPoints].max
        new = new.having(replace(points, max=most, left=max(0, most - (points.max - points.left))))
    if Morale in new and Morale in old:
        new = new.having(replace(new[Morale], current=old[Morale].current))
    if Trench in new and Trench in old:
        new = new.having(replace(new[Trench], hits=old[Trench].hits))
    if Recruit in new and Recruit in old and stars_of(old) > 1:
        new = new.having(replace(new[Recruit], cost=old[Recruit].cost))
    return new
