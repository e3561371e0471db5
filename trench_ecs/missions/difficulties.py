"""What a campaign's difficulty does to a mission, and which one a battle was begun at."""

from dataclasses import replace

from components import Abilities, Ability, Campaign, Catalog, Mission, Prefab, View
from components.missions import Difficulty
from systems.queries.sides import are_enemies
from trench_ecs.missions.opening import bare_opening, hero


def chosen_difficulty(campaign: Campaign, id: str) -> Difficulty | None:
    """The one with this id, or else the one that a new player starts at."""
    levels = campaign.difficulties
    usual = levels[(len(levels) - 1) // 2] if levels else None
    return next((one for one in levels if one.id == id), usual)


def harder(campaign: Campaign, one: str, other: str) -> str:
    places = {level.id: place for place, level in enumerate(campaign.difficulties)}
    return max(one, other, key=lambda id: places.get(id, -1))


def at_difficulty(mission: Mission, difficulty: Difficulty | None, catalog: Catalog) -> Mission:
    """The mission with the difficulty's abilities at the end of its script. Raises `BadInput`."""
    if difficulty is None or not (difficulty.own or difficulty.enemy):
        return mission
    added = script_of(difficulty, hero(mission), bare_opening(mission, catalog), catalog)
    return replace(mission, script=(*mission.script, *added))


def difficulty_in(view: View, campaign: Campaign, mission: Mission, catalog: Catalog) -> Difficulty | None:
    """The one whose abilities the match has. A save holds them, so a later choice does not change this."""
    abilities = (view.ruleset.abilities or Abilities()).list
    scripts = {one.id: script_of(one, hero(mission), view, catalog) for one in campaign.difficulties}
    fitting = (one for one in campaign.difficulties if all(part in abilities for part in scripts[one.id]))
    return max(fitting, key=lambda one: len(scripts[one.id]), default=None)


def script_of(difficulty: Difficulty, human: int, view: View, catalog: Catalog) -> tuple[Ability, ...]:
    catalog = catalog.under(view.ruleset.id)
    enemies = [seat for seat in range(len(view.players)) if are_enemies(view, human, seat)]
    sides = (human, difficulty.own), *((seat, difficulty.enemy) for seat in enemies)
    return tuple(
        replace(catalog.get(Prefab, entry)[Ability] if isinstance(entry, str) else entry, player=seat)
        for seat, entries in sides
        for entry in entries
    )
