"""The effects of missions in words."""

from components import Goal, Phrase
from components.goals import Newcomer
from components.scripts import Conclude, Say, SendUnits, SetGoals
from systems.effects.words import Voice, deed
from systems.queries.naming import listed, noted
from systems.queries.words import joined, key_or_words, phrase, team_name


@deed.register
def _say(effect: Say, voice: Voice) -> Phrase:
    words = phrase("deed.say", text=key_or_words(effect.text))
    return noted(words, [effect.by and voice.name(effect.by), _team(effect.player)])


@deed.register
def _reinforce(effect: SendUnits, voice: Voice) -> Phrase:
    def told(unit: Newcomer) -> Phrase:
        level = unit.level > 1 and phrase("deed.at_level", level=unit.level)
        return phrase("deed.near", what=noted(voice.name(unit.prefab), [level]), x=unit.at[0], y=unit.at[1])

    words = phrase("deed.reinforce", units=joined("and", [told(unit) for unit in effect.units]))
    return noted(words, [_team(effect.player)])


@deed.register
def _set_goals(effect: SetGoals, voice: Voice) -> Phrase:
    lists = ("deed.goals", effect.goals), ("deed.duties", effect.duties)
    given = [phrase(key, texts=_texts(goals)) for key, goals in lists if goals is not None]
    return noted(phrase("deed.new_orders" if effect.replaces else "deed.more_orders"), given)


@deed.register
def _end(effect: Conclude, voice: Voice) -> Phrase:
    return noted(phrase(f"deed.{effect.result}"), [effect.text and key_or_words(effect.text)])


def _texts(goals: tuple[Goal, ...]) -> Phrase:
    return listed([key_or_words(goal.text) for goal in goals])


def _team(player: int | None) -> Phrase | None:
    return None if player is None else team_name(player)
