"""Who has which abilities and skills, and how much of them is used up."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from components import (
    Abilities,
    Ability,
    Building,
    Commanded,
    Conditions,
    Doctrines,
    Entity,
    Health,
    Lend,
    Player,
    Rules,
    Tile,
    Traits,
    Used,
    View,
)
from components.abilities import Use
from systems.queries.board import is_dug_in, is_flying, is_unit, terrain_at
from systems.queries.memo import per_rules, per_view, reading
from systems.queries.soldiers import carried_by

Source = tuple[str, Abilities]


class Held(NamedTuple):
    """An ability: number `place` in the list of `source`, or else the shared one that `source` is."""

    source: str
    place: int
    ability: Ability

    @property
    def key(self) -> str:
        return f"{self.source}#{self.place}"


def listed(rules: Rules, source: str, abilities: Abilities) -> Iterator[Held]:
    for place, one in enumerate(abilities.list):
        yield Held(one, 0, rules.prefabs[one][Ability]) if isinstance(one, str) else Held(source, place, one)


def ability_at(rules: Rules, source: str, place: int) -> Ability | None:
    """The ability that an `AbilityUsed` names."""
    prefab = rules.prefabs.get(source)
    if prefab and (shared := prefab.get(Ability)):
        return shared
    abilities = (prefab.get(Abilities) if prefab else rules.ruleset.abilities) or Abilities()
    return next((one for one in abilities.list[place : place + 1] if isinstance(one, Ability)), None)


def surprises(rules: Rules) -> list[Ability]:
    """The entries of a mission's script that have no name. The manual does not tell of them."""
    own = (rules.ruleset.abilities or Abilities()).list
    script = () if rules.script_from is None else own[rules.script_from :]
    return [one for one in script if isinstance(one, Ability) and not one.name]


def sources_of(view: View, thing: Entity) -> list[Source]:
    """Its own list and, for a unit, those of its traits, its perks and kit, and the ground under it."""
    own = [(thing.prefab, thing[Abilities])] if Abilities in thing else []
    if not is_unit(thing):
        return own
    lenders = [*(thing[Traits].ids if Traits in thing else ()), *carried_by(thing)]
    if not is_flying(view, thing):
        lenders += (terrain_at(view.board, tile) or "" for tile in thing.tiles)
    if is_dug_in(view, thing):
        lenders += (view.trenches[tile].prefab for tile in thing.tiles if tile in view.trenches)
    lists = _lent_lists(view.rules)
    return own + [(id, lists[id]) for id in dict.fromkeys(lenders) if id in lists]


@per_rules
def _lent_lists(rules: Rules) -> dict[str, Abilities]:
    """A building keeps its abilities for itself."""
    prefabs = rules.prefabs.values()
    return {one.id: lent for one in prefabs if (lent := one.get(Abilities)) and not one.get(Building)}


def side_sources(view: View, player: int) -> list[Source]:
    """The lists of the ruleset, the player's commander and the player's doctrines."""
    seat, ruleset = view.players[player], view.ruleset
    ids = [seat[Commanded].commander] if Commanded in seat else []
    ids += (seat.get(Doctrines) or Doctrines()).adopted
    lists = [(ruleset.id, ruleset.abilities), *((id, view.rules.prefabs[id].get(Abilities)) for id in ids)]
    return [(id, abilities) for id, abilities in lists if abilities]


@per_view
def held_by(view: View, thing: Entity) -> list[Held]:
    """A thing's abilities, without those of its side. A shared one counts once."""
    active = thing[Conditions].active if Conditions in thing else ()
    lent = [one.effect.ability for one in active if isinstance(one.effect, Lend)]
    return _gathered(view.rules, sources_of(view, thing), lent, None)


@reading(Rules, Player, Commanded, Doctrines)
def held_by_side(view: View, player: int) -> list[Held]:
    return _gathered(view.rules, side_sources(view, player), [], player)


def _gathered(rules: Rules, sources: list[Source], lent: list[str], player: int | None) -> list[Held]:
    """The same sources always give the very same list. They are kept with it, so that `id` stays theirs."""
    known, key = _lists(rules), (player, *lent, *[(name, id(abilities)) for name, abilities in sources])
    if key not in known:
        held = [one for source in sources for one in listed(rules, *source)]
        held += (Held(name, 0, rules.prefabs[name][Ability]) for name in lent)
        own = (one for one in held if player is None or one.ability.player in (None, player))
        known[key] = sources, list({one.key: one for one in own}.values())
    return known[key][1]


@per_rules
def _lists(rules: Rules) -> dict[object, tuple[list[Source], list[Held]]]:
    return {}


@per_view
def holders(view: View) -> list[Entity]:
    """The units and HQs on the board, and the owned clouds, flags and buildings that have abilities."""
    return sorted(unsorted_holders(view), key=lambda thing: rank_of(view, thing))


def unsorted_holders(view: View) -> list[Entity]:
    able = [one for one in view.entities.values() if one.owner is not None and one.tiles]
    return [one for one in able if Health in one.parts or Abilities in one.parts or Conditions in one.parts]


def rank_of(view: View, thing: Entity) -> tuple[int | str, ...]:
    """An order that a mirror keeps: the sides from the one on turn, and each from its HQ outwards."""
    player, board = thing.player, view.board
    place = _outwards(board.width, board.height, view.hqs[player].tiles, thing.tiles)
    return (player - view.turn.player) % len(view.players), *place, thing.prefab, thing.uid


def from_home(view: View, player: int, tile: Tile) -> tuple[int, int, int]:
    """A tile's place in an order that a mirror keeps: outwards from the player's HQ."""
    return _outwards(view.board.width, view.board.height, view.hqs[player].tiles, (tile,))


@lru_cache(maxsize=4096)
def _outwards(
    width: int, height: int, home: tuple[Tile, ...], tiles: tuple[Tile, ...]
) -> tuple[int, int, int]:
    """The place of the first of these tiles."""
    # All is doubled, so that the HQ's middle is a whole number.
    x, y = home[0][0] + home[-1][0], home[0][1] + home[-1][1]
    east, south = 1 if x < width else -1, 1 if y < height else -1
    steps = (((2 * across - x) * east, (2 * down - y) * south) for across, down in tiles)
    return min((abs(ahead) + abs(aside), ahead, aside) for ahead, aside in steps)


def use_of(holder: Entity, key: str) -> Use:
    """How much a thing or a seat has used the ability with this key, or the skill with this id."""
    for use in holder[Used].uses if Used in holder.parts else ():
        if use.key == key:
            return use
    return _unused(key)


_unused = lru_cache(maxsize=1024)(Use)
