"""The soak itself."""

import time
from random import Random

from components import EndTurn
from tests.net.serving import Server, wait_for
from tests.net.soak.ledger import Ledger
from tests.net.soak.member import Member
from trench_ecs.net.client_parts.tickets import read_wallet

OPTIONS = "--rate", "100000", "--grace", "0.5", "--workers", "1"


class Club:
    def __init__(self, folder, seed, members=6, computers=("rush",)):
        """It leaves `TRENCH_ECS_HOME` at some member's home."""
        self.folder, self.chance, self.computers = folder, Random(seed), computers
        self.ledger, self.invitations = Ledger(folder / "rooms"), {}
        self._members = [Member(self, f"Member {number}") for number in range(members)]

    def soak(self, steps, kills=0, pause=0.0):
        """What was done and checked, by count."""
        log = self.folder / "log"
        kill_at = self.chance.sample(range(steps), kills)
        with Server(self.folder / "rooms", *OPTIONS, module=f"{__package__}.hurried", log=log) as self.server:
            for step in range(steps):
                self.chance.choice(self._members).act()
                if step in kill_at:
                    time.sleep(self.chance.random() / 200)
                    self.server.kill()
                    self.server.start()
                time.sleep(pause)
                self._until(lambda: not any(one.is_busy for one in self._members))
            for code in list(self.invitations):
                self._play_on(code)
        assert "Traceback" not in log.read_text(encoding="utf-8")
        for code in self.invitations:
            self.ledger.read(code)
        self.ledger.check()
        return self.ledger.counts

    def _until(self, condition):
        while self._listen():
            pass
        wait_for(condition, self._listen)

    def _listen(self):
        return sum(one.listen() for one in self._members)

    def _play_on(self, code):
        """No room is stuck: its players can all come back, and get to the next round."""
        for member in self._members:
            member.go_home()
            if member.client:
                member.hang_up()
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
