"""Beside the pointer: exactly what a click would do."""

from components import Attack, Health, Loot, Move, View
from components.screen import Camera, Floating
from systems.frontend.camera import rect_of
from systems.frontend.interface.nodes import Node, node
from systems.frontend.markers import planned, reachable_after
from systems.queries.combat import damage
from systems.queries.movement import is_sprint, move_cost
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.parts import stat


def forecast(view: View) -> Node | None:
    match planned():
        case Attack() as attack:
            tile, lines = attack.target, _of_attack(view, attack)
        case Move() as move:
            tile, lines = move.to, _of_move(view, move)
        case _:
            return None
    return node("tooltip", Floating(rect_of(single(Camera), tile)), lines, padding=(10, 5), gap=0)


def _of_attack(view: View, attack: Attack) -> list[Node]:
    harm = damage(view, view.occupants[attack.unit], attack.target)
    left = view.occupants[attack.target][Health].current - harm
    return [
        stat("damage", phrase("forecast.damage", damage=harm), "label"),
        stat("health", phrase("forecast.leaves", hp=left))
        if left > 0
        else stat("skull", phrase("forecast.kills"), "harm"),
    ]


def _of_move(view: View, move: Move) -> list[Node]:
    unit = view.occupants[move.unit]
    kind = "sprint" if is_sprint(unit, move.to) else "move"
    lines = [stat("ap", phrase(f"forecast.{kind}", ap=move_cost(view, unit, move.to)), "label")]
    if targets := {view.occupants[tile].uid for tile in reachable_after(view, move)}:
        lines.append(stat("range", phrase("forecast.targets", count=len(targets))))
    if remains := view.remains.get(move.to):
        lines.append(stat("gold", f"+{remains[Loot].gold}"))
    return lines
