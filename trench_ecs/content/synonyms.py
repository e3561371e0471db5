"""What other games call things, so that a message can suggest a word that is spelt nothing like it."""

_OTHER_WORDS = {
    # Keys
    "when": "trigger triggers event",
    "if": "condition conditions requires requirements",
    "unless": "not if_not",
    "effects": "do then action actions",
    "effect": "type",
    "at": "target centre center",
    "on": "target targets whom",
    "size": "range radius",
    "uses": "charges limit",
    "charges": "uses",
    "turns": "duration",
    "at_least": "min above over more_than",
    "at_most": "max below under less_than",
    "with_trait": "trait",
    "modifiers": "stat stats",
    # Triggers
    "turn_began": "turn_start start_of_turn start_turn",
    "turn_ended": "end_of_turn end_turn",
    "destroyed": "death died dies die dead",
    "took_damage": "hit damaged hurt wounded",
    "fired": "attack attacks shoot shot",
    "deployed": "spawn spawned bought recruited",
    "promoted": "level_up levelled leveled",
    # Effects
    "spawn": "summon create",
    "destroy": "kill remove",
    "bonus": "buff debuff boost aura modifier",
    "forbid": "stun root silence",
    "condition": "poison burn status",
    "push": "knockback knock_back pull",
    "hide": "stealth cloak invisible",
    "transform": "evolve morph",
    # Values
    "other": "attacker defender victim killer",
    "friend": "ally allies friendly",
    "damage": "attack",
    "armour": "defence defense",
    "movement": "speed",
}


def meanings(word: str) -> list[str]:
    """The game's own words that this one may stand for."""
    word = word.casefold().removeprefix("on_")
    return [ours for ours, theirs in _OTHER_WORDS.items() if word in theirs.split()]
