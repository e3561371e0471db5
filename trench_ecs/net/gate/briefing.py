"""What a server tells its operator when it starts."""

from collections.abc import Iterator, Sequence
from ipaddress import ip_address

from trench_ecs.net.addresses import url_of
from trench_ecs.net.gate.gate import Gate


def reach(host: str, port: int, own: Sequence[str]) -> Iterator[str]:
    """Who can connect to a server on the address `host`, on a machine with these IPv4 addresses.

    Nobody outside is asked, so it cannot know of routers and firewalls.
    """
    address = ip_address(host)
    if address.is_loopback:
        yield "Only this machine can reach it, or a proxy on it. For others, add --host 0.0.0.0."
        return
    if address.is_unspecified and address.version == 6:
        yield "It listens on all IPv6 addresses, and on no IPv4 one."
    elif address.is_unspecified and not own:
        yield "This machine seems to be on no network, so nobody else can reach it."
        return
    else:
        addresses = [ip_address(one) for one in own] if address.is_unspecified else [address]
        for one in addresses:
            who = "Anybody" if one.is_global else "Only those on the same network"
            yield f"{who} can join at {url_of(str(one), port)}, if no firewall is in the way."
        if not any(one.is_global for one in addresses):
            yield f"Others need TCP port {port} forwarded by your router, a VPN, or a proxy."
    yield "Without a TLS proxy, passwords, new seats' tokens and chat cross the network unencrypted."


def terms(gate: Gate) -> Iterator[str]:
    """How many clients it takes, and whom it believes."""
    places, limits = gate.places, gate.limits
    yield f"It takes {places.most} clients, and {places.most_per_address} from one address."
    if places.most < limits.connections:
        yield f"For {limits.connections}, raise the limit on open files: ulimit -n, or LimitNOFILE."
    yield f"X-Forwarded-For is believed from {', '.join(('this machine', *limits.proxies))}."
