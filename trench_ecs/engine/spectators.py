"""What somebody with no seat may know. Under fog that is only what every player knows for certain."""

from collections.abc import Iterable

from components import MATCH_UID, Area, Carried, Event, Fog, Purse, Veil, View
from systems.queries.fog import as_witnessed, is_charted, is_clear, is_foggy, is_hidden, view_for
from systems.queries.memo import per_view


@per_view
def public_view(truth: View) -> View:
    """Not even what all sides see is in it: that would tell one side what the other sees."""
    if not is_foggy(truth):
        return view_for(truth, 0)
    if is_clear(truth):
        first = view_for(truth, 0)
        secret = (one for one in first.entities.values() if is_hidden(truth, one, None) or Carried in one)
        return first.without(*(one.uid for one in secret))
    views = [view_for(truth, seat) for seat in range(len(truth.players))]
    match = views[0].entities[MATCH_UID]
    outsides = (seat for view in views for seat in view.players if Purse not in seat)
    known = (
        match.having(match[Fog].chart, Veil(0, frozenset())),
        *outsides,
        *truth.hqs.values(),
        *(place for place in truth.holding(Area) if is_charted(truth, place)),
    )
    return View({entity.uid: entity for entity in known})


def public_events(events: Iterable[Event], before: View) -> list[Event]:
    """Of the events of a command that was played from this truth."""
    if not is_foggy(before):
        return list(events)
    return [seen for event in events for seen in as_witnessed(event, before, None)]
