"""The texts that a translation can give."""

from components import Catalog, Language

ENGLISH = "en"


def english_texts(catalog: Catalog) -> dict[str, str]:
    """Every key with its English text, the names and descriptions of definitions included."""
    texts = dict(catalog.get(Language, ENGLISH).texts)
    for id, definition in catalog.definitions.items():
        # A language keeps its own name, and nobody reads the name of a spark or a button.
        if not isinstance(definition, Language) and getattr(definition, "kind", "") not in (
            "effect",
            "widget",
        ):
            for prefix, field in (("name", "name"), ("about", "description")):
                if text := getattr(definition, field, ""):
                    texts.setdefault(f"{prefix}.{id}", text)
    return texts
