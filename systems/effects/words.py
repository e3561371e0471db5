"""Effects in words. A feature adds its own with `deed.register`; until then, their fields are listed."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import singledispatch

from components import (
    Adjust,
    Advance,
    Afflict,
    Boost,
    Cleanse,
    Cloud,
    Condition,
    Convert,
    Disperse,
    Effect,
    Elevate,
    Endure,
    Entrench,
    Forbid,
    Harm,
    Hide,
    Immunity,
    Kill,
    Lend,
    Load,
    Measure,
    Mend,
    Modifier,
    Pay,
    Phrase,
    Push,
    Refresh,
    Release,
    Reshape,
    Reveal,
    Rules,
    Summon,
    Teleport,
    Transform,
    UnitEffect,
    Unload,
)
from systems.effects.clauses import clause, factor_words, number, provisos
from systems.effects.opponents import against
from systems.effects.voice import Voice, count_in, counter_value, field_words
from systems.queries.naming import alternatives, counted, listed, modifier_words, noted, signed
from systems.queries.words import joined, phrase, verbatim

__all__ = [
    "Voice",
    "clause",
    "cloud_facts",
    "condition_words",
    "deed",
    "effect_words",
    "effects_words",
    "lasting_words",
    "number",
]


@singledispatch
def deed(effect: Effect, voice: Voice) -> Phrase:
    """What an effect does, such as "heals itself by 5 HP". Its `if`, `unless` and `times` are told for it."""
    told = "effect", "if_", "unless", *(["times"] if _factor(effect) else [])
    name = verbatim(getattr(effect, "effect", type(effect).__name__).replace("_", " "))
    return noted(name, [field_words(effect, told), voice.where])


def effect_words(effect: Effect, voice: Voice) -> Phrase:
    """All of one effect."""
    words = deed(effect, voice)
    # A bonus tells its multiple itself, before its turns.
    words = words if isinstance(effect, Boost) else _multiplied(words, effect, voice)
    if opponents := against(effect.if_, effect.unless, voice):
        return phrase("spaced", first=words, second=opponents)
    return listed([words, *provisos(effect.if_, effect.unless, voice)])


def effects_words(effects: Iterable[Effect], voice: Voice) -> list[Phrase]:
    """Each of some effects. Only the first that needs the area names it."""
    found = []
    for effect in effects:
        found.append(effect_words(effect, voice))
        if found[-1] != effect_words(effect, after := voice._replace(told=True)):
            voice = after
    return found


def condition_words(condition: Condition, rules: Rules) -> Phrase:
    """What has been left on a unit, and for how long."""
    lasting = condition.effect or Afflict("condition", damage=condition.damage)
    words = lasting_words(lasting, condition.modifiers, rules)
    return noted(words, [phrase("turns_left", turns=counted("turns", condition.turns))])


def lasting_words(lasting: Effect, modifiers: tuple[Modifier, ...], rules: Rules) -> Phrase:
    """An effect as its bearer has it, with the modifiers that it has come to."""
    wanted = {"on": "self", "trait": None, "times": None, "modifiers": modifiers}
    own = replace(lasting, **{one.name: wanted[one.name] for one in fields(lasting) if one.name in wanted})  # type: ignore[arg-type]
    return deed(own, Voice(rules, always=True))


def cloud_facts(cloud: Cloud) -> list[Phrase]:
    facts = [phrase("cloud.damage", damage=cloud.damage)] if cloud.damage else []
    return facts + [phrase("cloud.blocks_sight")] * cloud.blocks_sight


def _factor(effect: Effect) -> Measure | None:
    return times if isinstance(times := getattr(effect, "times", None), Measure) else None


def _copied(effect: Effect) -> Measure | None:
    """The number that a counter simply becomes."""
    is_a_copy = isinstance(effect, Adjust) and (effect.set, effect.add) == (0, 1)
    factor = _factor(effect) if is_a_copy else None
    return factor if factor and (factor.at_least, factor.at_most, factor.every) == (None, None, 1) else None


def _multiplied(words: Phrase, effect: Effect, voice: Voice) -> Phrase:
    factor = None if _copied(effect) else _factor(effect)
    return phrase("times", words=words, factor=factor_words(factor, voice)) if factor else words


def _is_own(effect: UnitEffect, voice: Voice) -> bool:
    return voice.only_party(effect) == "self" and voice.me == "self" and not effect.trait


def _for(what: Phrase, effect: UnitEffect, voice: Voice) -> Phrase:
    """Something that units get. A card need not say that it means its own."""
    return what if _is_own(effect, voice) else phrase("deed.for", what=what, whom=voice.touched(effect))


def _lasting(words: Phrase, turns: int, voice: Voice) -> Phrase:
    key = "deed.lasts_after_for" if words.key in ("deed.for", "times") else "deed.lasts"
    return words if voice.always else phrase(key, words=words, turns=counted("turns", turns))


def _amount(kind: str, flat: int, **shares: int) -> Phrase:
    parts = [phrase(f"{kind}.{name}", value=value) for name, value in shares.items() if value]
    if flat or not parts:
        parts.append(verbatim(flat) if parts else phrase(f"{kind}.flat", value=flat))
    return joined("plus", parts)


@deed.register
def _harm(effect: Harm, voice: Voice) -> Phrase:
    percent = 0 if effect.share or effect.of_max or not voice.armed else effect.percent
    amount = _amount("harm", effect.amount, percent=percent, share=effect.share, of_max=effect.of_max)
    key = "deed.hits" if effect.hits > 1 else "deed.suffer" if _is_own(effect, voice) else "deed.damage"
    notes = [
        effect.cover == 0 and phrase("harm.no_cover"),
        effect.cover and phrase("harm.cover", value=effect.cover),
        effect.pierces and phrase("harm.pierces"),
        effect.spares and phrase("harm.spares"),
        effect.pounds and phrase("harm.pounds"),
    ]
    return noted(phrase(key, whom=voice.touched(effect), amount=amount, hits=effect.hits), notes)


@deed.register
def _mend(effect: Mend, voice: Voice) -> Phrase:
    percent = effect.percent if voice.armed else 0
    amount = _amount("mend", effect.amount, percent=percent, share=effect.share, of_max=effect.of_max)
    return phrase("deed.heal", whom=voice.touched(effect), amount=amount)


@deed.register
def _afflict(effect: Afflict, voice: Voice) -> Phrase:
    changes = [modifier_words(effect.modifiers, voice.rules)] if effect.modifiers else []
    changes += [phrase("effect.burn", damage=effect.damage)] if effect.damage else []
    return _lasting(_for(listed(changes), effect, voice), effect.turns, voice)


@deed.register
def _boost(effect: Boost, voice: Voice) -> Phrase:
    words = _for(modifier_words(effect.modifiers, voice.rules), effect, voice)
    return _lasting(_multiplied(words, effect, voice), effect.turns, voice)


@deed.register
def _forbid(effect: Forbid, voice: Voice) -> Phrase:
    if _is_own(effect, voice):
        words = joined("and", [phrase(f"forbidden.{action}") for action in effect.actions])
    else:
        actions = joined("and", [phrase(f"stopped.{action}") for action in effect.actions])
        words = phrase("deed.forbid", whom=voice.touched(effect), actions=actions)
    return _lasting(words, effect.turns, voice)


@deed.register
def _endure(effect: Endure, voice: Voice) -> Phrase:
    return _lasting(_for(phrase("effect.endure"), effect, voice), effect.turns, voice)


@deed.register
def _immunity(effect: Immunity, voice: Voice) -> Phrase:
    names = [
        voice.name(id) if id in voice.rules.prefabs else Phrase(f"effect_name.{id}", default=id)
        for id in effect.to
    ]
    what = phrase("deed.immunity", what=joined("and", names))
    return _lasting(_for(what, effect, voice), effect.turns, voice)


@deed.register
def _hide(effect: Hide, voice: Voice) -> Phrase:
    found = effect.found_within and phrase("deed.found_within", size=effect.found_within)
    return noted(_lasting(_for(phrase("deed.hide"), effect, voice), effect.turns, voice), [found])


@deed.register
def _lend(effect: Lend, voice: Voice) -> Phrase:
    key = "deed.gain" if _is_own(effect, voice) else "deed.grant"
    words = phrase(key, what=voice.name(effect.ability), whom=voice.touched(effect))
    return _lasting(words, effect.turns, voice)


@deed.register
def _push(effect: Push, voice: Voice) -> Phrase:
    whom, tiles = voice.touched(effect), counted("tiles", effect.tiles)
    words = phrase(f"push.{effect.direction}", whom=whom, tiles=tiles)
    return noted(words, [effect.crash and phrase("push.crash", damage=effect.crash)])


@deed.register
def _reshape(effect: Reshape, voice: Voice) -> Phrase:
    what = voice.name(effect.terrain)
    if effect.replaces is None:
        return phrase("deed.terrain", what=what, where=voice.where)
    old = alternatives([voice.name(id) for id in effect.replaces])
    return phrase("deed.replace", old=old, what=what, where=voice.where)


@deed.register
def _release(effect: Release, voice: Voice) -> Phrase:
    prefab, turns = voice.rules.prefabs.get(effect.cloud), counted("turns", effect.turns)
    words = phrase("deed.cloud", what=voice.name(effect.cloud), where=voice.where, turns=turns)
    return noted(words, cloud_facts((prefab and prefab.get(Cloud)) or Cloud()))


@deed.register
def _advance(effect: Advance, voice: Voice) -> Phrase:
    return phrase("deed.move", movement=effect.movement)


@deed.register
def _summon(effect: Summon, voice: Voice) -> Phrase:
    notes = [
        not (effect.most or voice.is_one_tile) and phrase("deed.each_free"),
        not effect.needs_slot and phrase("deed.no_slot"),
    ]
    what = voice.name(effect.unit)
    if effect.most:
        what = phrase(f"deed.spawned.{'one' if effect.most == 1 else 'many'}", count=effect.most, what=what)
    return noted(phrase("deed.spawn", what=what, where=voice.where), notes)


@deed.register
def _reveal(effect: Reveal, voice: Voice) -> Phrase:
    return phrase("deed.reveal", where=voice.where, turns=counted("turns", effect.turns))


@deed.register
def _cleanse(effect: Cleanse, voice: Voice) -> Phrase:
    return phrase(f"cleanse.{effect.from_}", whom=voice.touched(effect))


@deed.register
def _transform(effect: Transform, voice: Voice) -> Phrase:
    return phrase("deed.transform", whom=voice.touched(effect), what=voice.name(effect.unit))


@deed.register
def _convert(effect: Convert, voice: Voice) -> Phrase:
    return phrase("deed.convert", whom=voice.touched(effect))


@deed.register
def _kill(effect: Kill, voice: Voice) -> Phrase:
    return phrase("deed.remove" if effect.quietly else "deed.destroy", whom=voice.touched(effect))


@deed.register
def _elevate(effect: Elevate, voice: Voice) -> Phrase:
    return phrase("deed.promote", whom=voice.touched(effect))


@deed.register
def _refresh(effect: Refresh, voice: Voice) -> Phrase:
    gains = [phrase("stat.ap", value=signed(effect.ap))] if effect.ap else []
    gains += [phrase("stat.morale", value=signed(effect.morale))] if effect.morale else []
    gains += [phrase(f"again.{effect.again}")] if effect.again else []
    return _for(listed(gains), effect, voice)


@deed.register
def _teleport(effect: Teleport, voice: Voice) -> Phrase:
    return phrase(
        f"teleport.{effect.to}", whom=voice.touched(effect), tile=voice.tile, user=voice.whom("self")
    )


@deed.register
def _pay(effect: Pay, voice: Voice) -> Phrase:
    gold = phrase("stat.cost", value=signed(effect.amount))
    if effect.to == "self":
        return gold
    return phrase("deed.pay", gold=gold, side=voice.of(effect.to, phrase("deed.side")))


@deed.register
def _entrench(effect: Entrench, voice: Voice) -> Phrase:
    digs = "deed.one_trench" if voice.is_one_tile else "deed.trench"
    return phrase("deed.fill" if effect.fills else digs, where=voice.where)


@deed.register
def _disperse(effect: Disperse, voice: Voice) -> Phrase:
    what = voice.name(effect.cloud) if effect.cloud else phrase("deed.clouds")
    return phrase("deed.disperse", what=what, where=voice.where)


@deed.register
def _adjust(effect: Adjust, voice: Voice) -> Phrase:
    what = voice.name(effect.counter)
    if copied := _copied(effect):
        what = phrase("deed.copy", what=what, number=number(copied, voice))
    elif effect.set is not None:
        what = phrase("deed.set", what=what, value=counter_value(effect.counter, effect.set, voice.rules))
    if not copied and (effect.add or effect.set is None):
        what = phrase("deed.add", what=what, amount=signed(effect.add))
    if effect.on == "self" and not effect.trait and count_in(effect.counter, voice.rules).scope != "unit":
        return what
    return _for(what, effect, voice)


@deed.register
def _load(effect: Load, voice: Voice) -> Phrase:
    return phrase("deed.load", whom=voice.touched(effect), capacity=effect.capacity)


@deed.register
def _unload(effect: Unload, voice: Voice) -> Phrase:
    return phrase("deed.unload", where=voice.where)
