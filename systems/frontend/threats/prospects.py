"""The threats as they would be after the plan under the pointer."""

from typing import NamedTuple

import esper

from components import Entity, Health, View
from components.screen import Situation
from systems.frontend.planning.plans import Plan
from systems.frontend.planning.waiting import after_shots, waiting_shots
from systems.frontend.threats.amounts import is_deadly, threats_at, threats_to, total
from systems.frontend.threats.outlook import Threat


class Danger(NamedTuple):
    victim: Entity
    """The unit or HQ, with the tile and the HP that it would have."""
    threats: list[Threat]

    @property
    def amount(self) -> int:
        return total(self.threats)

    @property
    def deadly(self) -> bool:
        return is_deadly(self.victim, self.amount)

    @property
    def sources(self) -> list[Entity]:
        return list(dict.fromkeys(threat.source for threat in self.threats if threat.source))


def danger_to(view: View, thing: Entity, plan: Plan | None = None) -> Danger | None:
    """`None` if nothing could hurt it, or if the plan leaves nothing of it."""
    if not all(situation.enemy_replies for _, situation in esper.get_component(Situation)):
        return None
    walker = view.occupants.get(getattr(plan.steps[0].preview.command, "unit", (-1, -1))) if plan else None
    # A planned shot has been played after those that wait. All else comes before them.
    shots = () if plan and plan.target and not plan.only_walks else waiting_shots(view, walker)
    then = after_shots(plan.after if plan else view, shots)
    after = then.entities.get(thing.uid)
    if after is None or not (after.tiles and after[Health].current):
        return None
    before = after_shots(view, shots)
    if (plan and not plan.only_walks) or thing.uid not in before.entities:
        threats = threats_to(then, after)
    else:
        # The pointer passes many tiles, so a mere walk is not played to the end of the turn.
        threats = threats_at(before, before.entities[thing.uid], after.tile)
    return Danger(after, threats) if threats else None


def dangers(view: View, player: int, plan: Plan | None = None) -> list[Danger]:
    """For each of the player's units, and the HQ."""
    found = (danger_to(view, thing, plan) for thing in (*view.army(player), view.hqs[player]))
    return [danger for danger in found if danger]


def victims_of(view: View, player: int, enemy: Entity, plan: Plan | None = None) -> list[tuple[Entity, int]]:
    """What this enemy could deal to each of the player's things, the worst first."""
    found = (
        (
            danger.victim,
            sum(one.amount for one in danger.threats if one.source and one.source.uid == enemy.uid),
        )
        for danger in dangers(view, player, plan)
    )
    return sorted((one for one in found if one[1]), key=lambda one: -one[1])
