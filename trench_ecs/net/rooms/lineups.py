"""Notes who begins a match, for its replay."""

from trench_ecs.net.rooms.room import Room
from trench_ecs.net.story_messages import Entrant, Lineup


def lineup_of(room: Room) -> Lineup:
    sitters = ((room.sitter(seat), computer) for seat, computer in enumerate(room.computers))
    entrants = tuple(
        Entrant(one.nickname) if one else Entrant(computer=computer) for one, computer in sitters
    )
    return Lineup(room.setup.map.id, room.setup.map.name, entrants)
