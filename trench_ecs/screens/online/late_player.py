"""The menu of what can be done about a player who does not move."""

from functools import partial

from components import Phrase, View
from systems.frontend.interface.widgets import text
from systems.queries.sides import are_enemies, enemies_of
from systems.queries.words import phrase, verbatim
from trench_ecs.net.absence_messages import STAND_IN, WITH_ABSENCE, PutOut, SkipTurn
from trench_ecs.net.client import Client
from trench_ecs.net.paces import agreed_time, spoken_time
from trench_ecs.net.replies import Person
from trench_ecs.net.requests import Assign, Request
from trench_ecs.screens.battle.choices import Choice
from trench_ecs.screens.battle.pause import Menu
from trench_ecs.screens.screen import Screen


def is_late(client: Client, person: Person) -> bool:
    return person.due is not None and not client.remaining(person.due)


def can_be_replaced(client: Client, person: Person) -> bool:
    return is_late(client, person) or (person.grace is not None and not client.remaining(person.grace))


def late_menu(screen: Screen, client: Client, view: View, person: Person) -> Menu:
    assert client.room and client.seat is not None and person.seat is not None
    name, seat, too_soon = verbatim(person.nickname), person.seat, _why_too_soon(client, person)

    def carry_out(request: Request) -> None:
        screen.pop()
        client.send(request)

    def choice(way: str, request: Request, refusal: Phrase | None = None) -> Choice:
        question = phrase(f"ask.{way}", name=name), phrase(f"ask.{way}_detail", name=name)
        return Choice(partial(carry_out, request), refusal, question)

    elsewhen = None if view.turn.player == seat else phrase("absent.not_their_turn", name=name)
    choices = {
        "absent_wait": Choice(screen.pop),
        "absent_skip": choice("skip_turn", SkipTurn(seat), elsewhen or too_soon),
        "absent_stand_in": choice("stand_in", Assign(seat, STAND_IN)),
    }
    if client.room.computers[seat]:
        del choices["absent_skip"], choices["absent_stand_in"]
    if are_enemies(view, client.seat, seat):
        way = "claim" if enemies_of(view, client.seat) == [seat] else "put_out"
        choices[f"absent_{way}"] = choice(way, PutOut(seat), too_soon)
    agreed = spoken_time(agreed_time(client.room.setup.clock))
    about = phrase(
        "absent.late_about" if is_late(client, person) else "absent.gone_about", name=name, time=agreed
    )
    return Menu(phrase("absent.title", name=name), choices, text("prose", about), width=480)


def _why_too_soon(client: Client, person: Person) -> Phrase | None:
    if client.protocol < WITH_ABSENCE:
        return phrase("absent.old_server")
    if person.due is None:
        return phrase("absent.not_their_turn", name=verbatim(person.nickname))
    left = client.remaining(person.due)
    return phrase("absent.not_yet", time=spoken_time(left)) if left else None
