"""Ids, amounts and modifiers in words."""

from collections.abc import Sequence

from components import Modifier, Phrase, Rules
from systems.queries.words import joined, name_of, phrase, verbatim


def name_in(id: str, rules: Rules) -> Phrase:
    """The name of a prefab, which these rules need not have."""
    if prefab := rules.prefabs.get(id):
        return name_of(prefab)
    if id == rules.ruleset.id:
        return name_of(rules.ruleset)
    return Phrase(f"name.{id}", default=id.replace("_", " ").capitalize())


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(what: str, count: int) -> Phrase:
    """A number with its noun, such as "1 turn" or "2 turns"."""
    return phrase(f"count.{what}.{'one' if count == 1 else 'many'}", count=count)


def listed(parts: Sequence[Phrase]) -> Phrase:
    """Phrases with commas between them. A mod's bonus may change nothing, so none make a dash."""
    return joined("list", parts) if parts else verbatim("–")


def alternatives(parts: Sequence[Phrase]) -> Phrase:
    return phrase("or", first=listed(parts[:-1]), second=parts[-1]) if len(parts) > 1 else listed(parts)


def noted(words: Phrase, notes: Sequence[object]) -> Phrase:
    """Words with notes in brackets. What is no `Phrase` is left out."""
    kept = [note for note in notes if isinstance(note, Phrase)]
    return phrase("noted", words=words, notes=listed(kept)) if kept else words


def modifier_words(modifiers: Sequence[Modifier], rules: Rules) -> Phrase:
    def words(one: Modifier) -> Phrase:
        amounts = [signed(one.add)] * bool(one.add) + [f"{signed(one.percent)} %"] * bool(one.percent)
        change = phrase(f"quantity.{one.stat}", amount=" ".join(amounts) or "+0")
        return noted(change, [one.trait and phrase("only", what=name_in(one.trait, rules))])

    return listed([words(one) for one in modifiers])
