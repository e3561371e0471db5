"""What hides from whom."""

from collections.abc import Iterable, Iterator

from components import (
    Abilities,
    AbilityUsed,
    Effect,
    Entity,
    Event,
    Exposed,
    Hide,
    Release,
    Revealed,
    Rules,
    Skill,
    SkillUsed,
    Summon,
    View,
)
from systems.effects.questions import gap
from systems.queries.holders import ability_at, listed
from systems.queries.lasting import can_hide, lasting
from systems.queries.sides import allies


def is_hiding(view: View, thing: Entity) -> bool:
    """Whether an enemy who is not near would miss it."""
    return Exposed not in thing and bool(lasting(view, thing, Hide))


def hides_from(view: View, thing: Entity, viewer: int | None) -> Iterator[bool]:
    if not can_hide(view.rules) or not is_hiding(view, thing):
        return
    side = frozenset() if viewer is None else allies(view, viewer)
    reach = min(hide.found_within for hide in lasting(view, thing, Hide))
    near = reach and any(gap(thing, unit) <= reach for unit in view.units if unit.owner in side)
    flares = (flare[Revealed].tiles for flare in view.holding(Revealed) if flare.owner in side)
    yield not near and not any(thing.tile in tiles for tiles in flares)


def keeps_secret(view: View, event: Event) -> Iterator[bool]:
    """To see a mine being laid would be to know where it is."""
    if isinstance(event, SkillUsed) and can_hide(view.rules):
        yield _brings_hidden(view.rules, view.rules.prefabs[event.skill][Skill].effects)
    elif isinstance(event, AbilityUsed) and (ability := ability_at(view.rules, event.source, event.index)):
        yield _brings_hidden(view.rules, ability.effects)


def _brings_hidden(rules: Rules, effects: Iterable[Effect]) -> bool:
    ids = [
        one.cloud if isinstance(one, Release) else one.unit
        for one in effects
        if isinstance(one, Release | Summon)
    ]
    held = (one for id in ids for one in listed(rules, id, rules.prefabs[id].get(Abilities) or Abilities()))
    return any(isinstance(effect, Hide) for one in held for effect in one.ability.effects)
