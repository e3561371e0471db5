"""Which clouds a company can lay, for the kit that does nothing without one."""

from collections.abc import Iterator

from components import Abilities, Catalog, Commander, Morale, Prefab, Skill
from components.effects import Release
from components.veterans import Kit
from trench_ecs.march.pools import content_of, listed_abilities, prefab_of
from trench_ecs.march.state import MarchRun


def lacks_cloud(run: MarchRun, id: str, catalog: Catalog) -> bool:
    """Whether this is kit that `needs` a cloud, and the company can lay none of those."""
    catalog = content_of(run, catalog)
    kit = prefab_of("kit", id, catalog)
    return bool(kit and kit[Kit].needs and set(kit[Kit].needs).isdisjoint(_clouds(run, catalog)))


def _clouds(run: MarchRun, catalog: Catalog) -> Iterator[str]:
    ids = (
        *run.doctrines,
        *run.stash,
        *(id for one in run.company for id in (one.prefab, *one.kit, *one.perks)),
    )
    prefabs = [one for id in ids if (one := catalog.find(Prefab, id))]
    commander = catalog.find(Commander, run.commander)
    held = [commander.abilities if commander else None, *(one.get(Abilities) for one in prefabs)]
    skills = [morale.skill for one in prefabs if (morale := one.get(Morale))]
    skills += [id for one in held if one for id in one.skills]
    effects = [effect for id in skills for effect in catalog.get(Prefab, id)[Skill].effects]
    effects += [
        effect for one in held for ability in listed_abilities(one, catalog) for effect in ability.effects
    ]
    return (effect.cloud for effect in effects if isinstance(effect, Release))
