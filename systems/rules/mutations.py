"""Small changes that several rule systems make."""

from collections.abc import Iterator
from itertools import count

import esper

from components import (
    ActionPoints,
    Credit,
    Dice,
    Doctrines,
    Entity,
    Fog,
    Phase,
    Purse,
    Rules,
    Tally,
    Tile,
    Turn,
    Used,
)
from components.abilities import Use
from systems.queries.chance import noise
from systems.queries.making import make
from systems.queries.turns import after_using
from systems.rules.snapshots import is_taken, seat, the_match
from systems.world import change, create, put, single


def roll() -> int:
    """The next random number. A command that rolls cannot be undone."""
    dice = single(Dice)
    change(the_match(), Dice, draws=dice.draws + 1)
    return noise(dice.seed, "draw", dice.draws)


def new_uid(prefab: str, at: Tile, player: int | None) -> int:
    """A uid that does not tell how many came before it."""
    return next(uid for uid in _uids(prefab, at, player) if not is_taken(uid))


def _uids(prefab: str, at: Tile, player: int | None) -> Iterator[int]:
    if esper.has_component(the_match(), Fog):
        # A shared counter would make the uid of what is seen depend on how much is hidden.
        spent = 0 if player is None else esper.component_for_entity(seat(player), Tally).spent
        birth = single(Dice).seed, "uid", prefab, *at, str(player), single(Turn).round, spent
        yield from (noise(*birth, attempt) for attempt in count())
    while True:
        dice = single(Dice)
        change(the_match(), Dice, uids=dice.uids + 1)
        yield noise(dice.seed, "uid", dice.uids)


def spawn(prefab: str, at: Tile, player: int | None = None, *more: object) -> Entity:
    """A new entity in the current world, with any further components."""
    entity = make(
        single(Rules), prefab, new_uid(prefab, at, player), at, player, doctrines=adopted_by(player)
    )
    create(*entity.parts.values(), *more)
    return entity


def adopted_by(player: int | None) -> tuple[str, ...]:
    held = None if player is None else esper.try_component(seat(player), Doctrines)
    return held.adopted if held else ()


def become(entity: int, other: Entity) -> None:
    """Give an entity all the components that a query has worked out for it."""
    put(entity, *other.parts.values())


def spend_action(unit: int, cost: int, action: Phase | None = None) -> None:
    """Take action points, and use up the unit's one action of this phase. `action` is as in `why_not_act`."""
    points = esper.component_for_entity(unit, ActionPoints)
    acted_in = after_using(single(Turn).phase, points, action)
    change(unit, ActionPoints, left=points.left - cost, acted_in=acted_in)


def count_use(holder: int, key: str, wait: int) -> None:
    """Note one more use of an ability or a skill, and how many turns it has to wait."""
    if esper.entity_exists(holder):
        uses = {use.key: use for use in (esper.try_component(holder, Used) or Used()).uses}
        uses[key] = Use(key, uses.get(key, Use(key)).times + 1, wait)
        put(holder, Used(tuple(uses[key] for key in sorted(uses))))


def earn(player: int, gold: int) -> int:
    """Add gold as far as the purse holds it, and return how much that was."""
    held = esper.component_for_entity(seat(player), Purse).gold
    gained = max(0, min(gold, single(Rules).ruleset.economy.max_gold - held))
    change(seat(player), Purse, gold=held + gained)
    return gained


def spend(player: int, gold: int) -> Credit:
    change(seat(player), Purse, gold=esper.component_for_entity(seat(player), Purse).gold - gold)
    return Credit(player, spent=gold)
