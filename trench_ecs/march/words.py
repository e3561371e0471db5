"""A run in words: what an option would do, what has happened, and what a rank asks."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from components import Catalog, MarchRules, Phrase, Prefab
from components.march_events import (
    ChangeLives,
    Circumstance,
    EventOption,
    GainDoctrine,
    GainKit,
    GainSoldier,
    HealSoldiers,
    LoseKit,
    LoseSoldier,
    MarchEffect,
    PayCompany,
    PromoteSoldiers,
    RetrainSoldier,
    SoldierFilter,
    WoundSoldiers,
)
from systems.queries.words import PLACEHOLDER, description_of, joined, key_or_words, name_of, phrase, verbatim
from trench_ecs.march.state import MarchRun, News

Tone = Literal["good", "bad", "plain"]
GOOD_NEWS = "bounty", "spare_rounds", "rested", "healed", "promoted", "starred", "joined", "kit", "doctrine"
BAD_NEWS = "pursuit", "wounded", "fell", "left", "no_room", "kit_lost"
SHIFTS = {"strength": False, "pay": True, "prices": False, "rest": True}
"""A circumstance's percentages, each with whether more is better."""


class Line(NamedTuple):
    words: Phrase
    tone: Tone = "plain"
    about: str = ""
    """The id of the unit, kit, doctrine or ability that it names, for a picture or a card."""


class Gamble(NamedTuple):
    percent: int
    lines: list[Line]


def option_lines(option: EventOption, catalog: Catalog) -> list[Line]:
    """What is certain."""
    return effect_lines(option.effects, catalog)


def option_odds(option: EventOption, catalog: Catalog) -> list[Gamble]:
    """The outcomes, of which one follows. Their percentages add up to 100."""
    total, odds = sum(one.weight for one in option.outcomes), list[Gamble]()
    for index, outcome in enumerate(option.outcomes, 1):
        so_far = (200 * sum(one.weight for one in option.outcomes[:index]) + total) // (2 * total)
        lines = effect_lines(outcome.effects, catalog) or [Line(phrase("march.does.nothing"))]
        odds.append(Gamble(so_far - sum(one.percent for one in odds), lines))
    return odds


def rank_name(march: MarchRules, rank: int) -> Phrase:
    """Ranks count from 1."""
    return key_or_words(march.ranks[rank - 1].name) if 1 <= rank <= len(march.ranks) else verbatim(rank)


def rank_rule(march: MarchRules, rank: int, catalog: Catalog) -> list[Line]:
    """What this rank adds to those before it, besides stronger enemies. The first usually adds nothing."""
    return effect_lines(march.ranks[rank - 1].effects, catalog)


def circumstance_lines(run: MarchRun, catalog: Catalog) -> list[Line]:
    """All that holds now, from the rank and from events."""
    return effect_lines(run.circumstances, catalog)


def effect_lines(effects: Iterable[MarchEffect], catalog: Catalog) -> list[Line]:
    return [line for effect in effects for line in _lines(effect, catalog)]


def told(run: MarchRun, catalog: Catalog) -> list[Line]:
    """What has happened at the company's place. An event's story comes first."""
    return [line for news in run.news for line in news_lines(run, news, catalog)]


def news_lines(run: MarchRun, news: News, catalog: Catalog) -> list[Line]:
    name = verbatim(news.soldier)
    if news.what == "story":
        # `say` fills in a language's texts, but not the words that a mod wrote in their place.
        own = PLACEHOLDER.sub(lambda found: news.soldier if found[1] == "soldier" else found[0], news.id)
        return [Line(Phrase(news.id, (("soldier", name),), own))]
    if news.ahead:
        return list(_lines(news.ahead, catalog))
    if news.what in ("gold", "lives"):
        return [_counted(news.what, news.amount)]
    tone: Tone = "good" if news.what in GOOD_NEWS else "bad" if news.what in BAD_NEWS else "plain"
    key = f"march.news.{news.what}" + ("_one" if news.what == "spare_rounds" and news.amount == 1 else "")
    gold = news.amount * run.rules.spare_round_gold
    return [
        Line(
            phrase(key, soldier=name, what=_name(news.id, catalog), amount=news.amount, gold=gold),
            tone,
            news.id,
        )
    ]


def needs_words(needs: SoldierFilter, catalog: Catalog) -> Phrase:
    """What an option asks of a soldier."""
    parts = [_name(id, catalog) for id in (needs.unit, needs.trait) if id]
    parts += [phrase("march.needs.kit", what=_name(needs.kit, catalog))] if needs.kit else []
    parts += [phrase("march.needs.level", level=needs.level)] * (needs.level > 1)
    parts += [phrase("march.needs.wounded" if needs.wounded else "march.needs.unhurt")] * (
        needs.wounded is not None
    )
    return phrase("march.needs", what=joined("march.list", parts))


def _name(id: str, catalog: Catalog) -> Phrase:
    prefab = catalog.find(Prefab, id)
    return name_of(prefab) if prefab else verbatim(id)


def _counted(what: str, amount: int) -> Line:
    noun = "life" if what == "lives" and abs(amount) == 1 else what
    words = phrase(f"march.does.{'gain' if amount > 0 else 'lose'}_{noun}", amount=abs(amount))
    return Line(words, "good" if amount > 0 else "bad")


def _lines(effect: MarchEffect, catalog: Catalog) -> Iterator[Line]:
    def line(key: str, tone: Tone, about: str | None = None, **values: Phrase | int) -> Line:
        whom = phrase(f"march.whom.{getattr(effect, 'on', 'all')}")
        words = phrase(f"march.does.{key}", whom=whom, what=_name(about or "", catalog), **values)
        return Line(words, tone, about or "")

    match effect:
        case PayCompany() | ChangeLives():
            yield _counted(effect.effect, effect.amount)
        case HealSoldiers():
            yield line("heal" if effect.percent < 100 else "heal_fully", "good", amount=effect.percent)
        case WoundSoldiers():
            yield line("wound", "bad", amount=effect.percent)
        case PromoteSoldiers():
            for key, count in (("level", effect.levels), ("star", effect.stars)):
                yield from [line(key + "s" * (count > 1), "good", amount=count)] * (count > 0)
        case RetrainSoldier():
            yield line("retrain", "plain", effect.unit)
        case LoseSoldier():
            yield line("die" if effect.dies else "leave", "bad")
        case GainSoldier():
            yield Line(
                phrase("march.does.recruit", what=_recruit(effect, catalog)), "good", effect.unit or ""
            )
        case GainKit():
            yield line("kit" if effect.kit else f"kit_{effect.rarity or 'any'}", "good", effect.kit)
        case LoseKit():
            yield line("lose_kit", "bad")
        case GainDoctrine():
            yield line("doctrine" if effect.doctrine else "doctrine_any", "good", effect.doctrine)
        case Circumstance():
            yield from (one._replace(words=_lasting(one.words, effect)) for one in _ahead(effect, catalog))


def _recruit(effect: GainSoldier, catalog: Catalog) -> Phrase:
    parts = [_name(effect.unit, catalog) if effect.unit else phrase("march.recruit.any")]
    parts += [_name(effect.trait, catalog)] if effect.trait and not effect.unit else []
    parts += [phrase("march.recruit.level", level=effect.level)] * (effect.level > 1)
    parts += [phrase("march.recruit.stars", count=effect.stars)] * (effect.stars > 1)
    parts += [phrase("march.recruit.wounds", amount=effect.wounds)] * (effect.wounds > 0)
    return joined(
        "march.list", parts + [phrase("march.needs.kit", what=_name(id, catalog)) for id in effect.kit]
    )


def _ahead(effect: Circumstance, catalog: Catalog) -> Iterator[Line]:
    for what, more_is_better in SHIFTS.items():
        if percent := getattr(effect, what):
            words = phrase(f"march.ahead.{what}_{'up' if percent > 0 else 'down'}", amount=abs(percent))
            yield Line(words, "good" if (percent > 0) == more_is_better else "bad")
    for id in (*effect.own, *effect.enemy):
        if ability := catalog.find(Prefab, id):
            side = "own" if id in effect.own else "enemy"
            about = description_of(ability) if ability.description else None
            words = phrase(f"march.ahead.{side}", what=name_of(ability))
            # An ability of the own side may be a burden, so only its words can tell.
            yield Line(phrase("march.ahead.told", first=words, second=about) if about else words, "plain", id)


def _lasting(words: Phrase, effect: Circumstance) -> Phrase:
    if effect.battles is None:
        return words
    return phrase("march.ahead.battle" + "s" * (effect.battles > 1), what=words, count=effect.battles)
