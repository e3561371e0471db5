"""Small changes that several rule systems make."""

import esper

from components import ActionPoints, Dice, Entity, Identity, Rules, Tile, Turn
from systems.queries.chance import noise
from systems.queries.making import make
from systems.rules.truth import the_match
from systems.world import change, single


def roll() -> int:
    """The next random number. A command that rolls cannot be undone."""
    dice = single(Dice)
    change(the_match(), Dice, draws=dice.draws + 1)
    return noise(dice.seed, "draw", dice.draws)


def new_uid() -> int:
    """A uid that does not tell how many came before it."""
    taken = {identity.uid for _, identity in esper.get_component(Identity)}
    while True:
        dice = single(Dice)
        change(the_match(), Dice, uids=dice.uids + 1)
        if (uid := noise(dice.seed, "uid", dice.uids)) not in taken:
            return uid


def spawn(prefab: str, at: Tile, player: int | None = None) -> Entity:
    entity = make(single(Rules), prefab, new_uid(), at, player)
    esper.create_entity(*entity.parts.values())
    return entity


def spend_action(unit: int, cost: int) -> None:
    """Take action points, and use up the unit's one action of this phase."""
    left = esper.component_for_entity(unit, ActionPoints).left
    change(unit, ActionPoints, left=left - cost, acted_in=single(Turn).phase)
