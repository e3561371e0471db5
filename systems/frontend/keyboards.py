"""What is known of the player's keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass, field

OLDER_ACTIONS = frozenset(
    """
    confirm back up down left right next previous buttons next_phase end_turn dig reroll extra_offer skill
    power merge sell expand lock offer_1 offer_2 offer_3 offer_4 offer_5 offer_6 offer_7 offer_8 offer_9
    offer_10 undo redo hint threats log place brush fill eraser brush_size mirror next_shelf side save_map
    chat zoom_in zoom_out inspector meter fullscreen commander_up commander_left commander_down
    commander_right walk_to_cursor
    """.split()  # noqa: SIM905
)
"""Those that every player has seen while choosing keys. Any other gives up its default to a chosen key."""


@dataclass(frozen=True)
class KeyboardLayout:
    """How its keys differ from those of a US keyboard. All go by the names that bindings use."""

    labels: Mapping[str, str] = field(default_factory=dict)
    """What is printed on a key: `Ф` for `a` on a Russian keyboard."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Other names that a binding may have for a key: `ampersand` for `1` on a French one."""
    places: Mapping[str, str] = field(default_factory=dict)
    """The key that lies where a US keyboard has this one: `z` for `w` on a French one."""
    mac: bool = False
    """Whether `ctrl` is Cmd, and `alt` is Option."""

    def resolve(self, binding: str) -> str:
        """The binding, with its key under the name that presses have."""
        modifiers, plus, key = binding.rpartition("+")
        return modifiers + plus + self.aliases.get(key, key)
