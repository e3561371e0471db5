"""A ruleset in words, with its own numbers, as its features tell it."""

from components import Catalog, Phrase, Ruleset
from systems.frontend.describing import rule_words
from systems.frontend.hooks import RULEBOOK, Chapter


def chapters(ruleset: Ruleset, catalog: Catalog) -> list[Chapter]:
    fog = "fog", "fog", [ruleset.sight and rule_words("fog_rule", sight=ruleset.sight)]
    found: dict[str, Chapter] = {}
    for name, picture, paragraphs in (*RULEBOOK(ruleset, catalog), fog):
        told = found.setdefault(name, (name, picture, []))[2]
        told += [words for words in paragraphs if isinstance(words, Phrase)]
    return [chapter for chapter in found.values() if chapter[2]]
