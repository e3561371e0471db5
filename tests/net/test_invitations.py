"""Invitations as text, and what is said of their addresses. Nothing here opens a socket."""

import re
import textwrap

import pytest

from trench_ecs.net.addresses import as_typed, as_url, reach_of
from trench_ecs.net.client_parts.invitations import Invitation, as_line, is_invitation, read_invitation
from trench_ecs.net.protocol import Refused

HOME = Invitation(("ws://192.168.1.20:7414",), "ABCDE", "0123456789ab")
LINE = "trench-join-cyaqyyabencwpcnlifbegrcfaidmbkabcqopnvfg2y"
"""Frozen: lines that were sent must go on opening."""
URLS = "wss://example.org/Trench", "ws://[2001:db8::1]:9000", "ws://bücher.example:80", "ws://192.0.2.7:1"


def refusal(text):
    with pytest.raises(Refused) as caught:
        read_invitation(text)
    return caught.value.reason.key


def test_a_line_is_short_and_has_nothing_that_a_shell_or_a_chat_would_change():
    assert as_line(HOME) == LINE
    whole = Invitation(URLS, "XY7ABCDE", "0123456789ab", "ba9876543210")
    assert read_invitation(as_line(whole)) == whole
    assert re.fullmatch("[a-z0-9-]+", as_line(whole))
    of_an_old_server = Invitation(URLS[:1], "ABCDE")
    assert read_invitation(as_line(of_an_old_server)) == of_an_old_server


@pytest.mark.parametrize(
    "text",
    [
        f'"{LINE}"',
        f"“{LINE}”",
        f"```\n{LINE}\n```",
        f"<{LINE}>",
        f"Come and play: **{LINE}**. See you at 8",
        f"it begins with trench-join- so here it is {LINE} and then press Ready",
        LINE.upper(),
        LINE.replace("-", "\u2011"),
        LINE.replace("-", "\\-"),
        "\u200b".join(LINE),
        "\r\n> ".join(textwrap.wrap(LINE, 9)),
        f"trench-ecs join {LINE}",
    ],
)
def test_it_survives_a_chat(text):
    assert is_invitation(text)
    assert read_invitation(text) == HOME


def test_one_that_is_cut_or_changed_anywhere_is_refused_by_name():
    places = range(len("trench-join-"), len(LINE))
    cut = [LINE[:place] + after for place in places for after in ("", "… Read more")]
    changed = [
        LINE[:place] + ("7" if LINE[place] < "q" else "a") + LINE[place + 1 :] for place in places[:-1]
    ]
    assert {refusal(text) for text in {*cut, *changed}} == {"net.invitation_cut"}
    assert not is_invitation("shall we trench join?")
    assert refusal("192.168.1.20") == "net.no_invitation"


def test_an_address_that_does_not_fit_is_left_out():
    long = f"wss://example.org/{'x' * 250}"
    assert read_invitation(as_line(HOME._replace(urls=(long, *HOME.urls)))) == HOME
    with pytest.raises(Refused):
        as_line(HOME._replace(urls=(long,)))


@pytest.mark.parametrize(
    ("reach", "addresses"),
    [
        ("computer", "127.0.0.1 localhost ::1"),
        ("network", "192.168.1.20 10.0.0.2:9 172.16.0.1 169.254.1.1 fd00::1 den den.local"),
        ("shared", "100.64.0.1 100.127.255.254 25.1.2.3"),
        ("public", "100.128.0.1 172.32.0.1 example.org:9000 wss://example.org/trench"),
    ],
)
def test_who_can_reach_an_address(reach, addresses):
    for url in map(as_url, addresses.split()):
        assert (reach_of(url), as_url(as_typed(url))) == (reach, url)
