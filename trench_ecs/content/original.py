"""The original game's `conf/` files, read as entries."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any

from annotated_types import Interval, Len

from components.base import Amount, Few, Positive, Reach, record
from trench_ecs.content.assets import Assets
from trench_ecs.content.entries import Entry, Heading
from trench_ecs.content.problems import BadInput, Keys, Problem, key_path
from trench_ecs.content.validation import validate
from trench_ecs.content.wording import found

SKIPPED = ("buttonconf.json", "menubarconf.json", "tileconf.json")
FILES = ("unitconf.json", "gameconf.json", *SKIPPED)
SHIPPED_UNITS = {0: "grenadier", 1: "gunner", 2: "close_combat"}

STATS = {
    "cost": ("Recruit", "cost"),
    "spawnProbability": ("Recruit", "weight"),
    "hp": ("Health", "max"),
    "dmg": ("Weapon", "damage"),
    "range": ("Weapon", "range"),
    "apCostAttack": ("Weapon", "ap"),
    "movementRange": ("Mobility", "range"),
    "apCostMove": ("Mobility", "ap"),
    "ap": ("ActionPoints", "max"),
    "apCostTrench": ("Spade", "ap"),
}
STRIPS = {
    ("Sprite", "image"): "standingNeutral",
    ("Animation", "idle"): "standingNeutral",
    ("Animation", "ready"): "standingActive",
    ("Animation", "spent"): "standingDark",
    ("Animation", "attack"): "shooting",
    ("Animation", "run"): "running",
}
TEAMS = ("spritesBlue", "spritesRed")


@record
class Sprites:
    standingNeutral: str
    standingActive: str
    standingDark: str
    shooting: str
    running: str


@record
class Unit:
    id: Amount
    name: Annotated[str, Len(1, 80)]
    cost: Amount
    hp: Positive
    dmg: Amount
    range: Reach
    movementRange: Reach
    ap: Few
    apCostAttack: Few
    apCostMove: Few
    apCostTrench: Few
    spawnProbability: Amount
    spritesBlue: Sprites | None = None
    spritesRed: Sprites | None = None


@record
class Balance:
    hqHP: Positive | None = None
    startingGold: Amount | None = None
    maxAmountUnits: Amount | None = None
    rerollCost: Amount | None = None
    additionalUnitRollCost: Amount | None = None
    trenchIncomeFactor: Annotated[float, Interval(ge=0, le=1000)] | None = None


@record
class Game:
    balance: Balance
    map: Any = None
    technical: Any = None


def is_original(name: str, data: Any) -> bool:
    """Whether a file is in the original's format: by its name, or by keys that only that format has."""
    first = data[0] if isinstance(data, list) and data else data
    has_its_keys = isinstance(first, dict) and not {"spawnProbability", "balance"}.isdisjoint(first)
    return has_its_keys or PurePosixPath(name).name.lower() in FILES


def original_entries(data: Any, name: str, assets: Assets) -> Iterator[Entry | Problem]:
    file = assets.pack.label(name)
    is_game = isinstance(data, dict) and "spawnProbability" not in data
    for index, item in enumerate(data) if isinstance(data, list) else [(None, data)]:
        keys = () if index is None else (index,)
        try:
            if is_game:
                yield from _game(validate(Game, item, file).balance, name, assets)
            else:
                yield _unit(validate(Unit, item, file, key_path(keys)), name, assets, keys)
        except BadInput as error:
            yield from error.problems


def _unit(unit: Unit, name: str, assets: Assets, keys: Keys) -> Entry:
    parts: dict[str, dict[str, Any]] = {}
    spellings: dict[Keys, Keys] = {("id",): ("name",)}
    for key, (component, field) in STATS.items():
        parts.setdefault(component, {})[field] = getattr(unit, key)
        spellings["components", component, field] = (key,)
    if teams := [team for team in TEAMS if getattr(unit, team)]:
        # With both teams' pictures, each already faces its enemy.
        parts["Sprite"] = {"turns": len(teams) == 1}
        for (component, field), key in STRIPS.items():
            parts.setdefault(component, {})[field] = [getattr(getattr(unit, team), key) for team in teams]
            for index, team in enumerate(teams):
                spellings["components", component, field, index] = (team, key)
    if unit.id in SHIPPED_UNITS:
        heading = Heading(SHIPPED_UNITS[unit.id])
    else:
        # From the Gunner it has what this format cannot say: its rank, and the look of its shot.
        heading = Heading(f"classic_{_snake_case(unit.name)}", extends=SHIPPED_UNITS[1])
        parts["Recruit"]["rulesets"] = ["classic"]
    return Entry(heading, {"name": unit.name, "components": parts}, assets, name, keys, spellings)


def _game(balance: Balance, name: str, assets: Assets) -> Iterator[Entry | Problem]:
    factor = balance.trenchIncomeFactor
    per_mille = None if factor is None else round(factor * 1000)
    for id, keys, key, value in (
        ("hq", ("components", "Health", "max"), "hqHP", balance.hqHP),
        ("classic", ("economy", "starting_gold"), "startingGold", balance.startingGold),
        ("classic", ("economy", "max_units"), "maxAmountUnits", balance.maxAmountUnits),
        ("classic", ("shop", "reroll_cost"), "rerollCost", balance.rerollCost),
        ("classic", ("shop", "extra_offer_cost"), "additionalUnitRollCost", balance.additionalUnitRollCost),
        ("classic", ("income", "depth_per_mille"), "trenchIncomeFactor", per_mille),
    ):
        if value is not None:
            body: Any = value
            for outer in reversed(keys):
                body = {outer: body}
            yield Entry(Heading(id), body, assets, name, spellings={keys: ("balance", key)})
    if per_mille is not None and factor != per_mille / 1000:
        cause = f"the rules count in thousandths, so {found(factor)} is taken as {per_mille / 1000}"
        yield Problem(assets.pack.label(name), "balance.trenchIncomeFactor", cause, warning=True)


def _snake_case(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()
