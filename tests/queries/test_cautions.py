"""Whatever the rules can refuse is told beforehand, and a refusal gives the real reason."""

import re
from pathlib import Path

import pytest

import systems
from components import Attack, Dig, Language, Merge, Move, Skill, UseSkill
from systems.features import add_displays
from systems.merging.queries import available_merges
from systems.merging.reasons import plan_with, why_nothing_merges
from systems.queries.refusals import why_not
from systems.queries.words import say
from systems.skills.checks import why_no_target
from tests.content.making import write
from tests.frontline import battle, catalog, field, unit
from trench_ecs import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.battle.ground_facts import ground_at
from trench_ecs.screens.battle.unit_facts import cautions_of

A, B, FAR, HOME, CAMP = (5, 4), (7, 4), (11, 4), (1, 4), (20, 4)
BAN = {
    "size": 1,
    "effects": [{"effect": "forbid", "actions": ["move", "attack", "skill", "dig"], "on": "enemy"}],
}
MOD = [
    {"id": "rims", "kind": "movement", "components": {"MovementType": {"costs": {"wire": "closed"}}}},
    {"id": "cart", "name": "Cart", "extends": "rifleman", "components": {"Mobility": {"type": "rims"}}},
    {"id": "gorgon", "extends": "rifleman", "components": {"Abilities": {"list": [BAN]}}},
    {"id": "post", "extends": "rifleman", "components": {"Mobility": None, "Weapon": None}},
    {"id": "statue", "extends": "rifleman", "components": {"ActionPoints": None}},
    {"id": "hunter", "extends": "rifleman", "components": {"Weapon": {"only": ["armour"]}}},
    {"id": "giant", "extends": "rifleman", "components": {"Size": {"width": 2, "height": 2}}},
]
SHOT, STEP = Attack(A, B), Move(A, (5, 5))
FOE, GORGON = unit("scout", 1, B), unit("gorgon", 1, (6, 4))
OPEN = {"ruleset": "breakthrough", "phase": "open"}


def case(words, command, *units, at=A, before=(), **scenario):
    phase = {"move": "move", "merge": "buy"}.get(command.do, "attack")
    return (
        words,
        command,
        at,
        before,
        {"ruleset": "frontline", "phase": phase, "units": list(units), **scenario},
    )


def own(prefab, at=A, **condition):
    return unit(prefab, 0, at, **condition)


ON_THE_CARD_OR_TILE = {
    "moved": case(
        "cannot fire in this turn",
        Attack((5, 5), FAR),
        own("mortar"),
        unit("scout", 1, FAR),
        at=(5, 5),
        before=[STEP],
        **OPEN,
    ),
    "too_close": case(
        "at least 2 tiles away", Attack(A, (6, 4)), own("mortar"), unit("scout", 1, (6, 4)), **OPEN
    ),
    "unspotted": case("somebody on its side sees", Attack(A, FAR), own("mortar"), unit("scout", 1, FAR)),
    "no_line": case("needs a clear line", SHOT, own("rifleman"), FOE, map=field({(6, 4): "#"})),
    "out_of_reach": case("cannot hit: Aircraft", SHOT, own("bomber"), unit("biplane", 1, B), **OPEN),
    "hits_only": case("can hit only: Armour", SHOT, own("hunter"), FOE),
    "cannot_attack": case("has no weapon", SHOT, own("post"), FOE),
    "cannot_move": case("It cannot move", STEP, own("post")),
    "cannot_act": case("takes no orders", STEP, own("statue")),
    "in_reserve": case(
        "neither fight nor be hit",
        Attack(HOME, (3, 4)),
        own("rifleman", HOME),
        unit("scout", 1, (3, 4)),
        at=HOME,
    ),
    "sheltered": case(
        "nor be hit", Attack((18, 4), CAMP), own("rifleman", (18, 4)), unit("scout", 1, CAMP), at=CAMP
    ),
    "hq_too_far": case(
        "only from within 3", Attack((15, 5), (20, 5)), own("sniper", (15, 5)), at=(15, 5), **OPEN
    ),
    "no_slot": case(
        "5 field slots are taken",
        Move(HOME, (2, 4)),
        own("scout", HOME),
        *(own("scout", (9, y)) for y in range(5)),
        at=HOME,
    ),
    "cannot_dig": case("cannot dig", Dig(A), own("tank")),
    "hard_ground": case("cannot be dug", Dig(A), own("rifleman"), map=field({A: "="})),
    "dig_in_zone": case("No digging in a spawn zone", Dig(HOME), own("rifleman", HOME), at=HOME),
    "impassable": case("Cannot be crossed", STEP, own("rifleman"), at=(5, 5), map=field({(5, 5): "~"})),
    "closed_ground": case("Closed to Cart", STEP, own("cart"), at=(5, 5), map=field({(5, 5): "x"})),
    "does_not_fit": case("Covers 2 × 2", Move(A, (5, 5)), own("giant"), map=field({(5, 6): "~"})),
    "already_acted": case("already acted", SHOT, own("rifleman"), FOE, before=[SHOT]),
    "used_attack": case("used its attack", SHOT, own("rifleman"), FOE, before=[SHOT], **OPEN),
    "used_move": case("used its move", Move((5, 5), A), own("rifleman"), at=(5, 5), before=[STEP], **OPEN),
    "forbidden_move": case("keeps it from moving", STEP, own("rifleman"), GORGON),
    "forbidden_attack": case("keeps it from attacking", Attack(A, (6, 4)), own("rifleman"), GORGON),
    "forbidden_dig": case("keeps it from digging", Dig(A), own("rifleman"), GORGON),
    "forbidden_skill": case("from using skills", UseSkill(A, (6, 4)), own("rifleman", morale=100), GORGON),
    "too_few": case("needs 1 more Scout", Merge(HOME, A), own("scout"), own("scout", HOME)),
    "stars_differ": case("with as many stars (2)", Merge(HOME, A), own("scout", stars=2), own("scout", HOME)),
    "most_stars": case("the most stars", Merge(HOME, A), own("scout", stars=3), own("scout", HOME, stars=3)),
    "merge_apart": case("side by side", Merge(HOME, A), own("scout"), own("scout", B), own("scout", HOME)),
    "merge_from_field": case("one Scout in the reserve", Merge(B, A), own("scout"), own("scout", B), **OPEN),
    "merge_near_enemy": case(
        "enemy is within 3", Merge(HOME, A), own("scout"), own("scout", HOME), FOE, **OPEN
    ),
}
ELSEWHERE = {
    "a number on the card, and the marks on the board": """
        no_ap out_of_range too_far no_path occupied into_zone ruin skill_out_of_range no_way aim_at_enemy
        aim_at_friend aim_at_self aim_at_tile aim_at_free aim_at_reserve conditions_fail not_alike
        arrange_outside already_dug""",
    "its button or card is disabled, and says why": """
        army_full zone_full no_room big_needs_slot too_dear sold no_more_extras no_more_slots last_unit
        no_morale no_charges cooling_down counter_short no_skill no_skill_target dig_in_buy wrong_phase
        match_over not_your_turn nothing_alike merge_needs_more merge_needs_stars merge_needs_reserve
        merge_named""",
    "no gesture sends such a command": """
        unknown_command no_unit not_yours no_target own_side off_board no_offer no_choice no_doctrines
        referee_only already_out
        no_shop no_extras no_lock no_reserve no_merging no_trenches already_there which_skill no_power""",
}


def english(words):
    return say(words, catalog().get(Language, "en").texts)


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    add_displays()
    return load_catalog([write(tmp_path_factory.mktemp("mod"), {"a.json": MOD})])


def test_every_refusal_of_the_rules_is_accounted_for():
    """A new one needs a `Caution` or a fact of the ground with a case above, or a place in `ELSEWHERE`."""
    names = "checks.py", "queries.py", "refusals.py", "reasons.py", "system.py", "__init__.py"
    files = [one for one in Path(systems.__file__).parent.glob("*/*.py") if one.name in names]
    written = re.findall(r'"refusal\.(\w+)(\{?)', "".join(one.read_text("utf-8") for one in files))
    keys = [key.removeprefix("refusal.") for key in catalog().get(Language, "en").texts if "refusal." in key]
    used = {
        key for key in keys for start, more in written if key == start or (more and key.startswith(start))
    }
    assert used == {*ON_THE_CARD_OR_TILE, *" ".join(ELSEWHERE.values()).split()}


@pytest.mark.parametrize("key", ON_THE_CARD_OR_TILE)
def test_the_card_or_the_tile_tells_beforehand(content, key):
    words, command, at, before, scenario = ON_THE_CARD_OR_TILE[key]
    match = Match.from_catalog(content, {"map": "open", **scenario})
    for earlier in before:
        match.apply(earlier)
    view = match.view(0)
    assert why_not(view, command).key == f"refusal.{key}"
    told = [one.words for one in cautions_of(view, view.occupants[at])] if at in view.occupants else []
    told += ground_at(view, at, view.occupants[command.unit]).all_facts
    assert words in " ".join(map(english, told))


@pytest.mark.parametrize(
    ("army", "reason"),
    [
        ([own("scout"), own("tank", B)], "you have no two of a kind"),
        ([own("scout"), own("scout", HOME)], "needs 1 more Scout"),
        ([own("scout", stars=2), own("scout", HOME), own("scout", B)], "1 more Scout with as many stars (1)"),
        ([own("scout"), own("scout", B), own("scout", (6, 4))], "one Scout in the reserve"),
        ([own("scout"), own("scout", B), own("scout", HOME)], "side by side"),
        ([own("scout", at, stars=3) for at in (A, (6, 4), HOME)], "already has the most stars"),
    ],
)
def test_the_merge_button_gives_the_real_reason(army, reason):
    view = battle(*army).snapshot
    assert not available_merges(view) and not any(plan_with(view, one) for one in view.units)
    assert reason in english(why_nothing_merges(view, None))


def test_only_those_who_would_be_used_up_are_told_that_they_can_merge(content):
    view = battle(own("scout"), own("scout", (6, 4)), own("scout", HOME), own("scout", FAR)).snapshot
    able = {one.tile for one in view.units if cautions_of(view, one)[0].weight == "chance"}
    assert able == {A, (6, 4), HOME}


def test_other_commands_give_the_real_reason_too():
    view = battle(own("raider", (15, 5)), map="open", **OPEN).snapshot
    assert why_not(view, Attack((15, 5), (20, 5))).key == "refusal.out_of_range"
    view = battle(own("sniper", (18, 4), morale=100), unit("scout", 1, CAMP), phase="attack").snapshot
    assert why_not(view, UseSkill((18, 4), CAMP)).key == "refusal.sheltered"
    match = battle(own("mortar", morale=100), unit("scout", 1, (8, 5)), **OPEN)
    match.apply(STEP)
    view = match.snapshot
    assert (
        why_no_target(view, view.occupants[5, 5], view.rules.prefabs["salvo"][Skill]).key == "refusal.moved"
    )
