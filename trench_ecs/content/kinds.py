"""What the game takes for granted about each kind of definition."""

from components import (
    Ability,
    Cloud,
    Component,
    Count,
    Doctrine,
    Flag,
    Headquarters,
    Health,
    Loot,
    MovementType,
    Size,
    Skill,
    Trait,
    Trench,
)
from components.veterans import Kit, Perk

# The rules tell things on the board apart by these components. So each kind needs its own, and no other's.
NEEDS: dict[str, tuple[type[Component], ...]] = {
    "unit": (Health,),
    "hq": (Headquarters, Health),
    "trench": (Trench,),
    "remains": (Loot,),
    "terrain": (),
    "flag": (Flag,),
    "cloud": (Cloud,),
    "skill": (Skill,),
    "trait": (Trait,),
    "doctrine": (Doctrine,),
    "ability": (Ability,),
    "counter": (Count,),
    "movement": (MovementType,),
    "kit": (Kit,),
    "perk": (Perk,),
}
TELLING = (
    *(Health, Headquarters, Size, Trench, Loot, Flag, Cloud),
    *(Skill, Trait, Doctrine, Ability, Count, MovementType, Kit, Perk),
)

ESSENTIAL = ("hq", "trench", "remains", "flag", "skill", "trait", "map")
"""No match can be played if an id that its rules name as one of these is of another kind."""
ASKED_FOR = ("theme", "en", "classic", "frontline")
"""The ids without which the game does not start."""
