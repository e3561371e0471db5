"""Whether every run of a march can be played to its end, and every event answered."""

from collections.abc import Iterator

from components import Catalog, MarchEvent, MarchRules, Mind, Prefab, Recruit
from components.march import Founder
from components.march_events import (
    ChangeLives,
    Circumstance,
    EventOption,
    GainDoctrine,
    GainSoldier,
    LoseKit,
    LoseSoldier,
    MarchEffect,
    PayCompany,
    PromoteSoldiers,
    SoldierFilter,
    WoundSoldiers,
)
from components.minds import BASELINE_NAMES
from trench_ecs.content.problems import Fault, Keys, Problem
from trench_ecs.content.resolving import Content
from trench_ecs.content.wording import unknown
from trench_ecs.march.battles import is_computer_player
from trench_ecs.march.effects import SoldierEffect
from trench_ecs.march.offers import Supply
from trench_ecs.march.pools import encounter_pool, event_pool
from trench_ecs.march.state import BATTLES
from trench_ecs.missions.veterans import Veteran, fits


def unmarchable(content: Content) -> Iterator[Problem]:
    """The errors of the mods' marches and events."""
    catalog, lineages = content.catalog, content.lineages
    for march in catalog.all(MarchRules):
        # A mod can leave a shipped march without battles, and never name it.
        faults = (
            _march_faults(march, catalog) if lineages[march.id].is_modded else _pool_faults(march, catalog)
        )
        yield from (lineages[march.id].problem(*fault) for fault in faults)
    for event in catalog.all(MarchEvent):
        if lineages[event.id].is_modded:
            yield from (lineages[event.id].problem(*fault) for fault in _event_faults(event, catalog))


def march_doubts(content: Content) -> Iterator[Problem]:
    """Warnings about what works, but not as its writer will have meant."""
    catalog, lineages = content.catalog, content.lineages
    marches = catalog.all(MarchRules)
    for march in (one for one in marches if lineages[one.id].is_modded):
        yield from (
            lineages[march.id].problem(*fault, warning=True) for fault in _march_doubts(march, catalog)
        )
    used = {event.id for march in marches for event in event_pool(march, catalog)}
    for event in catalog.all(MarchEvent):
        if lineages[event.id].is_modded and event.weight and event.id not in used:
            yield lineages[event.id].problem((), "no march has this event", warning=True)


def _march_faults(march: MarchRules, catalog: Catalog) -> Iterator[Fault]:
    last = len(march.stages) - 1
    for index, stage in enumerate(march.stages):
        if index == last and set(stage.places) != {"final"}:
            yield (
                ("stages", index, "places"),
                'the last stage ends the march, so each of its places must be "final"',
            )
        if index < last and "final" in stage.places:
            yield ("stages", index, "places"), 'only the last stage can have a "final"'
        if not stage.strength and any(kind in BATTLES for kind in stage.places):
            yield ("stages", index), 'a stage with a battle needs a "strength", such as 300'
    for commander, start in march.companies.items():
        if len(start.soldiers) > march.company.most:
            cause = f'these are {len(start.soldiers)}, but "company.most" is {march.company.most}'
            yield ("companies", commander, "soldiers"), cause
    if march.company.least > march.company.most:
        yield ("company", "least"), f'this is more than "most", which is {march.company.most}'
    for index, rank in enumerate(march.ranks):
        if not is_computer_player(rank.enemy, catalog):
            known = [*BASELINE_NAMES, *(one.id for one in catalog.all(Mind))]
            yield ("ranks", index, "enemy"), unknown("computer player", rank.enemy, known)
        for number, effect in enumerate(rank.effects):
            keys = "ranks", index, "effects", number
            if isinstance(effect, SoldierEffect) and effect.on == "chosen":
                yield keys, 'nobody is chosen as a march begins; give it "on": "random" or "all"'
            yield from _effect_faults(effect, keys, catalog)
    for index, id in enumerate(march.recruits or ()):
        if not catalog.under(march.ruleset).get(Prefab, id).get(Recruit):
            yield ("recruits", index), f'"{id}" has no Recruit, so it has no price'
    yield from _pool_faults(march, catalog)


def _pool_faults(march: MarchRules, catalog: Catalog) -> Iterator[Fault]:
    kinds = {kind for stage in march.stages for kind in stage.places}
    if kinds & {"battle", "hard"} and not encounter_pool(march, catalog, final=False):
        yield ("encounters",), "it has places for battles, but no encounter that is not final"
    if not encounter_pool(march, catalog, final=True):
        yield ("encounters",), 'it has no encounter with "final": true'
    if "event" in kinds and not event_pool(march, catalog):
        yield ("events",), "it has places for events, but no event"


def _march_doubts(march: MarchRules, catalog: Catalog) -> Iterator[Fault]:
    supply, catalog = Supply(march, catalog), catalog.under(march.ruleset)
    for key in ("battle", "hard"):
        for index, odds in enumerate(getattr(march, key).rewards):
            if not any(weight and supply.has(kind) for kind, weight in odds.items()):
                yield (key, "rewards", index), "the march has nothing of these kinds to offer"
    if march.final.rewards:
        yield ("final", "rewards"), "the march ends with this battle, so these are never offered"
    for commander, start in march.companies.items():
        for index, one in enumerate(start.soldiers):
            if isinstance(one, Founder):
                yield from _misfits(one.unit, one.kit, ("companies", commander, "soldiers", index), catalog)


def _event_faults(event: MarchEvent, catalog: Catalog) -> Iterator[Fault]:
    if event.progress[0] > event.progress[1]:
        yield ("progress",), "the first number must not be above the second"
    if not any(map(is_always_open, event.options)):
        yield (
            ("options",),
            'a company might be able to take none of these; add one with no cost and no "needs"',
        )
    for index, option in enumerate(event.options):
        lists: list[tuple[Keys, tuple[MarchEffect, ...]]] = [(("options", index), option.effects)]
        lists += [(("options", index, "outcomes", n), one.effects) for n, one in enumerate(option.outcomes)]
        for keys, effects in lists:
            for number, effect in enumerate(effects):
                yield from _effect_faults(effect, (*keys, "effects", number), catalog)
        if option.result and option.outcomes:
            yield ("options", index, "result"), 'this is never told: each of the "outcomes" has its own text'


def is_always_open(option: EventOption) -> bool:
    """Whether the poorest, the smallest and the fullest company could all take it."""

    def may_close(effect: MarchEffect) -> bool:
        if isinstance(effect, PayCompany | ChangeLives):
            return effect.amount < 0
        if isinstance(effect, GainDoctrine):
            return effect.doctrine is not None
        if isinstance(effect, LoseSoldier | GainSoldier | LoseKit):
            return True
        return (
            isinstance(effect, SoldierEffect)
            and effect.on == "chosen"
            and not isinstance(effect, WoundSoldiers)
        )

    return option.needs in (None, SoldierFilter()) and not any(map(may_close, option.effects))


def _effect_faults(effect: MarchEffect, keys: Keys, catalog: Catalog) -> Iterator[Fault]:
    is_idle = (
        effect == Circumstance(effect.battles)
        if isinstance(effect, Circumstance)
        else not (effect.levels or effect.stars)
        if isinstance(effect, PromoteSoldiers)
        else getattr(effect, "amount", getattr(effect, "percent", 1)) == 0
    )
    if is_idle:
        yield keys, "this does nothing"
    if isinstance(effect, GainSoldier) and effect.unit and effect.trait:
        yield keys, 'give "unit" or "trait", not both'


def _misfits(unit: str, kit: tuple[str, ...], keys: Keys, catalog: Catalog) -> Iterator[Fault]:
    for index, id in enumerate(kit):
        if not fits(id, Veteran(unit), catalog):
            yield (*keys, "kit", index), f'"{id}" does not fit "{unit}", so it goes to the stash'
