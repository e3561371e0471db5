"""Keeping the widget entities in step with the trees that a screen asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import esper

from components import Position, Size
from components.inputs import Focus
from components.screen import BoardView, Camera, Drawn, Layer, Viewport, Widget
from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import Node
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove, set_components
from systems.world import single

PASSIVE = -1
ORDERS = 10_000
"""Drawing orders set aside for each tree."""


@dataclass(slots=True)
class Mounted:
    """One tree, and the entities that it came to."""

    root: Box | None = None
    setting: tuple[object, ...] = ()
    """What the layout depends on besides the tree."""
    entities: list[int] = field(default_factory=list)


class Interface:
    """A screen world's widgets. A tree that is the same as last time costs one comparison."""

    def __init__(self) -> None:
        self._panels: list[Mounted] = []
        self._overlays: list[Mounted] = []

    def show_panels(self, trees: Sequence[Node]) -> None:
        """Panels stack, and the last takes the input."""
        single(Focus).layer = len(trees) - 1
        _mount(self._panels, list(enumerate(trees)), first_order=0)

    def show_overlays(self, trees: Sequence[Node]) -> None:
        """Overlays lie over all panels, and take no input."""
        _mount(self._overlays, [(PASSIVE, tree) for tree in trees], first_order=ORDERS**2)


def _mount(mounts: list[Mounted], trees: list[tuple[int, Node]], first_order: int) -> None:
    while len(mounts) > len(trees):
        for entity in mounts.pop().entities:
            remove(entity)
    mounts += [Mounted() for _ in trees[len(mounts) :]]
    resources, viewport = single(Resources), single(Viewport)
    for index, (mounted, (layer, tree)) in enumerate(zip(mounts, trees, strict=True)):
        setting = resources, viewport.width, viewport.height
        earlier = mounted.root if mounted.setting == setting else None
        if earlier is None or earlier.node != tree:
            root = Box(tree, resources, viewport.scale, resources.theme.inks.text, earlier=earlier)
            root.arrange(viewport.width, viewport.height)
            _update(mounted.entities, list(_walk(root)), layer, first_order + index * ORDERS)
            mounted.root, mounted.setting = root, setting


def _walk(box: Box) -> Iterator[Box]:
    yield box
    for child in box.children:
        yield from _walk(child)


def _update(entities: list[int], boxes: list[Box], layer: int, first_order: int) -> None:
    while len(entities) > len(boxes):
        remove(entities.pop())
    entities += [esper.create_entity() for _ in boxes[len(entities) :]]
    for order, (entity, box) in enumerate(zip(entities, boxes, strict=True), first_order):
        if box.shown_as == entity:
            continue
        box.shown_as = entity
        place = Position(box.x, box.y), Size(box.width, box.height)
        set_components(
            entity, Widget(layer, box.dim), Drawn(Layer.INTERFACE, order), *place, *box.parts.values()
        )
        if BoardView in box.parts:
            single(Camera).area = box.x, box.y, box.width, box.height
