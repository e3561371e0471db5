"""The order of play: phases, turns, rounds, and the end of the match."""

from collections.abc import Callable

import esper

from components import (
    ActionPoints,
    BeginTurn,
    CloseTurn,
    Consequence,
    Defeat,
    DrainHqs,
    EndTurn,
    Flag,
    Headquarters,
    Health,
    Incoming,
    Judge,
    LandShells,
    MatchEnded,
    Muster,
    NextPhase,
    OfferDoctrines,
    Operation,
    Outcome,
    Owner,
    PassTurn,
    PayIncome,
    PhaseBegan,
    Player,
    PlayerDefeated,
    RaiseMorale,
    Recover,
    Reinforce,
    Resign,
    Restock,
    Rules,
    SettleDoctrine,
    StandDown,
    StandWatch,
    TakeFlags,
    Turn,
    TurnBegan,
    Unsettled,
    View,
    WearOff,
)
from systems.queries.sides import enemies_of, leader, players_left
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import look, number_of, seat, the_match
from systems.world import change, single

# What each turn brings, in order, as far as the ruleset has a use for it.
TURN_START = (StandDown, Reinforce, Recover, RaiseMorale, PayIncome, Restock, OfferDoctrines)
TURN_END = (SettleDoctrine, WearOff, LandShells, TakeFlags, StandWatch)


class PhaseSystem(RuleSystem):
    """Moves the turn on, only ever at a player's word."""

    @resolves(NextPhase)
    def next_phase(self, _: NextPhase) -> Consequences:
        turn, phases = single(Turn), single(Rules).ruleset.phases
        if later := phases[phases.index(turn.phase) + 1 :]:
            change(the_match(), Turn, phase=later[0])
            yield PhaseBegan(turn.player, later[0])
            yield from _steps(turn.player, SettleDoctrine)
        else:
            yield EndTurn()

    @resolves(EndTurn)
    def end_turn(self, _: EndTurn) -> Consequences:
        turn = single(Turn)
        yield from _steps(turn.player, *TURN_END)
        yield PassTurn(turn.player, turn.round)

    @resolves(PassTurn)
    def pass_turn(self, step: PassTurn) -> Consequences:
        view = look()
        if view.outcome or (view.turn.player, view.turn.round) != (step.player, step.round):
            return
        playing, limit = players_left(view), view.ruleset.round_limit
        later = [player for player in playing if player > step.player]
        yield CloseTurn(step.player, ends_round=not later)
        if later:
            yield BeginTurn(later[0], step.round)
        else:
            yield Judge() if limit and step.round >= limit else BeginTurn(playing[0], step.round + 1)

    @resolves(BeginTurn)
    def begin_turn(self, step: BeginTurn) -> Consequences:
        phase = single(Rules).ruleset.phases[0]
        esper.add_component(the_match(), Turn(step.round, step.player, phase))
        for unit, (owner, points) in esper.get_components(Owner, ActionPoints):
            if owner.player == step.player:
                esper.add_component(unit, ActionPoints(points.max))
        for unit, _ in esper.get_component(Unsettled):
            esper.remove_component(unit, Unsettled)
        yield TurnBegan(step.player, step.round)
        yield PhaseBegan(step.player, phase)
        yield from _steps(step.player, DrainHqs, Muster)

    @resolves(Muster)
    def muster(self, step: Muster) -> Consequences:
        if not esper.get_component(Outcome):
            yield from _steps(step.player, *TURN_START)

    @resolves(Resign)
    def resign(self, _: Resign) -> Consequences:
        yield Defeat(single(Turn).player)

    @resolves(Defeat)
    def defeat(self, step: Defeat) -> Consequences:
        if look().outcome or step.player not in players_left(look()):
            return
        change(seat(step.player), Player, defeated=True)
        view = look()
        first = players_left(view)[0]
        if not enemies_of(view, first):
            esper.add_component(the_match(), Outcome(first))
            yield MatchEnded(first)
            yield CloseTurn(view.turn.player, ends_round=True)
            return
        _clear_away(view, step.player)
        yield PlayerDefeated(step.player)
        if view.turn.player == step.player:
            yield PassTurn(step.player, view.turn.round)

    @resolves(Judge)
    def judge(self, _: Judge) -> Consequences:
        if esper.get_component(Operation):
            # Its goals decide, in the review that follows.
            return
        winner = leader(look())
        esper.add_component(the_match(), Outcome(winner, at_limit=True))
        yield MatchEnded(winner)


def _steps(player: int, *kinds: Callable[[int], Consequence]) -> Consequences:
    ruleset = single(Rules).ruleset
    weapons = ruleset.combat.direct, ruleset.combat.shells, ruleset.combat.assault
    uses: dict[object, object] = {
        **dict.fromkeys((DrainHqs, TakeFlags), ruleset.flags),
        **dict.fromkeys((StandDown, StandWatch), any(weapon.overwatch for weapon in weapons)),
        **dict.fromkeys((RaiseMorale, WearOff), ruleset.morale),
        **dict.fromkeys((OfferDoctrines, SettleDoctrine, LandShells), ruleset.doctrines),
        Reinforce: esper.get_component(Operation),
        Recover: ruleset.morale or ruleset.synergies or ruleset.doctrines,
    }
    return [kind(player) for kind in kinds if uses.get(kind, True)]


def _clear_away(view: View, player: int) -> None:
    """The HQ is left as a ruin, and the flags are free again. All else of the player's goes."""
    for thing in view.entities.values():
        if thing.owner != player and (Incoming not in thing or thing[Incoming].victim != player):
            continue
        if Headquarters in thing:
            change(number_of(thing), Health, current=0)
        elif Flag in thing:
            esper.remove_component(number_of(thing), Owner)
        else:
            esper.delete_entity(number_of(thing), immediate=True)
