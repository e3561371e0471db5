"""Warnings about effects that can do nothing, in a skill or an ability alike."""

from collections.abc import Iterator, Sequence

from components import (
    Adjust,
    Afflict,
    Boost,
    Convert,
    Effect,
    Harm,
    Immunity,
    Load,
    Measure,
    Mend,
    Modifier,
    Pay,
    Push,
    Refresh,
    Reshape,
    Teleport,
    UnitEffect,
    Unload,
)
from components.bonuses import OF_THE_PLAYER, OF_THE_SHOP
from systems.feature import REGISTRY, word_of
from trench_ecs.checks.condition_advice import Lacks, proviso_faults, why_missing
from trench_ecs.checks.usage import Usage, is_written
from trench_ecs.content.lineage import Lineage
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.wording import suggestion

NO_TARGET = 'only an effect on units has a "target"'


def effect_faults(
    effect: Effect, keys: Keys, lacks: Lacks, usage: Usage, always: bool = False
) -> Iterator[Fault]:
    """`always` is whether it is in an ability with no `when`."""
    if cause := _empty(effect) or _missing(effect, lacks) or _unmatched(effect, usage):
        yield keys, cause
    lacks = lacks if isinstance(effect, UnitEffect) else {**lacks, "target": NO_TARGET}
    yield from proviso_faults(effect.if_, effect.unless, keys, lacks, usage, "this effect never happens")
    if isinstance(times := getattr(effect, "times", None), Measure) and (why := why_missing(times, lacks)):
        yield (*keys, "times"), f"this is always 0: {why}"
    if isinstance(effect, Afflict | Boost):
        yield from modifier_faults(effect.modifiers, keys, usage, on_a_unit=not always)
    for index, name in enumerate(effect.to) if isinstance(effect, Immunity) else ():
        effects = [*map(word_of, REGISTRY.effects)]
        if name not in effects and name not in usage.catalog.definitions:
            hint = suggestion(name, [*effects, *usage.sources])
            yield (*keys, "to", index), f'it keeps nothing off: no effect or id is called "{name}"{hint}'


def forgotten_percent(effect: Effect, keys: Keys, lineage: Lineage) -> Iterator[Fault]:
    """A price in HP that is meant to be flat, and is not."""
    if isinstance(effect, Harm) and effect.on == "self" and not (effect.share or effect.of_max):
        has_amount, has_percent = (is_written(lineage, (*keys, key)) for key in ("amount", "percent"))
        if has_amount and not has_percent:
            yield keys, 'it deals itself its whole damage on top of the "amount"; add "percent": 0'


def is_by_damage(effect: Effect) -> bool:
    """Whether all its strength comes from its user's weapon."""
    if not isinstance(effect, Harm | Mend):
        return False
    return effect.percent > 0 and not (effect.amount or effect.share or effect.of_max)


def modifier_faults(
    modifiers: Sequence[Modifier], keys: Keys, usage: Usage, on_a_unit: bool = False
) -> Iterator[Fault]:
    for index, modifier in enumerate(modifiers):
        place = *keys, "modifiers", index
        if not (modifier.add or modifier.percent):
            yield place, 'it changes nothing: it has no "add" and no "percent"'
        elif modifier.stat in OF_THE_PLAYER and (
            on_a_unit or (modifier.trait and modifier.stat not in OF_THE_SHOP)
        ):
            cannot = "a condition cannot change it" if on_a_unit else 'it takes no "trait"'
            yield place, f'it changes nothing: "{modifier.stat}" is the player\'s own, so {cannot}'
        elif modifier.trait and not usage.bearers[modifier.trait]:
            yield (*place, "trait"), f'it changes nothing: no unit has the trait "{modifier.trait}"'


def _empty(effect: Effect) -> str | None:
    """Why the effect changes nothing, whatever it touches."""
    match effect:
        case Harm(pounds=False) | Mend() if not (
            effect.percent or effect.amount or effect.share or effect.of_max
        ):
            return 'it does nothing: "amount" and "percent" are both 0'
        case Afflict(modifiers=(), damage=0):
            return 'it does nothing: it has no "modifiers" and no "damage"'
        case Push(on="self", direction="away" | "closer"):
            return 'it does nothing: nobody is driven away from themselves; give it another "direction"'
        case Reshape(replaces=tuple(replaces)) if not set(replaces) - {effect.terrain}:
            return 'it does nothing: "replaces" has no other terrain'
        case Refresh(ap=0, morale=0, again=None):
            return 'it does nothing: it has no "ap", "morale" or "again"'
        case Pay(amount=0):
            return 'it does nothing: its "amount" is 0'
        case Adjust(add=0, set=None):
            return 'it does nothing: it has no "add" and no "set"'
        case Convert(on="self") | Load(on="self") | Teleport(on="self", to="swap"):
            return 'it does nothing to its own user; set "on"'
    return None


def _missing(effect: Effect, lacks: Lacks) -> str | None:
    """Why the occasion lacks what the effect works with."""
    party = effect.to if isinstance(effect, Pay) else getattr(effect, "on", "")
    if party == "other" and "other" in lacks:
        return f"it touches nobody: {lacks['other']}"
    if isinstance(effect, Harm | Mend) and effect.share and "amount" in lacks:
        return f'its "share" is always 0: {lacks["amount"]}'
    return None


def _unmatched(effect: Effect, usage: Usage) -> str | None:
    """Why nothing in the game is what the effect needs."""
    if isinstance(effect, UnitEffect) and effect.trait and not usage.bearers[effect.trait]:
        return f'it touches nobody: no unit has the trait "{effect.trait}"'
    if isinstance(effect, Unload) and not any(isinstance(one, Load) for one in usage.effects):
        return 'it does nothing: no skill or ability has a "load"'
    if isinstance(effect, Adjust) and (most := usage.highest(effect.counter)) and (effect.set or 0) > most:
        return f'"{effect.counter}" goes no higher than {most}, so it cannot be set to {effect.set}'
    return None
