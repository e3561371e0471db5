"""The soak itself."""

import time
from random import Random

from components import EndTurn
from tests.net.serving import wait_for
from tests.net.soak.ledger import Ledger
from tests.net.soak.member import Member
from trench_ecs.net.client_parts.tickets import read_wallet


class Club:
    def __init__(self, folder, seed, members=6):
        """It leaves `TRENCH_ECS_HOME` at some member's home."""
        self.folder, self.chance = folder, Random(seed)
        self.ledger, self.invitations = Ledger(folder / "rooms"), {}
        self._members = [Member(self, f"Member {number}") for number in range(members)]

    def meet(self, server, steps, kills=0, pause=0.0):
        """Afterwards, `ledger.check` judges it."""
        self.server, kill_at = server, self.chance.sample(range(steps), kills)
        for step in range(steps):
            self.chance.choices(self._members, [one.eagerness for one in self._members])[0].act()
            if step in kill_at:
                time.sleep(self.chance.random() / 200)
                server.kill()
                server.start()
            # Now and then it is long enough for clocks to run out, and for rooms to fall asleep.
            time.sleep(pause * (300 if self.chance.random() < 0.02 else 1))
            self._until(lambda: not any(one.is_busy for one in self._members))
        for code in list(self.invitations):
            self._play_on(code)
        self._send_home()

    def _send_home(self):
        for member in self._members:
            member.go_home()
            if member.client:
                member.hang_up()

    def _until(self, condition):
        while self._listen():
            pass
        wait_for(condition, self._listen)

    def _listen(self):
        return sum(one.listen() for one in self._members)

    def _play_on(self, code):
        """No room is stuck: its players can all come back, and get to the next round."""
        self._send_home()
        for member in self._members:
            member.go_home()
            for ticket in [one for one in read_wallet().tickets if one.code == code and not one.watching][:1]:
                member.come_back(ticket)
        self._until(lambda: not any(one.is_busy for one in self._members))
        if not (there := [one for one in self._members if one.is_in and one.client.room.playing]):
            return
        self._until(lambda: all(one.client.view for one in there))
        first = there[0].client
        goal = first.view.turn.round + 1

        def has_moved_on():
            for one in there:
                view = one.client.view
                if view.turn.player == one.client.seat and not (one.is_busy or view.outcome):
                    one.play(EndTurn())
            # A ticket is lost if the server dies while it is issued.
            if not any(one.client.seat == first.view.turn.player for one in there):
                there[0].hurry()
                time.sleep(0.05)
            return first.view.outcome or first.view.turn.round >= goal

        self._until(has_moved_on)
        self.ledger.counts["played_on"] += 1
