"""Whether a decoded position is one that the rules can play. A checksum shows only that it is unchanged."""

from collections.abc import Iterator

from components import (
    MATCH_UID,
    Ability,
    Board,
    Camp,
    Chronicle,
    Count,
    Dice,
    Doctrine,
    Doctrines,
    Fog,
    Health,
    Player,
    Purse,
    Recruit,
    Rules,
    Shop,
    Skill,
    Tally,
    Trait,
    View,
)
from systems.queries.board import terrain_at
from systems.queries.soldiers import carried_by
from trench_ecs.content.shapes import references_in

NEEDS: dict[str, type] = {
    "unit": Health,
    "hq": Health,
    "skill": Skill,
    "trait": Trait,
    "doctrine": Doctrine,
    "ability": Ability,
    "counter": Count,
}
"""The component that makes a prefab one of its kind."""
SEAT = Player, Camp, Purse, Shop, Tally, Chronicle


def sound(view: View) -> View:
    """The view itself. Raises `ValueError` with its first fault."""
    if fault := next(_faults(view), None):
        raise ValueError(fault)
    return view


def _faults(view: View) -> Iterator[str]:
    match, rules, seats = view.entities[MATCH_UID], view.rules, range(len(view.players))
    if not _rows(view.board) or len(set(_rows(view.board))) > 1:
        yield "the board's rows differ in length"
    if Fog in match and _rows(match[Fog].chart) != _rows(view.board):
        yield "the chart does not fit the board"
    if Dice not in match or [seat[Player].index for seat in view.players] != [*seats]:
        yield "its dice or a player is missing"
    if any(kind not in seat for seat in view.players for kind in SEAT) or view.hqs.keys() != {*seats}:
        yield "a player's HQ, camp, purse or shop is missing"
    if view.turn.player not in seats or len(rules.rosters) != len(seats):
        yield "the turn or the rosters do not fit the players"
    for entity in view.entities.values():
        if entity.owner not in (None, *seats) or not all(terrain_at(view.board, t) for t in entity.tiles):
            yield f"entity {entity.uid} is off the board, or belongs to nobody in the match"
        if entity.prefab and entity.prefab not in rules.prefabs:
            yield f"its rules lack {entity.prefab!r:.60}"
        elif entity.prefab and any(
            type(part) not in entity for part in rules.prefabs[entity.prefab].components
        ):
            yield f"entity {entity.uid} lacks a component of its prefab"
        if not rules.prefabs.keys() >= {*carried_by(entity)}:
            yield f"its rules lack what entity {entity.uid} carries"
    for kind, id in _references(view):
        prefab = rules.prefabs.get(id)
        if (
            not prefab
            or (prefab.id, prefab.kind) != (id, kind)
            or (kind in NEEDS and not prefab.get(NEEDS[kind]))
        ):
            yield f"its rules lack the {kind} {id!r:.60}"
    if not all(rules.prefabs[id].get(Recruit) for roster in rules.rosters for id in roster):
        yield "a unit of the shop has no price"


def _rows(board: Board) -> list[int]:
    return [len(row) for row in board.terrain]


def _references(view: View) -> Iterator[tuple[str, str]]:
    """The kind and id of each prefab that play may come to need."""
    rules = view.rules
    for seat, roster in zip(view.players, rules.rosters, strict=True):
        held = seat.get(Doctrines) or Doctrines()
        yield from (("unit", id) for id in (*roster, *seat[Shop].offers) if id is not None)
        yield from (("doctrine", id) for id in (*rules.doctrines, *held.adopted, *held.offered))
    parts = [part for prefab in rules.prefabs.values() for part in prefab.components]
    parts += [part for entity in view.entities.values() if entity.prefab for part in entity.parts.values()]
    carried = _carried(rules)
    for part in (rules.ruleset, *parts):
        yield from (named for named in references_in(part) if named[0] in carried)


def _carried(rules: Rules) -> set[str]:
    """The kinds of prefab that rules with these sections carry."""
    ruleset = rules.ruleset
    optional = {"trait": ruleset.synergies, "skill": ruleset.morale, "cloud": ruleset.morale}
    return {
        "hq",
        "trench",
        "remains",
        "flag",
        "ability",
        "counter",
        *(kind for kind, used in optional.items() if used),
    }
