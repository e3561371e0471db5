"""`serve`: a server for online play."""

import logging
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

import typer

from trench_ecs.folders import home
from trench_ecs.net.limits import PORT, Limits

app = typer.Typer()
USUAL = Limits()
MB = 2**20
SHARED_FOLDER = (
    "Another server is using {}. Give each a --folder of its own, or a restart may swap their rooms."
)


def _letters(prefix: str) -> str:
    if prefix and not (prefix.isascii() and prefix.isalnum() and len(prefix) <= 3):
        raise typer.BadParameter("expected at most three letters or digits")
    return prefix.upper()


def _networks(proxies: list[str] | None) -> list[str]:
    for proxy in proxies or ():
        try:
            is_everybody = ip_network(proxy, strict=False).prefixlen == 0
        except ValueError:
            raise typer.BadParameter(
                f"expected an address or a network, as 10.0.0.0/24, not {proxy}"
            ) from None
        if is_everybody:
            raise typer.BadParameter(f"with {proxy}, any client could claim any address")
    return proxies or []


def _quota(text: str) -> object:
    return typer.Option(min=0, help=f"{text} 0 is no limit.")


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is all.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 lets the system pick one.")] = PORT,
    folder: Annotated[
        Path | None, typer.Option(help="Where rooms are kept.  [default: rooms/ in your folder]")
    ] = None,
    max_rooms: Annotated[int, typer.Option(min=1, help="The most rooms in use.")] = USUAL.rooms,
    max_connections: Annotated[int, typer.Option(min=1, help="The most clients.")] = USUAL.connections,
    address_connections: Annotated[
        int, typer.Option(min=1, help="The most clients from one address, up to half of all.")
    ] = USUAL.connections_per_address,
    proxy: Annotated[
        list[str] | None,
        typer.Option(
            callback=_networks, help="A proxy on another machine, whose X-Forwarded-For is believed."
        ),
    ] = None,
    rate: Annotated[float, typer.Option(min=10, help="Messages a second from one client.")] = USUAL.rate,
    grace: Annotated[
        float, typer.Option(min=0, help="Seconds that a dropped player's seat is safe.")
    ] = USUAL.grace,
    idle: Annotated[
        float, typer.Option(min=1, help="Seconds after which an idle room expires.")
    ] = USUAL.idle,
    workers: Annotated[
        int, typer.Option(min=1, help="The most computer players thinking at once.")
    ] = USUAL.workers,
    keep_results: Annotated[
        float, typer.Option(min=1, help="Seconds that a result waits for a player who has not seen it.")
    ] = USUAL.results,
    max_kept: Annotated[int, _quota("The most rooms, with the sleeping ones.")] = USUAL.kept,
    max_disk: Annotated[int, _quota("MB of rooms past which none is opened.")] = USUAL.disk // MB,
    address_rooms: Annotated[
        int, _quota("The most rooms in use by one address, up to half of all.")
    ] = USUAL.rooms_per_address,
    address_kept: Annotated[int, _quota("The most rooms opened by one address.")] = USUAL.kept_per_address,
    address_disk: Annotated[int, _quota("MB of rooms for one address.")] = USUAL.disk_per_address // MB,
    address_new: Annotated[int, _quota("New rooms an hour from one address.")] = USUAL.new_rooms_per_address,
    prefix: Annotated[str, typer.Option(callback=_letters, help="How this server's room codes begin.")] = "",
) -> None:
    """Hold rooms for online play, until Ctrl-C."""
    import asyncio

    from trench_ecs.net.addresses import own_addresses, url_of
    from trench_ecs.net.gate.briefing import reach, terms
    from trench_ecs.net.quiet_log import Repeats
    from trench_ecs.net.server import running, tune_interpreter

    limits = Limits(max_rooms, max_connections, rate=rate, grace=grace, idle=idle, workers=workers)
    limits = replace(limits, connections_per_address=address_connections, proxies=tuple(proxy or ()))
    limits = replace(limits, results=keep_results, kept=max_kept, disk=max_disk * MB)
    limits = replace(limits, rooms_per_address=address_rooms, kept_per_address=address_kept)
    limits = replace(limits, disk_per_address=address_disk * MB, new_rooms_per_address=address_new)
    kept = folder or home() / "rooms"

    async def run() -> None:
        nonlocal kept
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        async with running(host, port, kept, limits, prefix) as server:
            tune_interpreter()
            found, asked, kept = len(server.lobby.rooms), kept, server.folder
            print(f"Listening on {url_of(host, server.port)} with {found} rooms from {kept}", flush=True)
            identity = f"Its identity is {server.identity}. It moves with the folder, as the seats do."
            lines = *reach(server.host, server.port, own_addresses()), identity, *terms(server.gate)
            if kept != asked:
                lines = *lines, SHARED_FOLDER.format(asked)
            # Scripts read the standard output, for the port.
            print(*lines, sep="\n", file=sys.stderr, flush=True)
            await stop.wait()

    (handler := logging.StreamHandler()).addFilter(Repeats())
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=[handler])
    with suppress(KeyboardInterrupt):
        asyncio.run(run())
    print(f"Stopped. The rooms are kept in {kept}")
