"""A server that sends well-formed nonsense. No socket is opened."""

import orjson
import pytest

from tests.driver import Driver
from tools.fuzzing.replies import Cable, good_visit, visit
from trench_ecs.net.protocol import Refused
from trench_ecs.save_folder import list_saves
from trench_ecs.saves.envelope import pack


@pytest.fixture
def user(monkeypatch, home):
    monkeypatch.setattr("trench_ecs.net.client.Link", Cable)
    monkeypatch.setattr("trench_ecs.screens.online.guarding.CAUGHT", (Exception,))
    with Driver() as user:
        yield user


def texts(kind, **changes):
    return [orjson.dumps(one | changes if one["type"] == kind else one) for one in good_visit("frontline")]


@pytest.mark.parametrize(
    "spoilt",
    [
        ("room", {"computers": []}),
        ("update", {"entities": {"0": {"Turn": {"round": 2, "player": 9, "phase": "buy"}}}}),
    ],
)
def test_what_cannot_be_shown_ends_the_visit_by_name(user, spoilt):
    with pytest.raises(Refused) as failure:
        visit(user.game, texts(spoilt[0], **spoilt[1]))
    assert failure.value.reason.key == "net.cannot_show"


def test_a_damaged_story_leaves_the_position_and_no_replay_names_a_module(user):
    sent = texts("page", updates=pack(["{}"]))
    sent[-1] = sent[-1].replace(b'"easy"', b'"os:system"')
    visit(user.game, sent, len(sent) - 1)
    assert user.screen.source.view.outcome
    assert user.screen.source.record.commands[0].entries[0].words.key == "log.gap"
    [save] = list_saves()
    assert all(one.startswith("remote\n") for one in save.details.players)
