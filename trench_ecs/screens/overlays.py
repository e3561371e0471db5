"""What lies over every screen and takes no input: messages, and the tooltip."""

from components import Phrase
from components.inputs import Focus
from components.screen import Floating
from systems.frontend.handlers.controls import control_for
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.world import single
from trench_ecs.screens.game import Game
from trench_ecs.screens.parts import icon, row, text


def sentence(message: Phrase) -> str:
    """Refusals are worded to follow a colon. Alone, they start with a capital."""
    words = single(Kit).say(message)
    return words[:1].upper() + words[1:] if message.key.startswith("refusal.") else words


def notices(game: Game) -> Node:
    messages = [("warning", game.trouble)] if game.trouble else []
    messages += [(notice.icon, notice.message) for notice in game.notices]
    shown = [
        node("notice", icon(name, "big_icon"), text("prose", sentence(words))) for name, words in messages
    ]
    return node("centred", shown, justify="end", padding=(0, 146 if len(game.screen.panels) == 1 else 6))


def tooltip() -> Node:
    found = control_for(single(Focus).control)
    if found is None or not (found.control.refusal or found.control.tooltip):
        return node("centred")
    about, refusal = found.control.tooltip, found.control.refusal
    tip = node(
        "tooltip",
        Floating(found.rect),
        about and text("note", about),
        refusal and row(icon("warning"), text("note", sentence(refusal)), gap=6),
    )
    return node("centred", tip)
