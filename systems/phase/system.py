"""The rules of phases, turns, rounds and defeat."""

import esper

from components import (
    ActionPoints,
    Area,
    BeginTurn,
    CloseTurn,
    Death,
    DecideAtLimit,
    Defeat,
    Eliminate,
    EndTurn,
    Headquarters,
    Health,
    MatchEnded,
    NextPhase,
    Outcome,
    Owner,
    PassTurn,
    PhaseBegan,
    PhaseChange,
    Player,
    PlayerDefeated,
    PrepareTurn,
    Resign,
    Rules,
    Step,
    Turn,
    TurnBegan,
    TurnEnd,
    TurnStart,
    Unsettled,
)
from components.phase import Forfeit
from systems.queries.sides import enemies_of, is_wiped_out, leader, players_left
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import number_of, seat, snapshot, the_match
from systems.world import change, delete, drop, put, single


class PhaseSystem(RuleSystem):
    """Moves the turn on, only ever at a player's word, and ends the match."""

    @resolves(NextPhase)
    def next_phase(self, _: NextPhase) -> Consequences:
        turn, phases = single(Turn), single(Rules).ruleset.phases
        if later := phases[phases.index(turn.phase) + 1 :]:
            change(the_match(), Turn, phase=later[0])
            yield PhaseBegan(turn.player, later[0])
            yield PhaseChange(turn.player)
        else:
            yield EndTurn()

    @resolves(EndTurn)
    def end_turn(self, _: EndTurn) -> Consequences:
        turn = single(Turn)
        yield TurnEnd(turn.player)
        yield PassTurn(turn.player, turn.round)

    @resolves(PassTurn)
    def pass_turn(self, step: PassTurn) -> Consequences:
        view = snapshot()
        if view.outcome or (view.turn.player, view.turn.round) != (step.player, step.round):
            return
        playing, limit = players_left(view), view.ruleset.round_limit
        later = [player for player in playing if player > step.player]
        yield CloseTurn(step.player, ends_round=not later)
        if later:
            yield BeginTurn(later[0], step.round)
        else:
            yield DecideAtLimit() if limit and step.round >= limit else BeginTurn(playing[0], step.round + 1)

    @resolves(BeginTurn)
    def begin_turn(self, step: BeginTurn) -> Consequences:
        phase = single(Rules).ruleset.phases[0]
        put(the_match(), Turn(step.round, step.player, phase))
        for unit, (owner, points) in esper.get_components(Owner, ActionPoints):
            if owner.player == step.player:
                put(unit, ActionPoints(points.max))
        for unit, _ in esper.get_component(Unsettled):
            drop(unit, Unsettled)
        yield TurnBegan(step.player, step.round)
        yield PhaseBegan(step.player, phase)
        yield PrepareTurn(step.player)

    @resolves(PrepareTurn)
    def prepare_turn(self, step: PrepareTurn) -> Consequences:
        if not esper.get_component(Outcome):
            yield TurnStart(step.player)

    @resolves(Resign)
    def resign(self, _: Resign) -> Consequences:
        yield Defeat(single(Turn).player)

    @resolves(Forfeit)
    def forfeit(self, command: Forfeit) -> Consequences:
        yield Defeat(command.player)

    @resolves(Defeat)
    def defeat(self, step: Defeat) -> Consequences:
        if snapshot().outcome or step.player not in players_left(snapshot()):
            return
        change(seat(step.player), Player, defeated=True)
        view = snapshot()
        first = players_left(view)[0]
        if not enemies_of(view, first):
            put(the_match(), Outcome(first))
            yield MatchEnded(first)
            yield CloseTurn(view.turn.player, ends_round=True)
            return
        yield Eliminate(step.player)
        if view.turn.player == step.player:
            yield PassTurn(step.player, view.turn.round)

    @resolves(Eliminate)
    def eliminate(self, step: Eliminate) -> Consequences:
        """The HQ is left as a ruin, and ground that was held is nobody's. All else of the player's goes."""
        for thing in (thing for thing in snapshot().entities.values() if thing.owner == step.player):
            if Headquarters in thing:
                change(number_of(thing), Health, current=0)
            elif Area in thing:
                drop(number_of(thing), Owner)
            else:
                delete(number_of(thing))
        yield PlayerDefeated(step.player)

    @resolves(DecideAtLimit)
    def decide_at_limit(self, _: DecideAtLimit) -> Consequences:
        winner = leader(snapshot())
        put(the_match(), Outcome(winner, at_limit=True))
        yield MatchEnded(winner)


def defeat_by_loss(death: Death) -> list[Step]:
    player, is_hq = death.victim.player, Headquarters in death.victim
    victory = single(Rules).ruleset.victory
    if is_hq or victory == ("destroy_hq",):
        return [Defeat(player)] if is_hq and "destroy_hq" in victory else []
    return [Defeat(player)] if is_wiped_out(snapshot(), player) else []
