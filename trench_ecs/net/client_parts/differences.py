"""How a room's rules differ from the game's own, in a player's words. The guest's game works this out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from components import Catalog, Commander, Map, Phrase, Prefab, Ruleset
from systems.queries.words import joined, name_of, phrase, team_name, verbatim
from trench_ecs.content.definitions import Body, readable, written
from trench_ecs.content.rules import active_commanders, doctrine_pool, roster, without_looks
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.replies import RoomSetup

Path = tuple[str, ...]
NO_RULES = {"id", "name", "description", "portrait", "idle", "run"}
TOLD_OTHERWISE = {
    ("map",),
    ("doctrines", "pool"),
    ("components", "Recruit", "rulesets"),
    ("components", "Doctrine", "rulesets"),
}
"""What is on offer is compared as a whole, and the map is shown."""
NEW_KINDS = "unit", "commander", "doctrine", "terrain"
"""These are named by their kind, and all else that is new goes into one line."""


def differences(stage: Stage) -> tuple[Ruleset, list[Phrase]]:
    """The game's ruleset that the room's is most like, and a line for each difference from it."""
    stock = load_catalog()
    if stage.catalog is stock:
        return stage.ruleset, []
    # A ruleset's parent stays with its host, and its id may be anything.
    found = [(one, list(_between(stock, one, stage))) for one in stock.all(Ruleset)]
    return min(found, key=lambda pair: (pair[0].id != stage.ruleset.id, len(pair[1])))


def terms(setup: RoomSetup, stage: Stage | None) -> list[Phrase]:
    """A line for each way in which the sides do not start alike, and one for the bans."""
    lines = [
        phrase("differs.handicap", team=team_name(seat), percent=percent)
        for seat, percent in enumerate(setup.handicaps)
        if percent != 100
    ]
    if setup.bans:
        lines.append(
            phrase("differs.banned", list=_names(stage.catalog if stage else load_catalog(), setup.bans))
        )
    return [*lines, *(_uneven(stage.layout) if stage and not (stage.mission or stage.has_stock_map) else ())]


def _uneven(layout: Map) -> Iterator[Phrase]:
    seats = range(len(layout.sides))
    armies = [
        sorted(repr(replace(one, player=0, at=(0, 0), name="")) for one in layout.units if one.player == seat)
        for seat in seats
    ]
    purses = [
        phrase("differs.army", team=team_name(seat), count=side.gold)
        for seat, side in enumerate(layout.sides)
        if side.gold is not None
    ]
    if purses:
        yield phrase("differs.gold", list=joined("list", purses))
    if any(army != armies[0] for army in armies):
        counts = [phrase("differs.army", team=team_name(seat), count=len(armies[seat])) for seat in seats]
        yield phrase("differs.armies", list=joined("list", counts))


def _between(stock: Catalog, usual: Ruleset, stage: Stage) -> Iterator[Phrase]:
    stock, room, ruleset = stock.under(usual.id), stage.catalog, stage.ruleset
    pieces = {id: one for id, one in room.definitions.items() if isinstance(one, Prefab | Commander)}
    new = {id: _kind(one) for id, one in pieces.items() if _kind(_own(stock, one)) != _kind(one)}
    for kind in NEW_KINDS:
        if ids := [id for id in new if new[id] == kind]:
            yield phrase(f"differs.new_{kind}", list=_names(room, ids))
    before, after = _on_offer(stock, usual), _on_offer(room, ruleset)
    if gone := sorted(before - after):
        yield phrase("differs.gone", list=_names(stock, gone))
    if offered := sorted(after - before - new.keys()):
        yield phrase("differs.offered", list=_names(room, offered))
    yield from _changes(written(replace(usual, roster=None)), written(replace(ruleset, roster=None)), room)
    for id, one in pieces.items():
        if id not in new and (changes := list(_changes(_rules(_own(stock, one)), _rules(one), room))):
            yield phrase("differs.of", name=name_of(one), changes=joined("list", changes))
    if others := [id for id in new if new[id] not in NEW_KINDS]:
        yield phrase("differs.new_other", list=_names(room, others))


def _own(stock: Catalog, piece: Prefab | Commander) -> Prefab | Commander | None:
    return stock.find(Prefab, piece.id) if isinstance(piece, Prefab) else stock.find(Commander, piece.id)


def _kind(piece: Prefab | Commander | None) -> str:
    return getattr(piece, "kind", "commander") if piece else ""


def _rules(piece: Prefab | Commander | None) -> Body:
    body: Body = written(without_looks(piece) if isinstance(piece, Prefab) else piece)
    return body


def _on_offer(catalog: Catalog, ruleset: Ruleset) -> set[str]:
    leaders = active_commanders(catalog) if ruleset.commanders else ()
    return {*roster(catalog, ruleset), *doctrine_pool(catalog, ruleset), *leaders}


def _names(catalog: Catalog, ids: Iterable[str]) -> Phrase:
    return joined("list", [_name(catalog, id) for id in ids])


def _name(catalog: Catalog, id: str) -> Phrase:
    found = catalog.find(Prefab, id) or catalog.find(Commander, id) or load_catalog().find(Prefab, id)
    return name_of(found) if found else verbatim(id)


def _changes(before: Any, after: Any, room: Catalog, path: Path = ()) -> Iterator[Phrase]:
    if before == after or path in TOLD_OTHERWISE or (len(path) == 1 and path[0] in NO_RULES):
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from _changes(before.get(key), after.get(key), room, (*path, key))
    elif after is None or after is False or after == []:
        yield phrase("differs.without", what=_label(path))
    elif before is None and (shown := _shown(after, room)):
        yield phrase("differs.set", what=_label(path), now=shown)
    elif before is None or before is False or before == []:
        yield phrase("differs.with", what=_label(path))
    elif (was := _shown(before, room)) and (now := _shown(after, room)):
        yield phrase("differs.number", what=_label(path), was=was, now=now)
    else:
        yield phrase("differs.other", what=_label(path))


def _shown(value: Any, room: Catalog) -> Phrase | None:
    """A number, a name, or a few of them."""
    if isinstance(value, list) and 0 < len(value) <= 4 and all(parts := [_shown(one, room) for one in value]):
        return joined("differs.series", [part for part in parts if part])
    if isinstance(value, str):
        return _name(room, value)
    return verbatim(value) if type(value) is int else None


def _label(path: Path) -> Phrase:
    """What a key is called. One that no language names, such as a plug-in's, reads as it is written."""
    keys = [key for key in path if key != "components"]
    whole = Phrase(f"rule.{keys[0].lower()}", default=readable(keys[0]))
    if len(keys) == 1:
        return whole
    words = " ".join(keys).replace("_", " ").capitalize()
    return Phrase(f"rule.{'.'.join(keys).lower()}", default=words)
