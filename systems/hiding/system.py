"""The rules by which something that hides gives itself away."""

import esper

from components import Attack, Damage, Destroy, Exposed, Owner, Rules, Step
from components.hiding import GiveAway, HideAgain
from systems.queries.lasting import can_hide
from systems.rules.agenda import RuleSystem, resolves
from systems.rules.snapshots import number_of, snapshot
from systems.world import drop, put, single


class HidingSystem(RuleSystem):
    """Marks things as `Exposed` until their owner's next turn."""

    @resolves(GiveAway)
    def give_away(self, step: GiveAway) -> None:
        if can_hide(single(Rules)) and esper.entity_exists(step.target):
            put(step.target, Exposed())

    @resolves(HideAgain)
    def hide_again(self, step: HideAgain) -> None:
        for thing, (owner, _) in esper.get_components(Owner, Exposed):
            if owner.player == step.player:
                drop(thing, Exposed)


def by_firing(attack: Attack) -> list[Step]:
    return [GiveAway(number_of(snapshot().occupants[attack.unit]))]


def by_harm(step: Damage | Destroy) -> list[Step]:
    return [GiveAway(thing) for thing in (step.target, step.source) if thing is not None]
