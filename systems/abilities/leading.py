"""A commander's standing rule in words: its strength and its price."""

from dataclasses import replace
from typing import NamedTuple

from components import Abilities, Ability, Boost, Modifier, Phrase, Rules
from components.bonuses import OF_THE_SHOP
from systems.queries.lasting import army_boosts
from systems.queries.naming import modifier_words, name_in
from systems.queries.words import capitalised, phrase

LESS_IS_BETTER = "damage_taken", "price"


class Leadership(NamedTuple):
    """Each list has a phrase for each class of unit that it is about."""

    strength: list[Phrase]
    price: list[Phrase]
    rest: Abilities
    """What is more than a bonus that the whole army always has."""


def leadership(abilities: Abilities, rules: Rules) -> Leadership:
    modifiers = [one for ability in abilities.list for one in _for_the_whole_army(ability)]
    return Leadership(
        _by_class([one for one in modifiers if not _is_a_loss(one)], rules),
        _by_class([one for one in modifiers if _is_a_loss(one)], rules),
        replace(abilities, list=tuple(one for one in abilities.list if not _for_the_whole_army(one))),
    )


def _for_the_whole_army(ability: Ability | str) -> list[Modifier]:
    """Its modifiers, if all that it does is to give them to every friend at all times."""
    if isinstance(ability, str) or ability.if_:
        return []
    boosts = army_boosts(ability)
    is_plain = all(one == Boost("bonus", one.modifiers, on=one.on) for one in boosts)
    return [one for boost in boosts for one in boost.modifiers] if is_plain else []


def _is_a_loss(modifier: Modifier) -> bool:
    return ((modifier.percent or modifier.add) > 0) == (modifier.stat in LESS_IS_BETTER)


def _by_class(modifiers: list[Modifier], rules: Rules) -> list[Phrase]:
    groups: dict[Phrase | None, list[Modifier]] = {None: []}
    for one in modifiers:
        # A bonus for the whole army needs no name, but "cheaper" does.
        everyone = phrase("on_board.all") if one.stat in OF_THE_SHOP else None
        groups.setdefault(name_in(one.trait, rules) if one.trait else everyone, []).append(
            replace(one, trait=None)
        )
    told = ((whom, modifier_words(own, rules)) for whom, own in groups.items() if own)
    return [
        capitalised(phrase("ability.named", name=whom, words=words) if whom else words)
        for whom, words in told
    ]
