"""How attacks, wounds and deaths show on the screen."""

import math
from collections.abc import Iterable, Iterator

import esper

from components import (
    Attack,
    Attacked,
    Catalog,
    Command,
    Damaged,
    Destroyed,
    Entity,
    Headquarters,
    Health,
    Phrase,
    Prefab,
    Promoted,
    Rank,
    Rules,
    Ruleset,
    Shot,
    Tile,
    View,
    Weapon,
)
from components.inputs import Selection
from systems.combat.queries import (
    can_aim,
    can_fire_from,
    cover,
    has_shot_left,
    is_hq_too_far,
    muzzle,
    targets,
    weapon_rules,
)
from systems.frontend.acting.actor import Actor, Beat, Scene, brief_scene, scene
from systems.frontend.acting.effects import burst, rising_number
from systems.frontend.acting.fighting import UNSEEN_HARM, explode, shoot, show_health
from systems.frontend.dangers import tiles_near
from systems.frontend.describing import rule_words
from systems.frontend.handlers.orders import aims_at, is_hostile, selected
from systems.frontend.hooks import (
    ADVICE,
    AIM_MARKS,
    BADGES,
    FORECAST,
    MARKS,
    ORDERS,
    RULEBOOK,
    UNIT_DETAILS,
    UNIT_LINES,
    UNIT_TAGS,
    Chapter,
)
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import harm_lines, stat
from systems.frontend.outcomes import FORESEEN
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.board import distance_to, is_unit, tiles_within
from systems.queries.classes import UNARMED, out_of_reach
from systems.queries.modifiers import stats, traits_of
from systems.queries.naming import name_in
from systems.queries.sight import line_between
from systems.queries.turns import allows, has_left, is_open
from systems.queries.words import joined, phrase
from systems.rules.preview import Preview
from systems.world import single

brief_scene(Promoted, "promotion", "reward")
FORESEEN[Promoted] = "level"


@ORDERS.add()
def _orders(view: View, unit: Entity, tile: Tile) -> Iterator[Command]:
    is_meant = is_hostile(view, unit, tile) if allows(view, "move") else view.turn.phase == "attack"
    if is_meant and not single(Selection).aiming:
        yield from (Attack(unit.tile, aim) for aim in aims_at(view, unit, tile))


@MARKS.add()
def _marks(view: View, unit: Entity, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    selection, ready = single(Selection), has_shot_left(unit) and can_fire_from(view, unit, unit.tile)
    if has_left(view, unit, "attack") and ready and not selection.aiming:
        # In an open turn, the range would lie on top of the moves.
        if not has_left(view, unit, "move"):
            within = tiles_within(view.board, unit.tile, stats(view, unit).range + len(unit.tiles) - 1)
            yield "range", [tile for tile in within if can_aim(view, unit, unit.tile, tile)]
        yield "attack", targets(view, unit)
        if (
            selection.cursor
            and selection.cursor in view.occupants
            and (not is_open(view) or is_hostile(view, unit, selection.cursor))
            and weapon_rules(view, unit[Weapon]).needs_line
        ):
            yield "path", line_between(muzzle(view, unit, unit.tile, selection.cursor), selection.cursor)


@AIM_MARKS.add()
def _storming_ground(view: View, plan: Preview | None) -> Iterator[tuple[str, Iterable[Tile]]]:
    """While the pointer is on an HQ that is too far away: from where it can be hit."""
    cursor, unit, reach = single(Selection).cursor, selected(), view.ruleset.combat.hq_reach
    if not (unit and cursor and reach) or single(Selection).aiming:
        return
    if is_hostile(view, unit, cursor) and is_hq_too_far(view, unit.tile, cursor):
        yield "range", tiles_near(view, view.occupants[cursor], reach)


@ADVICE.add(20)
def _too_far(view: View, unit: Entity) -> Iterator[Phrase]:
    if view.ruleset.combat.hq_reach and Weapon in unit and has_left(view, unit, "attack"):
        for hq in (hq for hq in view.hqs.values() if is_hostile(view, unit, hq.tile) and hq[Health].current):
            in_range = distance_to(unit.tile, hq) <= stats(view, unit).range
            if in_range and is_hq_too_far(view, unit.tile, hq.tile):
                yield phrase("guide.hq_too_far", reach=view.ruleset.combat.hq_reach)


@UNIT_DETAILS.add(2)
def _siege_weapon(view: View, unit: Entity) -> Iterator[Phrase]:
    if is_unit(unit):
        yield from _against_hq(view.rules.prefabs[unit.prefab], view.rules)


@UNIT_DETAILS.add(1)
def _safe_from_afar(view: View, thing: Entity) -> Iterator[Phrase]:
    if Headquarters in thing and (reach := view.ruleset.combat.hq_reach):
        yield phrase("unit.hq_reach", reach=reach)


@FORECAST.add()
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    if isinstance(attack := plan.command, Attack):
        target, weapon = view.occupants[attack.target], view.occupants[attack.unit][Weapon]
        left = plan.after.entities[target.uid][Health].current if target.uid in plan.after.entities else 0
        yield stat("damage", phrase("forecast.damage", damage=plan.harm()[target.uid]), "label")
        yield (
            stat("health", phrase("forecast.leaves", hp=left))
            if left
            else stat("skull", phrase("forecast.kills"), "harm")
        )
        if sheltered := cover(view, attack.target):
            yield stat(
                "cover", phrase("forecast.cover", percent=sheltered * weapon_rules(view, weapon).cover // 100)
            )
        yield from harm_lines(view, plan, but=target.uid)


@BADGES.add()
def _badges(entity: int) -> Iterator[tuple[str, int, int, int]]:
    if (rank := esper.try_component(entity, Rank)) and rank.level > 1:
        yield "rank", rank.level - 2, -1, 18


@UNIT_TAGS.add(20)
def _kind(view: View, unit: Entity) -> Iterator[Node]:
    if (weapon := unit.get(Weapon)) and view.ruleset.combat.direct != view.ruleset.combat.shells:
        yield stat(weapon.kind, phrase(f"weapon.{weapon.kind}"))


@UNIT_LINES.add(6)
def _reach(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    for id in traits_of(unit):
        if id in out_of_reach(rules):
            yield phrase("unit.out_of_reach", trait=name_in(id, rules))
    weapon = unit.get(Weapon) or UNARMED
    for key, ids in (
        ("unit.hits_only", weapon.only),
        ("unit.reaches", () if weapon.only else weapon.reaches),
    ):
        if ids:
            yield phrase(key, traits=joined("list", [name_in(id, rules) for id in ids]))


def _against_hq(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    """The share of a weapon that has its own, together with that of its kind."""
    if (weapon := unit.get(Weapon)) and weapon.against_hq != UNARMED.against_hq:
        kind = getattr(rules.ruleset.combat, weapon.kind)
        yield phrase("unit.against_hq", percent=weapon.against_hq * kind.against_hq // 100)


UNIT_LINES.add(7)(_against_hq)


@RULEBOOK.add(60)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    growth, combat = rules.promotions, rules.combat
    promotion = growth and rule_words("promotion", level=1 + len(growth), percent=growth[0])
    yield "goal", "trophy", [combat.hq_reach is not None and rule_words("hq_reach", reach=combat.hq_reach)]
    near = combat.hq_reach is not None and rule_words("attack_near", reach=combat.hq_reach)
    yield "attacking", "attack", [near or rule_words("attack"), promotion]
    if combat.direct != combat.shells:
        kinds = {"direct": combat.direct, "shells": combat.shells, "assault": combat.assault}
        siege = rule_words("against_hq", **{name: kind.against_hq for name, kind in kinds.items()})
        yield "weapons", "direct", [*(rule_words(name, kind) for name, kind in kinds.items()), siege]


@scene.register
def _attacked(event: Attacked, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    yield from shoot(
        actor, resources.look(event.prefab, Shot) or Shot(), event.at, event.target, [event.target], resources
    )


@scene.register
def _damaged(event: Damaged, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    if event.cause in UNSEEN_HARM:
        burst(resources.theme.effects.ruin, actor.pose.x, actor.pose.y)
        cue(UNSEEN_HARM[event.cause])
    cue("hit")
    rising_number(-event.amount, resources.theme.inks.harm, actor.pose.x, actor.pose.y)
    show_health(actor, event.hp)

    def flinch(progress: float) -> None:
        actor.play("hit", progress)
        actor.pose.light = 1 + 3 * max(0, 1 - 2 * progress)
        actor.gauge.hp = event.hp + event.amount * (1 - progress)

    yield Beat(resources.theme.pace.hit, flinch)


RUIN_BLASTS = ((-0.5, -0.4), (0.5, 0.3), (0.3, -0.5), (-0.4, 0.5), (0, 0))


@scene.register
def _destroyed(event: Destroyed, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    pose = actor.pose
    if esper.has_component(actor.entity, Headquarters):
        for dx, dy in RUIN_BLASTS:
            burst(resources.theme.effects.ruin, pose.x + dx, pose.y + dy)
            explode(pose.x + dx, pose.y + dy, 100)
            yield Beat(resources.theme.pace.fall / 3)
        actor.play("ruined", 0)
        yield Beat(resources.theme.pace.fall * 2)
        return

    def fall(progress: float) -> None:
        if not actor.play("fall", min(1, progress * 1.4)):
            pose.angle = (1 if pose.left else -1) * math.pi / 2 * min(1, progress * 2) ** 2
        pose.opacity = min(1, 4 * (1 - progress))

    cue("fall")
    actor.gauge.hp = 0
    yield Beat(resources.theme.pace.fall, fall)
