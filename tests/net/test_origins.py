"""Whose word on a client's address is believed."""

import pytest
from websockets.datastructures import Headers

from trench_ecs.net.gate.origins import Origin, Origins

RELEASED_NGINX = Headers(Connection="upgrade")


def saying(*lines):
    return Headers([("Connection", "Upgrade"), *(("X-Forwarded-For", line) for line in lines)])


@pytest.mark.parametrize(
    ("remote", "headers", "found"),
    [
        ("127.0.0.1", saying(), Origin("127.0.0.1", is_exempt=True)),
        ("10.0.0.1", saying(), Origin("10.0.0.1", is_exempt=True)),
        ("203.0.113.7", saying(), Origin("203.0.113.7")),
        ("203.0.113.7", saying("127.0.0.1"), Origin("203.0.113.7")),
        ("203.0.113.7", RELEASED_NGINX, Origin("203.0.113.7")),
        ("::ffff:203.0.113.7", None, Origin("203.0.113.7")),
        ("2001:db8:1:2:aaaa::1", None, Origin("2001:db8:1:2::/64")),
        ("127.0.0.1", saying("203.0.113.7"), Origin("203.0.113.7")),
        ("::1", saying("[2001:db8::5]:4711"), Origin("2001:db8::/64")),
        ("127.0.0.1", saying("198.51.100.1, 203.0.113.7:4711"), Origin("203.0.113.7")),
        ("127.0.0.1", saying("198.51.100.1", "203.0.113.7"), Origin("203.0.113.7")),
        ("127.0.0.1", saying("198.51.100.1, 127.0.0.1"), Origin("127.0.0.1")),
        ("127.0.0.1", saying("198.51.100.1, 203.0.113.7, 10.9.0.3"), Origin("203.0.113.7")),
        ("10.9.0.3", saying("203.0.113.7"), Origin("203.0.113.7")),
        ("10.8.0.3", saying("203.0.113.7"), Origin("10.8.0.3")),
        ("127.0.0.1", saying("198.51.100.1, nobody"), Origin("unknown")),
        ("127.0.0.1", saying(""), Origin("unknown")),
        ("", None, Origin("unknown")),
    ],
)
def test_only_this_machine_and_named_proxies_speak_for_others(remote, headers, found):
    assert Origins(["10.9.0.0/24"]).find(remote, "10.0.0.1", headers) == found


@pytest.mark.parametrize(
    ("origins", "proxy", "is_exempt", "advice"),
    [
        (Origins(), "127.0.0.1", True, "proxy_set_header X-Forwarded-For $remote_addr;"),
        (Origins(["10.0.0.9"]), "10.0.0.9", True, "proxy_set_header X-Forwarded-For $remote_addr;"),
        (Origins(is_one_of_several=True), "10.0.0.9", True, "Name it with --proxy"),
        (Origins(["10.0.0.8"], is_one_of_several=True), "10.0.0.9", False, "count as one"),
        (Origins(), "10.0.0.9", False, "count as one"),
    ],
)
def test_a_proxy_that_names_nobody_is_reported_once(origins, proxy, is_exempt, advice, caplog):
    for _ in range(3):
        assert origins.find(proxy, "10.0.0.1", RELEASED_NGINX).is_exempt is is_exempt
    [line] = caplog.messages
    assert proxy in line
    assert advice in line
