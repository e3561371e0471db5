"""The icons of conditions. Each comes from what its condition does, so a mod's conditions have one too."""

from collections.abc import Iterator

from components import (
    Afflict,
    Boost,
    Condition,
    Conditions,
    Effect,
    Endure,
    Entity,
    Forbid,
    Hide,
    Immunity,
    Lend,
    Modifier,
    Rules,
    Skill,
    View,
)
from components.badges import Sign
from systems.frontend.legend import LEGEND, SIGNS, Key, sample, wearing
from systems.queries.lasting import abilities_in
from systems.queries.sides import are_enemies

Nature = tuple[str, bool]
"""One of `GLYPHS`, or `burning`, and whether it is good for the unit."""

BOOSTED, WEAKENED, BURNING = range(3)
"""The frames of the theme's picture `status`."""
GLYPHS = "damage", "range", "movement", "sight", "defence", "cover", "healing", "forbid", "immunity", "other"
"""The frames of the theme's pictures `good_condition` and `bad_condition`."""
OF_STATS = {"armour": "defence", "damage_taken": "defence", "trench_cover": "cover"}
OF_EFFECTS: dict[type, Nature] = {
    Forbid: ("forbid", False),
    Immunity: ("immunity", True),
    Endure: ("immunity", True),
}


@SIGNS.add(30)
def _signs(view: View, unit: Entity) -> list[Sign]:
    """The bad ones first."""
    active = (unit.get(Conditions) or Conditions(())).active
    found = {_nature(one, not are_enemies(view, one.player, unit.player)) for one in active}
    return [_sign(nature) for nature in sorted(filter(None, found), key=lambda nature: nature[::-1])]


@LEGEND.add(70)
def _legend(rules: Rules) -> Iterator[Key]:
    """Every icon that these rules could leave. An ability that always holds leaves none."""
    skills = [skill for prefab in rules.prefabs.values() if (skill := prefab.get(Skill))]
    effects = [effect for skill in skills for effect in skill.effects]
    effects += [effect for ability in abilities_in(rules) if ability.when for effect in ability.effects]
    for glyph, is_good in sorted(set(filter(None, map(_left_by, effects)))):
        name = f"{'good' if is_good else 'bad'}_{glyph}"
        yield Key("conditions", name, sample(wearing(rules, _sign((glyph, is_good)))))


def _left_by(effect: Effect) -> Nature | None:
    if not isinstance(effect, Afflict | Boost | Forbid | Immunity | Endure | Lend):
        return None
    modifiers, damage = getattr(effect, "modifiers", ()), getattr(effect, "damage", 0)
    return _nature(
        Condition("", 0, effect.turns, modifiers, damage, effect),
        effect.on in ("self", "friend", "other_friends"),
    )


def _nature(condition: Condition, from_friend: bool) -> Nature | None:
    """Its first harmful change counts, or else its first helpful one. Hiding has its own sign."""
    if isinstance(condition.effect, Hide):
        return None
    if condition.damage:
        return "burning", False
    changes = condition.modifiers
    if change := min(changes, key=_helps, default=None):
        glyph = OF_STATS.get(change.stat, change.stat)
        return glyph if glyph in GLYPHS else "other", _helps(change)
    return OF_EFFECTS.get(type(condition.effect), ("other", from_friend))


def _helps(change: Modifier) -> bool:
    more = change.add or change.percent
    return more <= 0 if change.stat == "damage_taken" else more >= 0


def _sign(nature: Nature) -> Sign:
    glyph, is_good = nature
    if glyph == "burning":
        return Sign("status", BURNING)
    picture = "good_condition" if is_good else "bad_condition"
    return Sign(picture, GLYPHS.index(glyph), ("status", BOOSTED if is_good else WEAKENED))
