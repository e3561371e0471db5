"""The clocks that a room can have, what each agrees on, and times as people say them."""

import math

from components import Phrase
from systems.queries.words import phrase

MINUTE, HOUR, DAY, WEEK = 60, 60 * 60, 24 * 60 * 60, 7 * 24 * 60 * 60
LONGEST_LIVE = HOUR
"""A longer clock makes a slow room, which needs a server of protocol 3."""
LIVE_AGREED = 15 * MINUTE
PACES = 0, 30, 60, 120, 180, 300, 600, 12 * HOUR, DAY, 3 * DAY, WEEK
"""The clocks that the game offers, in seconds for each turn."""


def is_slow(clock: int) -> bool:
    return clock > LONGEST_LIVE


def agreed_time(clock: int) -> int:
    """For how long the others must wait for a player before they may act."""
    return max(clock, LIVE_AGREED)


def last_chance(clock: int) -> int:
    """For how long a late player who turns up is left to finish the turn."""
    return 15 * MINUTE if is_slow(clock) else 2 * MINUTE


def spoken_time(seconds: float) -> Phrase:
    """Such as "2 days 4 h", "3 h 20 min" or "45 s". It is rounded up, so a new clock reads as it was set."""
    seconds = math.ceil(seconds)
    if seconds < MINUTE:
        return phrase("time.seconds", count=seconds)
    hours, minutes = divmod(math.ceil(seconds / MINUTE), 60)
    if hours >= 24:
        days, hours = divmod(math.ceil(seconds / HOUR), 24)
        whole = phrase("time.days" if days > 1 else "time.day", count=days)
        return phrase("time.days_hours", days=whole, hours=hours) if hours else whole
    if hours:
        return phrase("time.hours_minutes" if minutes else "time.hours", count=hours, minutes=minutes)
    return phrase("time.minutes", count=minutes)


def pace_name(clock: int) -> Phrase:
    return phrase("pace.each_turn", time=spoken_time(clock)) if clock else phrase("pace.none")


def pace_about(clock: int) -> Phrase:
    """One sentence on what the players of a room with this clock agree on."""
    kind = "slow" if is_slow(clock) else "live" if clock else "none"
    return phrase(f"pace.{kind}_about", time=spoken_time(clock), agreed=spoken_time(agreed_time(clock)))
