"""How the steps of the other features become triggers."""

from collections.abc import Iterator

from components import (
    Attack,
    Crossed,
    Damage,
    Death,
    Dig,
    Entity,
    Heal,
    Health,
    Notice,
    Position,
    Promote,
    Rules,
    SetOff,
    Step,
    TakeFlags,
    Tile,
    TurnEnd,
    TurnStart,
    View,
    Walk,
    Wound,
)
from components.abilities import NoticeLater, NoticeNew
from systems.abilities.queries import listeners, occasion_for
from systems.effects.queries import impacts
from systems.feature import REGISTRY
from systems.flags.queries import flags_to_take
from systems.queries.board import has_room
from systems.queries.growth import promoted
from systems.queries.holders import holders, rank_of
from systems.queries.lasting import abilities_in, awaited_triggers
from systems.queries.memo import per_rules, per_view
from systems.queries.sides import players_left
from systems.queries.walking import free_part
from systems.rules.snapshots import number_of, on_board, snapshot


def _is_heard(trigger: str) -> bool:
    """Whether it is worth the work to give this notice: an ability or a plug-in may wait for it."""
    return trigger in awaited_triggers(snapshot().rules) or Notice in REGISTRY.reactions


def set_off(step: Step) -> list[Step]:
    return [SetOff()]


def turn_began(step: TurnStart) -> Iterator[Step]:
    view = snapshot()
    if step.player == players_left(view)[0]:
        yield from (Notice("round_began", view.hqs[step.player]), SetOff())
    yield from (Notice("turn_began", view.hqs[step.player]), SetOff())


def turn_ended(step: TurnEnd) -> list[Step]:
    return [Notice("turn_ended", snapshot().hqs[step.player]), SetOff()]


def aiming(attack: Attack) -> list[Step]:
    view = snapshot()
    return [Notice("targeted", view.occupants[attack.target], view.occupants[attack.unit]), SetOff()]


def shot(step: Damage) -> Iterator[Step]:
    if (
        step.cause in ("weapon", "overwatch")
        and (unit := on_board(step.source))
        and (target := on_board(step.target))
    ):
        yield from (Notice("fired", unit, target), Notice("attacked", target, unit))


def wounded(wound: Wound) -> Iterator[Step]:
    if wound.amount and (target := on_board(wound.target)):
        source = on_board(wound.source)
        yield Notice("took_damage", target, source, wound.amount, wound.cause)
        if source and source.uid != target.uid:
            yield Notice("dealt_damage", source, target, wound.amount, wound.cause)


def died(death: Death) -> Iterator[Step]:
    source = on_board(death.source)
    yield Notice("destroyed", death.victim, source)
    if death.killer is not None:
        # A kill by fire, or by a unit that is gone, is the side's.
        yield Notice(
            "killed", source if source and Health in source else snapshot().hqs[death.killer], death.victim
        )
        if source and Health not in source:
            yield Notice("killed", source, death.victim)


def rising(step: Promote) -> Iterator[Step]:
    if (unit := on_board(step.unit)) and promoted(snapshot().ruleset, unit) is not unit:
        yield NoticeLater("promoted", step.unit)


def healing(step: Heal) -> Iterator[Step]:
    if (unit := on_board(step.target)) and (
        gain := min(step.amount, unit[Health].max - unit[Health].current)
    ):
        yield Notice("healed", unit, amount=gain)


def digging(step: Dig) -> list[Step]:
    return [NoticeLater("dug", number_of(snapshot().occupants[step.unit]))]


def bringing(step: object) -> list[Step]:
    return [NoticeNew(frozenset(snapshot().entities))]


def taking_flags(step: TakeFlags) -> Iterator[Step]:
    view = snapshot()
    for flag in flags_to_take(view, step.player):
        units = [unit for unit in view.army(step.player) if not {*unit.tiles}.isdisjoint(flag.tiles)]
        for unit in sorted(units, key=lambda unit: rank_of(view, unit))[:1]:
            yield from (Notice("captured", flag, unit), Notice("captured", unit, flag))


def crossing(step: Crossed) -> list[Step]:
    unit = on_board(step.unit) if _is_heard("entered") else None
    return [one for tile in step.tiles for one in _entering(snapshot(), unit, tile)] if unit else []


def _entering(view: View, unit: Entity, tile: Tile) -> list[Notice]:
    there = unit.having(Position(*tile))
    things = {thing.uid: thing for covered in there.tiles for thing in _lying(view).get(covered, ())}
    return [Notice("entered", there), *(Notice("entered", thing, there) for thing in things.values())]


@per_view
def _lying(view: View) -> dict[Tile, list[Entity]]:
    """The clouds, flags and buildings on each tile."""
    found: dict[Tile, list[Entity]] = {}
    for thing in (thing for thing in holders(view) if Health not in thing):
        for tile in thing.tiles:
            found.setdefault(tile, []).append(thing)
    return found


def stopping(step: Walk) -> list[Step]:
    """A shorter walk, if an ability that `stops` would fire on the way."""
    view, unit = snapshot(), on_board(step.unit)
    if unit is None or not can_stop(view.rules):
        return []
    for index, tile in enumerate(step.path[1:-1], 1):
        if has_room(view, unit, tile) and _stops(view, unit, tile):
            return [Walk(step.unit, step.path[: index + 1])]
    return []


@per_rules
def can_stop(rules: Rules) -> bool:
    return any(ability.stops for ability in abilities_in(rules))


def _stops(view: View, unit: Entity, tile: Tile) -> bool:
    for notice in _entering(view, unit, tile):
        for listener in (one for one in listeners(view, notice) if one.held.ability.stops):
            occasion = occasion_for(view.having(unit.having(Position(*tile))), listener, notice)
            effects = listener.held.ability.effects
            if occasion and (not effects or any(any(impacts(one, occasion)) for one in effects)):
                return True
    return False


def walking(step: Walk) -> Iterator[Step]:
    view, unit = snapshot(), on_board(step.unit)
    if (
        unit
        and _is_heard("moved")
        and unit.tile == step.path[0]
        and not stopping(step)
        and (tiles := len(free_part(view, unit, step.path)) - 1)
    ):
        yield NoticeLater("moved", step.unit, tiles)
