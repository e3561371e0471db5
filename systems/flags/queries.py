"""Who holds the flags, and what that does to the HQs."""

from components import Entity, Health, View
from systems.queries.sides import allies, are_enemies, enemies_of, players_left


def flags_held(view: View, player: int) -> int:
    owners = sharers(view, player)
    return sum(flag.owner in owners for flag in view.flags)


def sharers(view: View, player: int) -> frozenset[int]:
    """The players whose flags count as this one's."""
    rules = view.ruleset.flags
    return allies(view, player) if rules and rules.shared else frozenset((player,))


def flags_to_take(view: View, player: int) -> list[Entity]:
    """The flags that the player would take by ending the turn now."""

    def is_won(flag: Entity) -> bool:
        present = {view.occupants[tile].owner for tile in flag.tiles if tile in view.occupants}
        return player in present and not any(are_enemies(view, player, other) for other in present)

    return [flag for flag in view.flags if flag.owner not in sharers(view, player) and is_won(flag)]


def flag_toll(view: View, holder: int, victim: int) -> int:
    """What the victim's HQ would lose at the start of the holder's turn."""
    rules, lead = view.ruleset.flags, flags_held(view, holder) - flags_held(view, victim)
    return min(max(0, lead) * rules.damage, _exposed(view, victim)) if rules else 0


def flag_damage(view: View) -> dict[int, int]:
    """For each player who is still in, what the HQ would lose to flags in the next round as things stand."""
    return {
        victim: min(sum(flag_toll(view, e, victim) for e in enemies_of(view, victim)), _exposed(view, victim))
        for victim in players_left(view)
    }


def _exposed(view: View, player: int) -> int:
    rules = view.ruleset.flags
    return max(0, view.hqs[player][Health].current - rules.floor) if rules else 0
