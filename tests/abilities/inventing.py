"""Random mods in the whole vocabulary of abilities. The type hints drive it, so it follows new effects."""

from dataclasses import MISSING

from components import Ability, Skill
from components.base import Ref
from tests.abilities.arena import SOLDIER, counter
from trench_ecs.content.shapes import default_of, shape_of

UNITS = ["able", "baker", "charlie"]
POOLS = {
    "unit": UNITS,
    "trait": ["line", "elite"],
    "terrain": ["mud", "ruins", "wire", "water", "clay"],
    "cloud": ["haze"],
    "counter": ["own", "of_side", "of_match"],
    "ability": ["shared"],
    "skill": ["first", "second", "third"],
    "commander": ["chief"],
}
WORDS = ["push", "damage", "shared", "able", "first"]
RARE = {"if": 0.25, "unless": 0.1, "area": 0.05, "player": 0.05, "trait": 0.1, "within": 0.1, "spends": 0.1}
SMALL = {
    "size": 2,
    "tiles": 2,
    "turns": 3,
    "hits": 2,
    "every": 2,
    "cooldown": 2,
    "morale": 0,
    "ap": 1,
    "gold": 9,
}


def value(shape, chance, key=""):
    match shape.form:
        case "record":
            needed = [key for key, field in shape.settable.items() if default_of(field) is MISSING]
            keys = [key for key in shape.settable if key in needed or chance.random() < RARE.get(key, 0.3)]
            return {key: value(shape.fields[key], chance, key) for key in keys}
        case "union":
            return value(chance.choice([arm for arm in shape.parts if arm.form != "null"]), chance, key)
        case "choice":
            # A cloud on every tile is slow, and test_limits has it.
            return chance.choice([word for word in shape.args if word != "board" or chance.random() < 0.1])
        case "list" if shape.is_fixed:
            return [value(part, chance, "tile") for part in shape.parts]
        case "list":
            return [value(shape.parts[0], chance, key) for _ in range(chance.choice([1, 1, 2]))]
        case "table":
            return {value(shape.parts[0], chance): 1}
        case "text":
            return chance.choice(POOLS[ref.kind] if (ref := shape.mark(Ref)) else WORDS)
        case "flag":
            return chance.random() < 0.5
    low, high = shape.bound("ge") or 0, shape.bound("le") or 100
    most = 7 if key == "tile" else 1 if key == "player" else SMALL.get(key, chance.choice([3, 60]))
    return chance.randint(max(low, -most), max(low, min(high, most)))


def ability(chance):
    made = value(shape_of(Ability), chance)
    if chance.random() < 0.75:
        made["when"] = value(shape_of(Ability).fields["when"], chance)
    return {"size": chance.choice([0, 1, 2]), **made}


def abilities(chance, count):
    listed = [ability(chance) for _ in range(count)] + ["shared"] * (chance.random() < 0.3)
    return {"list": listed, "skills": chance.sample(POOLS["skill"], chance.choice([0, 1, 1]))}


def mod(chance):
    """Its ruleset is `trial`."""

    def parts(count, **more):
        return {"components": {"Abilities": abilities(chance, count), **more}}

    base, is_open = chance.choice(["frontline", "frontline", "classic"]), chance.random() < 0.4
    price = {"cost": 40, "rulesets": ["trial"]}
    return [
        SOLDIER,
        {
            "id": "trial",
            "extends": base,
            "commanders": True,
            "abilities": abilities(chance, 1),
            "roster": UNITS,
            **({"phases": ["open"]} if is_open else {}),
        },
        {"id": "chief", "extends": "commander_ashby", "abilities": abilities(chance, 2)},
        {"id": "able", "extends": "rifleman", **parts(4, Recruit=price, Morale={"skill": "first"})},
        {"id": "baker", "extends": "soldier", **parts(4, Recruit=price, Traits={"ids": ["elite"]})},
        {
            "id": "charlie",
            "extends": "soldier",
            **parts(4, Recruit=price, Health={"max": 25}, Size=chance.choice([None, None, {"width": 2}])),
        },
        {"id": "elite", "kind": "trait", **parts(1, Trait={"bonuses": []})},
        {"id": "haze", "extends": "smoke_cloud", **parts(2)},
        {"id": "wire", **parts(1)},
        {"id": "ruins", **parts(1, Building={})},
        {"id": "flag", **parts(1)},
        {"id": "shared", "kind": "ability", "components": {"Ability": ability(chance)}},
        *(
            {"id": id, "kind": "skill", "components": {"Skill": value(shape_of(Skill), chance)}}
            for id in POOLS["skill"]
        ),
        counter("own", max=5, start=1),
        counter("of_side", scope="side", start=2),
        counter("of_match", scope="match", max=2, wraps=True),
    ]


def scenario(chance):
    """A small, crowded board, so that much happens."""
    rows = ["bb" + "".join(chance.choice("......#x") for _ in range(10)) + "rr" for _ in range(8)]
    rows[3] = rows[3][:6] + "ff" + rows[3][8:]
    legend = {mark: {"terrain": {id: 1}} for mark, id in {".": "mud", "#": "ruins", "x": "wire"}.items()}
    legend |= {"f": {"terrain": {"mud": 1}, "flag": 0}}
    legend |= {mark: {"terrain": {"camp": 1}, "zone": zone} for zone, mark in enumerate("br")}
    places = chance.sample([(x, y) for x in range(2, 12, 2) for y in range(8)], 8)
    return {
        "ruleset": "trial",
        "map": {"rows": rows, "legend": legend, "sides": [{"hq": [0, 3]}, {"hq": [12, 3]}]},
        "units": [{"prefab": chance.choice(UNITS), "player": n % 2, "at": at} for n, at in enumerate(places)],
        "fog": chance.random() < 0.4,
    }
