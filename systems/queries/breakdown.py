"""A number as the sum of its parts, each with its source. Only screens ask for these.

A part is the difference that one more step makes to the answer of the rules' own function.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from components import (
    ActionPoints,
    Armour,
    Doctrines,
    Entity,
    Health,
    Mobility,
    Modifier,
    Phrase,
    Quantity,
    Sight,
    View,
    Weapon,
)
from systems.hooks import GRANT_LABELS, Grant
from systems.queries.growth import hardened, level_of, promoted, starred, stars_of
from systems.queries.making import make
from systems.queries.modifiers import changed, stats, summed, traits_of, unit_grants
from systems.queries.naming import name_in, signed
from systems.queries.soldiers import carried_by
from systems.queries.words import phrase

OTHER = phrase("part.other")
"""The source of whatever no known rule accounts for."""


class Part(NamedTuple):
    source: Phrase
    change: int
    lasting: bool = False
    """Whether it belongs to the thing itself, as its stars do. All other parts make a number look changed."""


class Breakdown(NamedTuple):
    name: str
    """That of its icon, and of the text `figure.NAME`."""
    parts: tuple[Part, ...] = ()

    @property
    def total(self) -> int:
        return sum(part.change for part in self.parts)

    @property
    def shift(self) -> int:
        """How far passing things have moved it."""
        return sum(part.change for part in self.parts if not part.lasting)

    def to(self, value: int, source: Phrase = OTHER, lasting: bool = False) -> "Breakdown":
        """With a part that brings the total to this value, unless it is there already."""
        part = Part(source, value - self.total, lasting)
        return self._replace(parts=(*self.parts, part)) if part.change else self

    def granted(
        self, view: View, holder: Entity, grants: Iterable[Grant], stat: Quantity, form: str = ""
    ) -> "Breakdown":
        """With a part for each of the holder's modifiers of a number. `form` is a text around each label."""
        traits, base, found = traits_of(holder), self.total, self
        own = [(grant, one) for grant in grants for one in grant.modifiers if one.stat == stat]
        # All additions come before any percentage, as they do in the rule.
        steps = [(grant, replace(one, percent=0)) for grant, one in own if one.add]
        steps += [(grant, replace(one, add=0)) for grant, one in own if one.percent]
        so_far: tuple[Modifier, ...] = ()
        for grant, one in steps:
            so_far += (one,)
            if (value := changed(summed([Grant("", so_far)], traits), stat, base)) != found.total:
                label = label_of(view, holder, grant)
                label = phrase(form, words=label) if form else label
                found = found.to(value, with_percent(label, one.percent) if one.percent else label)
        return found


def starting(name: str, source: Phrase, value: int) -> Breakdown:
    return Breakdown(name, (Part(source, value, lasting=True),))


def label_of(view: View, holder: Entity, grant: Grant) -> Phrase:
    return next(iter(GRANT_LABELS(view, holder, grant)), None) or name_in(grant.source, view.rules)


def with_percent(label: Phrase, percent: int) -> Phrase:
    return phrase("part.percent", words=label, percent=signed(percent))


def health_parts(view: View, thing: Entity) -> Breakdown:
    """Its HP now. The lasting parts add up to its maximum."""
    return _grown(view, thing, "health").to(thing[Health].current, phrase("part.wounds"))


def damage_parts(view: View, unit: Entity) -> Breakdown:
    return _with_bonuses(view, unit, _grown(view, unit, "damage"), "damage")


def armour_parts(view: View, thing: Entity) -> Breakdown:
    return _plain(view, thing, "armour", (thing.get(Armour) or Armour(0)).amount)


def unit_numbers(view: View, thing: Entity) -> list[Breakdown]:
    """Each number that it has, but for its cover."""
    found, now = [health_parts(view, thing)], stats(view, thing)
    if weapon := thing.get(Weapon):
        found += [damage_parts(view, thing), _plain(view, thing, "range", weapon.range)]
    if legs := thing.get(Mobility):
        found.append(_plain(view, thing, "movement", legs.range))
    if (armour := armour_parts(view, thing)).total or armour.shift:
        found.append(armour)
    if now.sight is not None:
        usual = thing[Sight].range if Sight in thing else view.ruleset.sight
        found.append(_plain(view, thing, "sight", usual or 0))
    if points := thing.get(ActionPoints):
        source = phrase("part.spent" if points.left < points.max else "part.gained")
        found.append(starting("ap", phrase("part.each_turn"), points.max).to(points.left, source))
    return found


def _plain(view: View, unit: Entity, stat: Quantity, base: int) -> Breakdown:
    return _with_bonuses(view, unit, starting(stat, name_in(unit.prefab, view.rules), base), stat)


def _with_bonuses(view: View, unit: Entity, base: Breakdown, stat: Quantity) -> Breakdown:
    return base.granted(view, unit, unit_grants(view, unit), stat).to(getattr(stats(view, unit), stat))


def _grown(view: View, thing: Entity, name: str) -> Breakdown:
    """A new one of its kind is grown step by step, until it is like this one."""

    def read(one: Entity) -> int:
        return one[Health].max if name == "health" else (one.get(Weapon) or Weapon(0, 0)).damage

    rules, real = view.rules, read(thing)
    model = make(rules, thing.prefab, thing.uid, (0, 0))
    found = starting(name, name_in(thing.prefab, rules), read(model))
    for grow, count, key in (
        (starred, stars_of(thing), "part.stars"),
        (promoted, level_of(thing), "part.level"),
    ):
        for _ in range(1, count):
            model = grow(view.ruleset, model)
        found = found.to(read(model), phrase(key, count=count), lasting=True)
    for id in (*(view.players[thing.player].get(Doctrines) or Doctrines()).adopted, *carried_by(thing)):
        # An HQ is never hardened, and neither is a unit that has changed sides since.
        if abs(read(harder := hardened(model, rules.prefabs[id])) - real) < abs(read(model) - real):
            model, found = harder, found.to(read(harder), label_of(view, thing, Grant(id, ())), lasting=True)
    # The same steps in another order round differently.
    if len(found.parts) > 1 and abs(real - found.total) <= max(2, real // 40):
        return found._replace(parts=found.parts[:-1]).to(real, found.parts[-1].source, lasting=True)
    return found.to(real, lasting=True)
