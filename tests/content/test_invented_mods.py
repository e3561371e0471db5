"""A mod that passes `check` plays a match and draws it, with no traceback.

`MOD_SEEDS=100-400 pytest tests/content/test_invented_mods.py` tries others.
"""

import json
import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from components import Language, Map, Mind, Mission, Morale, Ruleset
from components.abilities import TRIGGERS
from components.maps import Landscape
from systems.feature import REGISTRY, word_of
from systems.queries.board import distance, on_field
from tests.content.inventing import FILES, Inventor
from tests.content.making import play, write
from tests.driver import Driver, QuickThinker
from trench_ecs import BadInput, Match
from trench_ecs.ai.thinker import think
from trench_ecs.content.definitions import settable_components
from trench_ecs.content.problems import errors_in
from trench_ecs.maps.brief import Brief, Impossible
from trench_ecs.maps.generator import generate
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import check_mods, read_mods, with_mods
from trench_ecs.saves.file import Details
from trench_ecs.screens.menus.manual import Manual

SEEDS = range(*map(int, os.environ.get("MOD_SEEDS", "0-4").split("-")))
ENTRIES, COMMANDS = 30, 24


def invented_mod(folder, chance):
    """Entries are added one by one, and each stays unless it brings an error."""
    inventor, entries = Inventor(chance), []
    write(folder, FILES)
    for _ in range(ENTRIES):
        kind, entry = inventor.entry()
        write(folder, {"entries.json": [*entries, entry]})
        if not errors_in(with_mods(read_mods([folder])).problems):
            entries.append(entry)
            inventor.adopt(kind, entry["id"])
    write(folder, {"entries.json": entries})
    return [entry["id"] for entry in entries]


def pick(chance, found, ids):
    """One of these definitions, and the mod's if there is any."""
    return chance.choice([one for one in found if one.id in ids] or found)


def skirmish(catalog, ids, chance):
    """A scenario in which the mod's units meet at once, with all the morale and doctrines they can have."""
    rulesets = catalog.all(Ruleset)
    ruleset = pick(chance, rulesets, ids if chance.random() < 0.7 else ["frontline"])
    scenario = {"ruleset": ruleset.id, "fog": chance.random() < 0.3, "seed": chance.randrange(1000)}
    if maps := [one.id for one in catalog.all(Map) if one.id in ids]:
        scenario["map"] = maps[0]
    empty = Match.from_catalog(catalog, scenario).snapshot
    middle = empty.board.width // 2, empty.board.height // 2
    tiles = [(x, y) for x in range(empty.board.width) for y in range(empty.board.height)]
    free = [tile for tile in tiles if on_field(empty, tile) and tile not in empty.occupants]
    free.sort(key=lambda tile: distance(tile, middle))
    units = catalog.prefabs("unit")
    keen = ids + [one.id for one in units if one.get(Morale) and one[Morale].skill in ids]
    scenario["units"] = []
    for index, tile in enumerate(free[: min(8, 2 * ruleset.economy.max_units)]):
        prefab = pick(chance, units, keen if index < 6 else [])
        morale = ruleset.morale.max if ruleset.morale and prefab.get(Morale) else 0
        scenario["units"].append({"prefab": prefab.id, "player": index % 2, "at": tile, "morale": morale})
    if ruleset.doctrines:
        doctrines = [one.id for one in catalog.prefabs("doctrine") if one.id in ids]
        scenario["doctrines"] = [doctrines] * len(empty.players)
    return scenario | {"phase": ruleset.phases[-1]}


def fight(user, chance):
    """Each kind of command is as likely as any other, or moves would crowd out the rest."""
    for _ in range(COMMANDS):
        legal = [one for one in user.match.legal_commands() if one.do not in ("resign", "undo", "redo")]
        if not legal or user.match.snapshot.outcome:
            break
        kinds = sorted({one.do for one in legal})
        kind = chance.choice(
            [kind for kind in kinds if kind in ("attack", "skill", "extra_skill", "power")] * 4 + kinds
        )
        user.screen.source.play(chance.choice([one for one in legal if one.do == kind]))
        for _ in range(4):
            user.frame(0.3)
        if tiles := sorted(user.view.occupants):
            user.click_tile(chance.choice(tiles))
            user.hover_tile(chance.choice(tiles))


def draw_every_picture(user):
    """The recorder keeps quads, so their pixels are cut here."""
    for cel in {quad.art for quads in user.screen.devices.surface.quads.values() for quad in quads}:
        assert user.game.resources.gallery.image(cel).size


def read_the_manual(user, ruleset):
    """Every page is written when it opens, and the first of each section is shown."""
    user.screen.push(Manual(user.screen, ruleset))
    user.frame()
    for section in [one.control.action for one in user.controls() if one.control.action.name == "section"]:
        user.screen.panels[-1].act(section)
        user.frame()


def try_the_rest(user, ids, chance):
    catalog = user.game.resources.catalog
    for landscape in (one for one in catalog.all(Landscape) if one.id in ids):
        with suppress(Impossible):
            generate(Brief(landscape=landscape.id), catalog)
    for mission in (one for one in catalog.all(Mission) if one.id in ids):
        user.game.open.match(
            start_mission(mission, catalog),
            Details(players=mission.players, mission=mission.id),
        )
        user.wait(1)
        play(user.match, 10)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mod_that_passes_the_check_plays_and_draws(tmp_path, seed):
    chance, mod = Random(seed), tmp_path / "mod"
    ids = invented_mod(mod, chance)
    problems = check_mods([mod])
    assert ids and not errors_in(problems)
    with Driver(mods=[mod]) as user:
        catalog = user.game.resources.catalog
        user.game.thinker = QuickThinker()
        user.game.change_settings(language=pick(chance, catalog.all(Language), [*ids, "en"]).id)
        try:
            scenario = skirmish(catalog, ids, chance)
        except BadInput:
            assert any("cannot start" in problem.message for problem in problems)
            return
        user.start(**scenario)
        fight(user, chance)
        draw_every_picture(user)
        user.match.save(tmp_path / "a.trench")
        assert Match.load(tmp_path / "a.trench").hash() == user.match.hash()
        if not user.match.snapshot.outcome:
            mind = pick(chance, catalog.all(Mind), [*ids, "normal"])
            # A search only plays more of the same commands, for as long as the mod likes.
            hasty = replace(catalog, definitions={mind.id: replace(mind, search=None)})
            assert think(mind.id, user.match.view(user.match.snapshot.turn.player), hasty, seed)
        read_the_manual(user, scenario["ruleset"])
        try_the_rest(user, ids, chance)


def test_the_inventor_reaches_every_component_trigger_condition_and_effect():
    inventor = Inventor(Random(0))
    entries = [inventor.entry()[1] for _ in range(3000)]
    assert {name for entry in entries for name in entry.get("components", ())} == set(settable_components())
    words = [f'"when": "{name}"' for name in TRIGGERS]
    words += [f'"effect": "{word_of(kind)}"' for kind in REGISTRY.effects]
    words += [f'"if": [{{"{word_of(kind)}"' for kind in REGISTRY.requirements]
    text = json.dumps(entries)
    assert [word for word in words if word not in text] == []
