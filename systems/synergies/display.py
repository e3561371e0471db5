"""How traits show on the screen."""

from collections.abc import Iterator

from components import Catalog, Entity, Phrase, Prefab, Rules, Ruleset, Trait, View
from systems.frontend.describing import rule_words
from systems.frontend.hooks import POWER_LINES, RULEBOOK, UNIT_DETAILS, UNIT_LINES, UNIT_TAGS, Chapter
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import emblem
from systems.hooks import GRANT_LABELS, Grant
from systems.queries.lasting import has_abilities
from systems.queries.modifiers import traits_of
from systems.queries.naming import modifier_words, name_in
from systems.queries.words import joined, phrase
from systems.synergies.queries import synergy_bonuses


@UNIT_TAGS.add(10)
def _emblems(view: View, unit: Entity) -> list[Node]:
    return [emblem(trait) for trait in traits_of(unit)] if view.ruleset.synergies else []


@GRANT_LABELS.add(50)
def _label(view: View, unit: Entity, grant: Grant) -> Iterator[Phrase]:
    if unit.owner is not None and grant in synergy_bonuses(view, unit.owner):
        yield phrase("part.synergy", name=name_in(grant.source, view.rules))


def _traits(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    if (rules.ruleset.synergies or has_abilities(rules)) and (traits := traits_of(unit)):
        yield phrase("unit.traits", traits=joined("list", [name_in(id, rules) for id in traits]))


UNIT_LINES.add(10)(_traits)


@UNIT_DETAILS.add(5)
def _classes(view: View, unit: Entity) -> Iterator[Phrase]:
    """Abilities ask about traits. Without synergies, the card has no emblems for them."""
    if not view.ruleset.synergies:
        yield from _traits(view.rules.prefabs[unit.prefab], view.rules)


@POWER_LINES.add()
def _numbers(power: Prefab, rules: Rules) -> Iterator[Phrase]:
    for bonus in (power.get(Trait) or Trait(())).bonuses if rules.ruleset.synergies else ():
        yield phrase("synergy.bonus", units=bonus.units, bonus=modifier_words(bonus.modifiers, rules))


@RULEBOOK.add(110)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    yield "bonuses", "star", [rules.synergies and rule_words("synergies")]
