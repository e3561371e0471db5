"""How buildings show on the screen."""

from collections.abc import Iterator

from components import Building, BuildingTaken, Entity, Owner, Phrase, Prefab, Rules, View
from components.screen import Image, Insets, Zone
from systems.buildings.words import building_words
from systems.frontend.acting.actor import Scene, middle, scene
from systems.frontend.acting.changing import restage
from systems.frontend.acting.effects import burst
from systems.frontend.acting.joining import Joiner
from systems.frontend.hooks import LOOKS_IN_VIEW, POWER_LINES
from systems.frontend.resources import NOBODY, Resources
from systems.frontend.screen_world import cue
from systems.world import single


@LOOKS_IN_VIEW.add()
def _colours(view: View, thing: Entity) -> Iterator[object]:
    """Its terrain once more in its owner's colours, with a rim. One that is held flies a pennant."""
    if Building in thing:
        picture = single(Resources).picture
        yield from (
            Joiner(view.board, single(Resources)).shape(thing.tile),
            thing.get(Owner) or Owner(NOBODY),
        )
        yield Zone(picture("building"), ((thing.tile, 0),))
        if thing.owner is not None:
            yield Insets((Image(picture("pennant")),), framed=False)


@POWER_LINES.add(10)
def _how_to_take(ground: Prefab, rules: Rules) -> Iterator[Phrase]:
    if building := ground.get(Building):
        yield building_words(building, rules)


@scene.register
def _taken(event: BuildingTaken, resources: Resources) -> Scene:
    restage(event)
    cue("flag")
    burst(resources.theme.effects.reward, *middle(event.at))
    yield from ()
