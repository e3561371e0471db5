"""The texts that a translation can give."""

from components import Catalog, Language
from systems.queries.words import reworded

ENGLISH = "en"
WORDS = {"name": "name", "about": "description"}
"""The prefix of a key, and the field of a definition that holds its English."""


def english_texts(catalog: Catalog) -> dict[str, str]:
    """Every key with its English text, the names and descriptions of definitions included."""
    texts = dict(catalog.get(Language, ENGLISH).texts)
    for id, definition in catalog.definitions.items():
        for prefix, field in WORDS.items():
            text = getattr(definition, field, "")
            # A language keeps its own name.
            if text and not isinstance(definition, Language):
                texts.setdefault(f"{prefix}.{id}", text)
    for _, key, text in reworded(catalog):
        texts.setdefault(key, text)
    return texts
