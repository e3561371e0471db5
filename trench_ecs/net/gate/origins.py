"""Finds the address that a client comes from, also behind a proxy."""

import logging
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from websockets.datastructures import Headers

log = logging.getLogger(__name__)
Address = IPv4Address | IPv6Address
FORWARDED = "X-Forwarded-For"
LOOPBACK = ip_address("127.0.0.1"), ip_address("::1")
MOST_WARNINGS = 20
SILENT_PROXY = (
    "the proxy at %s does not say where its clients are, so no limit by address holds for them. "
    "For nginx, add: proxy_set_header X-Forwarded-For $remote_addr;"
)
GUESSED_PROXY = (
    "%s seems to be a proxy, so no limit by address holds for its clients. "
    "Name it with --proxy, and have it set X-Forwarded-For"
)
UNKNOWN_PROXY = (
    "%s seems to be a proxy, and all its clients count as one. If it is yours, name it with --proxy"
)


class Origin(NamedTuple):
    address: str
    """An IPv4 address, or the /64 of an IPv6 one, since each home has a whole one."""
    is_exempt: bool = False
    """Whether limits by address leave it alone: it is this machine, or a proxy that named nobody."""


class Origins:
    """Believes the forwarding header only from this machine and from the `proxies`."""

    def __init__(self, proxies: Iterable[str] = (), is_one_of_several: bool = False) -> None:
        self._proxies = [ip_network(one, strict=False) for one in proxies]
        # Such servers have always stood behind a proxy on another machine, which once needed no naming.
        self._expects_proxy = is_one_of_several and not self._proxies
        self._warned: set[Address] = set()

    def find(self, remote: str, local: str, headers: Headers | None = None) -> Origin:
        """By a socket's two ends and, once they have come, the headers of its request."""
        if (source := _parsed(remote)) is None:
            return Origin("unknown")
        headers = headers or Headers()
        hops = [hop for line in headers.get_all(FORWARDED) for hop in line.split(",")]
        # The manual's nginx spells it so, and no client of ours.
        is_nginx = headers.get_all("Connection") == ["upgrade"]
        if source in (*LOOPBACK, _parsed(local)) or self._is_proxy(source):
            if hops:
                return Origin(self._client_among(hops))
            if is_nginx or (headers and self._is_proxy(source)):
                self._warn(SILENT_PROXY, source)
            return Origin(_key(source), is_exempt=True)
        if source.is_private and (is_nginx or hops):
            is_guessed = is_nginx and self._expects_proxy
            self._warn(GUESSED_PROXY if is_guessed else UNKNOWN_PROXY, source)
            return Origin(_key(source), is_guessed)
        return Origin(_key(source))

    def _client_among(self, hops: list[str]) -> str:
        """Each proxy appends whom it heard from, so all before the last stranger is that one's own word."""
        for hop in map(_parsed, reversed(hops)):
            if hop is None or not self._is_proxy(hop):
                break
        return _key(hop) if hop else "unknown"

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)

    def _warn(self, words: str, source: Address) -> None:
        if source not in self._warned and len(self._warned) < MOST_WARNINGS:
            self._warned.add(source)
            log.warning(words, source)


def _parsed(text: str) -> Address | None:
    """Some proxies add the port."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _key(address: Address) -> str:
    return str(ip_network((address, 64), strict=False) if address.version == 6 else address)
