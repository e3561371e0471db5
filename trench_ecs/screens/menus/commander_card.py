"""What a commander brings, sorted into the standing rule, its price and the powers."""

from collections.abc import Iterator
from dataclasses import replace

from components import Abilities, Commander, Phrase, Rules
from systems.abilities.leading import leadership
from systems.frontend.describing import power_words
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import column, emblem, icon, row, text
from systems.queries.naming import listed, name_in
from systems.queries.words import joined, name_of, phrase
from systems.skills.buttons import skill_words


def card_sections(commander: Commander, rules: Rules) -> Iterator[Node]:
    """The rules must have this commander."""
    prefab = rules.prefabs[commander.id]
    abilities = prefab.get(Abilities) or Abilities()
    gains, losses, others = leadership(abilities, rules)
    rest = replace(prefab, description="", components=(replace(others, skills=()),))
    gains += power_words(rest, rules)
    if commander.roster:
        gains.append(
            phrase("commander.roster", units=listed([name_in(id, rules) for id in commander.roster]))
        )
    yield from _section(icon("star", "big_icon"), phrase("commander.rule"), gains)
    yield from _section(icon("warning", "big_icon"), phrase("commander.price"), losses)
    for power in (rules.prefabs[id] for id in abilities.skills):
        lines = skill_words(power, rules, prefab, in_sentences=True)
        if power.description:
            lines = [lines[0], joined("spaced", lines[1:])]
        yield from _section(emblem(power.id, 24), phrase("commander.power", skill=name_of(power)), lines)


def _section(picture: Node, title: Phrase, lines: list[Phrase]) -> Iterator[Node]:
    """Each line is a node of its own, so that a long list can go on over several leaves."""
    for index, words in enumerate(lines):
        heading = not index and row(picture, text("label", title, grow=1), height=30)
        yield column(heading, column(text("prose", words), padding=(32, 0)), gap=0)
