"""Components of the battle's panels. They exist only in a screen world."""

from components.base import record


@record
class NoticeSpot:
    """The widget over which messages are shown, so that they hide none of the board."""
