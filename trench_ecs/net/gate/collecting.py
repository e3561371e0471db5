"""When a server collects garbage, which stops every room.

Play makes no cycles, and closed connections do. So those are counted, and mere growth seldom starts one.
"""

import gc
from dataclasses import dataclass

GROWTH = 250_000
"""The new objects that start a collection. A room in play has about 1,500."""
YOUNG_EVERY, FULL_EVERY = 64, 4096
"""After so many closed connections."""


@dataclass
class Collector:
    is_on: bool = False
    closed: int = 0

    def take_over(self) -> None:
        """For a process that only serves. What is there by now never dies, and is not looked at again."""
        gc.collect()
        gc.freeze()
        gc.set_threshold(GROWTH, 1, 5)
        self.is_on = True

    def note_closed_connection(self) -> None:
        self.closed += 1
        if self.is_on and self.closed % YOUNG_EVERY == 0:
            gc.collect(1 if self.closed % FULL_EVERY else 2)


COLLECTOR = Collector()
