"""Files of format 1, frozen. They must always open."""

import shutil
from pathlib import Path

from components import Buy, EndTurn
from tests.post.players import Player
from trench_ecs.post import games_under_way, store
from trench_ecs.post.lines import text_in
from trench_ecs.unwritten import Unwritten

SAMPLES = Path(__file__).parent / "samples"
ID = "c7cbb3105ad7"


def test_a_first_message_opens():
    (ben := Player(1)).take(text_in(SAMPLES / "first-1.trench.txt"))
    assert ben.match.history.commands == [Buy(0), EndTurn()]
    assert (ben.post.id, ben.post.notes[0].text) == (ID, "Viel Glück!")


def test_a_stored_match_opens_and_takes_its_next_turn(home):
    (home / "post").mkdir(parents=True)
    shutil.copy(SAMPLES / "match-1.json", store.file_of(ID).path)
    assert [(one.rivals, one.round, one.state) for one in games_under_way()] == [(("Anna",), 2, "theirs")]
    ben = Player(1)
    ben.post = store.load(ID, Unwritten())
    ben.take(text_in(SAMPLES / "third-1.trench.txt"))
    assert ben.match.hash() == "f2d2a684fbd61b610de0f0e6cbbdc3ed"
