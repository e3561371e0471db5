import pytest

from components import Map, Ruleset
from systems.queries.words import name_of
from trench_ecs import Match


def test_the_seed_on_the_screen_is_the_seed_of_the_match(user):
    user.new_battle("classic", seed=4711)
    assert user.match.hash() == Match.new("classic", seed=4711).hash()


@pytest.mark.parametrize("seed", ["", "Somme", "²", "9" * 20])
def test_any_words_make_a_seed_and_always_the_same(user, seed):
    hashes = set()
    for _ in range(2):
        user.game.open.title()
        user.new_battle("classic", seed=seed)
        hashes.add(user.match.hash())
    assert len(hashes) == 1


def test_every_ruleset_starts_on_every_map_that_is_offered(user):
    resources = user.game.resources
    for ruleset in resources.catalog.all(Ruleset):
        user.game.open.title()
        user.click("New battle")
        user.choose("ruleset", resources.say(name_of(ruleset)))
        menu, boards = user.screen, set()
        for _ in range(offered := len(resources.catalog.all(Map)) + 1):
            user.click("Start")
            assert user.view.ruleset.id == ruleset.id
            boards.add(user.view.board)
            user.game.show(menu)
            user.click("map", 1)
        assert len(boards) == offered
