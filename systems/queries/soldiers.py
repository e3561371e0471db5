"""Named soldiers, and what units carry."""

from components import Entity, Health, Prefab, Rules, Ruleset, View
from components.veterans import Carries, Departed, Departure, Soldier, experience_steps
from systems.queries.growth import level_of, stars_of


def carried_by(unit: Entity | Prefab) -> tuple[str, ...]:
    """The ids of its perks and kit."""
    carries = unit.get(Carries)
    return carries.ids if carries else ()


def carried_prefabs(rules: Rules, unit: Entity, kind: str = "") -> list[Prefab]:
    """Its perks and kit, or only those of one kind."""
    return [rules.prefabs[id] for id in carried_by(unit) if kind in ("", rules.prefabs[id].kind)]


def personal_parts(unit: Entity) -> list[Soldier | Carries]:
    """What tells it from others of its kind: its name and record, and what it carries."""
    return [unit.parts[kind] for kind in (Soldier, Carries) if kind in unit.parts]


def own_name(view: View, uid: int | None) -> str:
    """The name of the unit with this uid, if it has one. It may have left the match."""
    if uid is not None and (unit := view.entities.get(uid)):
        return unit[Soldier].name if Soldier in unit else ""
    gone = (one for seat in view.players if Departed in seat for one in seat[Departed].soldiers)
    return next((one.soldier.name for one in gone if one.uid == uid), "")


def rises_by_experience(ruleset: Ruleset, unit: Entity) -> bool:
    """Whether its record decides its level, in place of each kill giving one."""
    return Soldier in unit and bool(experience_steps(ruleset))


def level_for(ruleset: Ruleset, experience: int) -> int:
    """The level that so many kills and battles have earned."""
    return 1 + sum(needed <= experience for needed in _steps(ruleset))


def experience_lacking(ruleset: Ruleset, level: int, experience: int) -> int | None:
    """The kills or battles to the next level, or `None` if experience leads no further."""
    return next((max(1, needed - experience) for needed in _steps(ruleset)[level - 1 :]), None)


def wounds_of(unit: Entity) -> int:
    """The percent of HP that it lacks. A scratch counts, and the last HP is kept."""
    return min(99, 100 - 100 * unit[Health].current // unit[Health].max)


def departure_of(unit: Entity, fell: bool) -> Departure:
    state = level_of(unit), stars_of(unit), wounds_of(unit)
    return Departure(unit.uid, unit[Soldier], unit.prefab, fell, *state)


def _steps(ruleset: Ruleset) -> tuple[int, ...]:
    return experience_steps(ruleset)[: len(ruleset.promotions)]
