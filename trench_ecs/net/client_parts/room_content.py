"""A client's side of a room's content: what the server has sent, and the game's own catalog with it lent."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from components import (
    Abilities,
    Catalog,
    Commander,
    Language,
    Look,
    Map,
    Mission,
    Prefab,
    Rules,
    Ruleset,
    View,
)
from components.base import Definition
from components.content import GAME
from components.scenery import MapLook
from trench_ecs.checks.placing import drawable
from trench_ecs.content.problems import BadInput
from trench_ecs.content.rules import without_looks
from trench_ecs.content.texts import ENGLISH, WORDS
from trench_ecs.missions.opening import mission_catalog
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.content import spelt_out, stage_of
from trench_ecs.net.looks import Looks, Texts, opened
from trench_ecs.net.replies import RoomContent, RoomSetup, RoomState
from trench_ecs.net.setups import catalog_of, content_key, opening_of


@dataclass(frozen=True, eq=False)
class Stage:
    """What a room plays: read from its content, and not from what its set-up calls it."""

    catalog: Catalog
    """It stands alone, as the server has it."""
    ruleset: Ruleset
    layout: Map
    mission: Mission | None
    looks: Looks

    @property
    def look(self) -> MapLook | None:
        return self.layout.look or self.looks.map

    @property
    def has_stock_map(self) -> bool:
        stock = load_catalog().find(Map, self.layout.id)
        return stock is not None and replace(stock, look=None) == replace(self.layout, look=None)

    @cached_property
    def in_play(self) -> Ruleset:
        """The ruleset with what the mission changes in it."""
        catalog = mission_catalog(self.mission, self.catalog) if self.mission else self.catalog
        return catalog.get(Ruleset, self.ruleset.id)

    def opening(self, setup: RoomSetup) -> View | None:
        """A match as it might begin. The real one has other dice."""
        try:
            return opening_of(self.catalog, setup).snapshot
        except BadInput:
            return None

    def lent_to(self, own: Catalog) -> Catalog:
        """The player's catalog, in which this room's rules hold and its new things have their looks."""
        if (
            self.catalog is load_catalog()
            and not self.mission
            and own.definitions == self.catalog.definitions
        ):
            return own
        theirs = self.catalog.under(self.ruleset.id)
        pieces = (one for one in theirs.definitions.values() if _is_piece(one))
        return _lent(own, spelt_out(theirs, self.in_play, self.ruleset.map), pieces, self.looks)


def stage_in(room: RoomState | None, sent: RoomContent | None) -> Stage | None:
    """Nothing until the room's content has come, or if this game cannot read it."""
    if room is None or (key := content_key(room.code, room.setup)) not in ("", sent and sent.key):
        return None
    return _stage(room.setup.ruleset.id, room.setup.map.id, room.setup.mission, sent if key else None)


@lru_cache(maxsize=2)
def _stage(ruleset_id: str, map_id: str, is_mission: bool, sent: RoomContent | None) -> Stage | None:
    """Pictures that fail their checks are left out."""
    try:
        catalog = catalog_of(sent.rules if sent else "")
        mission = catalog.find(Mission, map_id) if is_mission else None
        named = catalog.find(Ruleset, ruleset_id), catalog.find(Map, map_id)
        ruleset, layout = (mission and stage_of(mission, catalog)) or named
        if not (ruleset and layout) or is_mission != bool(mission):
            return None
        if mission:
            mission_catalog(mission, catalog)
    except BadInput:
        return None
    try:
        looks = opened(sent.looks if sent else "")
    except BadInput:
        looks = Looks()
    return Stage(catalog, ruleset, layout, mission, looks)


def lent_by_rules(own: Catalog, rules: Rules) -> Catalog:
    """For a room whose content did not come, as from an older server: what a match's rules tell of it."""
    roster = tuple(sorted({id for one in rules.rosters for id in one}))
    pool = rules.ruleset.doctrines and replace(rules.ruleset.doctrines, pool=rules.doctrines)
    ground = (
        Prefab(id, "terrain", found.name if (found := own.find(Prefab, id)) else "", "", (terrain,))
        for id, terrain in rules.terrain.items()
        if id not in rules.prefabs
    )
    pieces = (
        Commander(one.id, name=one.name, description=one.description, abilities=one.get(Abilities))
        if one.kind == "commander"
        else one
        for one in (*rules.prefabs.values(), *ground)
    )
    return _lent(own, replace(rules.ruleset, roster=roster, doctrines=pool), pieces, Looks())


def _is_piece(one: Definition) -> bool:
    return isinstance(one, Commander) or (isinstance(one, Prefab) and one.kind not in ("widget", "effect"))


def _lent(own: Catalog, ruleset: Ruleset, pieces: Iterable[Definition], looks: Looks) -> Catalog:
    """What the player has stays as it is, and differs only under this ruleset. So do all of its pictures."""
    brought, played = looks.catalog.definitions, {one.id: one for one in pieces}
    added: dict[str, Definition] = {}
    changed: dict[str, Definition] = {
        one.id: replace(one, abilities=None, roster=None) for one in own.all(Commander)
    }
    for id, one in (dict(brought) | played).items():
        mine = own.find(type(one), id) if id.startswith(GAME) else own.definitions.get(id)
        if mine and type(mine) is type(one) and getattr(mine, "kind", "") != "widget":
            changed |= {id: _dressed(one, mine)} if id in played else {}
        elif not id.startswith(GAME) and id in played:
            added[id] = _dressed(one, brought.get(id))
        elif not (mine or id.startswith(GAME)):
            added[id] = one
    added = dict(drawable(Catalog(added, {}, {}), load_catalog()).definitions)
    texts = dict(_with_texts(own, looks.texts))
    # As under a mod that takes one of the game's ids, the game finds its own by the prefix.
    moved = {GAME + id: one for id, one in {**own.definitions, **texts}.items() if id in (*added, ruleset.id)}
    moved = {id: one for id, one in moved.items() if not isinstance(one, Ruleset)}
    is_hidden = ruleset.id.startswith(GAME) and not own.find(Ruleset, ruleset.id)
    definitions = {**own.definitions, **texts, **added, **({} if is_hidden else {ruleset.id: ruleset})}
    parents = {id: parent for id, parent in looks.catalog.parents.items() if id in added}
    # First, so that the game's own translations of what a ruleset rewords still count.
    changes = {ruleset.id: changed} | {id: one for id, one in own.changes.items() if id != ruleset.id}
    return Catalog(
        definitions | {id: one for id, one in moved.items() if id not in definitions},
        {**looks.catalog.files, **own.files},
        {**parents, **own.parents},
        changes,
    )


def _dressed(piece: Definition, model: Definition | None) -> Definition:
    """The piece's rules, with the model's looks."""
    if isinstance(piece, Commander):
        shown = model if isinstance(model, Commander) else Commander("")
        return replace(piece, portrait=shown.portrait, idle=shown.idle, run=shown.run)
    assert isinstance(piece, Prefab)
    parts = model.components if isinstance(model, Prefab) else ()
    looks = (part for part in parts if isinstance(part, Look))
    return replace(piece, components=(*without_looks(piece).components, *looks))


def _with_texts(own: Catalog, texts: Texts) -> Iterator[tuple[str, Language]]:
    """The languages with those of these texts that reword nothing of the player's."""
    english: Mapping[str, str] = own.get(Language, ENGLISH).texts

    def is_new(key: str) -> bool:
        prefix, _, rest = key.partition(".")
        return key not in english and not (prefix in WORDS and rest.split(".")[0] in own.definitions)

    for id, one in own.definitions.items():
        if isinstance(one, Language) and one.id in texts:
            new = {key: words for key, words in texts[one.id].items() if is_new(key)}
            yield id, replace(one, texts=new | one.texts)
