"""What traits, doctrines and conditions are worth, from their modifiers."""

from collections.abc import Iterable, Sequence

from components import Doctrine, Entity, Hardening, Modifier, Trait, View
from components.bonuses import OF_THE_PLAYER
from systems.combat.queries import cover
from systems.economy.queries import income_parts
from systems.hooks import DOCTRINE_HARM
from systems.queries.memo import per_view
from systems.queries.modifiers import stats, traits_of
from trench_ecs.ai.paper.merits import paper_merit
from trench_ecs.ai.paper.simple import is_simple, own_abilities
from trench_ecs.ai.trials.merits import on_trial
from trench_ecs.ai.trials.surroundings import BY_TURNS
from trench_ecs.ai.valuation import Valuation


def for_unit(view: View, valuation: Valuation, unit: Entity, modifiers: Iterable[Modifier]) -> int:
    """Points for the unit having these modifiers for good."""
    points, traits = 0, traits_of(unit)
    for modifier in modifiers:
        if (modifier.trait is None or modifier.trait in traits) and modifier.stat not in OF_THE_PLAYER:
            points += valuation.change(modifier, _base(view, unit, modifier.stat) if modifier.percent else 0)
    return points


def _base(view: View, unit: Entity, stat: str) -> int:
    if stat in ("cover", "trench_cover"):
        return cover(view, unit.tile, unit)
    return getattr(stats(view, unit), stat, 0) or 0


def for_army(view: View, valuation: Valuation, army: Sequence[Entity], modifiers: Sequence[Modifier]) -> int:
    """The same for the player whose turn it is, with these units."""
    points = sum(for_unit(view, valuation, unit, modifiers) for unit in army) if modifiers else 0
    for modifier in modifiers:
        if modifier.stat in OF_THE_PLAYER:
            paid = income_parts(view, view.turn.player)
            base = {"income": paid.base, "trench_income": paid.trenches}.get(modifier.stat, 0)
            points += valuation.change(modifier, base)
    return points


def synergy_gain(view: View, valuation: Valuation, army: Sequence[Entity], recruit: Entity) -> int:
    """Points for the bonuses that the recruit would switch on."""
    return _synergy_gain(view, valuation, tuple(army), recruit) if view.ruleset.synergies else 0


@per_view
def _synergy_gain(view: View, valuation: Valuation, army: tuple[Entity, ...], recruit: Entity) -> int:
    if recruit.prefab in {unit.prefab for unit in army}:
        return 0
    gain = 0
    for trait in traits_of(recruit):
        points, modifiers = _next_bonus(view, valuation, army, trait)
        gain += points + for_unit(view, valuation, recruit, modifiers)
    return gain


@per_view
def _next_bonus(
    view: View, valuation: Valuation, army: tuple[Entity, ...], trait: str
) -> tuple[int, tuple[Modifier, ...]]:
    """What one more kind of unit with this trait would switch on, and the points that the army gains."""
    kinds = 1 + len({unit.prefab for unit in army if trait in traits_of(unit)})
    before: tuple[Modifier, ...] = ()
    for bonus in view.rules.prefabs[trait][Trait].bonuses:
        if bonus.units == kinds:
            gain = for_army(view, valuation, army, bonus.modifiers) - for_army(view, valuation, army, before)
            return gain, bonus.modifiers
        before = bonus.modifiers
    return 0, ()


def doctrine_worth(view: View, valuation: Valuation, id: str) -> int:
    doctrine, army = view.rules.prefabs[id], view.army(view.turn.player)
    points = for_army(view, valuation, army, doctrine[Doctrine].modifiers)
    if hardening := doctrine.get(Hardening):
        # Worth is the root of HP.
        points += sum(map(valuation.fresh, army)) * hardening.percent // 200
    if id not in on_trial(view.rules):
        points += valuation.change(Modifier("damage", add=_on_paper(view, valuation, id)), 0)
    elif merit := valuation.merit(id):
        # It was tried on a side of three.
        points += valuation.change(Modifier("damage", add=merit), 0) * max(3, len(army)) // 3
    return points + valuation.wound(sum(DOCTRINE_HARM(doctrine)))


def _on_paper(view: View, valuation: Valuation, doctrine: str) -> int:
    """The damage in each turn that its simple abilities add to this very army."""
    rules, player = view.rules, view.turn.player
    simple = [one for one in own_abilities(rules, rules.prefabs[doctrine]) if is_simple(rules, one)]
    # What covers the board, or comes with each turn, works once and from the HQ.
    once = [one for one in simple if one.shape == "board" or (one.when in BY_TURNS and not one.each)]
    each = [one for one in simple if one not in once]
    merit = paper_merit(rules, view.hqs[player], once)
    merit += sum(paper_merit(rules, unit, each) for unit in view.army(player))
    return merit * valuation.weights.abilities // 100
