"""Where a definition has abilities and effects."""

from collections.abc import Iterator

from components import Abilities, Ability, Commander, Effect, Prefab, Ruleset, Skill
from components.base import Definition
from trench_ecs.content.problems import Keys


def list_of(definition: Definition) -> tuple[Keys, Abilities]:
    """Its `Abilities` and their place. They are empty if it has none."""
    if isinstance(definition, Prefab):
        return ("components", "Abilities"), definition.get(Abilities) or Abilities()
    own = definition.abilities if isinstance(definition, Ruleset | Commander) else None
    return ("abilities",), own or Abilities()


def abilities_of(definition: Definition) -> Iterator[tuple[Keys, Ability | str]]:
    """Each ability that it has or is, and its place. A shared one that it names is an id."""
    if isinstance(definition, Prefab) and (shared := definition.get(Ability)):
        yield ("components", "Ability"), shared
    keys, own = list_of(definition)
    yield from (((*keys, "list", index), one) for index, one in enumerate(own.list))
    yield from ((("script", index), one) for index, one in enumerate(getattr(definition, "script", ())))


def effects_of(definition: Definition) -> Iterator[tuple[Effect, bool]]:
    """Each effect that is written in it, and whether that is carried out, as opposed to always holding."""
    if isinstance(definition, Prefab) and (skill := definition.get(Skill)):
        yield from ((effect, True) for effect in skill.effects)
    for _, ability in abilities_of(definition):
        if isinstance(ability, Ability):
            yield from ((effect, ability.when is not None) for effect in ability.effects)
