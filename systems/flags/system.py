"""The rules of flags."""

from components import Damage, DrainHqs, FlagTaken, Owner, TakeFlags
from systems.flags.queries import flag_toll, flags_to_take
from systems.queries.sides import enemies_of
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import number_of, snapshot
from systems.world import put


class FlagSystem(RuleSystem):
    """Hands flags to those who stand on them, and wears down the HQs of those who hold fewer."""

    @resolves(TakeFlags)
    def take_flags(self, step: TakeFlags) -> Consequences:
        for flag in flags_to_take(snapshot(), step.player):
            put(number_of(flag), Owner(step.player))
            yield FlagTaken(flag.uid, flag.prefab, step.player, flag.tile)

    @resolves(DrainHqs)
    def drain_hqs(self, step: DrainHqs) -> Consequences:
        view = snapshot()
        for enemy in enemies_of(view, step.player):
            if toll := flag_toll(view, step.player, enemy):
                yield Damage(number_of(view.hqs[enemy]), toll, by=step.player, cause="flags")
