"""What the field manual says of veterans, kit and perks."""

from collections.abc import Iterator

from components import Catalog, Phrase, Prefab, Rules
from components.veterans import Kit, Perk
from systems.queries.lasting import has_abilities
from systems.queries.words import phrase
from trench_ecs.content.rules import completed
from trench_ecs.missions.veterans import KIT_SLOTS, PERKS_OFFERED

TOPICS = "names", "levels", "kit", "merging", "death"


def with_carried(rules: Rules, catalog: Catalog) -> Rules:
    """The rules with all kit and perks, if they have abilities at all."""
    ids = [one.id for kind in ("kit", "perk") for one in catalog.prefabs(kind)]
    return completed(rules, catalog, ids) if has_abilities(rules) else rules


def introduction() -> list[Phrase]:
    return [phrase(f"manual.veterans.{topic}", slots=KIT_SLOTS, perks=PERKS_OFFERED) for topic in TOPICS]


def carried_facts(prefab: Prefab) -> Iterator[tuple[str, Phrase]]:
    """The lines beside its picture, each with the name of an icon."""
    if kit := prefab.get(Kit):
        yield "soldier", phrase(f"kit.rarity.{kit.rarity}")
        yield "gold", phrase("stat.cost", value=kit.price)
    if perk := prefab.get(Perk):
        yield "level", phrase("perk.from_level", level=perk.level)
