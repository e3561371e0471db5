"""Playing on from what one player knows, and telling whether a command taught that player anything."""

from components import MATCH_UID, Command, Dice, Event, Fog, Moved, View
from systems.queries.fog import as_witnessed, is_foggy, seen_tiles, view_for
from systems.rules.agenda import match_world, settle
from systems.rules.preview import supposed
from systems.rules.snapshots import restore, snapshot

MOST_MOMENTS = 200


def witnessed(events: list[Event], moments: list[View], viewer: int) -> list[Event]:
    if len(moments) > MOST_MOMENTS:
        # Sight is dear to work out. Each run of events goes by the moment at its end.
        run = len(moments) // (MOST_MOMENTS // 10)
        moments = [moments[min(len(moments), (index // run + 1) * run) - 1] for index in range(len(moments))]
    return [seen for pair in zip(events, moments, strict=True) for seen in as_witnessed(*pair, viewer)]


def has_revealed(before: View, command: Command, events: list[Event], after: View) -> bool:
    """Whether the sender saw or crossed new ground, or the command went otherwise than the view foretold."""
    if not is_foggy(before):
        return False
    player, match = before.turn.player, before.entities[MATCH_UID]
    crossed = (tile for event in events if isinstance(event, Moved) for tile in event.path)
    if not seen_tiles(before, player) >= seen_tiles(after, player).union(crossed):
        return True
    guess = supposed(view_for(before, player), match[Dice])
    with match_world():
        restore(guess.having(guess.entities[MATCH_UID].having(match[Fog])))
        settle(command)
        return _parts(view_for(snapshot(), player)) != _parts(view_for(after, player))


def _parts(view: View) -> dict[int, object]:
    return {uid: entity.parts for uid, entity in view.entities.items()}
