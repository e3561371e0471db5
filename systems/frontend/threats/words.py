"""Threats as lines of the forecast."""

from collections.abc import Iterator

from components import Entity, Health, Phrase, View
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import row, stat, text
from systems.frontend.threats.amounts import is_deadly
from systems.frontend.threats.outlook import Threat
from systems.frontend.threats.prospects import Danger, dangers, victims_of
from systems.queries.naming import name_in, unit_name
from systems.queries.soldiers import own_name
from systems.queries.words import phrase


def danger_line(danger: Danger, key: str = "here") -> Node:
    """The sum, against the HP that the unit would have."""
    values = {"damage": danger.amount, "hp": danger.victim[Health].current}
    if danger.deadly:
        return stat("skull", phrase(f"threat.{key}_deadly", **values), "loss")
    return stat("danger", phrase(f"threat.{key}", **values))


def source_lines(view: View, danger: Danger, most: int) -> Iterator[Node]:
    """Who could deal how much, in at most so many lines. Those of one name share a line."""
    amounts: dict[Phrase, list[int]] = {}
    for threat in danger.threats:
        amounts.setdefault(_name(view, threat), []).append(threat.amount)
    groups = sorted(amounts.items(), key=lambda group: -sum(group[1]))
    named = groups if len(groups) <= most else groups[: most - 1]
    for name, each in named:
        yield _entry(phrase("orders.several", unit=name, count=len(each)) if each[1:] else name, sum(each))
    if rest := [amount for _, each in groups[len(named) :] for amount in each]:
        yield _entry(phrase("threat.others", count=len(rest)), sum(rest))


def victim_lines(view: View, player: int, enemy: Entity, most: int) -> Iterator[Node]:
    """What it could do to each of the player's units, and whether it would have to choose."""
    victims = victims_of(view, player, enemy)
    threats = (threat for danger in dangers(view, player) for threat in danger.threats)
    ways = {threat.hits for threat in threats if threat.source and threat.source.uid == enemy.uid}
    if victims:
        key = (
            "will_hit" if ways == {"all"} else "could_hit" if ways == {"one"} and victims[1:] else "can_reach"
        )
        yield stat("danger", phrase(f"threat.{key}"))
    named = victims if len(victims) <= most else victims[: most - 1]
    for victim, amount in named:
        name = unit_name(view, victim)
        yield _entry(phrase("threat.would_fall", unit=name) if is_deadly(victim, amount) else name, amount)
    if rest := victims[len(named) :]:
        yield _entry(phrase("threat.others", count=len(rest)), "")


def _name(view: View, threat: Threat) -> Phrase:
    name = name_in(threat.prefab, view.rules) if threat.prefab else phrase("threat.unnamed")
    if threat.source and own_name(view, threat.source.uid):
        name = unit_name(view, threat.source)
    return phrase("noted", words=name, notes=name_in(threat.skill, view.rules)) if threat.skill else name


def _entry(name: Phrase, amount: int | str) -> Node:
    return row(text("loss", amount, width=30), text("small", name), gap=4, padding=(19, 0))
