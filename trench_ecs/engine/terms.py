"""Handicaps and bans: what they do to a match's rules, and which cannot be."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from components import Rules
from trench_ecs.engine.scenario import Scenario


def bannable(rules: Rules) -> list[str]:
    """The units that some player's shop can offer, and then the doctrines."""
    return [*sorted({id for roster in rules.rosters for id in roster}), *rules.doctrines]


def without_banned(rules: Rules, bans: Collection[str]) -> Rules:
    """Nobody is offered these. The prefabs stay, as a map or a skill may still bring such a unit."""
    if not bans:
        return rules
    rosters = tuple(tuple(id for id in roster if id not in bans) for roster in rules.rosters)
    return replace(rules, rosters=rosters, doctrines=tuple(id for id in rules.doctrines if id not in bans))


def emptied_shops(rules: Rules, bans: Collection[str]) -> list[int]:
    """The players whom the bans would leave nothing to buy."""
    return [player for player, roster in enumerate(rules.rosters) if roster and set(roster) <= set(bans)]


def ban_faults(scenario: Scenario, rules: Rules) -> Iterator[tuple[str, str]]:
    """Places and causes, given the rules without any ban."""
    for index, id in enumerate(scenario.bans):
        if id not in bannable(rules):
            yield f"bans[{index}]", f'"{id}" is never offered in this match of {rules.ruleset.id}'
    for player in emptied_shops(rules, scenario.bans)[:1]:
        yield "bans", f"every unit of player {player}'s shop is banned; leave at least one"
    for key, offers in (("offers", scenario.offers), ("doctrine_offers", scenario.doctrine_offers)):
        for index, offer in enumerate(offers or ()):
            if offer in scenario.bans:
                yield f"{key}[{index}]", f'"{offer}" is banned'
