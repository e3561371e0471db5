"""A run's battles: what is known of one beforehand, its mission, and what its end does to the run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from components import Catalog, Mind, Mission, View
from components.encounters import BattleTerms, Encounter
from components.minds import BASELINE_NAMES
from components.theme import Commander
from systems.queries.sides import winners
from trench_ecs.encounters import Outline, bounty_earned, mission_for, outline_of
from trench_ecs.march.company import fielded, lined_up, shifted, with_gold, with_news, with_replacements
from trench_ecs.march.mending import mended
from trench_ecs.march.pools import encounter_pool, march_of, prefab_of
from trench_ecs.march.seeds import roll
from trench_ecs.march.state import MarchRun, News, Place
from trench_ecs.march.trade import at_reward
from trench_ecs.missions.veterans import Aftermath, Veteran, aftermath

HERO = 0
PLAIN_ENEMY = "normal"
"""Who leads the enemy if the rank's computer player is gone."""


def encounter_at(run: MarchRun, stage: int, number: int, catalog: Catalog) -> Encounter:
    """The encounter of a place that has a battle. If its mod is gone, another stands in."""
    place = run.map[stage][number]
    if found := catalog.find(Encounter, place.encounter):
        return found
    pool = encounter_pool(march_of(run, catalog), catalog, place.kind == "final") or catalog.all(Encounter)
    return min(pool, key=lambda one: roll(run.seed, "stand-in", stage, number, one.id))


def battle_seed(run: MarchRun, stage: int, number: int) -> int:
    return roll(run.seed, "battle", stage, number) % 2**31


def outline_at(run: MarchRun, stage: int, number: int, catalog: Catalog) -> Outline:
    """The enemy and the landscape of a place that has a battle."""
    return outline_of(encounter_at(run, stage, number, catalog), catalog, battle_seed(run, stage, number))


def strength_at(run: MarchRun, place: Place) -> int:
    """The enemy's strength, if this were the next battle. Those who were retreated from join the final."""
    pursuit = run.retreats * run.rules.pursuit if place.kind == "final" else 0
    return shifted(run, "strength", place.strength) * (100 + pursuit) // 100


def pay_at(run: MarchRun, place: Place) -> int:
    """What a win would pay, without its side goal and spare rounds."""
    return shifted(run, "pay", place.gold)


def mission_of(run: MarchRun, catalog: Catalog) -> Mission:
    """The battle at the company's place. Start it with `fielded(run)` as its veterans."""

    def present(kind: str, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(id for id in dict.fromkeys(ids) if prefab_of(kind, id, catalog))

    terms = BattleTerms(
        strength=strength_at(run, run.place),
        player=run.enemy if is_computer_player(run.enemy, catalog) else PLAIN_ENEMY,
        commander=run.commander if catalog.find(Commander, run.commander) else None,
        doctrines=present("doctrine", run.doctrines),
        abilities=present("ability", (id for one in run.circumstances for id in one.own)),
        enemy_abilities=present("ability", (id for one in run.circumstances for id in one.enemy)),
        hard=run.place.kind == "hard",
    )
    where = run.stage, run.path[-1].place
    return mission_for(encounter_at(run, *where, catalog), catalog, battle_seed(run, *where), terms)


def is_computer_player(id: str, catalog: Catalog) -> bool:
    return id in BASELINE_NAMES or catalog.find(Mind, id) is not None


def spare_rounds(view: View) -> int:
    """The rounds that a win at this moment would leave unused."""
    return max(0, (view.ruleset.round_limit or 0) - view.turn.round)


def after_battle(run: MarchRun, end: View, catalog: Catalog) -> MarchRun:
    """The run after its battle, from the match's last snapshot. A battle that is not won is a retreat."""
    encounter = encounter_at(run, run.stage, run.path[-1].place, catalog)
    result = aftermath(run.company, end, HERO, encounter.id)
    if HERO not in winners(end):
        return settled(run, result, catalog, won=False)
    return settled(run, result, catalog, True, spare_rounds(end), bounty_earned(encounter, end))


def after_lost_save(run: MarchRun, catalog: Catalog) -> MarchRun:
    """A battle whose save is gone is a retreat, with the worst wounds: deleting it must be no way out."""
    hurt = {one.number: replace(one, wounds=max(one.wounds, run.rules.most_wounds)) for one in fielded(run)}
    return settled(
        run, Aftermath(tuple(hurt.get(one.number, one) for one in run.company), ()), catalog, False
    )


def settled(
    run: MarchRun, result: Aftermath, catalog: Catalog, won: bool, spare: int = 0, bounty: int = 0
) -> MarchRun:
    """`after_battle` without a match. Raises `ValueError` unless a battle is under way."""
    if run.step != "battle":
        raise ValueError("no battle is under way")
    rules, is_last = run.rules, run.stage == len(run.map) - 1
    survivors = [_rested(run, one, spare if won else None) for one in result.survivors]
    after = replace(
        run,
        step="way",
        attempt="",
        path=(*run.path[:-1], replace(run.path[-1], won=won, spare_rounds=spare)),
        company=tuple(survivors),
        stash=run.stash + tuple(id for one in result.fallen for id in one.veteran.kit),
        fallen=run.fallen + result.fallen,
        circumstances=tuple(
            replace(one, battles=one.battles and one.battles - 1)
            for one in run.circumstances
            if one.battles != 1
        ),
        news=tuple(News("fell", 0, one.veteran.prefab, one.veteran.name) for one in result.fallen),
    )
    after = with_news(after, *_changes(run, survivors))
    if not (won or is_last):
        after = with_news(replace(after, lives=max(0, run.lives - 1)), News("lives", -1))
    if is_last or not (won or after.lives):
        return replace(after, step="over", ending="won" if won else "lost")
    if won:
        pay, bonus = pay_at(run, run.place), spare * rules.spare_round_gold
        gains = (
            News("gold", pay),
            News("bounty", bounty),
            News("spare_rounds", spare),
            News("rested", _rest(run, spare)),
        )
        after = at_reward(
            with_news(with_gold(after, pay + bonus + bounty), *(one for one in gains if one.amount)), 0
        )
    elif rules.pursuit:
        after = with_news(after, News("pursuit", rules.pursuit))
    after = with_replacements(after, [one.veteran for one in result.fallen], catalog, alike=not won)
    return mended(lined_up(after, catalog), catalog)


def _rest(run: MarchRun, spare: int) -> int:
    """Circumstances leave the spare rounds' share alone, so that haste always pays."""
    return min(100, shifted(run, "rest", run.rules.rest) + spare * run.rules.spare_round_rest)


def _rested(run: MarchRun, soldier: Veteran, spare: int | None) -> Veteran:
    """`spare` is `None` after a retreat, which leaves no time to rest."""
    rest = 0 if spare is None else _rest(run, spare)
    if spare is not None and soldier.number in run.resting:
        rest = max(rest, shifted(run, "rest", run.rules.reserve_rest))
    before = run.soldier(soldier.number) or soldier
    return replace(
        soldier, wounds=max(0, min(soldier.wounds - rest, max(run.rules.most_wounds, before.wounds)))
    )


def _changes(run: MarchRun, survivors: Sequence[Veteran]) -> list[News]:
    pairs = [(was, one) for one in survivors if (was := run.soldier(one.number))]
    return [
        *(News("promoted", one.level, soldier=one.name) for was, one in pairs if one.level > was.level),
        *(News("wounded", one.wounds, soldier=one.name) for was, one in pairs if one.wounds > was.wounds),
    ]
