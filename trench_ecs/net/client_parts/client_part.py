"""What a client holds for one feature."""

from trench_ecs.net.replies import Reply


class Part:
    def take(self, reply: Reply) -> None:
        """Called with each reply, once the client has taken it in. A `ValueError` ends the connection."""

    def forget(self) -> None:
        """Called when the client is no longer in its room."""
