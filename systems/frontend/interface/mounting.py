"""Keeping the widget entities in step with the trees that a screen asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import esper

from components import Position, Size
from components.inputs import Focus
from components.screen import BoardView, Camera, Drawn, Floating, Layer, Viewport, Widget
from components.scrolling import Scrolling
from systems.frontend.handlers import controls, scrolling
from systems.frontend.interface.floating import Rect
from systems.frontend.interface.layout import Box, place_floats
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.slots import Slot, fill
from systems.frontend.resources import Resources
from systems.frontend.screen_world import set_components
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
    slot: Slot | None = None
    scrolled: dict[int, Scrolling] = field(default_factory=dict)
    """The entities that scroll, as they were laid out."""
    floats: list[Rect] = field(default_factory=list)
    """Its floating panels and their subjects."""


class Interface:
    """A screen world's widgets. A tree that is the same as last time costs one comparison."""

    def __init__(self) -> None:
        self._panels: list[Mounted] = []
        self._overlays: list[Mounted] = []
        self._taken: list[Rect] = []
        self._followed: tuple[object, ...] = ()

    def show_panels(self, trees: Sequence[Node]) -> None:
        """Panels stack, and the last takes the input."""
        single(Focus).layer = len(trees) - 1
        _trim(self._panels, len(trees))
        for layer, (mounted, tree) in enumerate(zip(self._panels, trees, strict=True)):
            if _arrange(mounted, tree):
                _update(mounted, layer, layer * ORDERS)

    def show_overlays(self, trees: Sequence[Node], taken: Sequence[Rect] = ()) -> None:
        """Overlays lie over all panels, and take no input. What floats in them keeps clear of `taken`."""
        taken = [*taken, *(rect for mounted in self._panels[-1:] for rect in mounted.floats)]
        changes = [len(trees) != len(self._overlays), taken != self._taken]
        _trim(self._overlays, len(trees))
        changes += [_arrange(mounted, tree) for mounted, tree in zip(self._overlays, trees, strict=True)]
        if any(changes):
            self._taken = taken
            place_floats([mounted.root for mounted in self._overlays if mounted.root], taken)
            for index, mounted in enumerate(self._overlays, ORDERS):
                _update(mounted, PASSIVE, index * ORDERS)

    def floats(self) -> list[Rect]:
        """All floating panels that are shown, and their subjects."""
        return [rect for mounted in (*self._panels[-1:], *self._overlays) for rect in mounted.floats]

    def follow_scrolling(self) -> bool:
        """Keep the focus in sight, and move what has been scrolled. Returns whether anything moved."""
        if not (self._panels and (top := self._panels[-1]).scrolled and top.root):
            self._followed = ()
            return False
        focus, layer = single(Focus), len(self._panels) - 1
        wanted = focus.editing or (focus.control if focus.by_keys else None)
        if (wanted, top.setting) != self._followed:
            self._followed = wanted, top.setting
            if found := controls.control_for(wanted):
                scrolling.reveal(found.entity)
        if moved := _arrange(top, top.root.node):
            _update(top, layer, layer * ORDERS)
        return moved

    def forget_scrolling(self) -> None:
        """Another panel has come to the top, and starts at its beginning."""
        self._followed = ()
        for mounted in self._panels[1:]:
            mounted.scrolled, mounted.setting = {}, ()


def _trim(mounts: list[Mounted], count: int) -> None:
    while len(mounts) > count:
        if slot := mounts.pop().slot:
            slot.clear()
    mounts += [Mounted() for _ in range(count - len(mounts))]


def _arrange(mounted: Mounted, tree: Node) -> bool:
    """Whether it had to be laid out again."""
    resources, viewport = single(Resources), single(Viewport)
    setting = resources, viewport.width, viewport.height, resources.gallery.typeface.edition
    scrolled = {entity: esper.component_for_entity(entity, Scrolling) for entity in mounted.scrolled}
    earlier = mounted.root if (mounted.setting, mounted.scrolled) == (setting, scrolled) else None
    if earlier and earlier.node == tree:
        return False
    root = Box(tree, resources, viewport.scale, resources.theme.inks.text, earlier=earlier)
    root.arrange(viewport.width, viewport.height, {now.name: now.offset for now in scrolled.values()})
    mounted.root, mounted.setting = root, setting
    return True


def _update(mounted: Mounted, layer: int, first_order: int) -> None:
    root = mounted.root
    assert root
    mounted.slot = mounted.slot or Slot(root)
    for slot in fill(mounted.slot, root, first_order, first_order + ORDERS):
        box, drawn = slot.box, Drawn(Layer.INTERFACE, slot.order or 0)
        box.shown_as = slot.entity
        place = Position(box.x, box.y), Size(box.width, box.height)
        set_components(slot.entity, Widget(layer, box.dim), drawn, *place, *box.parts.values())
        if BoardView in box.parts:
            single(Camera).area = box.x, box.y, box.width, box.height
    mounted.scrolled, mounted.floats = {}, []
    for box in root.loose_boxes():
        if Scrolling in box.parts and box.shown_as is not None:
            mounted.scrolled[box.shown_as] = box.parts[Scrolling]
        if Floating in box.parts:
            mounted.floats += [(box.x, box.y, box.width, box.height), box.parts[Floating].beside]
