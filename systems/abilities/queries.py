"""Which abilities a trigger sets off, and on what occasion."""

from collections.abc import Iterator
from typing import NamedTuple

from components import Ability, Entity, Health, Notice, Occasion, Position, Tile, View
from components.abilities import TRIGGERS
from components.requirements import Corners
from systems.abilities.census import census
from systems.effects.queries import area_of
from systems.effects.questions import all_hold, gap
from systems.queries.board import all_tiles, is_inside, is_unit, nearest_tile
from systems.queries.holders import Held, held_by, held_by_side, rank_of, use_of
from systems.queries.lasting import awaited_triggers
from systems.queries.memo import per_view
from systems.queries.sides import are_enemies, players_left


class Listener(NamedTuple):
    held: Held
    actor: Entity
    user: Entity
    """What counts its uses: the actor, or the seat for a side's ability."""


def listeners(view: View, notice: Notice) -> Iterator[Listener]:
    """Those who wait for this trigger. Some are not near enough, or on the wrong side: see `occasion_for`."""
    if notice.trigger not in awaited_triggers(view.rules):
        return
    yield from _bystanders(view, notice.trigger)
    if TRIGGERS[notice.trigger].of_side:
        return
    then, actor = notice.subject, as_it_is(view, notice.subject)
    if actor.owner not in players_left(view):
        return
    is_there = bool((now := view.entities.get(then.uid)) and now.tiles)
    if notice.trigger == "attacked" and not is_there:
        return
    acts = is_there or notice.trigger == "destroyed"
    if notice.trigger == "entered" and is_there and is_unit(then):
        # It happened on a tile that the unit may have left since.
        actor = actor.having(then[Position])
    waiting = [(held, actor) for held in held_by(view, then) if acts]
    for held in held_by_side(view, actor.player) if Health in actor else ():
        if not held.ability.each:
            waiting.append((held, view.players[actor.player]))
        elif acts and is_unit(actor):
            waiting.append((held, actor))
    for held, user in waiting:
        if held.ability.when == notice.trigger and held.ability.whose == "self":
            yield Listener(held, actor, user)


@per_view
def _bystanders(view: View, trigger: str) -> list[Listener]:
    """Those who wait for a turn, or for what happens to others."""
    summaries = census(view).summaries
    things = [view.entities[uid] for uid, summary in summaries.items() if trigger in summary.waiting]
    return [
        Listener(held, thing, view.players[thing.player] if by_seat else thing)
        for thing in sorted(things, key=lambda thing: rank_of(view, thing))
        for held, by_seat in summaries[thing.uid].waiting[trigger]
    ]


def as_it_is(view: View, thing: Entity) -> Entity:
    """The thing now, or as it was if it has left the board."""
    now = view.entities.get(thing.uid)
    return now if now and now.tiles else thing


def occasion_for(view: View, listener: Listener, notice: Notice) -> Occasion | None:
    """The occasion on which the listener's ability would fire, or `None` if it would not."""
    (held, actor, user), subject = listener, as_it_is(view, notice.subject)
    ability, use = held.ability, use_of(user, held.key)
    if use.wait or (ability.uses and use.times >= ability.uses) or not _concerns(view, listener, notice):
        return None
    if ability.within is not None and gap(actor, subject) > ability.within:
        return None
    other = as_it_is(view, notice.other) if notice.other else None
    if ability.whose != "self" and not TRIGGERS[notice.trigger].of_side:
        other = other or subject
    bare = Occasion(
        view,
        held.source,
        actor,
        actor.tile,
        actor.tile,
        (),
        other,
        subject,
        None,
        notice.amount,
        notice.cause,
    )
    return placed(ability, bare) if all_hold(ability.if_, ability.unless, bare) else None


def _concerns(view: View, listener: Listener, notice: Notice) -> bool:
    held, actor, _ = listener
    subject, whose = as_it_is(view, notice.subject), held.ability.whose
    if notice.trigger == "round_began":
        return True
    is_own = actor.owner == subject.owner if TRIGGERS[notice.trigger].of_side else actor.uid == subject.uid
    hostile = are_enemies(view, actor.owner, subject.owner)
    return {"self": is_own, "enemy": hostile, "friend": not hostile and not is_own, "any": True}[whose]


def is_neutral(view: View, listener: Listener) -> bool:
    """Whether it is a ruleset's `round_began`, which every side has at the same moment."""
    held, own = listener.held, view.ruleset.abilities
    is_the_rulesets = held.source == view.ruleset.id or bool(own and held.source in own.list)
    ability = held.ability
    return is_the_rulesets and ability.when == "round_began" and ability.player is None and not ability.each


def placed(ability: Ability, occasion: Occasion) -> Occasion | None:
    """The occasion with the ability's centre and area, or `None` if the party at its centre is missing."""
    view, actor, origin = occasion.view, occasion.actor, occasion.origin
    if (party := occasion.party(ability.at)) is None:
        return None
    centre = origin if party.uid == actor.uid else nearest_tile(party, origin)
    if (corners := ability.area) is None:
        return occasion._replace(
            centre=centre, area=area_of(view, actor, origin, centre, ability.shape, ability.size)
        )
    (left, top), (right, bottom) = corners
    area = _rectangle(view, corners)
    return occasion._replace(centre=((left + right) // 2, (top + bottom) // 2), area=area)


@per_view
def _rectangle(view: View, corners: Corners) -> tuple[Tile, ...]:
    return tuple(tile for tile in all_tiles(view) if is_inside(corners, tile))
