"""The rules of a unit's weapon and place that can refuse an attack, told beforehand."""

from collections.abc import Iterator

from components import Entity, Headquarters, Health, Phrase, Unsettled, View, Weapon
from systems.combat.breakdown import gets_no_cover
from systems.combat.queries import hq_matters, is_sheltered, weapon_rules
from systems.hooks import Caution
from systems.queries.board import in_reserve, is_unit
from systems.queries.classes import out_of_reach
from systems.queries.modifiers import stats, traits_of
from systems.queries.naming import caution, listed, name_in


def combat_cautions(view: View, thing: Entity) -> Iterator[Caution]:
    if Headquarters in thing and thing[Health].current <= 0:
        yield caution("skull", "ruin", "alert")
    if not is_unit(thing):
        return
    if is_sheltered(view, thing):
        yield caution("slots", "reserve" if in_reserve(view, thing.tile) else "sheltered")
    if weapon := thing.get(Weapon):
        yield from _firing(view, thing, weapon)
        yield from _targets(view, weapon)
    else:
        yield caution("attack", "unarmed", "limit")
    if high := [id for id in traits_of(thing) if id in out_of_reach(view.rules)]:
        yield caution("armour", "out_of_reach", traits=_names(view, high))
    if gets_no_cover(view, thing):
        yield caution("cover", "no_cover", "limit")


def _firing(view: View, unit: Entity, weapon: Weapon) -> Iterator[Caution]:
    rules, numbers = weapon_rules(view, weapon), stats(view, unit)
    if not rules.fires_after_moving:
        has_moved = Unsettled in unit and unit.owner == view.turn.player
        yield caution("attack", "moved", "alert") if has_moved else caution("move", "move_or_fire", "limit")
    if rules.needs_spotter:
        yield caution("sight", "spotter")
    if rules.needs_line and numbers.range > 1:
        yield caution("range", "line")
    if numbers.min_range > 1:
        yield caution("range", "min_range", reach=numbers.min_range)
    if rules.pounds:
        yield caution("shells", "pounds", "aside")
    reach = view.ruleset.combat.hq_reach
    if reach is not None and reach < numbers.range and hq_matters(view.ruleset):
        yield caution("hq", "hq_reach", "aside", reach=reach)
    if (percent := rules.against_hq * weapon.against_hq // 100) != 100:
        yield caution("hq", "against_hq", "aside", percent=percent)


def _targets(view: View, weapon: Weapon) -> Iterator[Caution]:
    if weapon.only:
        yield caution("attack", "hits_only", "limit", traits=_names(view, list(weapon.only)))
    elif missed := sorted(out_of_reach(view.rules).difference(weapon.reaches)):
        is_about = any(id in missed for one in view.units for id in traits_of(one))
        yield caution("attack", "cannot_hit", "limit" if is_about else "aside", traits=_names(view, missed))


def _names(view: View, ids: list[str]) -> Phrase:
    return listed([name_in(id, view.rules) for id in ids])
