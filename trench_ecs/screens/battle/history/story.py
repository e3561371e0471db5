"""How a match ended, and where it turned."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from components import Chronicle, Health, MatchEnded, Phrase, Player, PlayerDefeated, TurnBegan, View
from systems.missions.queries import holds, operation_of
from systems.queries.naming import all_of, listed, noted
from systems.queries.sides import allies, players_left, standing, winners
from systems.queries.words import key_or_words, phrase, team_name
from trench_ecs.screens.battle.history.entries import Entry, Hit, party_name
from trench_ecs.screens.battle.history.lines import weightiest
from trench_ecs.screens.battle.history.record import Record

CLEAR = 0.12
"""A lead below this is too close to call. See `leads`."""
OPENING = 2
"""In so many rounds, a lead only says who has shopped first."""
HQ_WORTH = 2
"""What a point of an HQ's health counts for in a turn's swing, in gold."""


class TurningPoint(NamedTuple):
    round: int
    words: Phrase
    entries: list[Entry]
    """What happened there."""
    position: int
    """How many commands lead to the start of its turn."""


def ending(view: View, record: Record, refereed: bool = False) -> Phrase | None:
    """`None` if the results of a mission say it already, or if the viewer has not been told.

    If a referee put the last player out, they need not have resigned.
    """
    outcome, operation = view.outcome, operation_of(view)
    last = record.commands[-1] if record.complete and record.commands else None
    if outcome is None:
        return None
    if outcome.at_limit:
        return None if operation else _at_limit(view)
    kills = [one.hit for one in last.entries if one.hit and one.hit.killed] if last else []
    kills = [hit for hit in kills if hit.victim.player not in players_left(view)]
    if fallen := [hit for hit in kills if hit.on_hq]:
        return _blow(fallen[-1], "ending.hq", view)
    if kills:
        return _blow(kills[-1], "ending.army", view)
    if operation:
        if operation.player not in winners(view):
            return None
        if operation.ending and operation.ending.text:
            return key_or_words(operation.ending.text)
        if met := [key_or_words(goal.text) for goal in operation.goals if holds(operation, goal)]:
            return phrase("ending.goals", goals=listed(met))
    if last is None or not any(isinstance(event, MatchEnded) for event in last.events):
        return None
    if isinstance(last.events[0], MatchEnded | PlayerDefeated) and last.before:
        # The events do not tell a resignation from a referee's decision.
        out = [seat for seat in players_left(last.before) if seat not in players_left(view)]
        if out and (refereed or out != [last.mover]):
            return phrase("ending.gave_up", team=team_name(out[0]))
        if last.mover not in players_left(view):
            return phrase("ending.resigned", team=team_name(last.mover))
    # An ability has ended it, or has taken the last unit away.
    causes = (one.words for one in reversed(last.entries) if one.event.event == "ability_used" and one.words)
    return next((phrase("ending.decided", words=words) for words in causes), None)


def _blow(hit: Hit, key: str, view: View) -> Phrase:
    names = {"victim": party_name(hit.victim, view), "team": team_name(hit.victim.player)}
    if hit.attacker:
        return noted(phrase(key, attacker=party_name(hit.attacker, view), **names), [hit.means])
    return noted(phrase(f"{key}_fell", **names), [hit.means])


def _at_limit(view: View) -> Phrase:
    """The best two sides, by the figures that `leader` compares."""
    sides = {allies(view, seat): standing(view, seat) for seat in players_left(view)}
    best, second, *_ = sorted(sides, key=sides.__getitem__, reverse=True)
    (hp, score), (other_hp, other_score) = sides[best], sides[second]
    key = "by_hq" if hp != other_hp else "by_score" if score != other_score else "level"
    figures = {"hp": hp, "other_hp": other_hp, "score": score, "other_score": other_score}
    return phrase(f"ending.{key}", team=_side_name(best), **figures)


def leads(view: View, side: frozenset[int]) -> dict[int, float]:
    """By round, the side's lead over its strongest rival, from the two figures that the charts show.

    It is the difference in army value as a share of both armies, plus that in the share of HQ health left.
    """

    def figures(seats: frozenset[int]) -> dict[int, tuple[int, float]]:
        full = max(1, sum(view.hqs[seat][Health].max for seat in seats))
        rounds = zip(*(view.players[seat][Chronicle].rounds for seat in seats), strict=False)
        return {at[0][0]: (sum(one[1] for one in at), sum(one[2] for one in at) / full) for at in rounds}

    rivals = [figures(one) for one in {allies(view, seat[Player].index) for seat in view.players} - {side}]
    return {
        round: min(
            (army - one[round][0]) / max(1, army + one[round][0]) + hq - one[round][1] for one in rivals
        )
        for round, (army, hq) in figures(side).items()
        if rivals and all(round in one for one in rivals)
    }


def turning_point(view: View, record: Record) -> TurningPoint | None:
    """The charts give the round, and the record the turn within it. A short match has none."""
    if not (view.outcome and record.complete):
        return None
    side = winners(view) or allies(view, players_left(view)[0])
    if len(lead := leads(view, side)) <= OPENING:
        return None
    rounds = list(lead)
    gains = {late: lead[late] - lead[early] for early, late in pairwise(rounds)}
    # The last round has the ending in it, which is told already.
    middle = rounds[OPENING:-1] or rounds[-1:]
    close = [round for round in rounds[OPENING - 1 :] if lead[round] < CLEAR]
    if not winners(view):
        kind, round = "swing", max(middle, key=lambda round: abs(gains[round]))
        side = side if gains[round] > 0 else frozenset(range(len(view.players))) - side
    elif close and close[-1] >= rounds[-2] and not 0 < lead[rounds[-2]] < CLEAR <= lead[rounds[-1]]:
        is_ahead = min(lead[round] for round in rounds[-2:]) > -CLEAR
        kind, round = "close" if is_ahead else "behind", max(middle, key=gains.__getitem__)
    elif close:
        was_behind = any(lead[round] <= -CLEAR for round in close)
        kind = "comeback" if was_behind else "ahead"
        round = min(rounds[rounds.index(close[-1]) + 1], rounds[-2])
    else:
        kind, round = "throughout", max(middle, key=gains.__getitem__)
    turns = list(_turns(record, round))
    if not turns:
        return None
    position, entries = max(turns, key=lambda turn: (_swing(turn[1], side), turn[1][0].mover in side))
    helpful = [
        one for one in entries if (one.hit.victim.player not in side if one.hit else one.player in side)
    ]
    names = {"team": _side_name(side), "mover": team_name(entries[0].mover)}
    return TurningPoint(
        round, phrase(f"turning.{kind}", round=round, **names), weightiest(helpful, 2), position
    )


def _turns(record: Record, round: int) -> Iterator[tuple[int, list[Entry]]]:
    """Each turn of the round that the record has the start of: its position, and its entries."""
    starts: dict[int, int] = {}
    turns: dict[int, list[Entry]] = {}
    for index, played in enumerate(record.commands):
        for entry in (entry for entry in played.entries if entry.round == round):
            if isinstance(entry.event, TurnBegan):
                starts[entry.mover] = index + 1
            turns.setdefault(entry.mover, []).append(entry)
    return ((position, turns[mover]) for mover, position in starts.items())


def _swing(entries: list[Entry], side: frozenset[int]) -> int:
    losses: Counter[bool] = Counter()
    for hit in (entry.hit for entry in entries if entry.hit):
        losses[hit.victim.player in side] += HQ_WORTH * hit.amount if hit.on_hq else hit.worth * hit.killed
    return losses[False] - losses[True]


def _side_name(side: frozenset[int]) -> Phrase:
    return all_of([team_name(seat) for seat in sorted(side)])
