"""An event's options: which are open, whom they can befall, and what answering does."""

from dataclasses import replace

from components import Catalog, MarchEvent, Phrase, Prefab
from components.march_events import (
    ChangeLives,
    EventOption,
    EventOutcome,
    GainDoctrine,
    GainSoldier,
    LoseKit,
    LoseSoldier,
    MarchEffect,
    PayCompany,
    SoldierFilter,
    WoundSoldiers,
)
from systems.queries.chance import by_weight
from systems.queries.modifiers import traits_of
from systems.queries.words import phrase
from trench_ecs.march.choices import Answer
from trench_ecs.march.company import has_room
from trench_ecs.march.effects import SoldierEffect, applied, by_lot, kit_to_lose, on_soldier
from trench_ecs.march.pools import content_of
from trench_ecs.march.seeds import roll
from trench_ecs.march.state import MarchRun, News
from trench_ecs.march.words import needs_words
from trench_ecs.missions.veterans import Veteran


def event_of(run: MarchRun, catalog: Catalog) -> MarchEvent | None:
    """The event at the company's place. `None` if its mod is gone."""
    return catalog.find(MarchEvent, run.place.event)


def all_effects(option: EventOption) -> list[MarchEffect]:
    return [*option.effects, *(effect for outcome in option.outcomes for effect in outcome.effects)]


def asks_for_soldier(option: EventOption) -> bool:
    return any(isinstance(one, SoldierEffect) and one.on == "chosen" for one in all_effects(option))


def volunteers(run: MarchRun, option: EventOption, catalog: Catalog) -> list[Veteran]:
    """Those who meet its `needs`, and on whom what it surely gives the chosen one would not be wasted."""
    catalog = content_of(run, catalog)
    gifts = [
        one
        for one in option.effects
        if isinstance(one, SoldierEffect)
        and one.on == "chosen"
        and not isinstance(one, WoundSoldiers | LoseSoldier)
    ]
    return [
        soldier
        for soldier in run.company
        if _meets(soldier, option.needs or SoldierFilter(), catalog)
        and (not gifts or any(on_soldier(run, gift, soldier, catalog) != run for gift in gifts))
    ]


def why_closed(run: MarchRun, option: EventOption, catalog: Catalog) -> Phrase | None:
    """Why the company cannot take this option, whomever it picks. What is certain must be paid in full."""
    catalog, effects = content_of(run, catalog), option.effects
    leavers = sum(isinstance(one, LoseSoldier) for one in effects)
    if option.needs and not any(_meets(one, option.needs, catalog) for one in run.company):
        return needs_words(option.needs, catalog)
    if run.gold + sum(one.amount for one in effects if isinstance(one, PayCompany) and one.amount < 0) < 0:
        return phrase("march.why.gold")
    if run.lives + sum(one.amount for one in effects if isinstance(one, ChangeLives)) < 1:
        return phrase("march.why.last_life")
    if leavers >= len(run.company):
        return phrase("march.why.last_soldier")
    if any(isinstance(one, GainSoldier) for one in effects) and not (has_room(run) or leavers):
        return phrase("march.why.full")
    if any(isinstance(one, LoseKit) for one in effects) and kit_to_lose(run, catalog) is None:
        return phrase("march.why.no_kit")
    if any(isinstance(one, GainDoctrine) and one.doctrine in run.doctrines for one in effects):
        return phrase("march.why.adopted")
    return None if volunteers(run, option, catalog) else phrase("march.why.nobody")


def answered(run: MarchRun, event: MarchEvent, answer: Answer, catalog: Catalog) -> MarchRun:
    """A gamble's outcome belongs to the place, so it is the same for everybody who takes it."""
    option = event.options[answer.option]
    number = roll(run.seed, "event", run.stage, run.path[-1].place, answer.option)
    outcome = EventOutcome(option.result)
    if option.outcomes:
        outcome = option.outcomes[by_weight(dict(enumerate(one.weight for one in option.outcomes)), number)]
    effects = (*option.effects, *outcome.effects)
    by_chance = any(isinstance(one, SoldierEffect) and one.on == "random" for one in effects)
    subject = run.soldier(answer.soldier or 0) or (
        volunteers(run, option, catalog)[0] if option.needs and not by_chance else by_lot(run, number)
    )
    story = (News("story", id=outcome.text, soldier=subject.name),) if outcome.text else ()
    return applied(replace(run, step="way", news=story), effects, catalog, number, answer.soldier)


def _meets(soldier: Veteran, needs: SoldierFilter, catalog: Catalog) -> bool:
    return (
        needs.trait in (None, *traits_of(catalog.get(Prefab, soldier.prefab)))
        and needs.unit in (None, *catalog.family(soldier.prefab))
        and needs.kit in (None, *soldier.kit)
        and needs.wounded in (None, soldier.wounds > 0)
        and soldier.level >= needs.level
    )
