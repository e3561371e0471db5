"""What cards, forecasts and the field manual say of combat."""

from collections.abc import Iterator

from components import (
    Attack,
    Catalog,
    Entity,
    Headquarters,
    Health,
    Phrase,
    Prefab,
    Promoted,
    Rules,
    Ruleset,
    View,
    Weapon,
)
from systems.combat import aiming, scenes, signs  # noqa: F401  They register themselves.
from systems.combat.cautions import combat_cautions
from systems.combat.queries import weapon_rules
from systems.frontend.describing import rule_words
from systems.frontend.hits import reasons
from systems.frontend.hooks import (
    FORECAST,
    RULEBOOK,
    UNIT_DETAILS,
    UNIT_LINES,
    Chapter,
)
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import harm_lines, stat
from systems.frontend.outcomes import FORESEEN
from systems.hooks import CAUTIONS, Caution
from systems.queries.board import is_unit
from systems.queries.classes import UNARMED, out_of_reach
from systems.queries.modifiers import traits_of
from systems.queries.naming import name_in
from systems.queries.words import joined, phrase
from systems.rules.preview import Preview

FORESEEN[Promoted] = "level"


@UNIT_DETAILS.add(2)
def _siege_weapon(view: View, unit: Entity) -> Iterator[Phrase]:
    if is_unit(unit):
        yield from _against_hq(view.rules.prefabs[unit.prefab], view.rules)


@UNIT_DETAILS.add(1)
def _safe_from_afar(view: View, thing: Entity) -> Iterator[Phrase]:
    if Headquarters in thing and (reach := view.ruleset.combat.hq_reach):
        yield phrase("unit.hq_reach", reach=reach)


@FORECAST.add()
def _forecast(view: View, plan: Preview) -> Iterator[Node]:
    if isinstance(attack := plan.command, Attack):
        target = view.occupants[attack.target]
        left = plan.after.entities[target.uid][Health].current if target.uid in plan.after.entities else 0
        yield stat("damage", phrase("forecast.damage", damage=plan.harm()[target.uid]), "label")
        yield (
            stat("health", phrase("forecast.leaves", hp=left))
            if left
            else stat("skull", phrase("forecast.kills"), "harm")
        )
        yield from reasons(view, attack, attack.target)
        yield from harm_lines(view, plan, but=target.uid)


CAUTIONS.add(20)(combat_cautions)


@CAUTIONS.add(10)
def _kind(view: View, unit: Entity) -> Iterator[Caution]:
    if (weapon := unit.get(Weapon)) is None:
        return
    percent = weapon_rules(view, weapon).cover
    if percent != 100 or view.ruleset.combat.direct != view.ruleset.combat.shells:
        words = phrase("caution.meets_cover" if percent else "caution.ignores_cover", percent=percent)
        name = phrase(f"weapon.{weapon.kind}")
        yield Caution(weapon.kind, name, phrase("ability.named", name=name, words=words))


@UNIT_LINES.add(6)
def _reach(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    for id in traits_of(unit):
        if id in out_of_reach(rules):
            yield phrase("unit.out_of_reach", trait=name_in(id, rules))
    weapon = unit.get(Weapon) or UNARMED
    for key, ids in (
        ("unit.hits_only", weapon.only),
        ("unit.reaches", () if weapon.only else weapon.reaches),
    ):
        if ids:
            yield phrase(key, traits=joined("list", [name_in(id, rules) for id in ids]))


def _against_hq(unit: Prefab, rules: Rules) -> Iterator[Phrase]:
    """The share of a weapon that has its own, together with that of its kind."""
    if (weapon := unit.get(Weapon)) and weapon.against_hq != UNARMED.against_hq:
        kind = getattr(rules.ruleset.combat, weapon.kind)
        yield phrase("unit.against_hq", percent=weapon.against_hq * kind.against_hq // 100)


UNIT_LINES.add(7)(_against_hq)


@RULEBOOK.add(60)
def _chapters(rules: Ruleset, catalog: Catalog) -> Iterator[Chapter]:
    growth, combat = rules.promotions, rules.combat
    promotion = growth and rule_words("promotion", level=1 + len(growth), percent=growth[0])
    yield "goal", "trophy", [combat.hq_reach is not None and rule_words("hq_reach", reach=combat.hq_reach)]
    near = combat.hq_reach is not None and rule_words("attack_near", reach=combat.hq_reach)
    yield "attacking", "attack", [near or rule_words("attack"), promotion]
    if combat.direct != combat.shells:
        kinds = {"direct": combat.direct, "shells": combat.shells, "assault": combat.assault}
        siege = rule_words("against_hq", **{name: kind.against_hq for name, kind in kinds.items()})
        yield "weapons", "direct", [*(rule_words(name, kind) for name, kind in kinds.items()), siege]
