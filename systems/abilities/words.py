"""Abilities in words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from components import Abilities, Ability, Boost, Building, Effect, Lend, Phrase, Prefab, Release, Rules
from components.abilities import TRIGGERS
from components.bonuses import OF_THE_PLAYER
from components.requirements import IsRole
from systems.effects.clauses import provisos
from systems.effects.opponents import against
from systems.effects.words import Voice, effects_words
from systems.queries.naming import counted, listed, name_in, noted
from systems.queries.words import capitalised, joined, key_or_words, phrase, team_name

Holder = Literal["unit", "thing", "side"]
"""Who has an ability: a unit, also by a trait or its ground; a cloud, flag, HQ or building; or a side."""
HOLDERS: dict[str, Holder] = {
    **dict.fromkeys(("cloud", "flag", "hq"), "thing"),
    **dict.fromkeys(("doctrine", "commander"), "side"),
}
"""By the kind of prefab. The abilities of any other kind are a unit's, unless it is a building."""

TURN_TRIGGERS = "turn_began", "turn_ended", "round_began"
OTHERS = {
    **dict.fromkeys((*TURN_TRIGGERS, "promoted", "deployed", "dug", "merged", "moved", "healed"), "other"),
    **dict.fromkeys(("targeted", "attacked", "took_damage", "destroyed"), "attacker"),
    **dict.fromkeys(("fired", "used_skill", "dealt_damage"), "target"),
    **dict.fromkeys(("entered", "captured"), "newcomer"),
    "killed": "victim",
}
"""The role of `other`, by trigger. These triggers also have the text `when_any.<name>`, with `{who}`."""
MEETINGS = "entered", "captured"
"""These happen to a unit, and to what it enters or takes. For that, the text is `when_thing.<name>`."""
AMOUNTS = {"dealt_damage": "damage", "took_damage": "damage", "healed": "healing", "moved": "tiles"}
HOSTILE = "targeted", "attacked", "fired", "killed", "dealt_damage", "took_damage", "destroyed"


def holder_of(prefab: Prefab) -> Holder:
    return "thing" if prefab.get(Building) else HOLDERS.get(prefab.kind, "unit")


def ability_words(
    ability: Ability, rules: Rules, holder: Holder = "unit", armed: bool | None = None
) -> Phrase:
    """One sentence that tells all of an ability. Unless `armed` says otherwise, only units have weapons."""
    voice = _voice(ability, rules, holder)
    voice = voice._replace(armed=holder != "thing" and voice.me != "hq" if armed is None else armed)
    opponents = against(ability.if_, ability.unless, voice) if len(ability.effects) == 1 else None
    head, voice = _head(replace(ability, if_=(), unless=()) if opponents else ability, voice, holder)
    idle = phrase("ability.stops") if ability.stops else listed([])
    words = joined("then", effects_words(ability.effects, voice) or [idle])
    if opponents:
        words = phrase("spaced", first=words, second=opponents)
    if head:
        words = phrase("ability.headed", head=listed(head), effects=words)
    notes = [
        ability.stops and ability.effects and phrase("ability.stops"),
        ability.uses and counted("uses", ability.uses),
        ability.cooldown and phrase("cooldown", turns=counted("turns", ability.cooldown)),
        ability.each and phrase("ability.each"),
        ability.player is not None and phrase("only", what=team_name(ability.player)),
    ]
    limits = [note for note in notes if isinstance(note, Phrase)]
    parts = [words, listed(limits)] if limits else [words]
    sentence = joined("spaced", [phrase("sentence", words=capitalised(part)) for part in parts])
    return _named(key_or_words(ability.name), sentence) if ability.name else sentence


def common_words(ability: Ability, rules: Rules) -> Phrase:
    """Bonuses that all units have at once, as the card of any one would tell them."""
    own = tuple(replace(one, on="self") for one in ability.effects if isinstance(one, Boost))
    return ability_words(Ability(own), rules)


def ability_lines(
    abilities: Abilities, rules: Rules, holder: Holder = "unit", armed: bool | None = None
) -> list[Phrase]:
    """A line for each ability of the list, for the counters that are held, and for what is handed on."""
    lines: list[Phrase] = []
    effects: list[Effect] = []
    for entry in abilities.list:
        if ability := resolved(entry, rules):
            words = ability_words(ability, rules, holder, armed)
            lines.append(
                words if entry is ability or ability.name else _named(name_in(str(entry), rules), words)
            )
            effects += ability.effects
    lines += [
        phrase("counter.holds", count=most, what=name_in(id, rules)) for id, most in abilities.holds.items()
    ]
    return [*lines, *handed_on(effects, rules)]


def handed_on(effects: Iterable[Effect], rules: Rules) -> Iterator[Phrase]:
    """The abilities that these effects grant, and those of their clouds. Each is told once."""
    waiting, told = list(effects), set()
    for effect in waiting:
        id = (
            effect.ability
            if isinstance(effect, Lend)
            else effect.cloud
            if isinstance(effect, Release)
            else ""
        )
        if id in told or not (prefab := rules.prefabs.get(id)):
            continue
        told.add(id)
        is_cloud = isinstance(effect, Release)
        entries = (prefab.get(Abilities) or Abilities()).list if is_cloud else (id,)
        abilities = [ability for entry in entries if (ability := resolved(entry, rules))]
        # One name is enough for them all.
        holder: Holder = "thing" if is_cloud else "unit"
        if sentences := [ability_words(replace(one, name=""), rules, holder) for one in abilities]:
            yield _named(name_in(id, rules), joined("spaced", sentences))
        waiting += (effect for one in abilities for effect in one.effects)


def trigger_words(trigger: str, holder: Holder) -> Phrase:
    kind = "when_thing" if holder == "thing" and trigger in MEETINGS else "when"
    kind = "when_side" if holder == "side" and trigger in ("turn_began", "turn_ended") else kind
    return Phrase(f"{kind}.{trigger}", default=trigger.replace("_", " "))


def resolved(entry: Ability | str, rules: Rules) -> Ability | None:
    if isinstance(entry, Ability):
        return entry
    return prefab.get(Ability) if (prefab := rules.prefabs.get(entry)) else None


def _named(name: Phrase, words: Phrase) -> Phrase:
    return phrase("ability.named", name=name, words=words)


def _head(ability: Ability, voice: Voice, holder: Holder) -> tuple[list[Phrase], Voice]:
    """The trigger and the conditions, and the voice for what follows them."""
    head, wanted = list(_trigger(ability, voice, holder)), ability.if_
    if holder == "thing" and (guest := _guest(ability)):
        head = [phrase("when_thing.entered_by", who=phrase(f"whose.{guest.is_}"))]
        wanted = tuple(one for one in wanted if one != guest)
    elif voice.me == "yours" and ability.when is None and not _asks_about_itself(ability, voice):
        asked = provisos(wanted, ability.unless, voice)
        return asked, voice._replace(me="self" if all(map(_is_the_players, ability.effects)) else "army")
    elif voice.me == "yours" and ability.whose == "self" and not _is_of_side(ability):
        # The head names a unit of yours, so all the rest is told as that unit's card would tell it.
        head, voice = head or [phrase("ability.every_unit")], voice._replace(me="self", subject="self")
        wanted = tuple(one for one in wanted if one != IsRole("unit"))
    return [*head, *provisos(wanted, ability.unless, voice)], voice


def _guest(ability: Ability) -> IsRole | None:
    """The condition that says on which side a unit must be that enters a thing."""
    sides = (one for one in ability.if_ if isinstance(one, IsRole) and one.is_ in ("enemy", "friend"))
    is_entered = ability.when == "entered" and ability.whose == "self" and ability.within is None
    return next((one for one in sides if one.of == "other"), None) if is_entered else None


def _is_of_side(ability: Ability) -> bool:
    return ability.when in TRIGGERS and TRIGGERS[ability.when].of_side


def _asks_about_itself(ability: Ability, voice: Voice) -> bool:
    asked = ability.if_, ability.unless
    return provisos(*asked, voice) != provisos(*asked, voice._replace(me="army"))


def _is_the_players(effect: Effect) -> bool:
    return isinstance(effect, Boost) and all(one.stat in OF_THE_PLAYER for one in effect.modifiers)


def _is_the_hqs(ability: Ability, holder: Holder) -> bool:
    return holder == "side" and (_is_of_side(ability) or ability.whose != "self") and not ability.each


def _voice(ability: Ability, rules: Rules, holder: Holder) -> Voice:
    me = "hq" if _is_the_hqs(ability, holder) else "yours" if holder == "side" else "self"
    subject = {"self": me, "friend": "friend", "enemy": "foe"}.get(ability.whose, "subject")
    # A party's side is known if the trigger or `whose` tells it.
    sides = {"self": "" if holder == "thing" or me == "hq" else "friend"}
    sides["subject"] = sides["self"] if ability.whose == "self" else ability.whose
    if ability.when is None:
        other = "opponent"
    elif ability.whose != "self" and not (ability.when in TRIGGERS and TRIGGERS[ability.when].other):
        other, sides["other"] = subject, sides["subject"]
    else:
        is_active = ability.when in MEETINGS and holder != "thing"
        other = "other" if is_active else OTHERS.get(ability.when, "other")
        sides["other"] = "enemy" if ability.when in HOSTILE and sides["subject"] == "friend" else ""
    area = ability.shape, ability.size, ability.area
    return Voice(
        rules,
        me,
        other,
        subject,
        ability.at,
        sides.get(ability.at, ""),
        *area,
        ability.when is None,
        AMOUNTS.get(ability.when or "", "amount"),
        to_player=holder == "side",
    )


def _trigger(ability: Ability, voice: Voice, holder: Holder) -> Iterator[Phrase]:
    if ability.when is None:
        return
    when = trigger_words(ability.when, "unit" if ability.each and holder == "side" else holder)
    is_plain = holder != "side" or _is_of_side(ability)
    near = None if ability.within is None else voice._replace(centre="self", size=ability.within)
    where = near and near._replace(shape="around", area=None).where
    if ability.whose == "self" and is_plain:
        yield noted(when, [where])
        return
    who = phrase(f"whose.{ability.whose}")
    if where and ability.when == "entered":
        yield phrase("when_any.entered_near", who=who, where=where)
        return
    who = phrase("whose.near", who=who, where=where) if where else who
    yield phrase(f"when_any.{ability.when}", who=who) if ability.when in OTHERS else noted(when, [who])
