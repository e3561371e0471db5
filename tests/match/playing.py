"""Seeded random play for the property tests. It leans towards a fight, so that matches end."""

import random
from functools import cache

from components import Attack, Buy, Dig, EndTurn, ExtraOffer, Move, NextPhase, Reroll
from systems.queries.board import distance
from trench_ecs import Match

SEEDS = range(4)
LEANINGS = {Attack: 60, Buy: 20, Move: 20, Dig: 5, NextPhase: 2, Reroll: 1, ExtraOffer: 1, EndTurn: 0.3}


def choose(match, chance, idler):
    """The idler often cuts a turn short, which keeps a match from settling into a long stalemate."""
    legal = match.legal_commands()
    if match.snapshot.turn.player == idler and chance.random() < 0.12:
        return EndTurn()
    kinds = list(dict.fromkeys(map(type, legal)))
    [kind] = chance.choices(kinds, [LEANINGS.get(kind, 1) for kind in kinds])
    options = [command for command in legal if type(command) is kind]
    if kind is Move:
        goal = match.snapshot.hqs[1 - match.snapshot.turn.player].tile
        return min(chance.choices(options, k=8), key=lambda move: distance(move.to, goal))
    return chance.choice(options)


@cache
def whole_match(seed):
    """The commands of one match, and the hash before the first and after each."""
    match, chance = Match.new(seed=seed), random.Random(seed)
    commands, hashes = [], [match.hash()]
    while not match.snapshot.outcome:
        assert len(commands) < 5000, "the match does not end"
        commands.append(choose(match, chance, idler=seed % 2))
        match.apply(commands[-1])
        hashes.append(match.hash())
    return tuple(commands), tuple(hashes)


def moments(seed):
    """One match, handed out at each position from its opening to its end."""
    match = Match.new(seed=seed)
    yield match
    for command in whole_match(seed)[0]:
        match.apply(command)
        yield match


def played(seed, commands=None):
    """The match after this many of its commands, or after all."""
    match = Match.new(seed=seed)
    for command in whole_match(seed)[0][:commands]:
        match.apply(command)
    return match
