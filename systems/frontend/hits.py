"""Each hit that a command would deal, as the sum of its parts."""

from inspect import unwrap
from typing import NamedTuple

from components import (
    AbilityUsed,
    Command,
    Damaged,
    Entity,
    Event,
    Harm,
    Phrase,
    SkillUsed,
    Tile,
    View,
    Weapon,
)
from systems.combat.breakdown import capped, cover_parts
from systems.combat.queries import BLOWS, Blow
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.sums import in_brief
from systems.frontend.interface.widgets import row
from systems.hooks import HIT_BONUSES
from systems.queries.breakdown import OTHER, Breakdown, armour_parts, damage_parts, starting
from systems.queries.holders import ability_at
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view
from systems.queries.modifiers import unit_grants
from systems.queries.naming import name_in, noted
from systems.queries.words import key_or_words, phrase
from systems.rules.preview import preview

OVERKILL = phrase("part.no_more_hp")


class Hit(NamedTuple):
    """One loss of HP."""

    event: Damaged
    attacker: Entity | None
    damage: Breakdown
    """It adds up to the HP that are lost."""
    means: Phrase
    """The name of the skill, ability or other cause."""
    defences: tuple[Breakdown, ...] = ()
    """The cover and the armour that it met."""
    own_parts: int = 0
    """So many of the first parts make up the attacker's own damage."""


def reasons(view: View, command: Command, at: Tile) -> list[Node]:
    """For a forecast: the main parts of the damage to whoever is on this tile, or else to the first hit."""
    if not (hits := hits_of(view, command)):
        return []
    there = view.occupants.get(at)
    first, *further = [one for one in hits if there and one.event.uid == there.uid] or [
        one for one in hits if one.event.uid == hits[0].event.uid
    ]
    whole = first.damage
    for means in dict.fromkeys(one.means for one in further):
        label = phrase("part.more_hits") if means == first.means else means
        whole = whole.to(whole.total + sum(one.event.amount for one in further if one.means == means), label)
    # That it is destroyed has been said.
    whole = whole._replace(parts=tuple(part for part in whole.parts if part.source != OVERKILL))
    if all(part.lasting for part in whole.parts) or first.attacker is None:
        return []
    parts = in_brief(whole)
    return [row(parts[at : at + 2], gap=8, padding=(19, 0)) for at in range(0, len(parts), 2)]


@per_view
def hits_of(view: View, command: Command) -> list[Hit]:
    """Every loss of HP that a legal command would bring about, in order."""
    blows: list[Blow] = []
    token = BLOWS.set(blows)
    try:
        # The remembered answer would strike no blows.
        events = unwrap(preview)(view, command).events
    finally:
        BLOWS.reset(token)
    hits, used = [], set[int]()
    for place, event in enumerate(events):
        if isinstance(event, Damaged):
            fitting = [index for index, one in enumerate(blows) if _could_be(one, event)]
            # A skill that hits several times works its blow out once.
            index = next((one for one in fitting if one not in used), fitting[-1] if fitting else -1)
            used.add(index)
            hits.append(_hit(view, event, blows[index] if fitting else None, events[:place]))
    return hits


def _could_be(blow: Blow, event: Damaged) -> bool:
    is_cut_short = event.hp <= 1 and blow.dealt > event.amount
    return blow.victim.uid == event.uid and (blow.dealt == event.amount or is_cut_short)


def _hit(view: View, event: Damaged, blow: Blow | None, earlier: list[Event]) -> Hit:
    means = _means(view, event, blow, earlier)
    if blow is None:
        source = noted(means, [phrase("part.unstoppable")])
        return Hit(event, None, starting("damage", source, event.amount), means)
    view, attacker, victim = blow.view, blow.attacker, blow.victim
    found = damage_parts(view, attacker) if Weapon in attacker else Breakdown("damage")
    own_parts = len(found.parts)
    share = found.total and phrase("part.share", words=means, percent=round(100 * blow.power / found.total))
    found = found.to(blow.power, share or means).to(blow.aimed, phrase("part.against_hq"))
    shelter, armour = cover_parts(view, blow.at, victim), armour_parts(view, victim)
    if has_abilities(view.rules):
        defence = HIT_BONUSES(view, victim, attacker)
        found = found.granted(view, attacker, HIT_BONUSES(view, attacker, victim), "damage")
        for grants in (unit_grants(view, victim), defence):
            found = found.granted(view, victim, grants, "damage_taken", "part.on_target")
        shelter = capped(view, shelter.granted(view, victim, defence, "cover"))
        armour = armour.granted(view, victim, defence, "armour")
    met = phrase("part.cover", percent=blow.stopped)
    found = found.to(blow.through, met if blow.stopped else OTHER)
    found = found.to(max(0, blow.through - blow.armour), phrase("figure.armour"))
    found = found.to(blow.dealt, phrase("part.least_damage"))
    found = found.to(event.amount, phrase("part.last_hp") if event.hp else OVERKILL)
    shelter = shelter.to(blow.stopped, phrase("part.cover_met", percent=blow.share))
    defences = (one for one in (shelter, armour.to(blow.armour)) if any(part.change for part in one.parts))
    return Hit(event, attacker, found, means, tuple(defences), own_parts)


def _means(view: View, event: Damaged, blow: Blow | None, earlier: list[Event]) -> Phrase:
    """The skill or the ability that deals it, or else the word for its cause."""
    for one in reversed(earlier):
        if isinstance(one, SkillUsed | AbilityUsed) and (blow is None or one.uid == blow.attacker.uid):
            if isinstance(one, SkillUsed) and event.cause == "skill":
                return name_in(one.skill, view.rules)
            ability = isinstance(one, AbilityUsed) and ability_at(view.rules, one.source, one.index)
            if ability and event.cause == "ability" and any(isinstance(e, Harm) for e in ability.effects):
                assert isinstance(one, AbilityUsed)
                return key_or_words(ability.name) if ability.name else name_in(one.source, view.rules)
    return Phrase(f"part.cause.{event.cause}", default=event.cause.replace("_", " ").capitalize())
