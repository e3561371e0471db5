"""Playing on from what one player knows, and telling whether a command taught that player anything."""

from collections.abc import Mapping

from components import MATCH_UID, Command, Dice, Entity, Event, Fog, Moved, View
from systems.queries.fog import as_witnessed, is_foggy, known_entities, seen_tiles, view_for
from systems.queries.memo import reading
from systems.rules.agenda import match_world, settle
from systems.rules.preview import supposed
from systems.rules.snapshots import adjust_to, restore, snapshot
from systems.world import World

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
    crossed = [tile for event in events if isinstance(event, Moved) for tile in event.path]
    seen, now = seen_tiles(before, player), seen_tiles(after, player)
    if not (seen.issuperset(crossed) and (now is seen or now <= seen)):
        return True
    guess, worlds = supposed(view_for(before, player), match[Dice], match[Fog]), _trial_worlds(before)
    # It is put back only if all goes well.
    earlier = worlds.pop() if worlds else None
    with earlier or match_world() as world:
        adjust_to(guess) if earlier else restore(guess)
        settle(command)
        foretold = snapshot()
    worlds.append(world)
    known = known_entities(foretold, player) if is_foggy(foretold) else view_for(foretold, player).entities
    return not _are_alike(known, view_for(after, player).entities)


@reading()
def _trial_worlds(truth: View) -> list[World]:
    """The world of this match's last trial, if any. Most of what the next one needs is there."""
    return []


def _are_alike(one: Mapping[int, Entity], other: Mapping[int, Entity]) -> bool:
    return one.keys() == other.keys() and not any(
        True for uid, entity in one.items() if entity is not other[uid] and entity.parts != other[uid].parts
    )
