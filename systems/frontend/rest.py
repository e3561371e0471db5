"""Telling when the game only waits, so that it can do so without running a fan."""

AFTER = 30
"""Seconds with no input and no move on the board."""
AFTER_IN_BACKGROUND = 2
"""The same, while the player is in another window."""


class Rest:
    """At rest, loops turn slowly, the title's skirmish holds its fire, and the window runs fewer frames."""

    def __init__(self) -> None:
        self.in_front = True
        self._quiet = 0.0

    @property
    def is_on(self) -> bool:
        return self._quiet >= (AFTER if self.in_front else AFTER_IN_BACKGROUND)

    def tick(self, dt: float) -> None:
        self._quiet += dt

    def end(self) -> None:
        self._quiet = 0
