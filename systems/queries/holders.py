"""Who has which abilities and skills, and how much of them is used up."""

from collections.abc import Iterator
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
    Rules,
    Tile,
    Traits,
    Used,
    View,
)
from components.abilities import Use
from systems.queries.board import is_dug_in, is_flying, is_unit, terrain_at
from systems.queries.memo import per_view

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
    """Its own list and, for a unit, those of its traits and of the ground that it is on."""
    own = [(thing.prefab, thing[Abilities])] if Abilities in thing else []
    if not is_unit(thing):
        return own
    lenders = [*(thing[Traits].ids if Traits in thing else ())]
    if not is_flying(view, thing):
        lenders += (terrain_at(view.board, tile) or "" for tile in thing.tiles)
    if is_dug_in(view, thing):
        lenders += (view.trenches[tile].prefab for tile in thing.tiles if tile in view.trenches)
    prefabs = filter(None, map(view.rules.prefabs.get, dict.fromkeys(lenders)))
    return own + [(one.id, lent) for one in prefabs if (lent := one.get(Abilities)) and not one.get(Building)]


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
    held = [one for source in sources_of(view, thing) for one in listed(view.rules, *source)]
    for condition in thing[Conditions].active if Conditions in thing else ():
        if isinstance(lent := condition.effect, Lend):
            held.append(Held(lent.ability, 0, view.rules.prefabs[lent.ability][Ability]))
    return list({one.key: one for one in held}.values())


@per_view
def held_by_side(view: View, player: int) -> list[Held]:
    held = (one for source in side_sources(view, player) for one in listed(view.rules, *source))
    return list({one.key: one for one in held if one.ability.player in (None, player)}.values())


@per_view
def holders(view: View) -> list[Entity]:
    """The units and HQs on the board, and the owned clouds, flags and buildings that have abilities."""
    able = (one for one in view.entities.values() if one.tiles and one.owner is not None)
    things = (one for one in able if Health in one.parts or Abilities in one.parts or Conditions in one.parts)
    return sorted(things, key=lambda thing: rank_of(view, thing))


def rank_of(view: View, thing: Entity) -> tuple[int | str, ...]:
    """An order that a mirror keeps: the sides from the one on turn, and each from its HQ outwards."""
    side = (thing.player - view.turn.player) % len(view.players)
    return side, *min(from_home(view, thing.player, tile) for tile in thing.tiles), thing.prefab, thing.uid


def from_home(view: View, player: int, tile: Tile) -> tuple[int, int, int]:
    """A tile's place in an order that a mirror keeps: outwards from the player's HQ."""
    home = view.hqs[player].tiles
    # All is doubled, so that the HQ's middle is a whole number.
    x, y = home[0][0] + home[-1][0], home[0][1] + home[-1][1]
    ahead = (2 * tile[0] - x) * (1 if x < view.board.width else -1)
    aside = (2 * tile[1] - y) * (1 if y < view.board.height else -1)
    return abs(ahead) + abs(aside), ahead, aside


def use_of(holder: Entity, key: str) -> Use:
    """How much a thing or a seat has used the ability with this key, or the skill with this id."""
    return next((use for use in (holder.get(Used) or Used()).uses if use.key == key), Use(key))
