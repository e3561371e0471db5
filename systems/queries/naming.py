"""Ids, amounts and modifiers in words."""

from collections.abc import Sequence
from typing import Protocol

from components import Modifier, Phrase, Rules, View
from systems.hooks import Caution, Weight
from systems.queries.soldiers import own_name
from systems.queries.words import joined, name_of, phrase, verbatim


class Someone(Protocol):
    """An entity, or an event about one."""

    @property
    def uid(self) -> int: ...

    @property
    def prefab(self) -> str: ...


def name_in(id: str, rules: Rules) -> Phrase:
    """The name of a prefab, which these rules need not have."""
    if prefab := rules.prefabs.get(id):
        return name_of(prefab)
    if id == rules.ruleset.id:
        return name_of(rules.ruleset)
    return Phrase(f"name.{id}", default=id.replace("_", " ").capitalize())


def unit_name(view: View, unit: Someone) -> Phrase:
    """Its own name if it has one, and else that of its kind."""
    return verbatim(name) if (name := own_name(view, unit.uid)) else name_in(unit.prefab, view.rules)


def caution(icon: str, name: str, weight: Weight = "fact", **values: Phrase | int) -> Caution:
    """A rule with the texts `caution.NAME`, a few words, and `caution.NAME.about`, a sentence."""
    return Caution(
        icon, phrase(f"caution.{name}", **values), phrase(f"caution.{name}.about", **values), weight
    )


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def counted(what: str, count: int) -> Phrase:
    """A number with its noun, such as "1 turn" or "2 turns"."""
    return phrase(f"count.{what}.{'one' if count == 1 else 'many'}", count=count)


def battles_and_kills(battles: int, kills: int) -> Phrase:
    return joined("dotted", [counted("battles", battles), counted("kills", kills)])


def listed(parts: Sequence[Phrase]) -> Phrase:
    """Phrases with commas between them. A mod's bonus may change nothing, so none make a dash."""
    return joined("list", parts) if parts else verbatim("–")


def alternatives(parts: Sequence[Phrase]) -> Phrase:
    return _ending_with("or", parts)


def all_of(parts: Sequence[Phrase]) -> Phrase:
    return _ending_with("and", parts)


def _ending_with(link: str, parts: Sequence[Phrase]) -> Phrase:
    return phrase(link, first=listed(parts[:-1]), second=parts[-1]) if len(parts) > 1 else listed(parts)


def noted(words: Phrase, notes: Sequence[object]) -> Phrase:
    """Words with notes in brackets. What is no `Phrase` is left out."""
    kept = [note for note in notes if isinstance(note, Phrase)]
    return phrase("noted", words=words, notes=listed(kept)) if kept else words


def modifier_words(modifiers: Sequence[Modifier], rules: Rules) -> Phrase:
    """The same change for several traits in a row is told once."""
    told: list[tuple[Phrase, list[Phrase]]] = []
    for one in modifiers:
        change, traits = _change(one), [name_in(one.trait, rules)] if one.trait else []
        if told and traits and told[-1][0] == change and told[-1][1] and traits[0] not in told[-1][1]:
            told[-1][1].extend(traits)
        else:
            told.append((change, traits))
    return listed(
        [noted(change, [traits and phrase("only", what=all_of(traits))]) for change, traits in told]
    )


def _change(one: Modifier) -> Phrase:
    if one.stat == "price" and one.percent and not one.add:
        return phrase("quantity.dearer" if one.percent > 0 else "quantity.cheaper", value=abs(one.percent))
    if one.stat == "odds" and one.percent > 0 and not (one.add or one.percent % 100):
        return phrase("quantity.likelier", count=1 + one.percent // 100)
    amounts = [signed(one.add)] * bool(one.add) + [f"{signed(one.percent)} %"] * bool(one.percent)
    return phrase(f"quantity.{one.stat}", amount=" ".join(amounts) or "+0")
