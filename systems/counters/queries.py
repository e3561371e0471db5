"""Where counters stand, and whose they are."""

from collections.abc import Iterator

from components import (
    MATCH_UID,
    Abilities,
    Adjust,
    Count,
    Counters,
    Entity,
    Impact,
    Occasion,
    Purse,
    Rules,
    Tile,
    View,
)
from components.effects import NAMED
from systems.effects.queries import touched
from systems.effects.questions import all_hold, times
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of
from systems.queries.soldiers import carried_by


def count_of(view: View, counter: str) -> Count:
    return view.rules.prefabs[counter][Count]


@per_rules
def drawn_counters(rules: Rules) -> dict[str, tuple[int, ...]]:
    """The odds of the counters that are drawn anew in each round."""
    counts = {id: count for id, prefab in rules.prefabs.items() if (count := prefab.get(Count))}
    return {id: count.odds for id, count in counts.items() if count.scope == "match" and any(count.odds)}


def holder_of(view: View, thing: Entity, counter: str) -> Entity | None:
    """What keeps this counter for a thing: itself, its owner's seat or the match."""
    match count_of(view, counter).scope:
        case "match":
            return view.entities[MATCH_UID]
        case "side":
            return None if thing.owner is None else view.players[thing.owner]
    return thing


def bounds(view: View, holder: Entity, counter: str) -> tuple[int, int]:
    """The counter's first value and its highest."""
    count, own = count_of(view, counter), holds_of(view.rules, holder).get(counter)
    return (own, own) if own else (min(count.start, count.max), count.max)


def holds_of(rules: Rules, thing: Entity) -> dict[str, int]:
    """The counters that it has a capacity of its own for. What it carries adds to that."""
    holds = own.holds if (own := thing.get(Abilities)) else {}
    for id in carried_by(thing):
        more = (rules.prefabs[id].get(Abilities) or Abilities()).holds
        holds = holds | {counter: holds.get(counter, 0) + amount for counter, amount in more.items()}
    return holds


def value_in(view: View, holder: Entity, counter: str) -> int:
    start, most = bounds(view, holder, counter)
    return min(most, dict((holder.get(Counters) or Counters()).values).get(counter, start))


def value_for(view: View, thing: Entity, counter: str) -> int:
    """The counter of a thing, its side or the match. One that fog hides is at its first value."""
    holder = holder_of(view, thing, counter)
    return value_in(view, holder, counter) if holder else 0


def counters_of(view: View, holder: Entity, scope: str) -> dict[str, int]:
    """All of the match's counters that have this scope, as a thing, a seat or the match has them."""
    ids = (
        id
        for id, prefab in view.rules.prefabs.items()
        if (count := prefab.get(Count)) and count.scope == scope
    )
    return {id: value_in(view, holder, id) for id in ids}


def adjustments(effect: Adjust, occasion: Occasion) -> Iterator[Impact]:
    """The `target` of each is the counter's holder, and its `amount` is what is added."""
    view, seen = occasion.view, set[int]()
    for thing, tile in _adjusted(effect, occasion):
        if thing and (holder := holder_of(view, thing, effect.counter)) and holder.uid not in seen:
            seen.add(holder.uid)
            yield Impact(
                effect, tile, holder, effect.add * times(effect.times, occasion._replace(target=thing))
            )


def _adjusted(effect: Adjust, occasion: Occasion) -> list[tuple[Entity | None, Tile]]:
    if effect.on not in NAMED or count_of(occasion.view, effect.counter).scope == "unit":
        return [(one.target, one.tile) for one in touched(effect, occasion, things=True)]
    # A unit that has just fallen still has a side.
    party = occasion.party(effect.on)
    if party is None or effect.trait not in (None, *traits_of(party)):
        return []
    holds = all_hold(effect.if_, effect.unless, occasion._replace(target=party))
    return [(party, occasion.centre)] if holds else []


def counter_state(view: View, holder: Entity, scope: str) -> list[tuple[str, object]]:
    counters = counters_of(view, holder, scope) if has_abilities(view.rules) else {}
    is_hidden = scope == "side" and Purse not in holder
    return [("counters", None if is_hidden else counters)] if counters else []
