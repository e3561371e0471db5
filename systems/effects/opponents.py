"""Conditions about a unit's opponent, as a card says them: "against Artillery"."""

from dataclasses import replace

from components import Phrase, Requirement
from components.requirements import Figure, HasTrait, IsRole, IsUnit, Requirements, StandsIn, UnitCount
from systems.effects.voice import Voice
from systems.queries.naming import alternatives
from systems.queries.words import phrase

A_UNIT = IsRole("unit", of="other")


def against(wanted: Requirements, barred: Requirements, voice: Voice) -> Phrase | None:
    """An `if` and an `unless` in a few words, if they only say which opponents a standing effect is for."""
    if voice.other != "opponent" or bool(wanted) == bool(barred):
        return None
    kinds = [_kind(one, voice, A_UNIT in wanted) for one in wanted or barred if one != A_UNIT or barred]
    found = [kind for kind in kinds if kind]
    if not found or len(found) < len(kinds) or (wanted and len(found) > 1):
        return None
    words = phrase("against" if wanted else "against.not", whom=alternatives(found))
    return phrase("against.no_hq", words=words) if A_UNIT in wanted and not _is_for_units(wanted) else words


def _is_for_units(wanted: Requirements) -> bool:
    """Whether the words for the other condition already say that an HQ is not meant."""
    return any(isinstance(one, HasTrait | IsUnit | StandsIn) or _is_a_wound(one) for one in wanted)


def _is_a_wound(condition: Requirement) -> bool:
    return isinstance(condition, Figure) and condition.number == "hp_percent"


def _kind(condition: Requirement, voice: Voice, units_only: bool) -> Phrase | None:
    match condition:
        case HasTrait(trait=id, of="other") | IsUnit(unit=id, of="other"):
            return voice.name(id)
        case IsRole(is_="unit" | "hq" | "vehicle" as kind, of="other") | StandsIn("trench" as kind, "other"):
            return phrase(f"against.{kind}")
        case Figure("hp_percent", "other", at_least=None, at_most=int(most), every=1):
            return phrase("against.wounded_units" if units_only else "against.wounded", value=most)
        case Figure("distance", "self" | "other", at_least=None, at_most=int(most), every=1):
            return phrase("against.near", size=most)
        case UnitCount(within=int(size), at_least=int(count)) if replace(
            condition, within=None, at_least=None
        ) == UnitCount("friend", of="other"):
            return phrase("against.surrounded", count=count, size=size)
    return None
