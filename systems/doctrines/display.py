"""How doctrines show on the screen."""

from collections.abc import Iterator

from components import (
    Catalog,
    Doctrine,
    DoctrineAdopted,
    Entity,
    Hardening,
    Phrase,
    Prefab,
    Rules,
    Ruleset,
    View,
)
from systems.frontend.acting.actor import brief_scene
from systems.frontend.describing import rule_words
from systems.frontend.hooks import POWER_LINES, RULEBOOK, Chapter
from systems.hooks import GRANT_LABELS, Grant
from systems.queries.naming import modifier_words
from systems.queries.words import name_of, phrase

brief_scene(DoctrineAdopted, "doctrine")


@GRANT_LABELS.add(50)
def _label(view: View, unit: Entity, grant: Grant) -> Iterator[Phrase]:
    if (source := view.rules.prefabs.get(grant.source)) and source.kind == "doctrine":
        yield phrase("part.doctrine", name=name_of(source))


@POWER_LINES.add()
def _numbers(power: Prefab, rules: Rules) -> Iterator[Phrase]:
    if modifiers := (power.get(Doctrine) or Doctrine()).modifiers:
        yield modifier_words(modifiers, rules)
    if hardening := power.get(Hardening):
        yield phrase("quantity.health", amount=f"+{hardening.percent} %")


@RULEBOOK.add(111)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    if rules.doctrines and (rounds := ", ".join(map(str, rules.doctrines.rounds))):
        yield "bonuses", "star", [rule_words("doctrines", rules.doctrines, rounds=rounds)]
