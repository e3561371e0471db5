"""Addresses as people type and share them."""

import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from trench_ecs.net.limits import PORT
from trench_ecs.net.protocol import refused

SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
GET_INTERFACE_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921
"""SIOCGIFADDR."""


def url_of(host: str, port: int) -> str:
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def as_url(typed: str) -> str:
    """A bare host has the game's own port. With a scheme it is a URL, and has the web's."""
    typed = typed.strip()
    bare = "://" not in typed
    with suppress(ValueError):
        return url_of(str(ip_address(typed)), PORT)
    with suppress(ValueError):
        parts = urlsplit(f"ws://{typed}" if bare else typed)
        host, port = parts.hostname, parts.port
        if host and host.encode("idna") and port != 0 and parts.scheme in SCHEMES and " " not in typed:
            place = f"{parts.netloc.rstrip(':')}:{PORT}" if bare and not port else parts.netloc
            return f"{SCHEMES[parts.scheme]}://{place}{parts.path.rstrip('/')}"
    raise refused("bad_address")


def own_addresses() -> list[str]:
    """Where others on this machine's networks reach it. The system is asked, and nothing is sent."""
    found = [address for address in map(ip_address, _interfaces()) if not address.is_loopback]
    # Home routers give out 192.168; containers and tunnels mostly take the other private ranges.
    found.sort(key=lambda address: (address.is_link_local, not str(address).startswith("192.168.")))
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
