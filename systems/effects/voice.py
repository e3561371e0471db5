"""How the text of a skill or an ability speaks of those who take part, and of its area."""

from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from components import Abilities, Ability, Count, Effect, Phrase, Rules, UnitEffect
from components.base import json_key
from components.requirements import Corners, Party
from systems.queries.naming import listed, name_in, noted
from systems.queries.words import key_or_words, phrase, verbatim


class Voice(NamedTuple):
    """The setting of some words. It has `rules`, and `who(party)`, `whom(party)`, `touched` and `where`.

    A role is the end of the keys `who.`, `whom.` and `of.`: "the attacker", "your HQ".
    """

    rules: Rules
    me: str = "self"
    """The role of `self`."""
    other: str = "other"
    subject: str = "subject"
    centre: Party = "self"
    centre_is: str = ""
    """`friend` or `enemy`, if the centre is sure to be a unit of that side."""
    shape: str = "around"
    size: int = 0
    area: Corners | None = None
    always: bool = False
    """Whether the effects hold for good, so that their `turns` mean nothing."""
    amount: str = "amount"
    """The end of the key `number.` that names the trigger's amount."""
    told: bool = False
    """Whether an earlier effect has named the area."""
    armed: bool = True
    """Whether `self` has a weapon. Without one, a share of its damage is nothing."""
    at_tile: bool = False
    """Whether the centre is a tile that the player picks, with or without a unit on it."""
    to_player: bool = False
    """Whether the ability is a side's, so that the text can say "you"."""

    def role(self, party: str) -> str:
        return {"self": self.me, "other": self.other, "subject": self.subject}.get(party, "touched")

    def who(self, party: str) -> Phrase:
        """A party as the subject of a clause."""
        return phrase(f"who.{self.role(party)}")

    def whom(self, party: str) -> Phrase:
        """A party as an object."""
        return phrase(f"whom.{self.role(party)}")

    def of(self, party: str, what: Phrase) -> Phrase:
        return phrase(f"of.{self.role(party)}", what=what)

    def name(self, id: str) -> Phrase:
        return name_in(id, self.rules)

    def is_yours(self, party: str) -> bool:
        """Whether the text speaks to this party's player."""
        return self.role(party) in ("yours", "army", "hq")

    @property
    def tile(self) -> Phrase:
        """The centre's tile."""
        return phrase("where.picked") if self.at_tile else self.of(self.centre, phrase("where.tile"))

    @property
    def is_one_tile(self) -> bool:
        return self.area is None and self.shape == "around" and not self.size

    @property
    def where(self) -> Phrase:
        """The area."""
        if self.told:
            return phrase("where.there")
        if self.area:
            return between(self.area)
        own = self.role(self.centre) == "self"
        if self.is_one_tile:
            return phrase("where.here") if own else phrase("where.on", tile=self.tile)
        if self.shape == "around" and own:
            return phrase("where.within", size=self.size)
        shape = "line_to" if self.shape == "line" and not self.size else self.shape
        return phrase(f"where.{shape}", size=self.size, whom=self.whom(self.centre))

    def only_party(self, effect: UnitEffect) -> str | None:
        """The party that an effect touches, if it can be no one else."""
        if effect.on in ("self", "other", "subject"):
            return effect.on
        side = "friend" if effect.on == "other_friends" and self.centre == "other" else effect.on
        return self.centre if self.is_one_tile and side == self.centre_is else None

    def touched(self, effect: UnitEffect) -> Phrase:
        """Whom an effect touches, as an object."""
        party = self.only_party(effect)
        whom = self.whom(party) if party else phrase(f"on.{effect.on}", where=self.where)
        if not party and self.shape == "board" and self.area is None:
            whom = phrase(f"on_board.{effect.on}")
        return noted(whom, [effect.trait and phrase("only", what=self.name(effect.trait))])


def between(corners: Corners) -> Phrase:
    first, second = (f"({x}, {y})" for x, y in corners)
    return phrase("where.between", first=first, second=second)


def left_by(source: str, rules: Rules, effect: Effect | None = None) -> Phrase:
    """The name for what a prefab or a ruleset has left on a unit: its ability's, if that can be told."""
    prefab = rules.prefabs.get(source)
    own = (prefab.get(Abilities) if prefab else rules.ruleset.abilities) or Abilities()
    written = [prefab and prefab.get(Ability), *own.list]

    def is_it(one: Effect) -> bool:
        return one == effect if effect else isinstance(one, UnitEffect) and hasattr(one, "turns")

    fired = (one for one in written if isinstance(one, Ability) and one.when)
    names = {one.name for one in fired if any(map(is_it, one.effects))}
    return key_or_words(name) if len(names) == 1 and (name := names.pop()) else name_in(source, rules)


def count_in(counter: str, rules: Rules) -> Count:
    prefab = rules.prefabs.get(counter)
    return (prefab and prefab.get(Count)) or Count()


def counter_value(counter: str, value: int, rules: Rules) -> Phrase:
    """A counter's value as players see it: its label, or else the number."""
    labels = count_in(counter, rules).labels
    return key_or_words(labels[value]) if 0 <= value < len(labels) else verbatim(value)


def field_words(record: Any, without: tuple[str, ...] = ()) -> Phrase:
    """A record that has no words of its own, as a list of its fields."""
    shown = [(one.name, getattr(record, one.name)) for one in fields(record) if one.name not in without]
    return listed(
        [
            phrase("field", name=json_key(name).replace("_", " "), value=_value_words(value))
            for name, value in shown
            if value is not None and value != ()
        ]
    )


def _value_words(value: Any) -> Phrase:
    if isinstance(value, bool):
        return phrase("field.true" if value else "field.false")
    if is_dataclass(value):
        return phrase("field.group", fields=field_words(value))
    if isinstance(value, tuple | list):
        return phrase("field.group", fields=listed([_value_words(one) for one in value]))
    return verbatim(value)
