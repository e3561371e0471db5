"""Conditions and measures in words. A feature adds its own with `clause.register` or `number.register`."""

from dataclasses import replace
from functools import singledispatch

from components import (
    Measure,
    Phrase,
    Requirement,
)
from components.requirements import (
    AffectedBy,
    CausedBy,
    CounterValue,
    Figure,
    HasTrait,
    InRange,
    Inside,
    IsRole,
    IsUnit,
    OnTerrain,
    OwnTurn,
    Requirements,
    StandsIn,
    UnitCount,
)
from systems.effects.voice import Voice, between, count_in, counter_value, field_words, left_by
from systems.queries.naming import noted
from systems.queries.words import joined, phrase, verbatim

BOUNDS = "at_least", "at_most", "every"
SHARED_NUMBERS = "amount", "round"
"""Those that are the same whoever is asked."""
SIDES_NUMBERS = "gold", "flags", "hq_lost_percent"


@singledispatch
def clause(condition: Requirement, voice: Voice) -> Phrase:
    """A condition, as words that can follow "if"."""
    return field_words(condition)


@singledispatch
def number(measure: Measure, voice: Voice) -> Phrase:
    """What a measure counts, such as "its level". Its bounds are told for it."""
    return field_words(measure, BOUNDS)


def provisos(wanted: Requirements, barred: Requirements, voice: Voice) -> list[Phrase]:
    """An `if` and an `unless`, as far as there are any."""
    wanted = (*wanted, *filter(None, map(_opposite, barred)))
    barred = tuple(one for one in barred if not _opposite(one))
    rounds = {one: first for one in wanted if (first := _first_round(one))}
    wanted = tuple(one for one in wanted if one not in rounds)
    return [phrase("from_round", round=first) for first in rounds.values()] + [
        phrase(key, clauses=joined(link, [clause(one, voice) for one in conditions]))
        for key, link, conditions in (("if", "and", wanted), ("unless", "or", barred))
        if conditions
    ]


def _first_round(condition: Requirement) -> int | None:
    first = getattr(condition, "at_least", None)
    return first if condition == Figure("round", at_least=first) else None


def _opposite(condition: Requirement) -> Requirement | None:
    """So that "unless it is at least 1" reads "if it is 0"."""
    if isinstance(condition, CounterValue | UnitCount) and _asks_for_any(condition):
        return replace(condition, at_least=None, at_most=0)
    return None


def _asks_for_any(measure: Measure) -> bool:
    return measure.at_least in (None, 1) and measure.at_most is None and measure.every == 1


def factor_words(measure: Measure, voice: Voice) -> Phrase:
    """A measure as the `times` of an effect, such as "for each tile moved"."""
    notes = [
        measure.at_least is not None and phrase("times.at_least", value=measure.at_least),
        measure.at_most is not None and phrase("times.at_most", value=measure.at_most),
    ]

    def per(what: str, **values: Phrase) -> Phrase:
        return phrase(f"per.{what}.{'one' if measure.every == 1 else 'many'}", count=measure.every, **values)

    match measure:
        case Figure(number="distance"):
            words = per("distance", whom=_far_end(measure, voice))
        case Figure(number="amount"):
            words = per(voice.amount)
        case Figure() if measure.number in SIDES_NUMBERS:
            side = phrase("side.of", side=voice.of(measure.of, phrase("deed.side")))
            words = per(measure.number, side=phrase("side.yours") if voice.is_yours(measure.of) else side)
        case Figure():
            words = per(measure.number, who=voice.who(measure.of))
        case CounterValue():
            words = per("counter", number=number(measure, voice))
        case UnitCount():
            where, limits = _crowd(measure, voice)
            words, notes = per(f"units_{measure.units}", where=where), [*limits, *notes]
        case _:
            words = phrase("times.number", number=number(measure, voice))
            notes.append(measure.every > 1 and phrase("times.every", value=measure.every))
    return noted(words, notes)


@clause.register
def _bounded(measure: Measure, voice: Voice) -> Phrase:
    def value(bound: int) -> Phrase:
        if isinstance(measure, CounterValue):
            return counter_value(measure.counter, bound, voice.rules)
        is_share = isinstance(measure, Figure) and measure.number.endswith("percent")
        return phrase("percent", value=bound) if is_share else verbatim(bound)

    low, high = measure.at_least, measure.at_most
    if (
        isinstance(measure, CounterValue)
        and high is None
        and low == count_in(measure.counter, voice.rules).max
    ):
        high = low
    bounds = [phrase("bounds.every", value=measure.every)] if measure.every > 1 else []
    if high is not None and (low or 0) == high:
        bounds.append(value(high))
    elif low is not None and high is not None:
        bounds.append(phrase("bounds.between", low=value(low), high=value(high)))
    elif high is not None:
        bounds.append(phrase("bounds.at_most", value=value(high)))
    elif low is not None or not bounds:
        bounds.append(phrase("bounds.at_least", value=value(1 if low is None else low)))
    return phrase("clause.number", number=number(measure, voice), bounds=joined("and", bounds))


@clause.register
def _crowded(measure: UnitCount, voice: Voice) -> Phrase:
    asks_for_none = measure.at_most == 0 and not measure.at_least
    if not (asks_for_none or _asks_for_any(measure)):
        return _bounded(measure, voice)
    where, notes = _crowd(measure, voice)
    who = noted(phrase(f"{'no' if asks_for_none else 'some'}.{measure.units}"), notes)
    return phrase("clause.inside", who=who, where=where)


@clause.register
def _in_range(condition: InRange, voice: Voice) -> Phrase:
    return phrase("clause.in_range" if condition.in_range else "clause.out_of_range", who=voice.who("other"))


@clause.register
def _own_turn(condition: OwnTurn, voice: Voice) -> Phrase:
    if condition.own_turn and voice.to_player:
        return phrase("clause.your_turn")
    return phrase("clause.own_turn" if condition.own_turn else "clause.other_turn")


@clause.register
def _has_trait(condition: HasTrait, voice: Voice) -> Phrase:
    return phrase("clause.trait", who=voice.who(condition.of), what=voice.name(condition.trait))


@clause.register
def _is_unit(condition: IsUnit, voice: Voice) -> Phrase:
    return phrase("clause.unit", who=voice.who(condition.of), what=voice.name(condition.unit))


@clause.register
def _is_role(condition: IsRole, voice: Voice) -> Phrase:
    return phrase(f"clause.is_{condition.is_}", who=voice.who(condition.of))


@clause.register
def _on_terrain(condition: OnTerrain, voice: Voice) -> Phrase:
    return phrase("clause.terrain", who=voice.who(condition.of), what=voice.name(condition.terrain))


@clause.register
def _stands_in(condition: StandsIn, voice: Voice) -> Phrase:
    return phrase(f"clause.in_{condition.stands_in}", who=voice.who(condition.of))


@clause.register
def _inside(condition: Inside, voice: Voice) -> Phrase:
    return phrase("clause.inside", who=voice.who(condition.of), where=between(condition.inside))


@clause.register
def _affected_by(condition: AffectedBy, voice: Voice) -> Phrase:
    what = left_by(condition.affected_by, voice.rules)
    return phrase("clause.affected", who=voice.who(condition.of), what=what)


@clause.register
def _caused_by(condition: CausedBy, voice: Voice) -> Phrase:
    return phrase("clause.cause", cause=phrase(f"caused_by.{condition.cause}"))


@number.register
def _figure(measure: Figure, voice: Voice) -> Phrase:
    if measure.number == "distance":
        return phrase("number.distance", whom=_far_end(measure, voice))
    if measure.number in SIDES_NUMBERS and voice.is_yours(measure.of):
        return phrase(f"number.your_{measure.number}")
    what = phrase(f"number.{voice.amount if measure.number == 'amount' else measure.number}")
    return what if measure.number in SHARED_NUMBERS else voice.of(measure.of, what)


def _far_end(distance: Figure, voice: Voice) -> Phrase:
    return voice.whom("other" if distance.of == "self" else distance.of)


@number.register
def _counter(measure: CounterValue, voice: Voice) -> Phrase:
    name, scope = voice.name(measure.counter), count_in(measure.counter, voice.rules).scope
    is_plain = scope == "match" or (scope == "side" and measure.of == "self")
    return name if is_plain else voice.of(measure.of, name)


@number.register
def _units(measure: UnitCount, voice: Voice) -> Phrase:
    where, notes = _crowd(measure, voice)
    return noted(phrase(f"number.units_{measure.units}", where=where), notes)


def _crowd(measure: UnitCount, voice: Voice) -> tuple[Phrase, list[Phrase]]:
    """Where units are counted, and notes on which."""
    places = [between(measure.area)] if measure.area else []
    if measure.within is not None:
        places.append(Voice(*voice[:4], centre=measure.of, size=measure.within).where)
    where = joined("and", places) if places else phrase("where.board")
    notes = [phrase("only", what=voice.name(id)) for id in (measure.with_trait, measure.prefab) if id]
    if measure.within is None and not measure.area and measure.of != "self":
        notes.append(phrase("number.without", whom=voice.whom(measure.of)))
    return where, notes
