"""What a server puts up with. docs/server.md states each of these."""

from components import record
from trench_ecs.net.paces import DAY

PORT = 7414
LARGEST_HANDSHAKE = 32 * 2**10
LARGEST_REQUEST = 64 * 2**10
LARGEST_REPLY = 16 * 2**20
LARGEST_CONTENT = 512 * 2**10
LONGEST_NICKNAME = 24
LONGEST_CHAT = 200
CHAT_KEPT = 50
ROOMS_LISTED = 200
MOST_COMMANDERS = 64
WORKER_MEMORY = 2**30


@record
class Limits:
    """Those that whoever runs a server may choose. Times are in seconds."""

    rooms: int = 500
    """In use at once. One that sleeps does not count."""
    connections: int = 1000
    spectators: int = 16
    rate: float = 20
    """The cost of the messages that one client may send in a second. It may save up for five."""
    backlog: int = 2 * 2**20
    """Bytes that may wait for a client that does not read."""
    grace: float = 60
    """How long a dropped player's seat is safe."""
    idle: float = 7 * DAY
    """How long a room in which nothing happens is kept."""
    deserted: float = 10 * 60
    """How long an empty live room is kept once all have seen its result."""
    greeting: float = 10
    patience: float = 30
    """Processor time for a worker's job: checking content, one command, or a computer player's thought."""
    workers: int = 4
    """Processes for modded rooms, and as many for computer players. Each starts when first needed."""
    pause: float = 0.3
    """Between the commands of a computer player."""
    rest: float = 5 * 60
    """How long a worker with nothing to do is kept."""
    waiting: int = 1000
    """Connections with no place: those that have yet to say hello, and those that found the server full."""
    connections_per_address: int = 100
    """And never more than half of all."""
    proxies: tuple[str, ...] = ()
    """The addresses or networks, besides this machine, whose word on a client's address is believed."""
    results: float = 90 * DAY
    """How long a finished match waits for somebody who has not seen its result."""
    keeps_matches: bool = False
    """Whether an unfinished match is kept for good."""
    kept: int = 50_000
    """Rooms, asleep or awake. For this limit and those below, 0 is none."""
    disk: int = 4096 * 2**20
    """The bytes of all rooms' files, past which no room is opened."""
    rooms_per_address: int = 20
    """In use at once, and never more than half of all."""
    kept_per_address: int = 100
    disk_per_address: int = 100 * 2**20
    new_rooms_per_address: int = 60
    """In an hour."""
