"""The seats of a waiting room, a row each: who has it, whether they are ready, and who leads it."""

from dataclasses import dataclass

from components import Commander, Owner
from components.screen import Image
from systems.frontend.interface.fitting import is_small, unlabelled
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    icon,
    row,
    text,
)
from systems.frontend.resources import Resources
from systems.queries.words import phrase, team_name
from trench_ecs.net.client import Client
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.replies import Person, RoomState
from trench_ecs.screens.menus.commanders import commander_button
from trench_ecs.screens.online.freeing import can_ask_to_free, presence, why_not_free
from trench_ecs.screens.seats import commander_of, remote, seat_title


@dataclass(frozen=True)
class SeatRows:
    _client: Client
    _room: RoomState
    _stage: Stage | None
    _resources: Resources

    def seat(self, seat: int, height: int) -> Node:
        room, small = self._room, is_small()
        sitter = next((one for one in room.people if one.seat == seat), None)
        team = room.setup.teams[seat]
        side = column(
            text(
                "label" if small else "heading",
                phrase("room.seat", number=seat + 1, team=team_name(seat)),
                Owner(seat),
            ),
            team is not None and text("tiny" if small else "aside", phrase("hud.team", team=team + 1)),
            width=70 if small else 96,
            gap=0,
        )
        holder = self._person(seat, sitter) if sitter else self._vacancy(seat)
        gap, padding = (6, (8, 0)) if small else (10, (12, 4))
        return node("well", side, holder, flow="row", align="centre", height=height, gap=gap, padding=padding)

    def _person(self, seat: int, sitter: Person) -> list[object]:
        room, leader = self._room, self._leader(seat)
        state = presence(self._client, sitter) or phrase(
            "online.ready" if sitter.ready else "online.not_ready"
        )
        free = button("online_free", value=seat, refusal=why_not_free(self._client, sitter))
        is_host = room.host is not None and sitter is room.people[room.host]
        return [
            _sign("human") if leader else self._face(seat, remote(sitter.nickname, sitter.commander)),
            text("gold" if sitter is room.people[room.you] else "label", sitter.nickname, grow=1),
            is_host and not is_small() and text("aside", phrase("room.host")),
            sitter.ready and icon("ok", "big_icon"),
            text("label" if sitter.ready else "aside", state),
            can_ask_to_free(self._client, sitter) and unlabelled(free, width=40),
            leader,
        ]

    def _vacancy(self, seat: int) -> list[object]:
        """A seat with no person in it."""
        room, computer = self._room, self._room.computers[seat]
        name = seat_title(computer, self._resources) if computer else phrase("online.empty")
        if room.setup.mission and room.setup.scripted[seat]:
            return [self._face(seat, computer), text("body", phrase("room.scripted", name=name), grow=1)]
        return [
            _sign("computer" if computer else "human"),
            chooser("seat", name, seat, grow=1) if room.you == room.host else text("body", name, grow=1),
            self._leader(seat)
            if computer
            else button("online_sit", value=seat, width=None if is_small() else 210),
        ]

    def _face(self, seat: int, player: str) -> Node:
        """The commander that a mission gives the seat, or else the player's own."""
        resources, mission = self._resources, self._stage and self._stage.mission
        given = (mission and mission.scenario.get("commanders")) or ()
        found = resources.catalog.find(Commander, str(given[seat])) if seat < len(given) else None
        face, side = found or commander_of([player], 0, resources), 32 if is_small() else 44
        return node("portrait", Image(face.portrait), Owner(seat), width=side, height=side)

    def _leader(self, seat: int) -> Node | None:
        if not (self._client.offered and self._room.commanders):
            return None
        known = {one.id: one for one in self._client.offered.commanders}
        return commander_button(known.get(self._room.commanders[seat]), seat, None if is_small() else 210)


def _sign(picture: str) -> Node:
    return row(icon(picture, "big_icon"), width=32 if is_small() else 44, justify="centre")
