"""What is known of the player's keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
