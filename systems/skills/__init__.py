"""Skills: what a unit does in place of an attack, for morale."""

from collections.abc import Iterator
from dataclasses import replace

from components import SkillUsed, Tile, UseExtraSkill, UsePower, UseSkill
from components import skills as records
from systems.feature import Feature, PlayerCommand, UnitCommand
from systems.skills.checks import extra_uses, power_uses, uses, why_not_use_power, why_not_use_skill
from systems.skills.system import SkillSystem


def _part_in_sight(event: SkillUsed, seen: frozenset[Tile]) -> Iterator[SkillUsed]:
    if {event.at, event.target} <= seen:
        yield replace(event, tiles=tuple(tile for tile in event.tiles if tile in seen))


FEATURE = Feature(
    "skills",
    records,
    SkillSystem,
    commands=[
        UnitCommand(UseSkill, why_not_use_skill, uses, order=40, phase="attack", exact=True, free=True),
        UnitCommand(
            UseExtraSkill, why_not_use_skill, extra_uses, order=41, phase="attack", exact=True, free=True
        ),
        PlayerCommand(UsePower, why_not_use_power, power_uses, order=110),
    ],
    witnesses={SkillUsed: _part_in_sight},
    display=f"{__name__}.display",
)
