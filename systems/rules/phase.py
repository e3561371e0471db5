"""The order of play: phases, turns, rounds, and the end of the match."""

import esper

from components import (
    ActionPoints,
    BeginTurn,
    CloseTurn,
    Defeat,
    EndTurn,
    MatchEnded,
    NextPhase,
    Outcome,
    Owner,
    PayIncome,
    PhaseBegan,
    Player,
    Resign,
    Restock,
    Rules,
    Turn,
    TurnBegan,
)
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import seat, the_match
from systems.world import change, single


class PhaseSystem(RuleSystem):
    """Moves the turn on, only ever at a player's word."""

    @resolves(NextPhase)
    def next_phase(self, _: NextPhase) -> Consequences:
        turn, phases = single(Turn), single(Rules).ruleset.phases
        if later := phases[phases.index(turn.phase) + 1 :]:
            change(the_match(), Turn, phase=later[0])
            yield PhaseBegan(turn.player, later[0])
        else:
            yield EndTurn()

    @resolves(EndTurn)
    def end_turn(self, _: EndTurn) -> Consequences:
        turn, playing = single(Turn), _players_left()
        later = [player for player in playing if player > turn.player]
        yield CloseTurn(turn.player, ends_round=not later)
        yield BeginTurn(later[0], turn.round) if later else BeginTurn(playing[0], turn.round + 1)

    @resolves(BeginTurn)
    def begin_turn(self, step: BeginTurn) -> Consequences:
        phase = single(Rules).ruleset.phases[0]
        esper.add_component(the_match(), Turn(step.round, step.player, phase))
        for unit, (owner, points) in esper.get_components(Owner, ActionPoints):
            if owner.player == step.player:
                esper.add_component(unit, ActionPoints(points.max))
        yield TurnBegan(step.player, step.round)
        yield PhaseBegan(step.player, phase)
        yield PayIncome(step.player)
        yield Restock(step.player)

    @resolves(Resign)
    def resign(self, _: Resign) -> Consequences:
        yield Defeat(single(Turn).player)

    @resolves(Defeat)
    def defeat(self, step: Defeat) -> Consequences:
        change(seat(step.player), Player, defeated=True)
        winner = _players_left()[0]
        esper.add_component(the_match(), Outcome(winner))
        yield MatchEnded(winner)
        yield CloseTurn(single(Turn).player, ends_round=True)


def _players_left() -> list[int]:
    return sorted(player.index for _, player in esper.get_component(Player) if not player.defeated)
