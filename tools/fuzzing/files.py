"""The readers of mods, maps and saves. What one accepts is then played, as that is where it would break."""

import shutil
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import orjson

from components import Catalog, Map, Prefab, Recruit, Ruleset
from tools.fuzzing.mutations import spoilt, spoilt_bytes, torn
from trench_ecs.content.definitions import written
from trench_ecs.content.reading import read_json
from trench_ecs.content.shipped import shipped
from trench_ecs.engine.verifying import verify
from trench_ecs.folders import DATA
from trench_ecs.match import Match
from trench_ecs.mods.loading import check_mods, load_catalog
from trench_ecs.saves.envelope import pack, read_document, unpack, write_document

COMMANDS = 25
RULESETS = "classic", "frontline", "breakthrough"


def mods(folder: Path, chance: Random) -> None:
    """An example mod with one file spoilt, or a spoilt patch of something shipped."""
    if chance.random() < 0.4:
        example = chance.choice(sorted((DATA / "examples").glob("*/mod.json"))).parent
        shutil.copytree(example, folder, dirs_exist_ok=True)
        file = chance.choice(sorted(folder.iterdir()))
        is_json = file.suffix == ".json"
        file.write_bytes(
            spoilt_bytes(read_json(file), chance) if is_json else torn(file.read_bytes(), chance)
        )
    else:
        (folder / "patch.json").write_bytes(spoilt_bytes(chance.choice(_patches()), chance))
    check_mods([folder])
    catalog = load_catalog([folder])
    changed = [one for one in catalog.definitions.values() if one is not _shipped(one.id)]
    rulesets = [one for one in changed if isinstance(one, Ruleset)] or catalog.all(Ruleset)
    scenario: dict[str, Any] = {"ruleset": chance.choice(rulesets).id, "gold": [2000, 2000]}
    if units := [one.id for one in changed if isinstance(one, Prefab) and one.get(Recruit)]:
        scenario["units"] = [{"prefab": units[0], "player": side, "at": [4 + side, 3]} for side in (0, 1)]
    _play(Match.from_catalog(catalog, scenario), chance)


def maps(folder: Path, chance: Random) -> None:
    file = folder / "fuzzed.json"
    layout = written(chance.choice(load_catalog().all(Map))) | {"kind": "map", "id": "fuzzed"}
    file.write_bytes(spoilt_bytes(layout, chance))
    check_mods([file])
    _play(Match.new(chance.choice(RULESETS), mods=[file], map="fuzzed"), chance)


def saves(folder: Path, chance: Random) -> None:
    """Most get a right checksum again, or nothing past it would be tried."""
    file = folder / "fuzzed.trench"
    _played(chance.choice(RULESETS)).save(file)
    if chance.random() < 0.1:
        file.write_bytes(spoilt_bytes(orjson.loads(file.read_bytes()), chance))
    else:
        document = read_document(file)
        content = {key: document[key] for key in ("summary", "rules", "latest", "history")}
        key = chance.choice(list(content))
        packed = isinstance(content[key], str)
        content[key] = pack(spoilt(unpack(content[key]), chance)) if packed else spoilt(content[key], chance)
        write_document(file, content)
    _play(Match.load(file), chance)
    verify(Match.load(file), str(file))


def _play(match: Match, chance: Random, commands: int = COMMANDS) -> Match:
    """Each kind of command is as likely as any other, or moves would crowd out the rest."""
    for _ in range(commands):
        if legal := match.legal_commands():
            kind = chance.choice(sorted({command.do for command in legal}))
            match.apply(chance.choice([command for command in legal if command.do == kind]))
    match.state(viewer=0)
    return match


@cache
def _played(ruleset: str) -> Match:
    return _play(Match.new(ruleset, fog=ruleset != "classic"), Random(1), commands=60)


@cache
def _patches() -> list[dict[str, Any]]:
    """Every shipped definition but the widgets, as a patch of itself. The pictures are left as they are."""
    content = shipped()
    kept = (id for id, lineage in content.lineages.items() if lineage.kind not in ("widget", "language"))
    return [_without_files(content.bodies[id], content.catalog) | {"id": id} for id in kept]


def _without_files(value: Any, catalog: Catalog) -> Any:
    if not isinstance(value, dict):
        return value
    kept = {key: item for key, item in value.items() if not (isinstance(item, str) and item in catalog.files)}
    return {key: _without_files(item, catalog) for key, item in kept.items()}


def _shipped(id: str) -> object:
    return load_catalog().definitions.get(id)
