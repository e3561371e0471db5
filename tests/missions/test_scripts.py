import pytest

from components import Attack, Deployed, EndTurn, Mission, Move, NextPhase, Undo
from components.scripts import Said
from systems.features import add_displays
from systems.frontend.hooks import MATCH_RULEBOOK
from systems.missions.queries import operation_of
from tests.content.making import write
from tests.driver import Driver
from tests.frontline import front, unit
from trench_ecs import Match
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.verifying import verify
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog
from trench_ecs.saves.file import Details
from trench_ecs.screens.campaign.report import cause_of_defeat

AREA = [[7, 3], [8, 5]]
ENTERING = {"when": "moved", "if": [{"inside": AREA}], "uses": 1}
UNITS = [unit("rifleman", 0, (5, 4)), unit("rifleman", 0, (5, 5)), unit("sapper", 1, (11, 4), hp=1)]
STEPS = {"kind": "counter", "id": "steps", "components": {"Count": {"scope": "side"}}}
COUNTING = {"when": "moved", "effects": [{"effect": "counter", "counter": "steps", "add": 1}]}
NEVER = {"text": "Never", "count": "kills", "at_least": 9}
KILL = {"text": "Kill", "count": "kills", "at_least": 1}


def say(text):
    return {"effect": "say", "text": text}


def mod(folder, script, more=(), fog=False, **keys):
    scenario = {"ruleset": "frontline", "map": "open", "phase": "move", "units": UNITS, "fog": fog}
    mission = {"kind": "mission", "id": "trial", "scenario": scenario, "script": script, **keys}
    return write(folder, {"trial.json": [mission, *more]})


@pytest.fixture
def scripted(tmp_path):
    def start(*script, **keys):
        catalog = load_catalog([mod(tmp_path, script, **keys)])
        return start_mission(catalog.get(Mission, "trial"), catalog)

    return start


def said(events):
    return [event.text for event in events if isinstance(event, Said)]


def test_entries_fire_each_by_itself_in_any_order_and_as_often_as_they_may(scripted):
    match = scripted(
        {"when": "killed", "effects": [say("Got him")]}, ENTERING | {"effects": [say("A"), say("B")]}
    )
    assert said(match.apply(Move((5, 4), (7, 4)))) == ["A", "B"]
    assert said(match.apply(Move((5, 5), (7, 5)))) == []
    match.apply(NextPhase())
    assert said(match.apply(Attack((7, 4), (11, 4)))) == ["Got him"]


def test_a_script_with_no_goals_is_not_won_at_once(scripted):
    match = scripted(ENTERING | {"effects": [say("A")]})
    match.apply(EndTurn())
    assert match.snapshot.outcome is None


@pytest.mark.parametrize(("keys", "heard"), [({}, []), ({"player": 1}, ["A"])])
def test_an_entry_is_the_humans_unless_it_names_a_player(scripted, keys, heard):
    match = scripted(ENTERING | keys | {"effects": [say("A")]})
    for command in (EndTurn(), NextPhase()):
        match.apply(command)
    assert said(match.apply(Move((11, 4), (8, 4)))) == heard


def test_a_shared_ability_can_be_an_entry(scripted):
    shared = {
        "kind": "ability",
        "id": "hail",
        "components": {"Ability": ENTERING | {"effects": [say("Hail")]}},
    }
    assert said(scripted("hail", more=[shared]).apply(Move((5, 4), (7, 4)))) == ["Hail"]


def test_a_counter_is_watched_after_each_command(scripted):
    watch = {
        "when": "anything_happened",
        "if": [{"counter": "steps", "at_least": 2}],
        "effects": [say("Two")],
    }
    match = scripted(watch | {"uses": 1}, COUNTING, more=[STEPS])
    commands = Move((5, 4), (6, 4)), Move((5, 5), (6, 5)), NextPhase()
    assert [said(match.apply(command)) for command in commands] == [[], ["Two"], []]


def test_a_goal_counts_a_counter(scripted):
    goal = {"text": "March", "count": "counter", "counter": "steps", "at_least": 2}
    match = scripted(COUNTING, more=[STEPS], goals=[goal])
    match.apply(Move((5, 4), (6, 4)))
    assert (operation_of(match.snapshot).counts, match.snapshot.outcome) == ((1,), None)
    match.apply(Move((5, 5), (6, 5)))
    assert match.snapshot.outcome.winner == 0


def test_a_speech_comes_through_the_fog_and_reinforcements_do_not(scripted):
    wave = {"effect": "reinforce", "player": 1, "units": [{"prefab": "tank", "at": [18, 10], "level": 2}]}
    match = scripted(ENTERING | {"effects": [say("Now") | {"player": 1}, wave]}, fog=True)
    match.apply(Move((5, 4), (7, 4)))
    assert (match.snapshot.occupants[18, 10].prefab, match.snapshot.occupants[18, 10].owner) == ("tank", 1)
    assert said(match.events_for(0)) == said(match.events_for(1)) == ["Now"]
    assert not any(isinstance(event, Deployed) for event in match.events_for(0))


@pytest.mark.parametrize(
    ("replaces", "texts", "won"), [(False, ["Never", "Kill"], False), (True, ["Kill"], True)]
)
def test_goals_are_added_or_replaced(scripted, replaces, texts, won):
    change = {"effect": "goals", "goals": [KILL], "replaces": replaces}
    match = scripted({"when": "moved", "effects": [change]}, goals=[NEVER], medals=[KILL | {"text": "Medal"}])
    for command in (Move((5, 4), (7, 4)), Move((5, 5), (7, 5)), NextPhase(), Attack((7, 4), (11, 4))):
        match.apply(command)
    operation = operation_of(match.snapshot)
    assert [goal.text for goal in operation.goals] == texts
    assert (operation.counts[-2:], match.snapshot.outcome is not None) == ((1, 1), won)


def ending(result, **keys):
    return ENTERING | {"effects": [{"effect": "end", "result": result, **keys}]}


@pytest.mark.parametrize(
    ("script", "winner"),
    [
        ([ending("win")], 0),
        ([ending("lose")], 1),
        ([ending("win"), ending("lose")], 1),
        ([ending("lose"), ending("win")], 1),
        ([ending("win") | {"player": 1, "whose": "enemy", "if": []}], 1),
    ],
)
def test_a_script_ends_its_mission_and_a_loss_counts_for_more(scripted, script, winner):
    match = scripted(*script, goals=[NEVER])
    events = match.apply(Move((5, 4), (7, 4)))
    assert [event.winner for event in events if event.event == "match_ended"] == [winner]


def test_a_broken_duty_counts_for_more_than_a_scripted_win(scripted):
    duty = {"text": "Keep out", "count": "units", "area": AREA, "at_most": 0}
    match = scripted(ending("win"), duties=[duty])
    match.apply(Move((5, 4), (7, 4)))
    assert match.snapshot.outcome.winner == 1


def test_a_loss_tells_why(scripted):
    match = scripted(ending("lose", text="You were seen."))
    match.apply(Move((5, 4), (7, 4)))
    assert cause_of_defeat(match.snapshot).default == "You were seen."


def test_undo_saves_and_replay_follow(scripted, tmp_path):
    wave = {"effect": "reinforce", "units": [{"prefab": "tank", "at": [3, 3]}]}
    match = scripted(ENTERING | {"effects": [say("A"), wave, {"effect": "goals", "goals": [KILL]}]})
    before, first = match.hash(), match.apply(Move((5, 4), (7, 4)))
    match.apply(Undo())
    assert match.hash() == before
    assert match.apply(Move((5, 4), (7, 4))) == first
    match.save(tmp_path / "trial.trench")
    loaded = Match.load(tmp_path / "trial.trench")
    verify(loaded)
    assert loaded.hash() == match.hash()
    assert said(loaded.apply(Move((5, 5), (7, 5)))) == []


def test_the_manual_tells_only_of_entries_with_a_name(scripted):
    add_displays()
    match = scripted(
        ENTERING | {"effects": [say("Boo")]}, ENTERING | {"effects": [say("Hi")], "name": "Gate"}
    )
    told = repr(MATCH_RULEBOOK(match.snapshot.rules))
    assert ("Boo" in told, "Gate" in told) == (False, True)


def herald(*effects):
    abilities = {"list": [{"when": "moved", "effects": list(effects)}]}
    return {"id": "herald", "extends": "rifleman", "components": {"Abilities": abilities}}


def test_outside_a_mission_all_but_goals_work():
    wave = {"effect": "reinforce", "units": [{"prefab": "tank", "at": [3, 3]}]}
    effects = say("A"), wave, {"effect": "goals", "goals": [KILL]}, {"effect": "end", "result": "lose"}
    world = front(unit("herald", 0, (5, 4)), prefabs=[herald(*effects)], phase="move")
    assert said(world.play(Move((5, 4), (6, 4)))) == ["A"]
    view = world.view
    assert (view.occupants[3, 3].prefab, operation_of(view), view.outcome.winner) == ("tank", None, 1)


def test_the_screen_shows_speeches_in_order_outside_a_mission_too(tmp_path):
    with Driver(mods=[write(tmp_path, {"herald.json": herald(say("First"), say("Second"))})]) as user:
        user.start(ruleset="frontline", phase="move", units=[unit("herald", 0, (5, 4)), UNITS[1]])
        user.click_tile((6, 4))
        user.until(lambda: user.sees("First"))
        assert not user.sees("Second")
        user.until(lambda: user.sees("Second"))
        user.click("undo")
        user.wait(0.5)
        assert not user.sees("Second")


def test_the_results_wait_for_the_last_words(tmp_path):
    script = [ENTERING | {"effects": [say("Farewell"), {"effect": "end", "result": "win"}]}]
    with Driver(mods=[mod(tmp_path, script)]) as user:
        catalog = user.game.resources.catalog
        match = start_mission(catalog.get(Mission, "trial"), catalog)
        user.game.open.match(match, Details(players=("human", "passive"), mission="trial"))
        user.frame()
        user.click_tile((7, 4))
        user.until(lambda: user.sees("Farewell"))
        user.wait(1)
        assert user.top == "MissionBattle"
        user.click("hear_out")
        user.until(lambda: user.top == "MissionReport")


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ({"player": 3}, r"script\[0\].player: the players are 0 to 1"),
        (
            {"if": [{"inside": [[0, 0], [40, 2]]}]},
            r"script\[0\].if\[0\].inside\[1\]: \[40, 2\] is off the board",
        ),
        ({"when": "anything_happend"}, 'did you mean "anything_happened"'),
        ({"effects": [say("A") | {"by": "commander_ashbi"}]}, 'did you mean "commander_ashby"'),
        ({"effects": [{"effect": "reinforce", "units": [{"prefab": "tnak", "at": [3, 3]}]}]}, '"tank"'),
        (
            {"effects": [{"effect": "reinforce", "units": [{"prefab": "tank", "at": [0, 0]}]}]},
            "not on the field",
        ),
        ({"effects": [{"effect": "goals", "goals": [KILL | {"count": "counter"}]}]}, 'expected "counter"'),
        ({"effects": [{"effect": "goals", "duties": [KILL | {"player": 2}]}]}, r"duties\[0\].player"),
    ],
)
def test_check_finds_what_does_not_fit(scripted, entry, told):
    with pytest.raises(BadInput, match=told):
        scripted(ENTERING | {"effects": [say("A")]} | entry)


def test_check_finds_an_unknown_shared_ability(scripted):
    with pytest.raises(BadInput, match=r'script\[0\]: unknown ability "hail"'):
        scripted("hail")
