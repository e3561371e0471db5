"""The rules of offering and picking doctrines."""

from components import (
    DoctrineAdopted,
    Doctrines,
    DoctrinesOffered,
    OfferDoctrines,
    PickDoctrine,
    SettleDoctrine,
)
from systems.doctrines.queries import doctrines_of
from systems.queries.growth import hardened
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import become, roll
from systems.rules.snapshots import number_of, seat, snapshot
from systems.world import put


class DoctrineSystem(RuleSystem):
    """Offers doctrines, and adopts the one that is picked."""

    @resolves(OfferDoctrines)
    def offer(self, step: OfferDoctrines) -> Consequences:
        view = snapshot()
        rules, adopted = view.ruleset.doctrines, doctrines_of(view, step.player).adopted
        pool = [doctrine for doctrine in view.rules.doctrines if doctrine not in adopted]
        if rules and pool and view.turn.round in rules.rounds:
            offered = tuple(pool.pop(roll() % len(pool)) for _ in range(min(rules.choices, len(pool))))
            put(seat(step.player), Doctrines(adopted, offered))
            yield DoctrinesOffered(step.player, offered)

    @resolves(SettleDoctrine)
    def settle(self, step: SettleDoctrine) -> Consequences:
        if doctrines_of(snapshot(), step.player).offered:
            yield PickDoctrine(0)

    @resolves(PickDoctrine)
    def pick(self, step: PickDoctrine) -> Consequences:
        view = snapshot()
        player = view.turn.player
        held = doctrines_of(view, player)
        doctrine = held.offered[step.choice]
        put(seat(player), Doctrines((*held.adopted, doctrine)))
        for unit in view.army(player):
            become(number_of(unit), hardened(unit, view.rules.prefabs[doctrine]))
        yield DoctrineAdopted(player, doctrine)
