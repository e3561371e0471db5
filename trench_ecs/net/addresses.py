"""Addresses as people type and share them."""

import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Literal, get_args
from urllib.parse import urlsplit

from trench_ecs.net.limits import PORT
from trench_ecs.net.protocol import Refused, refused

SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
GET_INTERFACE_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921
"""SIOCGIFADDR."""
SHARED = tuple(map(ip_network, ("100.64.0.0/10", "25.0.0.0/8", "26.0.0.0/8")))
"""The range of carrier-grade NAT, which Tailscale uses too, and those that Hamachi and Radmin have taken."""
LOCAL_NAMES = ".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box"

Reach = Literal["computer", "network", "shared", "public"]
"""Who can reach an address, from few to many."""


def url_of(host: str, port: int) -> str:
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def as_url(typed: str, usual_port: int = PORT) -> str:
    """A bare host has the game's own port. With a scheme it is a URL, and has the web's."""
    typed = typed.strip()
    bare = "://" not in typed
    with suppress(ValueError):
        typed, bare = url_of(str(ip_address(typed)), usual_port), False
    with suppress(ValueError):
        parts = urlsplit(f"ws://{typed}" if bare else typed)
        host, port = parts.hostname, parts.port
        is_one_word = typed.isprintable() and " " not in typed
        if host and host.encode("idna") and port != 0 and parts.scheme in SCHEMES and is_one_word:
            place = f"{parts.netloc.rstrip(':')}:{usual_port}" if bare and not port else parts.netloc
            return f"{SCHEMES[parts.scheme]}://{place}{parts.path.rstrip('/')}"
    raise refused("bad_address")


def as_typed(url: str) -> str:
    """The shortest text that `as_url` turns into this one."""
    bare = url.removeprefix("ws://")
    with suppress(Refused):
        return next((one for one in (bare.removesuffix(f":{PORT}"), bare) if as_url(one) == url), url)
    return url


def reach_of(url: str) -> Reach:
    """By the look of the address alone. A firewall may let fewer through."""
    host = ""
    try:
        address = ip_address(host := urlsplit(url).hostname or "")
    except ValueError:
        is_local = "." not in host or host.endswith(LOCAL_NAMES)
        return "computer" if host == "localhost" else "network" if is_local else "public"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    if any(address in shared for shared in SHARED):
        return "shared"
    return "public" if address.is_global else "network"


def widest_reach(urls: Iterable[str]) -> Reach:
    return max(map(reach_of, urls), key=get_args(Reach).index, default="computer")


def own_addresses() -> list[str]:
    """Where others on this machine's networks reach it. The system is asked, and nothing is sent."""
    found = [address for address in map(ip_address, _interfaces()) if not address.is_loopback]
    # Home routers give out 192.168; containers and tunnels mostly take the other private ranges.
    found.sort(key=lambda one: (one.is_link_local, not str(one).startswith("192.168."), one.is_private))
    return list(dict.fromkeys(map(str, found)))


def _interfaces() -> Iterator[str]:
    if sys.platform == "win32":
        # Windows answers for its own name without asking a name server.
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        import fcntl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, GET_INTERFACE_ADDRESS, struct.pack("256s", name.encode()))
                    yield socket.inet_ntoa(answer[20:24])
