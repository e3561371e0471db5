"""How abilities show on the screen."""

from collections.abc import Iterator
from dataclasses import replace

from components import (
    MATCH_UID,
    Abilities,
    Ability,
    AbilityUsed,
    Adjust,
    Building,
    ChainCut,
    Deployed,
    Entity,
    Event,
    Modifier,
    Operation,
    Phrase,
    Prefab,
    Rules,
    Skill,
    View,
    Weapon,
)
from components.bonuses import OF_THE_PLAYER
from components.screen import Situation
from systems.abilities.cautions import ability_cautions
from systems.abilities.leading import leadership
from systems.abilities.reference import counter_uses, ruleset_chapters
from systems.abilities.standing import Standing, survey
from systems.abilities.system import MOST_WAVES
from systems.abilities.words import ability_lines, ability_words, handed_on, holder_of, trigger_words
from systems.conditions.queries import conditions_of
from systems.counters.meanings import in_force
from systems.counters.mentions import asked_about
from systems.counters.queries import count_of, value_for
from systems.effects.impacts import multiplied
from systems.effects.voice import counter_value, left_by
from systems.effects.words import lasting_words
from systems.frontend.acting.actor import Beat, Scene, middle, scene
from systems.frontend.acting.blows import show_harm
from systems.frontend.acting.effects import call_out, flash
from systems.frontend.describing import rule_words
from systems.frontend.hooks import (
    COUNTER_LINES,
    MATCH_RULEBOOK,
    POWER_LINES,
    UNIT_DETAILS,
    UNIT_LINES,
    Chapter,
)
from systems.frontend.outcomes import FORESEEN, SUMMARIES, foretold, log_line, told
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.hooks import CAUTIONS, GRANT_LABELS, Grant
from systems.queries.board import is_dug_in, is_unit
from systems.queries.holders import ability_at, held_by, use_of
from systems.queries.lasting import abilities_in, has_abilities
from systems.queries.modifiers import traits_of
from systems.queries.naming import counted, name_in, noted, unit_name
from systems.queries.soldiers import carried_prefabs
from systems.queries.words import capitalised, joined, key_or_words, phrase
from systems.world import single

FORESEEN |= {AbilityUsed: "skill", ChainCut: "warning"}


@UNIT_LINES.add(15)
def _of_a_unit(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    armed = unit.get(Weapon) is not None
    yield from ability_lines(unit.get(Abilities) or Abilities(), rules, armed=armed)
    for trait in filter(None, map(rules.prefabs.get, traits_of(unit))):
        for line in ability_lines(trait.get(Abilities) or Abilities(), rules, armed=armed):
            yield phrase("ability.named", name=name_in(trait.id, rules), words=line)


@POWER_LINES.add(110)
def _of_others(prefab: Prefab, rules: Rules) -> Iterator[Phrase]:
    if skill := prefab.get(Skill):
        yield from handed_on(skill.effects, rules)
        return
    own = prefab.get(Abilities) or Abilities()
    if prefab.kind == "commander":
        strength, price, own = leadership(own, rules)
        for key, parts in (("commander.its_strength", strength), ("commander.its_price", price)):
            yield from [phrase(key, words=joined("then", parts))] if parts else []
    if lines := ability_lines(own, rules, holder_of(prefab)):
        if prefab.get(Building) or prefab.kind in ("terrain", "trench", "trait"):
            yield phrase("ability.for.building" if prefab.get(Building) else f"ability.for.{prefab.kind}")
        yield from lines


@UNIT_DETAILS.add(10)
def _in_play(view: View, unit: Entity) -> Iterator[Phrase]:
    """Those that it has now, whoever lends them, with what is left of each."""
    held = held_by(view, unit) if has_abilities(view.rules) else []
    described = [one.id for one in carried_prefabs(view.rules, unit) if one.description]
    for one in held:
        ability, use = one.ability, use_of(unit, one.key)
        if one.source in described and not (use.wait or (ability.uses and use.times)):
            continue
        words = ability_words(ability, view.rules, holder_of(view.rules.prefabs[unit.prefab]), Weapon in unit)
        if one.source != unit.prefab and not ability.name:
            words = phrase("ability.named", name=name_in(one.source, view.rules), words=words)
        notes = [
            ability.uses and use.times and phrase("uses_left", count=ability.uses - use.times),
            use.wait and phrase("ready_in", turns=counted("turns", use.wait)),
        ]
        yield noted(words, notes)
    yield from handed_on([effect for one in held for effect in one.ability.effects], view.rules)


@UNIT_DETAILS.add(5)
def _holding_now(view: View, unit: Entity) -> Iterator[Phrase]:
    """The bonuses and bans that are on a unit at this moment, and where each comes from."""
    idle = OF_THE_PLAYER if is_dug_in(view, unit) else (*OF_THE_PLAYER, "trench_cover")
    for one in survey(view).things.get(unit.uid, ()) if is_unit(unit) else ():
        written = getattr(one.effect, "modifiers", ())
        own = tuple(
            replace(change, trait=None)
            for change in written
            if change.stat not in idle and change.trait in (None, *traits_of(unit))
        )
        if not (one.in_hits or (written and not own) or _goes_without_saying(view, unit, one)):
            words = lasting_words(one.effect, multiplied(own, one.factor), view.rules)
            yield phrase("unit.now", words=noted(words, list(_reasons(view, one))))


def _goes_without_saying(view: View, unit: Entity, one: Standing) -> bool:
    """Whether it is the unit's own, and holds whatever happens."""
    ability, effect = one.ability, one.effect
    varies = ability.if_ or ability.unless or effect.if_ or effect.unless or getattr(effect, "times", None)
    return not varies and any(held.ability is ability for held in held_by(view, unit))


def _reasons(view: View, one: Standing) -> Iterator[Phrase]:
    """Its source, and the counters of the match that it depends on."""
    asked = asked_about(one.ability)
    if not any(held.ability == one.ability for id in asked for _, held in in_force(id, view.rules)):
        yield key_or_words(one.ability.name) if one.ability.name else name_in(one.occasion.source, view.rules)
    for id in asked:
        if count_of(view, id).scope == "match":
            value = counter_value(id, value_for(view, one.occasion.actor, id), view.rules)
            yield phrase("counter.reading", name=name_in(id, view.rules), value=value)


@GRANT_LABELS.add()
def _label(view: View, thing: Entity, grant: Grant) -> Iterator[Phrase]:
    """The ability's own name, and whose aura it is."""
    for left in conditions_of(thing):
        if (left.skill, left.modifiers) == grant:
            yield left_by(left.skill, view.rules, left.effect)
    for one in survey(view).things.get(thing.uid, ()):
        written, actor = getattr(one.effect, "modifiers", ()), one.occasion.actor
        # In a hit, the multiple is not known beforehand.
        is_it = one.in_hits or multiplied(written, one.factor) == grant.modifiers
        if one.occasion.source == grant.source and is_it and _stats(written) == _stats(grant.modifiers):
            name = joined("list", list(_reasons(view, one)) or [name_in(grant.source, view.rules)])
            giver = unit_name(view, actor)
            is_aura = actor.uid != thing.uid and is_unit(actor) and name != giver
            yield phrase("part.from", words=name, giver=giver) if is_aura else name


def _stats(modifiers: tuple[Modifier, ...]) -> list[str]:
    return [one.stat for one in modifiers]


CAUTIONS.add(5)(ability_cautions)
COUNTER_LINES.add()(counter_uses)


@MATCH_RULEBOOK.add(10)
def _chapters(rules: Rules) -> Iterator[Chapter]:
    hq = rules.prefabs[rules.ruleset.hq]
    if lines := ability_lines(hq.get(Abilities) or Abilities(), rules, "thing"):
        yield "goal", "trophy", [phrase("ability.for.hq"), *lines]
    if any(abilities_in(rules)):
        yield "abilities", "skill", [rule_words("abilities_rule"), rule_words("chains", waves=MOST_WAVES)]
    yield from ruleset_chapters(rules)


def _is_a_missions(event: AbilityUsed, view: View) -> bool:
    return event.source == view.ruleset.id and Operation in view.entities[MATCH_UID]


def _name(event: AbilityUsed, view: View) -> Phrase | None:
    """What players see when it fires. One that only counts is quiet, and so is a mission's with no name."""
    rules = view.rules
    ability: Ability | None = ability_at(rules, event.source, event.index)
    if ability is None or all(isinstance(effect, Adjust) for effect in ability.effects):
        return None
    if ability.name:
        return key_or_words(ability.name)
    prefab = rules.prefabs.get(event.source)
    if _is_a_missions(event, view):
        return None
    # A unit's own name would say nothing.
    if ability.when and (prefab is None or prefab.kind in ("unit", "hq")):
        return capitalised(trigger_words(ability.when, "unit"))
    return name_in(event.source, rules)


@told.register
def _fired(event: AbilityUsed, view: View) -> Phrase | None:
    name = _name(event, view)
    is_its_own = name == name_in(event.prefab, view.rules)
    return name and log_line(event, view, "log.set_off" if is_its_own else "", ability=name)


@foretold.register
def _would_fire(event: AbilityUsed, view: View) -> Phrase | None:
    return (name := _name(event, view)) and phrase("forecast.sets_off", ability=name)


def _without_ambushes(events: list[Event]) -> list[Event]:
    """The forecast does not give away whom a mission's script would send for the enemy."""
    view = single(Situation).view
    if view and any(isinstance(one, AbilityUsed) and _is_a_missions(one, view) for one in events):
        return [one for one in events if not (isinstance(one, Deployed) and one.player != view.turn.player)]
    return events


SUMMARIES.append(_without_ambushes)


@scene.register
def _ability_used(event: AbilityUsed, resources: Resources) -> Scene:
    view = single(Situation).view
    assert view
    if name := _name(event, view):
        flash(event.tiles or [event.at])
        # A whole cloud bank or army may fire the same one. Once is enough to wait for.
        if call_out(name, *middle(event.at)):
            cue("select")
            yield Beat(resources.theme.pace.aim)
    if ability := ability_at(view.rules, event.source, event.index):
        yield from show_harm(event, ability, resources)
