"""A ruleset in words, with its own numbers, as its features tell it."""

from components import Catalog, Commander, Phrase, Rules, Ruleset
from systems.frontend.describing import power_words, rule_words
from systems.frontend.hooks import MATCH_RULEBOOK, RULEBOOK, Chapter
from systems.queries.naming import listed, name_in
from systems.queries.words import phrase
from trench_ecs.content.rules import completed, roster, rules_for


def chapters(rules: Rules, catalog: Catalog) -> list[Chapter]:
    ruleset = rules.ruleset
    fog = "fog", "fog", [ruleset.sight and rule_words("fog_rule", sight=ruleset.sight)]
    is_led = any(one.kind == "commander" for one in rules.prefabs.values())
    leaders = "commanders", "human", [is_led and rule_words("commanders_rule")]
    of_the_ruleset = RULEBOOK(ruleset, catalog.under(ruleset.id))
    found: dict[str, Chapter] = {}
    for name, picture, paragraphs in (*of_the_ruleset, fog, leaders, *MATCH_RULEBOOK(rules)):
        told = found.setdefault(name, (name, picture, []))[2]
        told += [words for words in paragraphs if isinstance(words, Phrase)]
    return [chapter for chapter in found.values() if chapter[2]]


def all_rules(catalog: Catalog, ruleset: Ruleset) -> Rules:
    """The rules of a match with every terrain, and a seat for every commander who brings something."""
    catalog = catalog.under(ruleset.id)
    leaders = [
        one.id for one in catalog.all(Commander) if ruleset.commanders and (one.abilities or one.roster)
    ]
    ground = [one.id for one in catalog.prefabs("terrain")]
    rules = rules_for(catalog, ruleset, max(1, len(leaders)), ground, leaders)
    return completed(rules, catalog, roster(catalog, ruleset))


def commander_words(commander: Commander, rules: Rules) -> list[Phrase]:
    """What a commander brings to these rules, which must have that commander."""
    units = [name_in(id, rules) for id in commander.roster or ()]
    shop = [phrase("commander.roster", units=listed(units))] if units else []
    return [*power_words(rules.prefabs[commander.id], rules), *shop]
