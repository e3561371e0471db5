"""A small, bare battlefield on the match's own rules, on which a unit or a doctrine is tried."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import median_low
from typing import Any, NamedTuple

from components import (
    MATCH_UID,
    Abilities,
    ActionPoints,
    Board,
    Camp,
    Chronicle,
    Dice,
    Doctrines,
    Entity,
    Headquarters,
    Health,
    Identity,
    Mobility,
    Morale,
    Player,
    Prefab,
    Purse,
    Recruit,
    Rules,
    Shop,
    Size,
    Tally,
    Trait,
    Traits,
    Turn,
    View,
    Weapon,
)
from systems.queries.classes import out_of_reach
from systems.queries.making import make
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of
from trench_ecs.content.shapes import references_in
from trench_ecs.engine.opening import with_rules

# No mod's id has a space.
HQ, GROUND, SUBJECT = "trial hq", "trial ground", "trial subject"
SUBJECT_UID = 10
LEFT_OUT = (
    "shop",
    "roster",
    "flags",
    "reserve",
    "doctrines",
    "abilities",
    "round_limit",
    "sight",
    "trench",
    "remains",
)
"""The parts of a ruleset that the stage does without."""
MOST_CLASSES = 24
FURTHEST = 8
"""The stage is too small for a longer range or move to matter."""


class Typical(NamedTuple):
    """The middle of the armed units that the shops sell, and their classes that bring no abilities."""

    hp: int
    damage: int
    range: int
    movement: int
    price: int
    classes: tuple[str, ...]


@per_rules
def typical_of(rules: Rules) -> Typical:
    armed = [one for one in rules.prefabs.values() if one.get(Recruit) and one.get(Weapon)]

    traits = {trait for one in armed for trait in traits_of(one)} - out_of_reach(rules)
    classes = sorted(id for id in traits if id in rules.prefabs and not rules.prefabs[id].get(Abilities))

    def middle(numbers: Iterable[int], usual: int) -> int:
        return max(1, median_low(list(numbers) or [usual]))

    return Typical(
        middle((one[Health].max for one in armed), 100),
        middle((one[Weapon].damage for one in armed), 50),
        min(FURTHEST, middle((one[Weapon].range for one in armed), 4)),
        min(FURTHEST, middle((legs.range for one in armed if (legs := one.get(Mobility))), 3)),
        middle((one[Recruit].cost for one in armed), 100),
        tuple(classes[:MOST_CLASSES]),
    )


def named_by(rules: Rules, prefab: Prefab) -> dict[str, Prefab]:
    """The prefab, and all that it names, however deep."""
    found, waiting = {prefab.id: prefab}, [prefab]
    while waiting:
        for part in waiting.pop().components:
            for _, id in references_in(part):
                if id not in found and id in rules.prefabs:
                    found[id] = rules.prefabs[id]
                    waiting.append(found[id])
    return found


def soldier(typical: Typical, id: str = SUBJECT, hp: int = 100, damage: int = 100, file: int = 1) -> Prefab:
    """A typical unit, with percentages of its HP and damage. Each file has a third of the classes."""
    parts = (
        Health(max(1, typical.hp * hp // 100)),
        ActionPoints(2),
        Weapon(max(1, typical.damage * damage // 100), typical.range),
        Mobility(typical.movement),
        Traits(typical.classes[file::3]),
    )
    return Prefab(id, components=parts)


def staged_rules(rules: Rules, subject: Prefab, doctrine: Prefab | None, at_close_quarters: bool) -> Rules:
    """The rules of a fight, with nothing in them but the one on trial, two friends and three foes."""
    typical, ruleset = typical_of(rules), rules.ruleset
    prefabs = {id: Prefab(id, "trait", components=(Trait(()),)) for id in typical.classes}
    for one in filter(None, (subject, doctrine)):
        prefabs |= named_by(rules, one)
    # Most foes hit softly, so that the one on trial has time to show what it does.
    cast = [soldier(typical, f"trial friend {file}", 150, 100, file) for file in (0, 2)]
    for file, hp in enumerate((300, 100, 250)):
        foe = soldier(typical, f"trial foe {file}", hp, 100 if at_close_quarters and file == 1 else 50, file)
        reaches = tuple(sorted(out_of_reach(rules))) if file == 0 else ()
        weapon = replace(foe[Weapon], range=1 if at_close_quarters else typical.range, reaches=reaches)
        cast.append(replace(foe, components=tuple(weapon if p == foe[Weapon] else p for p in foe.components)))
    prefabs |= {one.id: one for one in (*cast, Prefab(HQ, "hq", components=_hq(rules)))}
    nothing: dict[str, Any] = dict.fromkeys(LEFT_OUT)
    bare = replace(
        ruleset,
        **nothing,
        hq=HQ,
        phases=("open",),
        victory=("destroy_hq",),
        synergies=False,
        economy=replace(ruleset.economy, max_units=12),
    )
    return Rules(bare, dict(sorted(prefabs.items())), ((), ()), (), rules.terrain, rules.version)


def _hq(rules: Rules) -> tuple[Headquarters | Health, ...]:
    return rules.prefabs[rules.ruleset.hq][Headquarters], Health(10**9)


def opening(rules: Rules, subject: str, doctrine: str | None, at_close_quarters: bool) -> View:
    """Two lines face each other, with the one on trial in the middle. For a shooting match they close up."""
    size, spacing = rules.prefabs[subject].get(Size) or Size(1, 1), 1 + at_close_quarters
    gap = max(1, rules.prefabs["trial friend 0"][Weapon].range - 1)
    front = 3 + size.width
    rows = 3 - spacing, 3, 2 + size.height + spacing
    width, height = front + gap + 5, size.height + 6
    board = Board(((GROUND,) * width,) * height)
    things = [Entity((Identity(MATCH_UID), Turn(5, 0, "open"), board, rules, Dice(0)))]
    adopted = (doctrine,) if doctrine else ()
    for player, home in enumerate([(0, 3), (width - 1, 3)]):
        seat = Identity(1 + player), Player(player), Camp((), (home,), home[0]), Shop(), Tally(), Chronicle()
        purse = Purse(rules.ruleset.economy.max_gold // 2)
        things.append(Entity((*seat, purse, Doctrines(() if player else adopted))))
        things.append(make(rules, HQ, 3 + player, home, player))
    tried = make(rules, subject, SUBJECT_UID, (4, 3), 0)
    if Morale in tried and rules.ruleset.morale:
        tried = tried.having(replace(tried[Morale], current=rules.ruleset.morale.max // 2))
    things.append(tried)
    things += (make(rules, f"trial friend {file}", 11 + file, (front, rows[file]), 0) for file in (0, 2))
    things += (make(rules, f"trial foe {file}", 21 + file, (front + gap, rows[file]), 1) for file in range(3))
    return with_rules(View({thing.uid: thing for thing in things}), rules)
