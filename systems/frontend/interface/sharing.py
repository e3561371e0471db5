"""Sharing out a length that is too short for all who want some of it."""

from collections.abc import Sequence
from typing import NamedTuple


class Claim(NamedTuple):
    wish: int
    least: int
    grow: int = 0
    """With this it has no wish, but takes its share of what is left."""


def give_way(claims: Sequence[Claim], room: int) -> list[int]:
    """Each loses in proportion to what it can spare. None gets less than its least."""
    lengths = [claim.least if claim.grow else claim.wish for claim in claims]
    lack = sum(lengths) - room
    if lack <= 0:
        return _grown(claims, room)
    slack = sum(lengths) - sum(claim.least for claim in claims)
    lack = min(lack, slack)
    for index, claim in enumerate(claims):
        if spare := lengths[index] - claim.least:
            loss = lack * spare // slack
            lengths[index] -= loss
            lack, slack = lack - loss, slack - spare
    return lengths


def breaks(widths: Sequence[int], gap: int, room: int) -> list[slice]:
    """The lines that these widths wrap onto."""
    lines, first, used = [], 0, -gap
    for index, width in enumerate(widths):
        if index > first and used + gap + width > room:
            lines.append(slice(first, index))
            first, used = index, -gap
        used += gap + width
    return [*lines, slice(first, len(widths))]


def _grown(claims: Sequence[Claim], room: int) -> list[int]:
    lengths = [claim.wish for claim in claims]
    spare = room - sum(claim.wish for claim in claims if not claim.grow)
    growth = sum(claim.grow for claim in claims)
    # The neediest first, as what it takes beyond its share is lost to the others.
    for _, index in sorted((-one.least / one.grow, index) for index, one in enumerate(claims) if one.grow):
        claim = claims[index]
        lengths[index] = max(claim.least, spare * claim.grow // growth)
        spare, growth = spare - lengths[index], growth - claim.grow
    return lengths
