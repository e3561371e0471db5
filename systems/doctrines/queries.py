"""A player's doctrines: which they are, what they give, and who may know."""

from collections.abc import Iterator

from components import Doctrine, Doctrines, Entity, Phrase, PickDoctrine, Purse, Rules, View
from systems.hooks import Grant
from systems.queries.memo import reading
from systems.queries.words import phrase


def doctrines_of(view: View, player: int) -> Doctrines:
    return view.players[player].get(Doctrines) or Doctrines()


def why_not_pick_doctrine(command: PickDoctrine, view: View) -> Phrase | None:
    count = len(doctrines_of(view, view.turn.player).offered)
    if not count:
        return phrase("refusal.no_doctrines")
    if not 0 <= command.choice < count:
        return phrase("refusal.no_choice", choice=command.choice, count=count)
    return None


def picks(view: View) -> Iterator[PickDoctrine]:
    return map(PickDoctrine, range(len(doctrines_of(view, view.turn.player).offered)))


@reading(Rules, Doctrines)
def doctrine_bonuses(view: View, player: int) -> list[Grant]:
    return [
        Grant(id, view.rules.prefabs[id][Doctrine].modifiers) for id in doctrines_of(view, player).adopted
    ]


def public_doctrines(seat: Entity) -> list[Doctrines]:
    return [Doctrines(held.adopted)] if (held := seat.get(Doctrines)) and held.adopted else []


def doctrine_state(view: View, player: int) -> Iterator[tuple[str, object]]:
    if view.ruleset.doctrines:
        held = doctrines_of(view, player)
        yield "doctrines", list(held.adopted)
        yield "doctrine_offers", list(held.offered) if Purse in view.players[player] else None
