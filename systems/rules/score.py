"""Results: each player's tally, and the standings by round."""

import esper

from components import Chronicle, CloseTurn, Credit, Player, Tally, Turn
from systems.queries.economy import army_value, hq_health
from systems.rules.agenda import RuleSystem, resolves
from systems.rules.truth import look, seat
from systems.world import change, single


class ScoreSystem(RuleSystem):
    """Keeps the books. The round limit and barrages go by them."""

    @resolves(Credit)
    def credit(self, step: Credit) -> None:
        tally = esper.component_for_entity(seat(step.player), Tally)
        on_turn = single(Turn).player == step.player
        change(
            seat(step.player),
            Tally,
            score=tally.score + step.score,
            kills=tally.kills + step.kills,
            kills_this_turn=tally.kills_this_turn + (step.kills if on_turn else 0),
            losses=tally.losses + step.losses,
            spent=tally.spent + step.spent,
        )

    @resolves(CloseTurn)
    def close_turn(self, step: CloseTurn) -> None:
        view = look()
        tally = view.players[step.player][Tally]
        earned = view.ruleset.kill_scores[: tally.kills_this_turn]
        change(seat(step.player), Tally, score=tally.score + (earned[-1] if earned else 0), kills_this_turn=0)
        if step.ends_round:
            for entity, (player, chronicle) in esper.get_components(Player, Chronicle):
                standing = view.turn.round, army_value(view, player.index), hq_health(view, player.index)
                esper.add_component(entity, Chronicle((*chronicle.rounds, standing)))
