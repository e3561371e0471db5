"""Beside the pointer: exactly what a click would do, or why it would not."""

from components import (
    Attack,
    Command,
    Harm,
    Health,
    Loot,
    Mend,
    Merge,
    Move,
    Owner,
    Tile,
    UseSkill,
    View,
    Weapon,
)
from components.inputs import Selection
from components.screen import Camera, Floating
from systems.frontend.camera import rect_of
from systems.frontend.handlers.orders import order_for, selected
from systems.frontend.interface.nodes import Node, node
from systems.frontend.markers import harm_of, planned, reachable_after
from systems.queries.combat import cover, weapon_rules
from systems.queries.effects import skill_forecast
from systems.queries.growth import stars_of
from systems.queries.merging import merge_plan
from systems.queries.modifiers import changed, player_changes
from systems.queries.movement import after_move, is_sprint, move_cost
from systems.queries.overwatch import overwatch_damage
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.queries.words import name_of, phrase
from systems.world import single
from trench_ecs.screens.battle.describing import effect_words, figures
from trench_ecs.screens.overlays import sentence
from trench_ecs.screens.parts import row, stat, text

MOST_LINES = 7


def forecast(view: View) -> Node | None:
    tile, unit = single(Selection).cursor, selected()
    if tile is None or not (
        lines := _lines(view, planned()) or _hindrance(view, tile) or _of_piece(view, tile)
    ):
        return None
    # It keeps to the side away from the unit, where it hides no part of the path.
    place = Floating(
        rect_of(single(Camera), tile), above=tile[1] > 1 and not (unit and tile[1] > unit.tile[1])
    )
    return node("tooltip", place, lines[:MOST_LINES], padding=(10, 5), gap=0)


def _lines(view: View, plan: Command | None) -> list[Node]:
    match plan:
        case Attack():
            return _of_attack(view, plan)
        case Move():
            return _of_move(view, plan)
        case UseSkill():
            return _of_skill(view, plan)
        case Merge():
            return _of_merge(view, plan)
    return []


def _hindrance(view: View, tile: Tile) -> list[Node]:
    unit, target = selected(), view.occupants.get(tile)
    if unit and target and view.turn.phase == "attack" and are_enemies(view, unit.owner, target.owner):
        reason = why_not(view, order_for(view, unit, tile))
        return [stat("warning", sentence(reason), "detail")] if reason else []
    return []


def _of_piece(view: View, tile: Tile) -> list[Node]:
    """In Buy the shop has the place of the unit's card."""
    piece = view.occupants.get(tile)
    if piece is None or view.turn.phase != "buy" or single(Selection).free:
        return []
    name = text("label", name_of(view.rules.prefabs[piece.prefab]), Owner(piece.player))
    return [name, row([stat(icon, value) for icon, value in figures(piece, view)])]


def _of_attack(view: View, attack: Attack) -> list[Node]:
    target, weapon = view.occupants[attack.target], view.occupants[attack.unit][Weapon]
    harm = harm_of(view, attack)[target.uid]
    left = target[Health].current - harm
    lines = [
        stat("damage", phrase("forecast.damage", damage=harm), "label"),
        stat("health", phrase("forecast.leaves", hp=left))
        if left > 0
        else stat("skull", phrase("forecast.kills"), "harm"),
    ]
    if sheltered := cover(view, attack.target):
        lines.append(
            stat(
                "cover", phrase("forecast.cover", percent=sheltered * weapon_rules(view, weapon).cover // 100)
            )
        )
    return lines


def _of_move(view: View, move: Move) -> list[Node]:
    unit = view.occupants[move.unit]
    kind = "sprint" if is_sprint(unit, move.to, view) else "move"
    lines = [stat("ap", phrase(f"forecast.{kind}", ap=move_cost(view, unit, move.to)), "label")]
    if harm := overwatch_damage(view, unit, move.to):
        lines.append(stat("sight", phrase("forecast.overwatch", damage=harm), "harm"))
    if sheltered := cover(after_move(view, unit, move.to), move.to):
        lines.append(stat("cover", phrase("forecast.cover", percent=sheltered)))
    if targets := {view.occupants[tile].uid for tile in reachable_after(view, move)}:
        lines.append(stat("range", phrase("forecast.targets", count=len(targets))))
    if remains := view.remains.get(move.to):
        gold = changed(player_changes(view, unit.player), "loot", remains[Loot].gold)
        lines.append(stat("gold", f"+{gold}"))
    return lines


def _of_skill(view: View, use: UseSkill) -> list[Node]:
    lines = []
    for uid, harm in harm_of(view, use).items():
        target = view.entities[uid]
        kills = harm >= target[Health].current
        words = phrase(
            "forecast.skill_kills" if kills else "forecast.skill_hits",
            unit=name_of(view.rules.prefabs[target.prefab]),
            damage=harm,
        )
        lines.append(stat("skull", words, "harm") if kills else stat("damage", words, "label"))
    impacts = skill_forecast(view, view.occupants[use.unit], use.target)
    for impact in impacts:
        if impact.target and isinstance(impact.effect, Mend):
            name = name_of(view.rules.prefabs[impact.target.prefab])
            lines.append(stat("health", phrase("forecast.heals", unit=name, hp=impact.amount), "label"))
    others = dict.fromkeys(impact.effect for impact in impacts if not isinstance(impact.effect, Harm | Mend))
    lines += [stat("skill", effect_words(effect, view.rules), "detail") for effect in others]
    return lines or [stat("warning", phrase("forecast.nothing"))]


def _of_merge(view: View, merge: Merge) -> list[Node]:
    plan = merge_plan(view, view.occupants[merge.unit], view.occupants[merge.onto])
    assert plan
    result = plan.results[0]
    words = phrase("forecast.merge", parts=len(plan.parts), results=len(plan.results))
    return [
        stat("merge", words, "label"),
        row(text("gold", name_of(view.rules.prefabs[result.prefab])), stat("star", stars_of(result), "gold")),
        row([stat(name, value) for name, value in figures(result)[:2]]),
    ]
