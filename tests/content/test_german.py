"""German has every text that a player can read."""

from string import Formatter

from components import Language
from trench_ecs.ai.baselines import BASELINES
from trench_ecs.content.texts import english_texts
from trench_ecs.mods.loading import load_catalog


def placeholders(texts):
    return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in texts.items()}


def test_german_has_the_english_keys_with_the_same_placeholders():
    catalog = load_catalog()
    german = catalog.get(Language, "de")
    assert german.name == "Deutsch"
    assert placeholders(german.texts) == placeholders(english_texts(catalog))
    assert all(german.texts.values())


def test_the_baselines_are_among_the_texts_to_translate():
    """They are code, not definitions, so only their English texts put them on the list."""
    english = english_texts(load_catalog())
    for id, baseline in BASELINES.items():
        assert (english[f"name.{id}"], english[f"about.{id}"]) == (baseline.name, baseline.description)
