"""Warnings about abilities that can never fire, and about their keys and effects that do nothing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from components import (
    Ability,
    Adjust,
    Advance,
    Afflict,
    Building,
    Commander,
    Count,
    Effect,
    Elevate,
    Harm,
    Hide,
    Kill,
    Mend,
    Mobility,
    Morale,
    Pay,
    Prefab,
    Push,
    Rank,
    Ruleset,
    Spade,
    Summon,
    UnitEffect,
    Unload,
    Weapon,
)
from components.abilities import TRIGGERS
from components.base import Definition, package_of
from components.effects import NAMED
from systems.effects.questions import asks_about_other
from systems.feature import REGISTRY, word_of
from trench_ecs.checks.condition_advice import Lacks, proviso_faults
from trench_ecs.checks.effect_advice import effect_faults, forgotten_percent, is_by_damage
from trench_ecs.checks.lists import abilities_of, list_of
from trench_ecs.checks.timing_advice import gone_by_then, untimely, wrong_party
from trench_ecs.checks.usage import Usage
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.wording import with_article

Role = Literal["unit", "hq", "cloud", "flag", "building", "side", "anybody"]
ROLES: dict[str, Role] = {
    **dict.fromkeys(("unit", "trait", "terrain", "trench", "kit", "perk"), "unit"),
    "hq": "hq",
    "cloud": "cloud",
    "flag": "flag",
    "doctrine": "side",
    "ability": "anybody",
}
"""Who has the abilities that are written on each kind of prefab."""
OF_HARM = "killed", "dealt_damage"
OF_BODIES = "targeted", "attacked", "took_damage", "healed"
OF_UNITS = "moved", "fired", "promoted", "deployed", "dug", "merged", "destroyed"
NEVER: dict[Role, tuple[str, ...]] = {
    "hq": (*OF_UNITS, "entered", "captured"),
    "cloud": (*OF_UNITS, *OF_BODIES, "used_skill", "captured"),
    "flag": (*OF_UNITS, *OF_BODIES, "used_skill"),
    "building": (*OF_UNITS, *OF_BODIES),
}
"""The triggers that never happen to one of these."""
NEEDS = {"fired": Weapon, "promoted": Rank, "dug": Spade}
SECTIONS = {"promoted": "promotions", "dug": "trench", "merged": "merging"}
NEVER_FIRES = "it never fires"


class Holder(NamedTuple):
    role: Role
    prefab: Prefab | None = None
    """The thing itself, unless the ability is lent, shared or a side's."""


def ability_faults(definition: Definition, usage: Usage) -> Iterator[Fault]:
    if (holder := _holder(definition)) is None:
        return
    for keys, ability in abilities_of(definition):
        if isinstance(ability, Ability):
            yield from _faults(ability, keys, holder, usage)
            for index, effect in enumerate(ability.effects):
                lineage = usage.content.lineages[definition.id]
                yield from forgotten_percent(effect, (*keys, "effects", index), lineage)
        elif shared := usage.part(ability, Ability):
            # What is wrong wherever it is used has been said where it is written.
            said = {place for place, _ in _faults(shared, keys, Holder("anybody"), usage)}
            own = (cause for place, cause in _faults(shared, keys, holder, usage) if place not in said)
            yield from ((keys, f'in "{ability}", {cause}') for cause in own)
    keys, listed = list_of(definition)
    if listed.skills and holder.role in ("cloud", "flag"):
        yield (*keys, "skills"), f"nobody can use these: {with_article(holder.role)} uses no skills"
    for id in listed.holds:
        if (count := usage.part(id, Count)) and count.scope != "unit":
            yield (*keys, "holds", id), f'this does nothing: "{id}" is the {count.scope}\'s counter'
        elif holder.prefab is None and getattr(definition, "kind", "") not in ("kit", "perk"):
            yield (*keys, "holds", id), 'this does nothing: "holds" is not lent; write it on the unit itself'


def commander_faults(commander: Commander, usage: Usage) -> Iterator[Fault]:
    # A mission can switch them on for itself.
    if not any(one.commanders for one in usage.catalog.all(Ruleset)) and not usage.named_by[commander.id]:
        for key in (key for key in ("abilities", "roster") if getattr(commander, key) is not None):
            yield (key,), 'this does nothing: no ruleset has "commanders": true'
    if commander.roster == ():
        yield ("roster",), "this side's shop is empty"


def _holder(definition: Definition) -> Holder | None:
    if not isinstance(definition, Prefab):
        return Holder("side")
    role = (
        "building"
        if definition.get(Building) and definition.kind == "terrain"
        else ROLES.get(definition.kind)
    )
    return role and Holder(role, definition if role in (definition.kind, "building") else None)


def _faults(ability: Ability, keys: Keys, holder: Holder, usage: Usage) -> Iterator[Fault]:
    if why := _never_set_off(ability, holder, usage):
        yield (*keys, "when"), f"{NEVER_FIRES}: {why}"
    yield from (((*keys, key), f"this does nothing: {why}") for key, why in _idle_keys(ability, holder))
    if not (ability.effects or ability.stops):
        yield (*keys, "effects"), "it does nothing: it has no effects"
        return
    lacks, always = _lacks(ability, holder), ability.when is None
    yield from wrong_party(ability, keys, _is_by_the_hq(ability, holder))
    then = "it never holds" if always else NEVER_FIRES
    if ability.at == "other" and (always or "other" in lacks):
        yield (*keys, "at"), f"{then}: {lacks.get('other', _no_trigger('other'))}"
        return
    early = {**lacks, "target": 'only the "if" of an effect has a "target"'}
    yield from proviso_faults(ability.if_, ability.unless, keys, lacks if always else early, usage, then)
    for index, effect in enumerate(ability.effects):
        place = *keys, "effects", index
        if why := _unfit_to_hold(effect, ability) if always else None:
            yield place, f"it does nothing: {why}"
            continue
        faults = list(effect_faults(effect, place, lacks, usage, always))
        if not faults and (
            cause := _in_vain(effect, ability, holder, usage)
            or untimely(effect, ability, holder.prefab, usage)
        ):
            yield place, cause
        yield from faults


def _never_set_off(ability: Ability, holder: Holder, usage: Usage) -> str | None:
    when, thing = ability.when, holder.prefab
    if when is None or ability.whose != "self":
        return None
    if when in NEVER.get(holder.role, ()):
        return f'"{when}" never happens to {with_article(holder.role)}; for others\' triggers, set "whose"'
    if thing is None:
        return None
    if holder.role == "cloud" and (why := gone_by_then(ability, thing, usage)):
        return why
    does = usage.deeds_of(thing)
    if when in NEEDS and not thing.get(NEEDS[when]):
        return f'"{thing.id}" has no {NEEDS[when].__name__}'
    if when == "moved" and not (thing.get(Mobility) or any(isinstance(one, Advance) for one in does)):
        return f'"{thing.id}" has no Mobility'
    if when == "used_skill" and not (thing.get(Morale) or usage.skills_of(thing) or holder.role == "hq"):
        return f'"{thing.id}" has no skill'
    # An HQ gets the kills of its side, and the harm of its side's powers.
    if when in OF_HARM and not (thing.get(Weapon) or any(map(_can_harm, does)) or holder.role == "hq"):
        return f'"{thing.id}" has no Weapon, and no skill or ability that deals damage'
    if when in SECTIONS and usage.no_seller_has(
        thing, lambda ruleset: getattr(ruleset, SECTIONS[when], None)
    ):
        return f'there is no "{SECTIONS[when]}" in {usage.sellers(thing)}, which sells "{thing.id}"'
    return None


def _can_harm(effect: Effect) -> bool:
    return (
        isinstance(effect, Harm | Kill)
        or bool(isinstance(effect, Push) and effect.crash)
        or _is_foreign(effect)
    )


def _is_foreign(effect: Effect) -> bool:
    """Whether it is a plug-in's, which may do anything."""
    return package_of(type(effect).__module__) != "components"


def _idle_keys(ability: Ability, holder: Holder) -> Iterator[tuple[str, str]]:
    plain = Ability(ability.effects)
    for key in ("uses", "cooldown", "whose", "within", "stops", "each") if ability.when is None else ():
        if getattr(ability, key) != getattr(plain, key):
            hint = '; an aura\'s reach is its "size"' * (key == "within")
            yield key, f'an ability with no "when" always holds{hint}'
    if ability.when:
        if ability.stops and ability.when != "entered":
            yield "stops", 'only "when": "entered" can end a move'
        if ability.within is not None and ability.whose == "self" and not TRIGGERS[ability.when].of_side:
            yield "within", 'it says how near another unit must be, so it needs "whose"; an area has a "size"'
        if ability.each and holder.role not in ("side", "anybody"):
            yield "each", "it is for the abilities of a ruleset, a commander or a doctrine"
    if ability.player is not None and holder.role not in ("side", "anybody"):
        yield "player", "it is for the abilities of a ruleset"
    if ability.when and ability.at == "other" and ability.effects and not ability.size:
        is_own = (getattr(one, "on", "") == "self" and not _covers(one) for one in ability.effects)
        if all(is_own):
            yield "at", 'every effect is "on" "self"; for the other party, set "on": "other"'
    if ability.size and (ability.area or ability.shape == "board"):
        yield "size", "the area is already fixed"
    elif ability.shape in ("line", "across") and _is_at_itself(ability):
        yield (
            "shape",
            f'a {"line" if ability.shape == "line" else "row"} needs a direction; add "at": "other"',
        )
    elif (
        ability.effects
        and (ability.size or ability.area or ability.shape == "board")
        and not any(map(_covers, ability.effects))
    ):
        key = "size" if ability.size else "area" if ability.area else "shape"
        yield key, 'no effect is on those in the area; set an effect\'s "on", such as to "friend" or "enemy"'


def _covers(effect: Effect) -> bool:
    """Whether the area, or its centre, makes a difference to it."""
    if isinstance(effect, Harm) and effect.pounds:
        return True
    if isinstance(effect, UnitEffect) and effect.on in NAMED:
        is_centred = getattr(effect, "to", "") == "centre" or getattr(effect, "direction", "") == "outward"
        return is_centred or _is_foreign(effect)
    return not isinstance(effect, Pay)


def _lacks(ability: Ability, holder: Holder) -> Lacks:
    if (when := ability.when) is None:
        # The `other` of a bonus is whoever it hits or is hit by.
        return {what: _no_trigger(what) for what in ("amount", "cause")}
    trigger = TRIGGERS[when]
    has_other = trigger.other or (ability.whose != "self" and not trigger.of_side)
    if when == "entered" and ability.whose == "self" and holder.role in ("unit", "side"):
        has_other = False
    brought = {"other": has_other, "amount": trigger.amount, "cause": trigger.cause}
    return {what: f'"{when}" brings no "{what}"' for what, is_there in brought.items() if not is_there}


def _no_trigger(what: str) -> str:
    return f'with no "when" there is no "{what}"'


def _unfit_to_hold(effect: Effect, ability: Ability) -> str | None:
    if not REGISTRY.effects[type(effect)].lasts:
        return f'"{word_of(type(effect))}" cannot always hold, so its ability needs a "when"'
    if getattr(effect, "on", "") == "other":
        return _no_trigger("other")
    if isinstance(effect, Afflict) and effect.damage:
        return (
            'a condition that always holds deals no "damage"; use "when": "turn_began" and a "damage" effect'
        )
    asked = *ability.if_, *ability.unless, *effect.if_, *effect.unless
    if not hasattr(effect, "modifiers") and any(map(asks_about_other, asked)):
        return 'with no "when", only a bonus can ask about "other"'
    return None


def _in_vain(effect: Effect, ability: Ability, holder: Holder, usage: Usage) -> str | None:
    """Why an effect finds nothing to work on, where this ability puts it."""
    count = usage.part(effect.counter, Count) if isinstance(effect, Adjust) else None
    # Whoever is named has a side, even if it has fallen.
    if _is_foreign(effect) or (count and count.scope != "unit" and getattr(effect, "on", "") in NAMED):
        return None
    role = holder.role
    if role == "side" and ability.when:
        role = "hq" if _is_by_the_hq(ability, holder) else "unit"
    return _nobody_there(effect, ability, holder, role) or _unable(effect, holder.prefab, role)


def _is_by_the_hq(ability: Ability, holder: Holder) -> bool:
    """Whether it is a side's, and fires once, with the HQ as `self`."""
    if holder.role != "side" or ability.when is None or ability.each:
        return False
    return TRIGGERS[ability.when].of_side or ability.whose != "self"


def _nobody_there(effect: Effect, ability: Ability, holder: Holder, role: Role) -> str | None:
    on, is_one_tile = (
        getattr(effect, "on", ""),
        not (ability.size or ability.area or ability.shape == "board"),
    )
    whom = on if on in NAMED else ability.at if is_one_tile and on else None
    if whom in _fallen(ability):
        hint = 'give the ability a "size", and set "on"'
        return f'it touches nobody: after "{ability.when}", "{whom}" has left the board; {hint}'
    if ability.when and on == "self" and role not in ("unit", "anybody") and not _suits(effect, role):
        hint = '; for each unit of the side, add "each": true' * (holder.role == "side")
        return f'it touches nobody: "self" is {with_article(role)} here, and this is for units{hint}'
    if not (is_one_tile and _is_at_itself(ability) and role in ("unit", "hq", "side")):
        return None
    if on in ("enemy", "other_friends", "all_others") or (role == "hq" and on in ("friend", "all")):
        has_other = ability.when and "other" not in _lacks(ability, holder)
        hint = 'add "at": "other" or a "size"' if has_other else 'add a "size", or "shape": "board"'
        if role == "unit" and holder.prefab is None and not has_other:
            hint = 'for the unit itself, set "on": "self"; for those around it, add a "size"'
        return f'it touches nobody: "on" is "{on}", and the area is only its own tile; {hint}'
    if isinstance(effect, Summon | Unload) and ability.when not in ("destroyed", "entered"):
        return 'it brings nobody: the area is only its own tile, which is not free; add a "size"'
    return None


def _unable(effect: Effect, thing: Prefab | None, role: Role) -> str | None:
    """Why whoever has the ability lacks what the effect works with."""
    is_unarmed = role not in ("unit", "anybody") or (thing and not thing.get(Weapon))
    if is_unarmed and is_by_damage(effect):
        who = f'"{thing.id}"' if thing else "an HQ"
        return f'it is a percentage of its user\'s damage, but {who} has no Weapon; give it an "amount"'
    if isinstance(effect, Elevate) and effect.on == "self" and thing and not thing.get(Rank):
        return f'it does nothing: "{thing.id}" has no Rank'
    return None


def _is_at_itself(ability: Ability) -> bool:
    return ability.at == "self" or (ability.at == "subject" and ability.whose == "self")


def _fallen(ability: Ability) -> tuple[str, ...]:
    """The parties that have left the board when it fires."""
    if ability.when == "destroyed":
        return ("self", "subject") if ability.whose == "self" else ("subject",)
    return ("other",) if ability.when == "killed" else ()


def _suits(effect: Effect, role: Role) -> bool:
    """Whether something that is no unit can do this to itself."""
    own = {"hq": (Harm, Mend), "cloud": (Push, Kill, Hide)}.get(role, ())
    return isinstance(effect, (Adjust, *own))
