"""Flags: taking them, and the toll that they take of enemy HQs."""

import esper

from components import Damage, DrainHqs, FlagTaken, Owner, TakeFlags
from systems.queries.flags import flag_toll, flags_to_take
from systems.queries.sides import enemies_of
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import look, number_of


class FlagSystem(RuleSystem):
    """A flag is held by giving it an `Owner`."""

    @resolves(TakeFlags)
    def take_flags(self, step: TakeFlags) -> Consequences:
        for flag in flags_to_take(look(), step.player):
            esper.add_component(number_of(flag), Owner(step.player))
            yield FlagTaken(flag.uid, flag.prefab, step.player, flag.tile)

    @resolves(DrainHqs)
    def drain_hqs(self, step: DrainHqs) -> Consequences:
        view = look()
        for enemy in enemies_of(view, step.player):
            if toll := flag_toll(view, step.player, enemy):
                yield Damage(number_of(view.hqs[enemy]), toll, by=step.player, cause="flags")
