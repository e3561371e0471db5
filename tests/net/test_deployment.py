"""The manual's nginx block and systemd unit, as they are written there."""

import configparser
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from components import Buy
from tests.net.serving import PATIENCE, Player, Server, pair, raw, threaded

DOCS = Path(__file__).resolve().parents[2] / "docs"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
HEADER = "proxy_set_header X-Forwarded-For $remote_addr;"
AROUND = """
daemon off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    %s
}
"""
"""What the system's nginx.conf gives, in the test's own folder."""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it is how a Linux server is set up")


def manuals_block():
    return re.search(r"```nginx\n(.*?)```", (DOCS / "server.md").read_text(encoding="utf-8"), re.S)[1]


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A folder with one that the game's client trusts."""
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    line = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    line += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(line.split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    return tmp_path


@contextmanager
def nginx(block, folder, url):
    """In front of the server at `url`. It inherits its socket, so no other test can take the port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        front = f"127.0.0.1:{listener.getsockname()[1]}"
        places = {
            "443": front,
            "127.0.0.1:7414": url.removeprefix("ws://"),
            "/etc/ssl/example.org": str(folder),
        }
        block = re.sub("|".join(map(re.escape, places)), lambda found: places[found[0]], block)
        (folder / "nginx.conf").write_text(AROUND % block)
        line = NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"
        process = subprocess.Popen(line, env={"NGINX": f"{listener.fileno()};"}, pass_fds=[listener.fileno()])
    try:
        yield f"wss://{front}"
    finally:
        process.terminate()
        process.wait()


def opens_a_room(clients, url, source, claimed=None):
    """Whether a client at `source` does, which may send a forwarding header of its own."""
    where = {"source_address": (source, 0), "address": claimed, "ssl": ssl.create_default_context()}
    client = clients.enter_context(raw(url, **where))
    client.send("create", ruleset="classic", map="classic_field")
    answer = client.connection.recv(PATIENCE)
    assert '"joined"' in answer or "net.address_full" in answer
    return '"joined"' in answer


@linux_only
def test_a_match_goes_through_nginx_with_tls_and_limits_count_the_real_addresses(certificate, caplog):
    with (
        threaded(certificate / "rooms", connections_per_address=4) as (back, lobby),
        nginx(manuals_block(), certificate, back) as url,
        ExitStack() as clients,
    ):
        ann, bob = pair(url)
        ann.order(Buy(0))
        bob.close()
        again = Player(url, "Bob")
        again.rejoin(bob.ticket)
        again.until(lambda: again.view)
        assert len(again.view.army(0)) == 1
        opened = [opens_a_room(clients, url, "127.0.0.2", f"203.0.113.{n}") for n in range(5)]
        assert opened == [True, True, True, True, False]
        assert opens_a_room(clients, url, "127.0.0.3", claimed="127.0.0.2")
        peers = [peer for host in lobby.room_hosts.values() for peer in host.peers.values()]
        assert {(peer.address, peer.is_exempt) for peer in peers} == {
            (f"127.0.0.{n}", False) for n in (1, 2, 3)
        }
    assert "proxy" not in caplog.text


@linux_only
def test_behind_the_released_block_players_are_not_one_address_and_the_log_says_what_to_add(
    certificate, caplog
):
    with (
        threaded(certificate / "rooms", connections_per_address=1) as (back, _),
        nginx(manuals_block().replace(HEADER, ""), certificate, back) as url,
        ExitStack() as clients,
    ):
        assert all(opens_a_room(clients, url, f"127.0.0.{n}") for n in (2, 3, 4))
    assert caplog.text.count(HEADER) == 1


@linux_only
def test_the_systemd_unit_starts_a_server_that_writes_only_to_its_state_and_stops_cleanly(
    tmp_path, monkeypatch
):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string((DOCS / "trench-ecs.service").read_text().replace("%S", str(tmp_path)))
    service = unit["Service"]
    program, command, *options = shlex.split(service["ExecStart"])
    assert (Path(program).name, command) == ("trench-ecs", "serve")
    monkeypatch.setenv("HOME", str(tmp_path / "nowhere"))
    with monkeypatch.context() as patch:
        patch.setenv(*service["Environment"].split("="))
        server = Server(None, *options)
    with server:
        code = Player(server.url).host()
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    assert (tmp_path / service["StateDirectory"] / "rooms" / f"{code}.room").exists()
    assert not (tmp_path / "nowhere").exists()
