"""A server on one host and a guest on another, in real processes, with a cable that fails."""

from pathlib import Path

import pytest

from tests.net.namespaces import two_hosts
from tests.net.remote import Remote
from tests.net.serving import LENIENT, Server
from trench_ecs.net.client_parts.invitations import Invitation, as_line
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.trail import WholeMatch

ROOT = Path(__file__).resolve().parents[2]
FIRST, LATER, GUEST = "10.74.0.1", "10.74.0.77", "10.74.0.2"
PING_NOW = """
import gc
from websockets.asyncio.client import ClientConnection
for one in gc.get_objects():
    if isinstance(one, ClientConnection) and one.close_code is None:
        one.ping_interval = one.ping_timeout = one.close_timeout = 0.05
        one.loop.call_soon_threadsafe(one.start_keepalive)
"""
"""The client finds out as it always does, by a ping that gets no answer, but need not wait 15 s for that."""


@pytest.mark.may_skip
def test_no_command_is_lost_or_doubled_by_a_cut_link_or_by_the_servers_moving(tmp_path):
    rooms = tmp_path / "rooms"
    with (
        two_hosts(FIRST, GUEST) as (house, away),
        Remote(ROOT, tmp_path / "ann", house.enter) as ann,
        Remote(ROOT, tmp_path / "bob", away.enter) as bob,
    ):
        bob.do("from trench_ecs.net.client_parts.invitations import read_invitation")

        def invite(url):
            line = as_line(Invitation((url,), code, identity))
            bob.do(f"bob = Player({url!r}, 'Bob'); bob.accept(read_invitation({line!r}))")
            bob.do("bob.until(lambda: bob.room or bob.failure)")
            assert bob.ask("bob.seat") == 1

        with Server(rooms, *LENIENT, "--host", FIRST, before=house.enter) as server:
            ann.do(f"ann = Player({server.url!r})")
            code, identity = ann.ask("ann.host(), ann.identity")
            invite(server.url)
            bob.do("bob.send(Ready())")
            ann.do("start(ann); ann.order(EndTurn())")
            bob.do("bob.until(lambda: bob.view and bob.view.turn.player == 1)")

            # The first command arrives and its answer does not. The second does not even arrive.
            house.lose_packets_to(GUEST)
            bob.do("bob.play(Buy(0))")
            ann.do("ann.until(lambda: ann.view.army(1))")
            away.lose_packets_to(FIRST)
            bob.do("bob.play(NextPhase())")
            bob.do(PING_NOW)
            bob.do("bob.until(lambda: not bob.connected)")
            assert bob.ask("len(bob.pending), len(bob.view.army(1))") == [2, 0]
            house.mend()
            away.mend()
            bob.do("bob.until(lambda: not bob.pending)")
            assert bob.ask("bob.view.turn.phase, len(bob.view.army(1))") == ["move", 1]
            bob.do("bob.close()")
            ann.do("ann.close()")

        house.ip(f"address del {FIRST}/24 dev cable", f"address add {LATER}/24 dev cable")
        with Server(rooms, *LENIENT, "--host", LATER, "--port", "7414", before=house.enter) as server:
            invite(server.url)
            bob.do("bob.until(lambda: bob.view); bob.order(EndTurn())")
            ann.do(
                f"old, ann = ann, Player({server.url!r}); ann.rejoin(old.ticket); ann.until(lambda: ann.view)"
            )
            assert ann.ask("ann.seat, state_hash(ann.view)") == [0, bob.ask("state_hash(bob.view)")]
    played = WholeMatch(Store(rooms).read(code).trail).commands()
    assert [type(one).__name__ for one in played] == ["EndTurn", "Buy", "NextPhase", "EndTurn"]
