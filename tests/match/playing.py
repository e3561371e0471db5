"""Seeded random play for the property tests. It leans towards a fight, so that matches end."""

import random
from functools import cache

from components import (
    Arrange,
    Attack,
    Buy,
    Dig,
    EndTurn,
    ExtraOffer,
    Lock,
    Merge,
    Move,
    NextPhase,
    Reroll,
    Sell,
    UsePower,
    UseSkill,
)
from systems.queries.board import distance
from systems.queries.sides import enemies_of
from tests.frontline import catalog, unit
from trench_ecs import Match

SEEDS = range(4)
LEANINGS = {Attack: 60, Buy: 20, Move: 20, Dig: 5, NextPhase: 2, Reroll: 1, ExtraOffer: 1, EndTurn: 0.3}
LEANINGS |= {UseSkill: 90, UsePower: 90, Merge: 60, Sell: 0.3, Arrange: 0.3, Lock: 0.3}
LATE = {"round": 24, "doctrine_offers": ["barrage", "helmets"]}
DUEL = {
    "phase": "attack",
    "units": [unit("howitzer", 0, (5, 5)), unit("howitzer", 0, (6, 5)), unit("tank", 1, (10, 5))],
    "trenches": [[10, 5]],
}
SIEGE = {"phase": "attack", "units": [unit("gunner", 0, (21, 3)), unit("gunner", 0, (21, 4))]}
FRONTLINE = {
    4: {"map": "no_mans_land", "doctrines": [["barrage"], ["barrage"]], "hq": [400, 400]},
    5: {"map": "no_mans_land", "fog": True, **LATE},
    6: {"map": "three_ways", "hq": [200, 40, 200], **SIEGE, **LATE},
    7: {"map": "four_corners", "hq": [200, 40, 200, 200], **LATE},
    8: {"map": "two_fronts", "fog": True, **LATE, "round": 27},
    9: {"map": "open", "round": 29, **DUEL},
}
"""The seeds after Classic's, each with its set-up."""
LEADERS = {"ruleset": "breakthrough", "commanders": ["commander_brannoch", "commander_dessary"]}
MEETING = [unit("biplane", 0, (7, 2)), unit("lorry", 0, (5, 5)), unit("cavalry", 1, (13, 5))]
BREAKTHROUGH = {10: {**LEADERS, "fog": True, "round": 26, "units": MEETING, "flags": [0, 1, 1, 1, 0]}}
LATER = FRONTLINE | BREAKTHROUGH
GAMES = [*SEEDS, *LATER]
FOGGY = [seed for seed, keys in LATER.items() if "fog" in keys]


def scenario(seed):
    return {
        "ruleset": "frontline" if seed in FRONTLINE else "classic",
        "seed": seed,
        **LATER.get(seed, {}),
    }


def started(seed):
    return (
        Match.from_catalog(catalog(), scenario(seed))
        if seed in LATER
        else Match.from_scenario(scenario(seed))
    )


def choose(match, chance, idler):
    """The idler often cuts a turn short, which keeps a match from settling into a long stalemate."""
    legal = match.legal_commands()
    if match.snapshot.turn.player == idler and chance.random() < 0.12:
        return EndTurn()
    kinds = list(dict.fromkeys(map(type, legal)))
    [kind] = chance.choices(kinds, [LEANINGS.get(kind, 1) for kind in kinds])
    options = [command for command in legal if type(command) is kind]
    if kind is Move:
        view = match.snapshot
        goal = (
            view.flags[len(view.flags) // 2]
            if view.flags
            else view.hqs[enemies_of(view, view.turn.player)[0]]
        ).tile
        return min(chance.choices(options, k=8), key=lambda move: distance(move.to, goal))
    return chance.choice(options)


@cache
def whole_match(seed):
    """The commands of one match, and the hash before the first and after each."""
    match, chance = started(seed), random.Random(seed)
    commands, hashes = [], [match.hash()]
    while not match.snapshot.outcome:
        assert len(commands) < 5000, "the match does not end"
        commands.append(choose(match, chance, idler=seed % 2))
        match.apply(commands[-1])
        hashes.append(match.hash())
    return tuple(commands), tuple(hashes)


def moments(seed):
    """One match, handed out at each position from its opening to its end."""
    match = started(seed)
    yield match
    for command in whole_match(seed)[0]:
        match.apply(command)
        yield match


def played(seed, commands=None):
    """The match after this many of its commands, or after all."""
    match = started(seed)
    for command in whole_match(seed)[0][:commands]:
        match.apply(command)
    return match
