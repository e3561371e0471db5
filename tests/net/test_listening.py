import asyncio
import gc
import socket
import struct
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

import pytest

from tests.net.serving import raw, threaded
from trench_ecs import BadInput
from trench_ecs.net.gate.briefing import reach
from trench_ecs.net.gate.listening import open_listener, survive_resets


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(10048, "Windows Error 0x2740"), "Address already in use"),
        (OSError(10013, "Windows Error 0x271d"), "the system reserves this port"),
        (OSError(10049, "Windows Error 0x2741"), "not an address of this computer"),
        (OSError(10055, "No buffer space"), "No buffer space$"),
        (socket.gaierror(11001, "getaddrinfo failed"), "there is no such address"),
        (socket.gaierror(8, "nodename nor servname provided"), "there is no such address"),
    ],
)
def test_the_errors_of_other_systems_name_their_cause(monkeypatch, error, words):
    monkeypatch.setattr(socket.socket, "bind", Mock(side_effect=error))
    with pytest.raises(BadInput, match=words):
        open_listener("127.0.0.1", 0)


@pytest.mark.parametrize("guarded", [True, False])
def test_the_accept_loop_of_windows_goes_on_after_a_reset_only_with_the_guard(guarded):
    """asyncio's own code for Windows, on any system, over a proactor whose first accept fails."""

    async def clients_accepted(listener):
        real, accepted = asyncio.get_running_loop(), []
        failed, arrived, never = (real.create_future() for _ in range(3))
        failed.set_exception(ConnectionResetError())
        arrived.set_result(("client", "address"))
        loop = Mock(_debug=False, _accept_futures={}, call_soon=real.call_soon, create_task=real.create_task)
        loop.is_closed.return_value = False
        loop._proactor.accept.side_effect = [failed, arrived, never]
        loop._make_socket_transport = lambda client, *_, **__: accepted.append(client)
        if guarded:
            survive_resets(loop)
        BaseProactorEventLoop._start_serving(loop, Mock(), listener)
        while not accepted and listener.fileno() != -1:
            await asyncio.sleep(0.001)
        return accepted

    with open_listener("127.0.0.1", 0) as listener:
        assert asyncio.run(clients_accepted(listener)) == (["client"] if guarded else [])


def test_a_server_goes_on_listening_after_clients_that_reset(tmp_path, caplog):
    with threaded(tmp_path) as (url, _):
        for _ in range(30):
            with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2]))) as client:
                at_once = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        with raw(url) as client:
            assert '"welcome"' in client.received[0]
    gc.collect()
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []


@pytest.mark.parametrize(
    ("host", "own", "said", "unsaid"),
    [
        ("127.0.0.1", ["192.168.1.20"], "Only this machine", "192.168"),
        ("0.0.0.0", ["192.168.1.20"], "same network can join at ws://192.168.1.20:7414", "Anybody"),
        ("0.0.0.0", ["100.64.0.5"], "port 7414 forwarded", "Anybody"),
        ("0.0.0.0", ["10.0.0.1", "11.0.0.1"], "Anybody can join at ws://11.0.0.1:7414", "forwarded"),
        ("10.0.0.1", ["10.0.0.1", "11.0.0.1"], "unencrypted", "Anybody"),
        ("0.0.0.0", [], "no network", "join"),
        ("::", ["192.168.1.20"], "no IPv4", "192.168"),
    ],
)
def test_the_operator_is_told_who_can_reach_the_server(host, own, said, unsaid):
    words = " ".join(reach(host, 7414, own))
    assert said in words
    assert unsaid not in words
