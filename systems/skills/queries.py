"""Which skills there are, where one can be aimed, and which tiles it covers.

A `skill` argument is the id of an extra skill or a power. Without it, that of the unit's `Morale` is meant.
"""

from components import (
    Advance,
    Building,
    Entity,
    Headquarters,
    Morale,
    Occasion,
    Phrase,
    Purse,
    Skill,
    Tile,
    View,
    Weapon,
)
from systems.combat.queries import can_aim, can_be_hit, can_fire_from, is_hq_too_far
from systems.counters.queries import value_for
from systems.effects.placing import landing
from systems.effects.queries import area_of, standing_at, tiles_of
from systems.effects.questions import all_hold
from systems.queries.board import distance, is_unit, on_field, tiles_at, tiles_within
from systems.queries.holders import side_sources, sources_of, use_of
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.refusals import about_unit, why_forbidden
from systems.queries.sides import are_enemies
from systems.queries.sight import clear_line
from systems.queries.words import name_of, phrase


def skill_id(view: View, unit: Entity, skill: str = "") -> str:
    """The id itself, or else that of the skill for which the unit gathers morale, if it does."""
    return skill or (unit[Morale].skill if Morale in unit and view.ruleset.morale else "")


def skill_of(view: View, unit: Entity, skill: str = "") -> Skill | None:
    id = skill_id(view, unit, skill)
    return view.rules.prefabs[id][Skill] if id else None


def extra_skills(view: View, thing: Entity) -> list[str]:
    """The skills in its `Abilities` and in those lent to it. An HQ also has those of its side."""
    if not has_abilities(view.rules):
        return []
    sources = sources_of(view, thing) + (side_sources(view, thing.player) if Headquarters in thing else [])
    return list(dict.fromkeys(id for _, abilities in sources for id in abilities.skills))


@per_view
def powers(view: View, player: int) -> list[tuple[Entity, str]]:
    """The skills of the player's side, HQ and buildings, each with the HQ or the building that uses it."""
    if not has_abilities(view.rules):
        return []
    owned = sorted((one for one in view.holding(Building) if one.owner == player), key=lambda one: one.tile)
    return [(holder, id) for holder in (view.hqs[player], *owned) for id in extra_skills(view, holder)]


def user_of(view: View, holder: Entity) -> Entity:
    """What counts the uses of its skills. For an HQ that is the seat, which fog hides."""
    return view.players[holder.player] if Headquarters in holder else holder


def why_not_ready(view: View, holder: Entity, skill: str = "") -> Phrase | None:
    """The reason why it cannot pay for a skill that it has, or has to wait for it, or `None`."""
    prefab = view.rules.prefabs[skill_id(view, holder, skill)]
    rules, morale = prefab[Skill], (holder.get(Morale) or Morale("")).current
    if morale < morale_cost(view, holder, rules):
        return about_unit(view, holder, "refusal.no_morale", cost=rules.morale, morale=morale)
    if not has_abilities(view.rules):
        return None
    use, gold = (
        use_of(user_of(view, holder), prefab.id),
        (view.players[holder.player].get(Purse) or Purse(0)).gold,
    )
    if rules.charges and use.times >= rules.charges:
        return phrase("refusal.no_charges", skill=name_of(prefab))
    if use.wait:
        return phrase("refusal.cooling_down", skill=name_of(prefab), turns=use.wait)
    for counter, cost in rules.spends.items():
        if (held := value_for(view, holder, counter)) < cost:
            name = name_of(view.rules.prefabs[counter])
            return phrase("refusal.counter_short", skill=name_of(prefab), counter=name, cost=cost, held=held)
    if gold < rules.gold:
        return phrase("refusal.too_dear", cost=rules.gold, gold=gold)
    return why_forbidden(view, holder, "skill")


def morale_cost(view: View, holder: Entity, skill: Skill) -> int:
    return skill.morale if view.ruleset.morale and is_unit(holder) else 0


def has_morale(view: View, unit: Entity) -> bool:
    """Whether the unit has a skill, and the morale and all else that it costs."""
    skill = skill_of(view, unit)
    if skill is None or unit[Morale].current < skill.morale:
        return False
    return not has_abilities(view.rules) or why_not_ready(view, unit) is None


def skill_ap(unit: Entity, skill: Skill | None = None) -> int:
    """Unless it says otherwise, a skill takes the action points of the attack that it replaces."""
    if skill and (skill.ap is not None or skill.free):
        return skill.ap or 0
    return (unit.get(Weapon) or Weapon(0, 0)).ap


def skill_range(view: View, unit: Entity, skill: Skill) -> int:
    if skill.range is not None:
        return skill.range
    return stats(view, unit).range if is_unit(unit) else view.board.width + view.board.height


def skill_targets(view: View, unit: Entity, origin: Tile | None = None, skill: str = "") -> list[Tile]:
    """Where the unit could aim a skill, from its tile or after a move. What it costs is not asked."""
    rules, origin = skill_of(view, unit, skill), origin or unit.tile
    if rules is None:
        return []
    if rules.target == "self":
        tiles = [origin]
    elif rules.target in ("enemy", "friend", "reserve"):
        tiles = sorted({origin, *view.occupants})
    else:
        reach = skill_range(view, unit, rules) + distance(unit.tiles[0], unit.tiles[-1])
        tiles = list(tiles_within(view.board, origin, reach))
    return [tile for tile in tiles if can_target(view, unit, rules, origin, tile)]


def can_target(view: View, unit: Entity, skill: Skill, origin: Tile, tile: Tile) -> bool:
    if (is_unit(unit) and origin in view.zones) or not suits(view, unit, skill, origin, tile):
        return False
    if not (is_aimed(view, unit, skill, origin, tile) and meets_conditions(view, unit, skill, origin, tile)):
        return False
    advances = (effect for effect in skill.effects if isinstance(effect, Advance))
    return all(is_unit(unit) and landing(view, unit, origin, tile, advance) for advance in advances)


def is_aimed(view: View, unit: Entity, skill: Skill, origin: Tile, tile: Tile) -> bool:
    """Whether the tile is within reach, with the line that the skill needs."""
    if skill.target == "self":
        return True
    if skill.range is None and is_unit(unit):
        return can_fire_from(view, unit, origin) and can_aim(view, unit, origin, tile)
    start = min(tiles_at(unit, origin), key=lambda part: distance(part, tile))
    in_reach = distance(start, tile) <= skill_range(view, unit, skill)
    if skill.target == "enemy" and is_hq_too_far(view, start, tile):
        return False
    return in_reach and (not skill.needs_line or clear_line(view, start, tile))


def meets_conditions(view: View, unit: Entity, skill: Skill, origin: Tile, tile: Tile) -> bool:
    if not (skill.if_ or skill.unless):
        return True
    other = standing_at(view, unit, origin, tile)
    return all_hold(skill.if_, skill.unless, Occasion(view, "", unit, origin, tile, (), other, target=other))


def suits(view: View, unit: Entity, skill: Skill, origin: Tile, tile: Tile) -> bool:
    """Whether the tile holds what the skill is aimed at."""
    there = standing_at(view, unit, origin, tile)
    match skill.target:
        case "self":
            return tile == origin
        case "enemy":
            return there is not None and can_be_hit(view, unit, there)
        case "friend":
            friendly = there is not None and not are_enemies(view, unit.owner, there.owner)
            return friendly and tile not in view.zones
        case "reserve":
            return there is not None and is_unit(there) and there.owner == unit.owner and tile in view.zones
        case "free":
            return there is None and on_field(view, tile)
        case "tile":
            aimless = tile == origin and skill.shape in ("line", "across")
            return not aimless and (on_field(view, tile) or (there is not None and Headquarters in there))


def skill_occasion(
    view: View, unit: Entity, target: Tile, origin: Tile | None = None, skill: str = ""
) -> Occasion:
    """One use of a skill that the unit has."""
    id, origin = skill_id(view, unit, skill), origin or unit.tile
    rules = view.rules.prefabs[id][Skill]
    area = area_of(view, unit, origin, target, rules.shape, rules.size)
    return Occasion(
        view, id, unit, origin, target, area, standing_at(view, unit, origin, target), is_skill=True
    )


def skill_area(
    view: View, unit: Entity, target: Tile, origin: Tile | None = None, skill: str = ""
) -> list[Tile]:
    """The tiles that the skill covers when it is aimed here."""
    has_it = skill_id(view, unit, skill)
    return list(tiles_of(skill_occasion(view, unit, target, origin, skill))) if has_it else []
