"""From which tiles a unit could hit a target in this turn, and which of them is best."""

from typing import NamedTuple

from components import ActionPoints, Attack, Entity, Health, Move, Tile, View, Weapon
from systems.combat.queries import can_fire_from, cover, damage, has_shot_left, targets
from systems.frontend.planning.waiting import Shots, after_shots, waiting_shots
from systems.frontend.planning.waiting import attack_on as attack_on
from systems.frontend.threats.amounts import LEEWAY, is_deadly, threats_at
from systems.frontend.threats.places import placed
from systems.hooks import HARM_ON_ARRIVAL
from systems.movement.queries import destinations, moves_of
from systems.queries.board import distance_to, tiles_at
from systems.queries.fog import is_hidden, seen_tiles
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.queries.turns import allows, during, has_left, has_used
from systems.rules.preview import Preview, preview


class Played(NamedTuple):
    """One command of a plan, and the view that it would be played on."""

    view: View
    preview: Preview


class Merit(NamedTuple):
    """What speaks for a firing tile, the weightiest first. More is better. Each has a text `post.<name>`."""

    fires: bool
    survives: bool
    kills: bool
    stays: bool
    damage: int
    unhurt: int
    safe: bool
    flag: bool
    danger: int
    cover: int
    near: int


def attack_is_ahead(view: View) -> bool:
    phases = view.ruleset.phases
    return allows(view, "attack") or "attack" in phases[phases.index(view.turn.phase) :]


@per_view
def firing_tiles(view: View, unit: Entity) -> dict[int, list[Tile]]:
    """By each target's uid: the tiles from which the unit could hit it, its own included."""
    if not (has_shot_left(unit) and attack_is_ahead(view)) or has_used(unit[ActionPoints], "attack"):
        return {}
    spare = unit[ActionPoints].left - unit[Weapon].ap
    walks = destinations(view, unit) if has_left(view, unit, "move") else {}
    foes = [one for one in (*view.units, *view.hqs.values()) if are_enemies(view, unit.owner, one.owner)]
    reach, found = stats(view, unit).range + LEEWAY + len(unit.tiles), dict[int, list[Tile]]()
    for corner in (unit.tile, *(tile for tile, cost in walks.items() if cost <= spare)):
        if can_fire_from(view, unit, corner) and any(distance_to(corner, foe) <= reach for foe in foes):
            there, moved = _standing_on(view, unit, corner)
            for target in {there.occupants[tile] for tile in targets(there, moved)}:
                if corner == unit.tile or _stays_in_sight(there, target, unit.player):
                    found.setdefault(target.uid, []).append(corner)
    return found


def ranked(view: View, unit: Entity, target: Entity) -> dict[Tile, Merit]:
    """The firing tiles, the best first."""
    return _ranked(view, unit, target, shots_before(view, unit, target))


@per_view
def _ranked(view: View, unit: Entity, target: Entity, earlier: Shots) -> dict[Tile, Merit]:
    """Of those that promise the same shot, only one is played through."""
    posts = firing_tiles(view, unit).get(target.uid, [])
    drawn, samples, merits = dict(HARM_ON_ARRIVAL(view, unit, posts)), dict[object, Tile](), {}
    for post in posts:
        there, moved = _standing_on(view, unit, post)
        kind = (
            damage(there, moved, target.tile),
            distance_to(post, target),
            drawn.get(post),
            post == unit.tile,
        )
        merits[post] = _merit(view, unit, target, post, samples.setdefault(kind, post), earlier)
    # A trap on the way to one tile says nothing of the others, so the winner must win by its own outcome.
    while merits:
        best = max(merits, key=merits.__getitem__)
        if (own := _merit(view, unit, target, best, best, earlier)) == merits[best]:
            break
        merits[best] = own
    return dict(sorted(merits.items(), key=lambda item: item[1], reverse=True))


def reason_for(merits: dict[Tile, Merit], post: Tile) -> str | None:
    """The name of the weightiest merit in which the best tile beats another. Other tiles have none."""
    if post != next(iter(merits)):
        return None
    columns = zip(Merit._fields, merits[post], zip(*merits.values(), strict=True), strict=True)
    return next((name for name, own, others in columns if own == max(others) > min(others)), None)


def is_as_good(one: Merit, best: Merit) -> bool:
    """Whether a tile loses nothing by the shot, and does not put the unit in deadly danger needlessly."""
    names = "fires", "survives", "kills", "damage", "unhurt", "safe"
    return all(getattr(one, name) >= getattr(best, name) for name in names)


@per_view
def played(view: View, unit: Entity, target: Entity, post: Tile, earlier: Shots) -> tuple[Played, ...]:
    """The walk, if there is one, and then the shot, if the walk and the earlier shots leave it possible."""
    steps, now = [], view
    if post != unit.tile:
        steps.append(Played(view, preview(view, Move(unit.tile, post))))
        now = steps[0].preview.after
    now = after_shots(now, earlier)
    now = now if allows(now, "attack") else during(now, "attack")
    shooter, prey = now.entities.get(unit.uid), now.entities.get(target.uid)
    if not (shooter and prey and shooter.tiles[:1] == (post,) and prey.tiles):
        return tuple(steps)
    if why_not(now, attack := attack_on(now, shooter, prey)) is None:
        steps.append(Played(now, preview(now, attack)))
    return tuple(steps)


def is_doomed(view: View, unit: Entity, target: Entity) -> bool:
    """Whether the shots that other units wait to fire will destroy it."""
    left = after_shots(view, waiting_shots(view, unit)).entities.get(target.uid)
    return left is None or not left[Health].current


def shots_before(view: View, unit: Entity, target: Entity) -> Shots:
    """One at a doomed target is fired only if the others are called off, so it is planned without them."""
    shots = waiting_shots(view, unit)
    return tuple(one for one in shots if one[1] != target.uid) if is_doomed(view, unit, target) else shots


def _merit(view: View, unit: Entity, target: Entity, post: Tile, sample: Tile, earlier: Shots) -> Merit:
    steps = played(view, unit, target, sample, earlier)
    after = steps[-1].preview.after if steps else view
    left, prey = after.entities.get(unit.uid), after.entities.get(target.uid)
    threats = threats_at(view, unit, post)
    danger = sum(one.amount for one in threats if not one.source or one.source.uid in after.entities)
    return Merit(
        fires=any(isinstance(step.preview.command, Attack) for step in steps),
        survives=left is not None,
        kills=prey is None or not prey[Health].current,
        stays=post == unit.tile,
        damage=sum(step.preview.harm()[target.uid] for step in steps),
        unhurt=-sum(step.preview.harm()[unit.uid] for step in steps),
        safe=left is not None and not is_deadly(left, danger),
        flag=any(tile in flag.tiles for flag in view.flags for tile in tiles_at(unit, post)),
        danger=-danger,
        cover=cover(_standing_on(view, unit, post)[0], post),
        near=-(moves_of(view, unit).cost_to(post) or 0),
    )


@per_view
def _standing_on(view: View, unit: Entity, corner: Tile) -> tuple[View, Entity]:
    return placed(view, unit, corner)


def _stays_in_sight(there: View, target: Entity, player: int) -> bool:
    """Under fog, walking away may lose sight of it."""
    if there.seen is None:
        return True
    return not (seen_tiles(there, player).isdisjoint(target.tiles) or is_hidden(there, target, player))
