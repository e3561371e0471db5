"""Between matches: what to say of a player who is not there, and freeing that seat."""

from components import Phrase
from systems.queries.words import phrase, verbatim
from trench_ecs.net.client import Client
from trench_ecs.net.paces import is_slow, spoken_time
from trench_ecs.net.replies import Person
from trench_ecs.net.requests import Assign
from trench_ecs.screens.screen import Screen


def presence(client: Client, person: Person) -> Phrase | None:
    """In a slow room it is usual to be away, and one who is ready stays so."""
    if person.unseen:
        return phrase("absent.unseen")
    if person.grace is None or person.ready:
        return None
    return phrase("absent.elsewhere" if client.room and is_slow(client.room.setup.clock) else "online.away")


def can_ask_to_free(client: Client, person: Person) -> bool:
    """Whether this player's seat is ours to free, now or when its time is over."""
    if (room := client.room) is None or person == room.people[room.you] or _wait(person) is None:
        return False
    return room.you == room.host or (is_slow(room.setup.clock) and client.seat is not None)


def why_not_free(client: Client, person: Person) -> Phrase | None:
    left = client.remaining(_wait(person) or 0)
    return phrase("absent.not_yet", time=spoken_time(left)) if left else None


def ask_to_free(screen: Screen, client: Client, person: Person) -> None:
    if (seat := person.seat) is not None:
        name = verbatim(person.nickname)
        detail = phrase("ask.free_unseen_detail" if person.unseen else "ask.free_detail", name=name)
        screen.ask(phrase("ask.free", name=name), detail, lambda: client.send(Assign(seat)))


def _wait(person: Person) -> float | None:
    return person.due if person.unseen else person.grace
