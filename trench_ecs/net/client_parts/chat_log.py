"""The chat as a client has it: the lines, when each was said, and which are new to the user."""

from collections import deque
from time import time

from trench_ecs.net.replies import Said

MOST_LINES = 400
"""All that a server keeps for one reader."""


class ChatLog(deque[Said]):
    def __init__(self) -> None:
        super().__init__(maxlen=MOST_LINES)
        self.times: deque[float] = deque(maxlen=MOST_LINES)
        """By this computer's clock."""
        self.unread: list[Said] = []

    def append(self, said: Said) -> None:
        super().append(said)
        self.times.append(time() - said.age)
        if not said.read:
            self.unread = [*self.unread, said][-MOST_LINES:]

    def clear(self) -> None:
        super().clear()
        self.times.clear()
        self.unread = []
