"""Two hosts on one cable. Their network namespaces have no names, so they go with their processes."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
NOBODYS = "02:00:00:00:00:99"


class Host:
    def __init__(self, process):
        self.pid = process.pid
        self.enter = "nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials"
        """Put it before a command to run that on this host."""

    def ip(self, *lines):
        line, text = [*self.enter, "ip", "-batch", "-"], "\n".join(lines)
        subprocess.run(line, input=text, text=True, env={"PATH": PATH}, check=True)

    def lose_packets_to(self, address):
        """They go to a network card that does not exist, so no error comes back."""
        self.ip(f"neighbour replace {address} lladdr {NOBODYS} dev cable nud permanent")

    def mend(self):
        self.ip("neighbour flush dev cable nud all")


@contextmanager
def two_hosts(first, second):
    """With these addresses. The test is skipped where the system allows no such thing."""

    def host(*line):
        holder = [*line, "sh", "-c", "echo made; exec cat"]
        process = stack.enter_context(subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if not process.stdout.readline():
            raise PermissionError(f"{line[0]} was refused")
        return Host(process)

    if sys.platform != "linux":
        pytest.skip("only Linux has network namespaces")
    with ExitStack() as stack:
        try:
            one = host("unshare", "--map-root-user", "--net")
            other = host(*one.enter, "unshare", "--net")
            one.ip(f"link add cable type veth peer name cable netns {other.pid}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")
        for made, address in ((one, first), (other, second)):
            made.ip(f"address add {address}/24 dev cable", "link set cable up", "link set lo up")
        yield one, other
