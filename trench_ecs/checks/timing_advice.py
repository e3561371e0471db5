"""Warnings about abilities that ask the wrong party, or come at a time when they can change nothing."""

from collections.abc import Iterator

from components import Ability, Afflict, Boost, Effect, Prefab, Refresh, Release, Requirement, Ruleset
from components.requirements import HasTrait, IsRole, IsUnit, StandsIn
from systems.effects.questions import asks_about_other
from trench_ecs.checks.usage import Usage
from trench_ecs.content.problems import Fault, Keys

IN_A_HIT = "damage", "damage_taken", "cover", "armour"
AFTER_ATTACKING = "fired", "killed", "dealt_damage"


def wrong_party(ability: Ability, keys: Keys, by_the_hq: bool) -> Iterator[Fault]:
    for index, condition in enumerate(ability.if_):
        if condition == IsRole("enemy"):
            yield (*keys, "if", index), 'it never fires: nobody is their own enemy; add "of": "other"'
        elif by_the_hq and _is_for_units(condition):
            hint = 'for each unit of the side, add "each": true'
            yield (*keys, "if", index), f'it never fires: "self" is the HQ here; {hint}'


def _is_for_units(condition: Requirement) -> bool:
    in_the_field = isinstance(condition, StandsIn) and condition.stands_in != "reserve"
    of_a_unit = isinstance(condition, HasTrait | IsUnit) or condition in (IsRole("unit"), IsRole("vehicle"))
    return (in_the_field or of_a_unit) and getattr(condition, "of", "") == "self"


def gone_by_then(ability: Ability, cloud: Prefab, usage: Usage) -> str | None:
    """Why a cloud never sees its owner's turn begin."""
    laid = [one.turns for one in usage.effects if isinstance(one, Release) and one.cloud == cloud.id]
    if ability.when == "turn_began" and ability.whose == "self" and laid and max(laid) == 1:
        return f'"{cloud.id}" is gone by then; lay it with "turns": 2'
    return None


def untimely(effect: Effect, ability: Ability, holder: Prefab | None, usage: Usage) -> str | None:
    """Why an effect comes at a moment at which it makes no difference."""
    stats = {one.stat for one in effect.modifiers} if isinstance(effect, Boost | Afflict) else set()
    asked = *ability.if_, *ability.unless, *effect.if_, *effect.unless
    if ability.when is None and any(map(asks_about_other, asked)) and (idle := sorted(stats - {*IN_A_HIT})):
        return f'a bonus that asks about "other" holds only in a hit, so it cannot change "{idle[0]}"'
    is_own = (
        ability.when in AFTER_ATTACKING and ability.whose == "self" and getattr(effect, "on", "") == "self"
    )
    is_phased = holder and usage.no_seller_has(holder, _is_open)
    if not is_own or (any(map(_is_open, usage.catalog.all(Ruleset))) and not is_phased):
        return None
    if isinstance(effect, Refresh) and effect.again == "move":
        return 'it cannot move again: the Move phase is over by then, unless "phases" is ["open"]'
    if isinstance(effect, Boost | Afflict) and stats == {"movement"} and effect.turns == 1:
        return 'it wears off before the next Move phase; add "turns": 2'
    return None


def _is_open(ruleset: Ruleset) -> bool:
    return "open" in ruleset.phases
