"""The page on kit names what is shipped, and its mod works."""

import re

from components import Attack, Move
from components.veterans import Kit
from tests.breakthrough.field import shipped
from tests.content.making import reported
from tests.frontline import field, unit
from tests.kit.test_combinations import COMBINATIONS
from trench_ecs.folders import DATA
from trench_ecs.testing import Sandbox

PAGE = (DATA / "docs" / "kit.md").read_text("utf-8").replace("'", "’")


def test_it_names_each_piece_and_each_combination_with_the_rare_in_bold():
    pieces = {piece.id[4:]: piece for piece in shipped().prefabs("kit")}
    for piece in pieces.values():
        assert piece.name in PAGE
        assert (f"**{piece.name}**" in PAGE) == (piece[Kit].rarity == "rare")
    for name, (pair, *_) in COMBINATIONS.items():
        assert f"| {name} | {', '.join(pieces[id].name for id in pair.split())} |" in PAGE


def test_its_football_sends_a_friend_on(tmp_path):
    mod = tmp_path / "football.json"
    mod.write_text(re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)[0], "utf-8")
    assert reported(mod) == []
    units = [
        unit("rifleman", 0, (8, 5), carries=["football"]),
        unit("rifleman", 0, (7, 6)),
        unit("rifleman", 1, (10, 5), hp=5),
    ]
    world = Sandbox([mod], ruleset="breakthrough", map=field({}), units=units)
    for command in (Move((7, 6), (8, 6)), Attack((8, 5), (10, 5)), Move((8, 6), (9, 6))):
        world.play(command)
    assert [one.tile for one in world.view.units] == [(8, 5), (9, 6)]
