"""Choosing each seat's commander, in a ruleset in which commanders take part."""

from components import Abilities, Catalog, Commanded, Commander, Owner, Phrase, Skill, View
from components.inputs import Action
from components.screen import Control, Image
from systems.abilities.words import ability_lines
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import chooser, row, stepped
from systems.frontend.resources import Resources
from systems.queries.naming import listed, name_in
from systems.queries.words import description_of, joined, name_of, phrase
from systems.skills.words import skill_lines


class CommanderChoice:
    def __init__(self) -> None:
        self._by_seat: dict[int, str] = {}

    def chosen(self, catalog: Catalog, seats: int) -> tuple[str | None, ...]:
        """What was chosen, unless a reload has taken it away."""
        ids = (self._by_seat.get(seat, "") for seat in range(seats))
        return tuple(id if catalog.find(Commander, id) else None for id in ids)

    def step(self, catalog: Catalog, opening: View, seat: int, step: int) -> None:
        """Only those who bring something are on offer."""
        ids = sorted(one.id for one in catalog.all(Commander) if one.abilities or one.roster is not None)
        self._by_seat[seat] = stepped(ids, opening.players[seat][Commanded].commander, step)

    def widgets(self, resources: Resources, opening: View, seat: int) -> Node | None:
        """The portrait's tooltip tells what the commander brings."""
        if (led := opening.players[seat].get(Commanded)) is None:
            return None
        leader = resources.catalog.get(Commander, led.commander)
        about = Control(Action("about", seat), tooltip=joined("lines", _brought_by(leader, opening)))
        face = node("portrait", Image(leader.portrait), Owner(seat), width=36, height=36)
        return row(row(about, face), chooser("commander", name_of(leader), seat, grow=1), gap=6, width=320)


def _brought_by(leader: Commander, view: View) -> list[Phrase]:
    rules, abilities = view.rules, leader.abilities or Abilities()
    lines = [description_of(leader) if leader.description else name_of(leader)]
    lines += ability_lines(abilities, rules, "side")
    for skill in (rules.prefabs[id] for id in abilities.skills):
        lines += [phrase("setup.power", name=name_of(skill)), *skill_lines(skill[Skill], rules, of_side=True)]
    if leader.roster:
        lines.append(phrase("setup.roster", units=listed([name_in(id, rules) for id in leader.roster])))
    return lines
