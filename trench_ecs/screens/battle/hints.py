"""A suggested command, in words."""

from components import Buy, Command, Phrase, PickDoctrine, Shop, View
from systems.queries.modifiers import doctrines_of
from systems.queries.words import name_of, phrase


def hint_words(view: View, command: Command) -> Phrase:
    prefab = None
    if isinstance(command, Buy):
        prefab = view.players[view.turn.player][Shop].offers[command.offer]
    elif isinstance(command, PickDoctrine):
        prefab = doctrines_of(view, view.turn.player).offered[command.choice]
    elif tile := getattr(command, "unit", None):
        prefab = view.occupants[tile].prefab
    return phrase(f"hint.{command.do}", unit=name_of(view.rules.prefabs[prefab]) if prefab else "")
