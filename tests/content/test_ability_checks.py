"""What `check` says of abilities: one short message for a slip, and a reason for what would do nothing."""

from pathlib import Path

import pytest

from tests.content.making import reported, write
from trench_ecs.mods.loading import check_mods, load_catalog

EXAMPLES = Path(__file__).parents[2] / "examples"
COOKBOOK = sorted([*EXAMPLES.glob("cookbook/*/"), *EXAMPLES.glob("ideas/*.json")])
HEAL = {"effect": "heal", "amount": 5, "on": "self"}
HIT = {"effect": "damage"}
FLAT = HIT | {"percent": 0, "amount": 10}
BONUS = {"effect": "bonus", "modifiers": [{"stat": "damage", "add": 5}]}
LOAD = {"effect": "counter", "counter": "ammo", "add": 1}


def ability(when="attacked", *effects, **keys):
    given = {key.removesuffix("_"): value for key, value in keys.items()}
    return {"when": when, "effects": list(effects or [HEAL])} | given


def hero(*abilities, **components):
    return {
        "id": "hero",
        "extends": "rifleman",
        "components": {"Abilities": {"list": abilities}} | components,
    }


def on(id, *abilities, **components):
    return {"id": id, "components": {"Abilities": {"list": abilities}} | components}


def doing(*effects, **keys):
    return hero(ability("attacked", *effects, **keys))


def asking(*conditions, when="attacked"):
    return hero(ability(when, if_=conditions))


def ruleset(*abilities):
    return {"id": "house", "extends": "frontline", "abilities": {"list": abilities}}


def counter(**keys):
    return {"id": "ammo", "kind": "counter", "components": {"Count": keys}}


def shared(*arguments, **keys):
    return {"id": "knack", "kind": "ability", "components": {"Ability": ability(*arguments, **keys)}}


def skill(*effects, **keys):
    keys = {"morale": 0, "target": "self", "effects": effects or [HEAL]} | keys
    return [
        {"id": "trick", "kind": "skill", "components": {"Skill": keys}},
        hero(Abilities={"skills": ["trick"]}),
    ]


def commander(**keys):
    return {"id": "chief", "extends": "commander_ashby"} | keys


LED = {"id": "led", "extends": "frontline", "commanders": True}
UNARMED = {"Weapon": None, "Morale": None}
SLIPS = [
    (hero(ability("atacked")), 'when: unknown trigger "atacked"; did you mean "attacked"?'),
    (hero(ability("Killed")), 'did you mean "killed"?'),
    (hero(ability("on_death")), 'did you mean "destroyed"?'),
    (hero(ability("always")), 'leave out "when"'),
    (hero(ability("zzz")), "turn_ended, used_skill"),
    (hero(ability(["moved", "dug"])), "expected the name of one trigger"),
    (doing(if_={"in_range": True}), "put [ ] around it"),
    (hero({"when": "moved", "effects": HEAL}), "put [ ] around it"),
    (hero({"when": "moved", "effect": [HEAL]}), 'did you mean "effects"?'),
    (hero({"when": "moved", "do": [HEAL]}), 'did you mean "effects"?'),
    (doing(conditions=[]), 'did you mean "if"?'),
    (doing(radius=2), 'did you mean "size"?'),
    (doing(on="self"), 'it belongs in an item of "effects"'),
    (doing(HEAL | {"size": 1}), 'it belongs beside "effects"'),
    (hero(Abilities=[ability()]), 'write {"list": [...]}'),
    (hero(Ability=ability()), 'write "Abilities": {"list": [{...}]}'),
    ({"extends": "rifleman", "abilities": {}}, 'Abilities is a component, so it belongs inside "components"'),
    ({"extends": "classic", "components": {"Abilities": {}}}, 'its abilities go in "abilities"'),
    ({"kind": "counter", "max": 3}, 'it belongs inside "components": {"Count": {...}}'),
    (doing({"effect": "heel"}), 'unknown effect "heel"; did you mean "heal"?'),
    (doing({"effect": "summon", "unit": "scout"}), 'did you mean "spawn"?'),
    (doing("heal"), 'write {"effect": "heal", ...}'),
    (doing({"type": "heal", "amount": 5}), '"effect" is missing; begin as in {"effect": "heal"}'),
    (doing(HEAL | {"share": "25%"}), "leave out the quotes and the %"),
    (doing(HEAL | {"on": "attacker"}), 'did you mean "other"?'),
    (doing(BONUS | {"modifiers": [{"stat": "dammage"}]}), 'unknown stat "dammage"; did you mean "damage"?'),
    (asking({"inrange": True}), 'unknown condition "inrange"; did you mean "in_range"?'),
    (asking({"in_range": True, "trait": "line"}), 'give "in_range" and "trait" each a {...} of its own'),
    (asking({"units": "enemy", "trait": "line"}), 'did you mean "with_trait"?'),
    (asking({"hp_percent": 50}), 'write {"number": "hp_percent", ...}'),
    (asking({"number": "hp", "below": 5}), 'did you mean "at_most"?'),
    (asking({"not": {"in_range": True}}), 'under "unless"'),
    (asking({"of": "other"}), "this asks nothing"),
    ([counter(), asking({"counter": "amo"})], 'unknown counter "amo"; did you mean "ammo"?'),
    ([shared(), hero("knak")], 'unknown ability "knak"; did you mean "knack"?'),
    ([LED, commander(roster=["hero"]), hero(Recruit=None)], "is in the roster of chief, but has no Recruit"),
]
IN_PHASES = {"rulesets": ["classic"]}
BOMB = {"extends": "fire", **on("bomb", ability("turn_began", FLAT | {"on": "all"}))}
WARNINGS = [
    (asking({"is": "enemy"}), "nobody is their own enemy"),
    (ruleset(ability("turn_began", if_=[{"stands_in": "trench"}])), '"self" is the HQ here'),
    ([BOMB, doing({"effect": "cloud", "cloud": "bomb"})], '"bomb" is gone by then'),
    (
        hero(ability("killed", {"effect": "refresh", "again": "move"}), Recruit=IN_PHASES),
        "the Move phase is over",
    ),
    (
        hero(ability("fired", BONUS | {"modifiers": [{"stat": "movement", "add": 1}]}), Recruit=IN_PHASES),
        "before the next Move phase",
    ),
    (
        hero(ability(None, BONUS | {"modifiers": [{"stat": "range", "add": 1}]}, if_=[{"in_range": True}])),
        'cannot change "range"',
    ),
    (doing({"effect": "forbid", "actions": ["move"]}, at="other"), 'for the other party, set "on": "other"'),
    (on("wire", ability("entered", FLAT)), 'for the unit itself, set "on": "self"'),
    (hero(ability("moved", HIT, at="other")), 'at: warning: it never fires: "moved" brings no "other"'),
    (asking({"in_range": True}, when="turn_began"), 'it never fires: "turn_began" brings no "other"'),
    (asking({"is": "enemy", "of": "other"}, when="entered"), '"entered" brings no "other"'),
    (asking({"cause": "weapon"}), '"attacked" brings no "cause"'),
    (asking({"number": "amount"}), '"attacked" brings no "amount"'),
    (asking({"is": "hq", "of": "target"}), 'only the "if" of an effect has a "target"'),
    (doing(HEAL | {"share": 50}), 'its "share" is always 0'),
    (doing(HEAL | {"times": {"number": "amount"}}), "times: warning: this is always 0"),
    (hero(ability("dug", HIT | {"on": "other"})), 'it touches nobody: "dug" brings no "other"'),
    (hero(ability("dug", unless=[{"in_range": True}])), "this never holds"),
    (hero(ability("fired"), **UNARMED), '"hero" has no Weapon'),
    (hero(ability("killed"), **UNARMED), "no skill or ability that deals damage"),
    (hero(ability("promoted"), Rank=None), '"hero" has no Rank'),
    (hero(ability("dug"), Spade=None), '"hero" has no Spade'),
    (hero(ability("moved"), Mobility=None, Recruit={"rulesets": ["classic"]}), '"hero" has no Mobility'),
    (hero(ability("used_skill"), Morale=None), '"hero" has no skill'),
    (hero(ability("merged"), Recruit={"rulesets": ["classic"]}), 'there is no "merging" in classic'),
    (on("hq", ability("moved")), '"moved" never happens to an hq'),
    (on("fire", ability("attacked", FLAT)), '"attacked" never happens to a cloud'),
    (hero(ability(None)), '"heal" cannot always hold, so its ability needs a "when"'),
    (hero(ability(None, BONUS, uses=1)), "uses: warning: this does nothing"),
    (hero(ability(None, BONUS, within=2)), "an aura's reach"),
    (hero(ability(None, BONUS, at="other")), "it never holds"),
    (hero(ability(None, BONUS, size=2)), "no effect is on those in the area"),
    (hero(ability(None, {"effect": "hide"}, if_=[{"in_range": True}])), "only a bonus can ask"),
    (hero(ability(None, {"effect": "condition", "damage": 5}, size=1)), 'deals no "damage"'),
    (doing(HIT), 'the area is only its own tile; add "at": "other" or a "size"'),
    (doing(HIT, shape="line", size=2), "a line needs a direction"),
    (doing({"effect": "spawn", "unit": "scout"}), "it brings nobody"),
    (hero(ability("destroyed")), 'after "destroyed", "self" has left the board'),
    (hero(ability("killed", {"effect": "convert"}, at="other")), '"other" has left the board'),
    (ruleset(ability("turn_began", BONUS)), 'for each unit of the side, add "each": true'),
    (on("fire", ability("entered", HIT)), '"fire" has no Weapon; give it an "amount"'),
    (asking({"number": "hp", "at_least": 9, "at_most": 3}), "no number is at least 9 and at most 3"),
    (asking({"number": "hp", "at_least": 9}, {"number": "hp", "at_most": 3}), "all conditions must hold"),
    (asking({"number": "hp_percent", "at_least": 150}), "goes no higher than 100"),
    (asking({"number": "round", "at_least": 1, "at_most": 2, "every": 3}), "is a multiple of 3"),
    (doing(if_=[{"own_turn": True}], unless=[{"own_turn": True}]), '"unless" has the same condition'),
    ([counter(max=3), doing(LOAD, if_=[{"counter": "ammo", "at_least": 4}])], "no higher than 3"),
    ([counter(max=3), doing(LOAD | {"set": 9})], "cannot be set to 9"),
    ([counter(max=3, start=3), *skill(spends={"ammo": 4})], 'nobody can use it: "ammo" goes no higher'),
    ([counter(), *skill(spends={"ammo": 1})], "it starts at 0, and nothing adds to it"),
    ([counter(), asking({"counter": "ammo"})], 'nothing changes "ammo"'),
    ([counter(max=1, start=2), doing(LOAD)], 'it starts at its "max"'),
    ([counter(max=1, labels=["a", "b", "c"]), doing(LOAD)], "this is never shown"),
    ([counter(), doing(LOAD | {"add": 0})], 'no "add" and no "set"'),
    ([counter(scope="side"), hero(Abilities={"holds": {"ammo": 2}})], "is the side's counter"),
    (counter(), 'nothing uses the counter "ammo"'),
    (shared(), 'nothing uses the ability "knack"'),
    ([shared("fired"), hero("knack", **UNARMED)], 'list[0]: warning: in "knack", it never fires'),
    (doing({"effect": "immunity", "to": ["psuh"]}), 'did you mean "push"?'),
    (asking({"affected_by": "supress"}), 'did you mean "suppress"?'),
    (hero({"when": "dug", "effects": []}), "it has no effects"),
    (hero(Abilities={"skills": ["aimed_shot"]}, **UNARMED), 'can never use "aimed_shot"'),
    (skill(ap=9), "that takes 9 action points"),
    (doing(stops=True), 'only "when": "entered" can end a move'),
    (doing(each=True), "each: warning: this does nothing"),
    (doing(player=1), "player: warning: this does nothing"),
    (doing(within=2), 'so it needs "whose"'),
    (doing({"effect": "refresh"}), 'no "ap", "morale" or "again"'),
    (doing({"effect": "unload"}, size=1), 'no skill or ability has a "load"'),
    (doing(HIT | {"amount": 10, "on": "self"}), 'add "percent": 0'),
    (skill(HIT | {"amount": 10, "on": "self"}), 'add "percent": 0'),
    (skill(HEAL | {"share": 50}), 'a skill has no "amount"'),
    (on("remains", ability()), "Abilities does nothing on a remains"),
    (hero(Building={}), "Building does nothing on a unit; it is for a terrain"),
    (on("fire", Abilities={"skills": ["rally"]}), "a cloud uses no skills"),
    (
        [commander(abilities={"list": [ability()]}), {"id": "breakthrough", "commanders": False}],
        'no ruleset has "commanders": true',
    ),
]
FINE = {
    "a skill that only Abilities names": skill(),
    "a skill that heals by the maximum": skill({"effect": "heal", "of_max": 10}),
    "a skill on the whole board": skill(FLAT, shape="board"),
    "a free skill that lasts this turn": skill(BONUS | {"effect": "condition", "on": "self"}, free=True),
    "a unit that a ruleset summons": [
        hero(Recruit=None),
        ruleset(ability("turn_began", {"effect": "spawn", "unit": "hero"}, size=3)),
    ],
    "a unit that another becomes": [
        hero(Recruit=None),
        on("gunner", ability("killed", {"effect": "transform", "unit": "hero"})),
    ],
    "a unit that only a commander sells": [LED, commander(roster=["hero"]), hero(Recruit={"rulesets": []})],
    "a class in Classic": [
        {"id": "beast", "kind": "trait", "components": {"Trait": {"bonuses": []}}},
        {"id": "wolf", "extends": "gunner", "components": {"Traits": {"ids": ["beast"]}}},
        on("grenadier", ability(None, BONUS, if_=[{"trait": "beast", "of": "other"}])),
    ],
    "a weapon that only sets an ability off": hero(
        ability("fired", {"effect": "push"}, at="other"), Weapon={"damage": 0}, Morale=None
    ),
    "a shop that only commanders fill": [LED | {"roster": []}, commander(roster=["scout"])],
    "a price for one class": ruleset(
        ability(None, BONUS | {"modifiers": [{"stat": "price", "percent": -10, "trait": "armour"}]})
    ),
    "kills by an ability": hero(ability("killed"), ability("turn_ended", FLAT, size=1), **UNARMED),
    "a bonus against others": hero(ability(None, BONUS, if_=[{"trait": "armour", "of": "other"}])),
    "an aura": hero(ability(None, BONUS | {"on": "other_friends"}, size=2)),
    "another's trigger": hero(ability("moved", HIT, whose="enemy", within=2, at="other")),
    "a side's counter after a death": [counter(scope="side"), hero(ability("destroyed", LOAD))],
    "a counter that a unit holds more of": [
        counter(max=1),
        hero(Abilities={"holds": {"ammo": 5}, "list": [ability("dug", LOAD | {"set": 5})]}),
    ],
    "terrain that hurts": on("mud", ability("entered", FLAT | {"on": "self"})),
    "a trait that lends": on("line", ability("fired")),
    "a doctrine that is only an ability": on("salvage", ability("killed"), Doctrine={"modifiers": []}),
    "a cloud that hurts whoever is in it": on("fire", ability("turn_ended", FLAT)),
    "a rule for each unit": ruleset(ability("turn_began", BONUS, each=True)),
}


@pytest.mark.parametrize(("content", "said"), SLIPS, ids=[said for _, said in SLIPS])
def test_a_slip_gets_one_short_message(tmp_path, content, said):
    (error,) = [one for one in check_mods([write(tmp_path, {"mine.json": content})]) if not one.warning]
    assert said in str(error) and len(error.message) < (400 if "expected one of" in error.message else 200)


@pytest.mark.parametrize(("content", "said"), WARNINGS, ids=[said for _, said in WARNINGS])
def test_what_can_do_nothing_is_a_warning_with_its_reason(tmp_path, content, said):
    lines = reported(mod := write(tmp_path, {"mine.json": content}))
    assert sum(said in line for line in lines) == 1, lines
    load_catalog([mod])


@pytest.mark.parametrize("content", FINE.values(), ids=FINE)
def test_what_works_draws_no_remark(tmp_path, content):
    assert reported(write(tmp_path, {"mine.json": content})) == []


def test_a_shared_abilitys_own_fault_is_told_once_where_it_is_written(tmp_path):
    content = [shared("moved", HIT, at="other"), hero("knack"), on("gunner", "knack")]
    (line,) = reported(write(tmp_path, {"mine.json": content}))
    assert "[0].components.Ability.at" in line


@pytest.mark.parametrize("mod", COOKBOOK, ids=lambda mod: mod.name)
def test_the_cookbook_is_clean(mod):
    assert reported(mod) == []
