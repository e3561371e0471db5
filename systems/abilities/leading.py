"""A commander's standing rule in words: its strength and its price."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from components import Ability, Boost, Modifier, Phrase, Rules
from components.bonuses import OF_THE_SHOP
from systems.queries.naming import modifier_words, name_in
from systems.queries.words import capitalised, joined, phrase

BETTER_IF_LESS = "damage_taken", "price"


def army_modifiers(ability: Ability) -> list[Modifier] | None:
    """What it changes, if it is no more than a bonus that the whole army always has."""
    bonuses = [one for one in ability.effects if isinstance(one, Boost)]
    is_plain = all(one == Boost("bonus", one.modifiers, on="friend") for one in bonuses)
    if not (bonuses and is_plain and ability == Ability(tuple(bonuses), shape="board")):
        return None
    return [modifier for one in bonuses for modifier in one.modifiers]


def strength_and_price(modifiers: Iterable[Modifier], rules: Rules) -> Iterator[Phrase]:
    sides: dict[str, dict[Phrase | None, list[Modifier]]] = {"strength": {}, "price": {}}
    for one in sorted(modifiers, key=lambda one: one.trait is not None):
        is_good = ((one.percent or one.add) < 0) == (one.stat in BETTER_IF_LESS)
        group = sides["strength" if is_good else "price"].setdefault(_whom(one, rules), [])
        group.append(replace(one, trait=None))
    for side, groups in sides.items():
        if parts := [_for(whom, modifier_words(own, rules)) for whom, own in groups.items()]:
            yield phrase(f"commander.{side}", words=capitalised(joined("then", parts)))


def _whom(modifier: Modifier, rules: Rules) -> Phrase | None:
    """A bonus for the whole army needs no name, but a price does."""
    if modifier.trait:
        return name_in(modifier.trait, rules)
    return phrase("on_board.all") if modifier.stat in OF_THE_SHOP else None


def _for(whom: Phrase | None, words: Phrase) -> Phrase:
    return phrase("ability.named", name=whom, words=words) if whom else words
