"""Games in homes of their own, within one process."""

import os

from tests.driver import Driver, QuickThinker
from trench_ecs.post import games_under_way, store
from trench_ecs.screens.post import open_game


class Home(Driver):
    """Whatever it does happens in its own folder."""

    def __init__(self, folder, **options):
        self.folder = folder
        self.enter()
        super().__init__(**options)
        self.game.thinker = QuickThinker()
        self.game.change_settings(speed="instant")

    def enter(self):
        os.environ["TRENCH_ECS_HOME"] = str(self.folder)
        return self

    def send(self, gesture):
        self.enter()
        super().send(gesture)

    def frame(self, dt=0):
        self.enter()
        super().frame(dt)

    @property
    def post(self):
        return self.screen.source.post

    def reach(self, panel):
        self.frame()
        self.until(lambda: self.top == panel and self.screen.settled, 200)
        self.frame()

    def end_turn(self):
        self.press("e")
        self.click("yes")

    def copy(self):
        self.reach("PostPanel")
        self.click("copy_line")
        return self.clipboard.get_clipboard_text()

    def paste(self, text):
        self.clipboard.set_clipboard_text(text)
        self.click("paste")


def states(user):
    return [one.state for one in games_under_way(user.enter().game.unwritten)]


def seated(folder, player):
    """A home that has this player's match on its screen."""
    user = Home(folder)
    store.add(player.post)
    open_game(user.game, player.post.id)
    user.reach("Battle" if player.post.sent else "PostPanel")
    return user
