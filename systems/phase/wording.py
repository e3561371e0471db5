"""The paragraphs of the rulebook that an open turn changes."""

from typing import Any

from components import Phrase, Ruleset
from systems.frontend.describing import rule_words


def turn_words(key: str, rules: Ruleset, section: Any = None, **values: int | str) -> Phrase:
    """As `rule_words`, for a paragraph that speaks of phases."""
    return rule_words(f"open_{key}" if "open" in rules.phases else key, section, **values)
