"""What a commander brings to a run: a company, a standing rule and a power."""

from collections.abc import Iterator
from dataclasses import replace

from components import Abilities, Boost, Commander, Effect, MarchRules, Phrase, Prefab, Rules
from components.encounters import Allowance, EncounterRules
from components.inputs import Action
from components.march import Founder
from components.screen import Control
from systems.frontend.describing import unit_words
from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, row, stat, text
from systems.frontend.resources import Resources
from systems.queries.words import description_of, joined, name_of, phrase
from trench_ecs.content.offering import rules_with
from trench_ecs.march.pools import SHOP_NUMBERS, encounter_pool, ruleset_of
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.company.cards import face, rank_marks
from trench_ecs.screens.company.facts import carried_tip, rules_about, title_of
from trench_ecs.screens.menus.commander_card import card_sections
from trench_ecs.screens.menus.commanders import portrait


def commander_sheet(march: MarchRules, id: str, resources: Resources) -> Node:
    catalog, small = resources.catalog, is_small()
    commander, start = catalog.get(Commander, id), march.companies[id]
    motto = bool(commander.description) and text("detail", description_of(commander))
    title = row(
        node("well", portrait(commander, 0, 48 if small else 96), padding=(6, 6)),
        column(text("heading", name_of(commander)), motto, gap=2, grow=1),
        gap=14,
    )
    founders = [Founder(one) if isinstance(one, str) else one for one in start.soldiers]
    soldiers = [_founder(march, place, one, 48 if small else 64) for place, one in enumerate(founders)]
    doctrines = [_carried(march, ("doctrine", id), id) for id in start.doctrines]
    company = row(text("label", phrase("run.sets_out"), grow=1), doctrines, stat("gold", start.gold, "label"))
    rules = rules_with([commander], catalog, ruleset_of(march, catalog))
    extras = [text("note", words) for words in _allowance(march, id, resources)]
    facts = [
        company,
        row(soldiers, gap=4, wrap=True, align="start"),
        extras,
        *card_sections(commander, _without_shop_numbers(rules, id)),
    ]
    return node("sheet", title, scroll("commander", facts, gap=2, grow=1), grow=1, padding=(18, 12), gap=6)


def _without_shop_numbers(rules: Rules, id: str) -> Rules:
    """A run makes the same offers to every commander, so the card must not promise others."""

    def kept(effect: Effect) -> Effect:
        if not isinstance(effect, Boost):
            return effect
        return replace(
            effect, modifiers=tuple(one for one in effect.modifiers if one.stat not in SHOP_NUMBERS)
        )

    own = rules.prefabs[id].get(Abilities) or Abilities()
    listed = [
        one if isinstance(one, str) else replace(one, effects=tuple(map(kept, one.effects)))
        for one in own.list
    ]
    leader = replace(rules.prefabs[id], components=(replace(own, list=tuple(listed)),))
    return replace(rules, prefabs={**rules.prefabs, id: leader})


def _founder(march: MarchRules, place: int, founder: Founder, side: int) -> Node:
    soldier, rules = (
        Veteran(founder.unit, founder.level, founder.stars),
        rules_about(march.ruleset, founder.unit),
    )
    tip = joined("lines", [title_of(founder.unit), *unit_words(rules.prefabs[founder.unit], rules)])
    picture = row(face(soldier, side), rank_marks(soldier), flow="stack", align="start", justify="end")
    kit = [_carried(march, (place, id), id) for id in founder.kit]
    unit = row(Control(Action("about", place), tooltip=tip), picture)
    name = not is_small() and text("caption", title_of(founder.unit))
    return node(
        "kit_slot", row(unit, bool(kit) and column(kit, gap=0), gap=2), name, flow="column", padding=(6, 4)
    )


def _carried(march: MarchRules, subject: object, id: str) -> Node:
    return row(Control(Action("about", subject), tooltip=carried_tip(id, march.ruleset)), emblem(id, 32))


def _allowance(march: MarchRules, id: str, resources: Resources) -> Iterator[Phrase]:
    """What stands in for a strength that needs a shop or fog."""
    catalog = resources.catalog
    for encounter in encounter_pool(march, catalog, final=False)[:1]:
        allowance = catalog.get(EncounterRules, encounter.rules).allowances.get(id, Allowance())
        yield from (phrase("run.joins_battles", unit=title_of(unit)) for unit in allowance.units)
        for ability in (catalog.get(Prefab, one) for one in allowance.abilities if isinstance(one, str)):
            yield description_of(ability) if ability.description else name_of(ability)
