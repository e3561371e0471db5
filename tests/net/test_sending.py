"""Replies leave the server at once."""

import socket

from tests.net.serving import Player, threaded


def test_a_reply_does_not_wait_until_the_one_before_is_acknowledged(tmp_path):
    with threaded(tmp_path) as (url, lobby):
        code = (ann := Player(url)).host()
        [peer] = lobby.room_hosts[code].peers.values()
        connection = peer._socket.transport.get_extra_info("socket")
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        ann.close()
