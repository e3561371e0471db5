"""Refusals about a server's space, which carry their own words."""

from components import Phrase
from trench_ecs.net.protocol import Refused

ENGLISH = {
    "quota_awake": "Your network has as many rooms in use here as it may. Close one, and try again",
    "quota_kept": "Your network has opened as many rooms here as it may. Leave one for good, or let a friend"
    " open this one",
    "quota_bytes": "Your network’s rooms take all the space that it may have here. Leave one for good",
    "quota_rate": "Your network has opened many rooms lately. Try again in {minutes} min",
    "folder_full": "The server has no space for a new room. Matches that are on can still be played",
    "room_unreadable": "The server cannot read this room just now. Your seat is kept: tell whoever runs it",
}
"""An older game has no text for these refusals, so the words go with them."""


def in_english(key: str, **values: int) -> Refused:
    return Refused(Phrase(f"net.{key}", tuple(values.items()), ENGLISH[key].format(**values)))
