"""Players of a match by post, with no screens and no files."""

from dataclasses import replace

from components import EndTurn, Map, Ruleset
from components.phase import Forfeit
from trench_ecs.engine.scenario import Scenario
from trench_ecs.mods.loading import load_catalog
from trench_ecs.post import writing
from trench_ecs.post.lines import line_of, messages_in
from trench_ecs.post.opening import set_up
from trench_ecs.post.order import next_writer
from trench_ecs.post.receiving import invitation_in, received
from trench_ecs.post.records import PostSeat
from trench_ecs.post.referee import Referee
from trench_ecs.post.sending import message_of

DAY = 86400
NAMES = "Anna", "Ben", "Cleo", "Dan"


class Player:
    def __init__(self, seat, commander=""):
        self.seat, self.commander, self.post = seat, commander, None

    @property
    def match(self):
        return Referee.after_letters(self.post).match

    def message(self, **options):
        return message_of(self.post, **options)

    def send(self, **options):
        line = line_of(self.message(**options))
        self.post = writing.as_sent(self.post)
        return line

    def take(self, line):
        messages, refusals = messages_in(line)
        if refusals:
            raise refusals[0]
        for message in messages:
            if self.post:
                self.post = received(self.post, message)
            else:
                self.post = writing.joined(
                    invitation_in(message), self.seat, NAMES[self.seat], self.commander
                )

    def play(self, *commands, choose=lambda match: [EndTurn()]):
        """A turn, after those of the seats before it. These end at once, unless `choose` plays them."""
        referee, waiting = Referee.after_letters(self.post), list(commands)
        for seat in self.post.resigned:
            referee.play(Forfeit(seat))
        turn = None
        while next_writer(referee.standing) == self.seat:
            now = referee.match.snapshot.turn
            if turn and turn != (now.round, now.player):
                break
            if now.player == self.seat:
                turn = now.round, now.player
            plan = waiting if turn and waiting else choose(referee.match)
            referee.play(plan.pop(0))
        self.post = writing.with_turn(self.post, referee)
        return self.send()

    def rule(self, ruling):
        self.post = writing.with_ruling(self.post, ruling)
        return self.send()

    def resign(self):
        self.post = writing.with_resignation(self.post)
        return self.send()


def table(ruleset="classic", map=None, host=0, computers=(), mods=(), commanders=None, **scenario):
    """A player for each seat. Only the host has the match so far."""
    catalog = load_catalog(mods)
    layout = map if isinstance(map, Map) else catalog.get(Map, map or catalog.get(Ruleset, ruleset).map)
    players = [Player(seat, commanders[seat] if commanders else "") for seat in range(len(layout.sides))]
    seats = [
        PostSeat(
            NAMES[seat] if seat == host else "",
            "easy" if seat in computers else "",
            commanders and (commanders[seat] if seat == host or seat in computers else ""),
        )
        for seat in range(len(players))
    ]
    setup, content = set_up(catalog, Scenario(ruleset, seed=7, **scenario), layout, seats)
    players[host].post = writing.begun(replace(setup, host=host, time=DAY), content, host)
    return players


def pass_round(players):
    """Each plays an empty turn, and sends it to the next alone."""
    for player, following in zip(players, [*players[1:], players[0]], strict=True):
        following.take(player.play())
