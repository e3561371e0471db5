"""The rules of each player's tally, and of the standings by round."""

from collections.abc import Iterator

import esper

from components import Chronicle, CloseTurn, Credit, Death, Headquarters, Player, Step, Tally, Turn, Wound
from systems.economy.queries import army_value, hq_health, worth
from systems.rules.agenda import RuleSystem, resolves
from systems.rules.snapshots import seat, snapshot
from systems.world import change, put, single


class ScoreSystem(RuleSystem):
    """Counts each player's kills, losses, spending and score."""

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
        view = snapshot()
        tally = view.players[step.player][Tally]
        earned = view.ruleset.kill_scores[: tally.kills_this_turn]
        change(seat(step.player), Tally, score=tally.score + (earned[-1] if earned else 0), kills_this_turn=0)
        if step.ends_round:
            for entity, (player, chronicle) in esper.get_components(Player, Chronicle):
                standing = view.turn.round, army_value(view, player.index), hq_health(view, player.index)
                put(entity, Chronicle((*chronicle.rounds, standing)))


def credit_siege(wound: Wound) -> list[Step]:
    is_siege = esper.has_component(wound.target, Headquarters)
    return [Credit(wound.by, score=wound.amount)] if is_siege and wound.by is not None else []


def credit_kill(death: Death) -> Iterator[Step]:
    if Headquarters not in death.victim:
        yield Credit(death.victim.player, losses=1)
    if death.killer is not None:
        yield Credit(death.killer, kills=1, score=worth(death.victim))
