"""One member of the club, with a home and the game's own client."""

import os
from contextlib import suppress

from components import EndTurn, NextPhase, Redo, Undo
from systems.queries.options import legal_commands
from trench_ecs.engine.encoding import state_hash
from trench_ecs.net.absence_messages import PutOut, ReadChat, ResignNow, Seen, SkipTurn, TakeBack
from trench_ecs.net.client import Change, Client
from trench_ecs.net.client_parts.invitations import Invitation, as_line, read_invitation
from trench_ecs.net.client_parts.tickets import read_wallet
from trench_ecs.net.credentials import key_of
from trench_ecs.net.replies import Done, Error, RoomState, Said
from trench_ecs.net.requests import Assign, Configure, Create, Ready, Say, Sit
from trench_ecs.net.story_messages import AskReplay, FinishedMatch, Page, Recall, Story
from trench_ecs.net.story_reading import change_in, opening_in, updates_in

FAULTS = "net.fault", "net.malformed", "net.not_a_server", "net.too_heavy", "net.turn_skipped"
STAGES = ("frontline", "open"), ("breakthrough", "open"), ("frontline", "two_fronts")


class Member:
    def __init__(self, club, name):
        self._club, self._chance, self._ledger, self.name = club, club.chance, club.ledger, name
        self.client, self._sent, self._story, self._told = None, {}, None, None
        self.is_asking = False

    @property
    def is_in(self):
        return bool(self.client and self.client.room and not self.client.entering)

    @property
    def is_busy(self):
        return bool(self.client and (self.client.entering or self.client.pending))

    @property
    def eagerness(self):
        view = self.is_in and self.client.room.playing and self.client.view
        return 6 if view and view.turn.player == self.client.seat else 1

    def go_home(self):
        os.environ["TRENCH_ECS_HOME"] = str(self._club.folder / self.name)

    def listen(self):
        """Whether anything has come."""
        self.go_home()
        news = self.client and self.client.poll()
        if news:
            self._note(news)
        if self.client and (self.client.failure or not (self.client.room or self.client.entering)):
            assert not self.client.failure or self.client.failure.key not in FAULTS
            self.hang_up()
        return bool(news)

    def act(self):
        self.go_home()
        if not self.is_busy:
            ways = self._ways()
            [way] = self._chance.choices(list(ways), list(ways.values()))
            self._ledger.counts[way.__name__] += 1
            way()

    def _ways(self):
        if not self.is_in:
            return {self.create: 1, self.accept: 8, self.come_back: 8}
        client, ways = self.client, {self.say: 2, self.hang_up: 1, self.leave: 0.2, self.read: 0.5}
        if not client.room.playing:
            return ways | {self.ready: 8, self.assign: 1.5, self.change: 0.5, self.sit: 0.5, self.finish: 3}
        ways |= {self.recall: 0.7, self.resign: 0.15, self.hurry: 1, self.assign: 1.5, self.take_back: 0.5}
        return ways | ({self.play: 40} if client.view and client.view.turn.player == client.seat else {})

    def create(self):
        self._connect().create(self._wish())

    def accept(self):
        if lines := list(self._club.invitations.values())[-3:]:
            self._connect().accept(read_invitation(self._chance.choice(lines)), self._chance.random() < 0.1)

    def come_back(self, ticket=None):
        if tickets := [ticket] if ticket else read_wallet().tickets[:2]:
            self._connect().rejoin(self._chance.choice(tickets))

    def hang_up(self):
        if self.client.room:
            self._ledger.read(self.client.room.code)
        self.client.close()
        self.client = None

    def leave(self):
        self._ledger.read(self.client.room.code)
        # The last to leave takes the file along, and with it what was on its way there.
        if len(self.client.room.people) > 1:
            self._ledger.helped.add(self._viewer)
            self.client.leave()
            self.hang_up()

    def say(self):
        allies = self._chance.random() < 0.5
        team = self.client.seat is not None and self.client.room.setup.teams[self.client.seat]
        self.client.send(Say(f"{self._ledger.counts['say']} to {team if allies else 'all'}", allies))

    def read(self):
        self.client.send(ReadChat())

    def ready(self):
        self._ledger.read(self.client.room.code)
        self.client.send(Ready(revision=self.client.room.setup.revision))

    def change(self):
        self._ledger.read(self.client.room.code)
        self.client.send(Configure(self._wish()))

    def sit(self):
        self.client.send(Sit(self._chance.choice([None, self._any_seat()])))

    def assign(self):
        self._ledger.read(self.client.room.code)
        self.client.send(Assign(self._any_seat(), self._chance.choice(["", "rush"])))

    def play(self, command=None):
        client = self.client
        usual = [NextPhase(), EndTurn(), *[Undo()] * client.undo, *[Redo()] * client.redo]
        choices = usual if self._chance.random() < 0.35 else legal_commands(client.view)
        client.play(command or self._chance.choice(choices))
        seq, play = max(client.pending.items())
        self._sent[seq] = self._viewer, play
        self._ledger.unrefused[self._viewer].append(play)

    def resign(self):
        self.client.send(ResignNow())

    def hurry(self):
        self.client.send(self._chance.choice([SkipTurn, SkipTurn, PutOut])(self._any_seat()))

    def take_back(self):
        self.client.send(TakeBack())

    def recall(self):
        if self.client.view and not self.is_asking:
            self.is_asking = True
            self.client.send(Recall(self.client.match))

    def finish(self):
        self.client.send(AskReplay(self.client.match))
        self.client.send(Seen(self.client.match))

    @property
    def _viewer(self):
        return self.client.room.code, self.client.match, self.client.seat

    def _any_seat(self):
        """In a match it is mostly the mover's, as little can be done about the others."""
        if self.client.room.playing and self.client.view and self._chance.random() < 0.8:
            return self.client.view.turn.player
        return self._chance.randrange(len(self.client.room.computers))

    def _wish(self):
        chance = self._chance
        password, clock = chance.choice(["", "", "sesame"]), chance.choice([0, 1, 2, 2])
        return Create(*chance.choice(STAGES), fog=chance.random() < 0.8, password=password, clock=clock)

    def _connect(self):
        self.client, self._sent, self.is_asking = Client(self._club.server.url, self.name), {}, False
        return self.client

    def _note(self, news):
        client, ledger = self.client, self._ledger
        match news:
            case RoomState(code):
                invitation = Invitation((client.url,), code, client.identity, client.key)
                self._club.invitations[code] = as_line(invitation)
            case Change(view, events):
                self.is_asking &= events is not None
                ledger.shown[self._viewer].append((state_hash(view), events))
                ledger.helped |= {
                    (*self._viewer[:2], seat) for seat, name in enumerate(client.room.computers) if name
                }
            case Done(seq) if seq in self._sent:
                viewer, play = self._sent.pop(seq)
                ledger.done[viewer].append(play.command)
            case Error(reason, seq):
                assert reason.key not in FAULTS, reason
                ledger.counts[reason.key] += 1
                with suppress(KeyError):
                    viewer, play = self._sent.pop(seq)
                    ledger.unrefused[viewer].remove(play)
            case Said(note=None):
                self._hear(news)
            case Said(note=note, earlier=False):
                ledger.counts[note.key] += 1
            case FinishedMatch() if news.opening:
                ledger.replays[client.room.code, news.match].append(news)
            case Story(number):
                self._story, self._told = client.view if number == client.match else None, None
            case Page() if self._story:
                self._follow(news)

    def _hear(self, said):
        client = self.client
        assert [one.text for one in client.chat].count(said.text) == 1
        assert said.allies == (not said.text.endswith("all"))
        if said.allies and not said.earlier:
            assert client.room.setup.teams[client.seat] == client.room.setup.teams[said.seat]
        self._ledger.heard.add((client.room.code, key_of(client.ticket.token), said.text))

    def _follow(self, page):
        if page.opening:
            self._told = opening_in(page, self._story.rules)
        for text in updates_in(page):
            self._told = change_in(text, self._told).view
        if page.last:
            assert state_hash(self._told) == state_hash(self._story)
            self._ledger.counts["stories"] += 1
            self.is_asking = False
