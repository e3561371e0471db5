"""Digests of all that a program can observe of a match. It uses only the released API."""

from dataclasses import asdict
from hashlib import blake2b

import orjson


def observed(match, events):
    seats = range(len(match.snapshot.players))
    return {
        "hash": match.hash(),
        "events": [asdict(event) for event in events],
        "seen": [[asdict(event) for event in match.events_for(seat)] for seat in seats],
    }


def transcript(match, commands):
    """Play the commands, and give one digest for each turn. Each phase adds the states and legal commands."""
    digests = {}
    for command in commands:
        turn = match.snapshot.turn
        facts = observed(match, match.apply(command))
        if match.snapshot.turn != turn:
            facts["legal"] = [asdict(legal) for legal in match.legal_commands()]
            facts["states"] = [match.state(seat) for seat in range(len(match.snapshot.players))]
        digest = digests.setdefault(f"round {turn.round}, player {turn.player}", blake2b(digest_size=6))
        digest.update(orjson.dumps(facts, option=orjson.OPT_SORT_KEYS))
    return {turn: digest.hexdigest() for turn, digest in digests.items()}
