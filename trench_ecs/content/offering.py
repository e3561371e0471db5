"""What a player is offered before a match, and in which order."""

from collections.abc import Sequence

from components import Catalog, Commander, Map, Rules, Ruleset
from components.content import GAME
from systems.queries.chance import noise
from trench_ecs.content.rules import active_commanders, rules_for

FIRST_RULESET = "breakthrough"
"""What the window, `play` and new rooms offer first. Programs keep `DEFAULT_RULESET`."""
RANDOM = "?"
"""In place of a commander's id: the seed decides."""


def first_ruleset(catalog: Catalog) -> Ruleset:
    """The game's own, even if a mod has a ruleset of the same id."""
    return catalog.get(Ruleset, GAME + FIRST_RULESET)


def maps_for(catalog: Catalog, ruleset: Ruleset) -> list[Map]:
    """Every map: the ruleset's own, then those that are made for it, then the rest, each group by seats.

    A map is made for the ruleset whose own map has the most similar ground.
    """
    own = catalog.get(Map, ruleset.map)
    usual = [catalog.get(Map, one.map) for one in catalog.all(Ruleset)]

    def place(layout: Map) -> tuple[bool, bool, int]:
        is_for_another = any(_likeness(layout, other) > _likeness(layout, own) for other in usual)
        return layout is not own, is_for_another, len(layout.sides)

    return sorted(catalog.all(Map), key=place)


def _likeness(one: Map, other: Map) -> float:
    """The share of their kinds of terrain that both have."""
    first, second = ({id for mix in layout.legend.values() for id in mix.terrain} for layout in (one, other))
    return len(first & second) / len(first | second)


def commanders_of(catalog: Catalog, ruleset: Ruleset) -> list[Commander]:
    """Those who bring something to this ruleset's matches, as they are there."""
    catalog = catalog.under(ruleset.id)
    return [catalog.get(Commander, id) for id in active_commanders(catalog) if ruleset.commanders]


def rules_with(commanders: Sequence[Commander], catalog: Catalog, ruleset: Ruleset) -> Rules:
    """The rules of a match with a seat for each of these, from which their cards are written."""
    return rules_for(catalog, ruleset, len(commanders), (), [one.id for one in commanders])


def drawn(wishes: Sequence[str | None], offered: Sequence[Commander], seed: int) -> tuple[str | None, ...]:
    """The wishes with a commander for each `RANDOM`: one whom no other seat has, while there is any."""
    leaders, ids = list(wishes), [one.id for one in offered]
    for seat, wish in enumerate(wishes):
        if wish == RANDOM:
            free = [id for id in ids if id not in leaders] or ids
            leaders[seat] = free[noise(seed, "commander", seat) % len(free)] if free else None
    return tuple(leaders)
