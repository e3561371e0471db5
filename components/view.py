"""A match at one moment, as an immutable value: a snapshot if it has the `Dice`, else a player's view."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, Generic, TypeVar, cast

from components.base import Tile
from components.entity import Entity
from components.ground import Cloud, Flag
from components.match import Board, Camp, Outcome, Player, Turn, Veil
from components.pieces import Headquarters, Health, Identity, Loot, Size, Trench
from components.rulesets import Rules, Ruleset

T = TypeVar("T")
Query = TypeVar("Query", bound=Callable[..., Any])
_READING: list[object] = []
"""The questions that are marked with `reading`."""
_READERS: dict[type, list[object]] = {}
"""The same by the kinds of component that they read."""

MATCH_UID = 0
"""The entity that holds the turn, the board and the rules."""


def depends_on(kind: type) -> Callable[[Callable[["View"], T]], Callable[["View"], T]]:
    """Mark a question that only the holders of one component decide. Its answer lasts until one changes."""

    def mark(question: Callable[["View"], T]) -> Callable[["View"], T]:
        @wraps(question)
        def remembered(view: "View") -> T:
            answers = view.lasting.setdefault(kind, {})
            if question not in answers:
                answers[question] = question(view)
            answer: T = answers[question]
            return answer

        return remembered

    return mark


def reading(*kinds: type) -> Callable[[Query], Query]:
    """Mark a question whose answers last until a component of one of these kinds comes, goes or changes.

    Name every kind that it reads, and pass arguments by position. No argument or answer may hold an entity.
    """

    def mark(query: Query) -> Query:
        @wraps(query)
        def remembered(view: "View", *arguments: object) -> Any:
            try:
                return view.kept[query][arguments]
            except KeyError:
                pass
            answer = view.kept.setdefault(query, {})[arguments] = query(view, *arguments)
            return answer

        _READING.append(query)
        for kind in kinds:
            _READERS.setdefault(kind, []).append(query)
        return cast(Query, remembered)

    return mark


class _Index(Generic[T]):
    """A `cached_property` without its lock, which costs more than most indexes do."""

    def __init__(self, build: Callable[["View"], T]) -> None:
        self._build, self._name, self.__doc__ = build, build.__name__, build.__doc__

    def __get__(self, view: "View", _: type) -> T:
        if view is None:
            return self
        index = self._build(view)
        setattr(view, self._name, index)
        return index


class View:
    """A match at one moment. It has `turn`, `board`, `ruleset`, `outcome` and, under fog, the tiles `seen`.

    Its indexes are built when first asked for, and are shared: never change one.
    """

    _patchable = False
    """Whether `occupants` is built and hides nobody. In the middle of a swap, two units share a tile."""

    def __init__(self, entities: Mapping[int, Entity]) -> None:
        self.entities = entities
        match = entities[MATCH_UID].parts
        self.turn: Turn = match[Turn]
        self.board: Board = match[Board]
        self.rules: Rules = match[Rules]
        self.ruleset: Ruleset = self.rules.ruleset
        self.outcome: Outcome | None = match.get(Outcome)
        self.seen: frozenset[Tile] | None = match[Veil].seen if Veil in match else None
        """The tiles that the viewer sees, or `None` if nothing is hidden."""
        self.answers: dict[object, Any] = {}
        """What queries have already worked out about this moment."""
        self.lasting: dict[type, dict[object, Any]] = {}
        """By component: answers that are shared with the views before and after this one."""
        self.kept: dict[object, dict[object, Any]] = {}
        """The same for the questions that are marked with `reading`, by question."""

    def __reduce__(self) -> tuple[type["View"], tuple[Mapping[int, Entity]]]:
        """A copy or a pickle leaves the indexes behind."""
        return View, (self.entities,)

    def having(self, *entities: Entity) -> "View":
        """A copy with these entities added or replaced."""
        return self.changed(entities, ())

    def without(self, *uids: int) -> "View":
        return self.changed((), uids)

    def changed(self, new: Iterable[Entity], gone: Iterable[int]) -> "View":
        """A copy that keeps what it can of the indexes, so that a big board costs little more."""
        entities, new = dict(self.entities), list(new)
        if len(self.kept) < len(_READING):
            # With a place for each question, this view also learns what is asked only of its copies.
            self.kept = {query: {} for query in _READING} | self.kept
        lasting, kept, old = self.lasting.copy(), self.kept.copy(), []
        differing: list[type] = []
        for uid in gone:
            if before := entities.pop(uid, None):
                old.append(before)
                differing += before.parts
        for entity in new:
            if before := entities.get(entity.uid):
                old.append(before)
            differing += _differences(before.parts, entity.parts) if before else entity.parts
            entities[entity.uid] = entity
        for entity in (*old, *new):
            for kind in lasting.keys() & entity.parts.keys():
                del lasting[kind]
        for kind in differing:
            for query in _READERS.get(kind, ()):
                kept[query] = {}
        view = View(entities)
        view.lasting, view.kept = lasting, kept
        if self._patchable and (occupants := _reoccupied(self.occupants, old, new)):
            view.occupants, view._patchable = occupants, True
        return view

    def becoming(self, entities: Mapping[int, Entity]) -> "View":
        """A view of just these entities, in their order, that keeps what it can of this one's indexes."""
        mine, entities, new = self.entities, dict(entities), []
        for uid, entity in entities.items():
            if (old := mine.get(uid)) is entity:
                continue
            if old and old.parts == entity.parts:
                entities[uid] = old
            else:
                new.append(entity)
        gone = mine.keys() - entities.keys()
        if not (new or gone):
            return self
        view = self.changed(new, gone)
        view.entities = entities
        return view

    def holding(self, kind: type) -> list[Entity]:
        """The entities that have this component, in no fixed order."""
        answers = self.lasting.setdefault(kind, {})
        if kind not in answers:
            answers[kind] = [entity for entity in self.entities.values() if kind in entity.parts]
        return list(answers[kind])

    @_Index
    def players(self) -> list[Entity]:
        """Each seat's entity, which holds its `Purse`, `Shop` and `Tally`."""
        return [self.entities[uid] for uid in self._seats()]

    @reading(Player)
    def _seats(self) -> list[int]:
        return [seat.uid for seat in sorted(self.holding(Player), key=lambda seat: seat[Player].index)]

    @_Index
    def occupants(self) -> dict[Tile, Entity]:
        """The unit or HQ on each tile that has one."""
        places = [(tile, entity) for entity in self.holding(Health) for tile in entity.tiles]
        occupants = dict(places)
        self._patchable = len(occupants) == len(places)
        return occupants

    @_Index
    @depends_on(Health)
    def units(self) -> list[Entity]:
        """Every unit, sorted by tile."""
        occupants = self.occupants
        found = dict.fromkeys(map(occupants.__getitem__, sorted(occupants)))
        return [unit for unit in found if Headquarters not in unit.parts]

    @_Index
    @depends_on(Size)
    def big_units(self) -> list[Entity]:
        """The units that cover more than one tile, in no fixed order."""
        return [one for one in self.holding(Size) if Headquarters not in one and len(one.tiles) > 1]

    @_Index
    @depends_on(Headquarters)
    def hqs(self) -> dict[int | None, Entity]:
        """Each HQ, by its owner."""
        return {entity.owner: entity for entity in self.holding(Headquarters)}

    @_Index
    @depends_on(Trench)
    def trenches(self) -> dict[Tile, Entity]:
        """Each trench, by its tile."""
        return {entity.tile: entity for entity in self.holding(Trench)}

    @_Index
    @depends_on(Loot)
    def remains(self) -> dict[Tile, Entity]:
        """What the fallen have left, by tile."""
        return {entity.tile: entity for entity in self.holding(Loot)}

    @_Index
    @depends_on(Flag)
    def flags(self) -> list[Entity]:
        """Every flag, sorted by tile."""
        return sorted(self.holding(Flag), key=lambda flag: flag.tile)

    @_Index
    @depends_on(Cloud)
    def clouds(self) -> list[Entity]:
        return sorted(self.holding(Cloud), key=lambda cloud: (cloud.tile, cloud.prefab))

    @_Index
    @reading(Camp)
    def zones(self) -> frozenset[Tile]:
        """The tiles of all spawn zones."""
        return frozenset[Tile]().union(*(player[Camp].zone for player in self.players))

    def army(self, player: int) -> list[Entity]:
        """A player's units, sorted by tile."""
        return [unit for unit in self.units if unit.owner == player]


def _differences(old: dict[type, Any], new: dict[type, Any]) -> list[type]:
    """The kinds of component that one entity has gained, lost or had replaced."""
    kinds = [kind for kind, part in new.items() if part is not old.get(kind)]
    if old.keys() != new.keys():
        kinds += old.keys() - new.keys()
        # `Health` is what makes it a unit, so with or without that it is another thing.
        kinds += [Identity] if (Health in old) != (Health in new) else []
    return kinds


def _reoccupied(
    before: dict[Tile, Entity], old: list[Entity], new: list[Entity]
) -> dict[Tile, Entity] | None:
    """`None` if two would share a tile."""
    after = before.copy()
    for entity in old:
        for tile in entity.tiles if Health in entity.parts else ():
            after.pop(tile, None)
    for entity in new:
        for tile in entity.tiles if Health in entity.parts else ():
            if tile in after:
                return None
            after[tile] = entity
    return after
