import pytest

from tests.content.making import write
from tests.driver import Driver, QuickThinker
from tests.editor.tour import tour
from tests.screens.test_layout import screen_faults

PANELS = {
    *("Editor", "NewMap", "ResizeForm", "PlayersForm", "MapList", "Unsaved", "Recovery", "Fairness"),
    *("MapTest", "MapTestPause", "MapTestResults", "AimList", "MissionForm", "GoalForm"),
    *("UnitForm", "NewName"),
}


@pytest.mark.parametrize("language", ["en", "de"])
def test_everything_fits(home, language):
    write(home, {"settings.json": {"language": language, "speed": "instant"}})
    found, visited = set(), set()
    with Driver() as user:
        user.game.thinker = QuickThinker("rush")
        for _ in tour(user):
            visited.add(user.top)
            found |= {f"{user.top}: {fault}" for fault in screen_faults(user)}
    assert not found, "\n".join(sorted(found))
    assert visited >= PANELS
