"""Who is with whom, and who has won."""

from functools import partial

from components import MATCH_UID, Entity, Health, Player, Purse, Tally, View
from components.goals import Operation
from systems.queries.board import distance_to
from systems.queries.memo import reading


@reading(Player)
def allies(view: View, player: int) -> frozenset[int]:
    """The player's whole side, the player included."""
    team = view.players[player][Player].team
    mates = (seat[Player].index for seat in view.players if team is not None and seat[Player].team == team)
    return frozenset((player, *mates))


def are_enemies(view: View, one: int | None, other: int | None) -> bool:
    """Whether two owners fight each other. What has no owner is nobody's enemy."""
    return one != other and one is not None and other is not None and other not in allies(view, one)


def knows_side(view: View, player: int) -> bool:
    """Whether no fog keeps this player's purse, and so perhaps some units, from the viewer."""
    return Purse in view.players[player]


def has_enemy_within(view: View, thing: Entity, reach: int) -> bool:
    foes = (one for one in view.units if are_enemies(view, thing.owner, one.owner))
    return any(distance_to(tile, thing) <= reach for foe in foes for tile in foe.tiles)


def players_left(view: View) -> list[int]:
    return [seat[Player].index for seat in view.players if not seat[Player].defeated]


def enemies_of(view: View, player: int) -> list[int]:
    """The enemy players who are still in."""
    return [other for other in players_left(view) if are_enemies(view, player, other)]


def winners(view: View) -> frozenset[int]:
    """The whole winning side: empty while the match goes on, and after a draw."""
    winner = view.outcome.winner if view.outcome else None
    return frozenset() if winner is None else allies(view, winner)


def leader(view: View) -> int | None:
    """The first player of the side that the round limit would make the winner. `None` is a draw."""
    best = max(players_left(view), key=partial(standing, view))
    is_level = any(standing(view, enemy) == standing(view, best) for enemy in enemies_of(view, best))
    return None if is_level else best


def standing(view: View, player: int) -> tuple[int, int]:
    """What the round limit goes by: the HP of the side's HQs, and then its score."""
    side = allies(view, player)
    hp = sum(view.hqs[mate][Health].current for mate in side)
    return hp, sum(_score(view.players[mate]) for mate in side)


def _score(seat: Entity) -> int:
    return (seat.get(Tally) or Tally()).score


def is_wiped_out(view: View, player: int) -> bool:
    """Whether the player has lost by having no unit left."""
    victory, now = view.ruleset.victory, (view.turn.round, view.turn.player)
    if "destroy_force" in victory and "destroy_army" not in victory:
        operation = view.entities[MATCH_UID].get(Operation)
        waves = operation.waves if operation else ()
        is_due = any(wave.player == player and (wave.round, player) > now for wave in waves)
        return not (is_due or view.army(player))
    return "destroy_army" in victory and not view.army(player)
