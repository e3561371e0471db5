"""Threats as lines of the forecast."""

from collections.abc import Iterator

from components import Entity, Health, Phrase, View
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import row, stat, text
from systems.frontend.planning.plans import Plan
from systems.frontend.threats.amounts import is_deadly
from systems.frontend.threats.outlook import Threat
from systems.frontend.threats.prospects import Danger, victims_of
from systems.queries.naming import listed, name_in
from systems.queries.words import phrase

MOST_NAMED, MOST_IN_LINE = 6, 3


def danger_line(danger: Danger, key: str = "here") -> Node:
    """The sum, against the HP that the unit would have."""
    values = {"damage": danger.amount, "hp": danger.victim[Health].current}
    if danger.deadly:
        return stat("skull", phrase(f"threat.{key}_deadly", **values), "loss")
    return stat("danger", phrase(f"threat.{key}", **values))


def source_lines(view: View, danger: Danger) -> Iterator[Node]:
    """Who could deal how much."""
    named, rest = danger.threats[:MOST_NAMED], danger.threats[MOST_NAMED:]
    yield from (_entry(_name(view, threat), threat.amount) for threat in named)
    if rest:
        yield _entry(phrase("threat.others", count=len(rest)), sum(threat.amount for threat in rest))


def victim_lines(view: View, player: int, enemy: Entity) -> Iterator[Node]:
    """What it could do to each of the player's units."""
    victims = victims_of(view, player, enemy)
    if victims:
        yield stat("danger", phrase("threat.could_hit"))
    for victim, amount in victims[:MOST_NAMED]:
        name = name_in(victim.prefab, view.rules)
        yield _entry(phrase("threat.would_fall", unit=name) if is_deadly(victim, amount) else name, amount)


def victims_line(view: View, player: int, enemy: Entity, plan: Plan) -> Node | None:
    """The same in short, for a target that would survive the plan."""
    victims = victims_of(view, player, enemy, plan)
    names = [phrase("threat.victim", unit=name_in(one.prefab, view.rules), damage=n) for one, n in victims]
    more = [phrase("threat.others", count=len(names) - MOST_IN_LINE)] if names[MOST_IN_LINE:] else []
    return (
        text("faded", phrase("threat.can_still", victims=listed(names[:MOST_IN_LINE] + more)))
        if names
        else None
    )


def _name(view: View, threat: Threat) -> Phrase:
    return name_in(threat.prefab, view.rules) if threat.prefab else phrase("threat.unnamed")


def _entry(name: Phrase, amount: int) -> Node:
    return row(text("loss", amount, width=30), text("small", name), gap=4, padding=(19, 0))
