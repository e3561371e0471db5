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
    """Every map: first those made for this ruleset, last those made for others, and each group by seats."""
    family = set(catalog.family(ruleset.id))

    def place(layout: Map) -> tuple[bool, bool, int]:
        is_own = layout.id == ruleset.map or bool(family.intersection(layout.rulesets))
        return not is_own, not is_own and bool(layout.rulesets), len(layout.sides)

    return sorted(catalog.all(Map), key=lambda layout: (layout.id != ruleset.map, place(layout)))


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
