"""The kind of add-on that hears what a server says."""

from trench_ecs.net.client import News
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn


class Listener(AddOn[Battle]):
    def heard(self, news: News) -> None:
        """Called with all news of this match but the commanders' steps, once the source has taken it in."""
