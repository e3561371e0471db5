"""The example plug-in, found through its entry point. `.ci/run` also installs it for real."""

import tomllib

import pytest

from tests.features.copies import ROOT, python
from trench_ecs import BadInput, Match
from trench_ecs.net.rooms.storage import Store

PLUGIN = ROOT / "examples" / "plugin"


def site(folder, points):
    """A folder that looks to Python like one in which a package with these entry points is installed."""
    (info := folder / "plugin-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1\n", "utf-8")
    lines = [f"{name} = {target}" for name, target in points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[trench_ecs.features]", *lines]), "utf-8")
    return folder


def test_it_is_everywhere_and_a_save_that_needs_it_names_it(tmp_path, monkeypatch, caplog):
    project = tomllib.loads((PLUGIN / "pyproject.toml").read_text("utf-8"))["project"]
    path = site(tmp_path, project["entry-points"]["trench_ecs.features"]), PLUGIN
    monkeypatch.setenv("PLUGIN_SAVES", str(tmp_path))
    python(ROOT, "-m", "pytest", "-q", "tests/features/installed.py", path=path)
    with pytest.raises(BadInput, match="not installed: bandages"):
        Match.load(tmp_path / "trigger.trench")
    store = Store(tmp_path / "rooms")
    assert [stored.room.setup.modded for stored in store.read_all()] == [False]
    assert "the room needs a plug-in that is not installed: bandages" in caplog.text
    store.close()
    with pytest.raises(
        BadInput, match=r"needs\.trench: the save needs a plug-in that is not installed: bandages"
    ):
        Match.load(tmp_path / "needs.trench")
    assert Match.load(tmp_path / "stock.trench").hash() == Match.new("classic").hash()


def test_a_broken_plugin_is_named_and_the_game_plays(tmp_path):
    path = [site(tmp_path, {"lost": "no_such_module:FEATURE", "odd": "os:sep"})]
    done = python(ROOT, "-c", "import trench_ecs; print(trench_ecs.Match.new().state()['round'])", path=path)
    assert done.stdout.strip() == "1" and "Traceback" not in done.stderr
    assert (
        '"lost" is left out: ModuleNotFoundError' in done.stderr and "os:sep is not a Feature" in done.stderr
    )


HEAD = """
from typing import Literal
from components import Public, Ruleset, Stat, State, record
from components.base import add_field
from systems.feature import Feature
"""
LOUD = "@record\nclass Loud(Stat):\n    volume: int\n"


def installed(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(HEAD + source, "utf-8")
    return [site(folder, {name: f"{name}:FEATURE" for name in modules})]


@pytest.mark.parametrize("first", ["trench_ecs", "thief, second"])
def test_a_plugin_that_is_left_out_leaves_no_component_and_takes_no_name(tmp_path, first):
    path = installed(
        tmp_path,
        good=LOUD + "FEATURE = Feature('good', [Loud])",
        second=LOUD + "FEATURE = Feature('second', [Loud])",
        thief="@record\nclass Armour(Stat): ...\n@record\nclass Own(State): ...\n"
        "FEATURE = Feature('thief', [])",
        floating="@record\nclass Heat(State):\n    steps: tuple[float, ...]\n"
        "FEATURE = Feature('heat', [Heat])",
        unlisted="@record\nclass Rang(Public):\n    event: Literal['rang'] = 'rang'\n"
        "FEATURE = Feature('bell', [])",
        garbled="FEATURE = Feature('garbled', ['Loud'])",
        blind="FEATURE = Feature('blind', [], display='blind_display')",
        homeless="FEATURE = Feature('homeless', [], content='content')",
    )
    code = f"""
import {first}, trench_ecs
from components.base import COMPONENTS as known
from systems.feature import REGISTRY
print(*REGISTRY.plugins, known['Loud'].__module__, known['Armour'].__module__.split('.')[0])
print(*{{'Own', 'Heat'}} & known.keys())
"""
    done = python(ROOT, "-c", code, path=path)
    assert done.stdout.split() == ["good", "good", "components"]
    for cause in (
        '"second" is left out: BadFeature: the package good already has a component called Loud',
        "the package components already has a component called Armour",
        "Heat: a save cannot hold a field of type <class 'float'>",
        "the event Rang is missing from `records`",
        '"garbled" is left out: TypeError',
        "`display` names no module: blind_display",
        "`content` must be the Path of a folder",
    ):
        assert cause in done.stderr


def test_a_display_that_fails_is_named_and_the_screen_opens(tmp_path):
    (tmp_path / "show.py").write_text("1 / 0", "utf-8")
    path = installed(tmp_path, dull="FEATURE = Feature('dull', [], display='show')")
    done = python(ROOT, "-c", "from trench_ecs.testing import ScreenSandbox; ScreenSandbox()", path=path)
    assert 'the display of "dull" is left out: ZeroDivisionError' in done.stderr


def test_a_rulesets_added_field_needs_its_plugin_only_when_it_is_set(tmp_path):
    source = "add_field(Ruleset, 'bounty', int, 0, 'Gold.')\nFEATURE = Feature('bounties', [])"
    code = """
from dataclasses import replace
from trench_ecs import Match
from trench_ecs.plugins import plugins_in
stock = Match.new().snapshot.rules.ruleset
print(plugins_in(stock), plugins_in(replace(stock, bounty=5)))
"""
    assert (
        python(ROOT, "-c", code, path=installed(tmp_path, rich=source)).stdout.strip() == "() ('bounties',)"
    )


VOCABULARY = """
from components import Requirement, Trigger, UnitEffect
from systems.feature import EffectRule, RequirementRule

@record
class Deed(UnitEffect):
    effect: Literal[{effect!r}]

@record
class Question(Requirement):
    {key}: bool

RULES = dict(
    triggers=[Trigger({trigger!r})],
    effects=[EffectRule(Deed, lambda *_: [])],
    requirements=[RequirementRule(Question, lambda *_: True)],
)
FEATURE = Feature(__name__, [], **RULES | dict({changes}))
"""


def vocabulary(word, changes="", **names):
    return VOCABULARY.format(**dict.fromkeys(("effect", "key", "trigger"), word) | names, changes=changes)


@pytest.mark.parametrize("first", ["trench_ecs", "healer, lawless"])
def test_only_sound_plugins_add_triggers_conditions_and_effects(tmp_path, first):
    path = installed(
        tmp_path,
        early=vocabulary("ringing"),
        healer=vocabulary("healer", effect="heal"),
        asker=vocabulary("asker", key="in_range"),
        mover=vocabulary("mover", trigger="moved"),
        later=vocabulary("later", trigger="ringing"),
        lawless=vocabulary("lawless", "effects=[]"),
        wordy=vocabulary("wordy", "triggers=['wordy']"),
        zealous=vocabulary("singing"),
    )
    code = f"""
import {first}, trench_ecs
from components import Ability
from trench_ecs.content.validation import attempt
from trench_ecs.saves.decoding import decode
for word in "ringing healer asker mover later lawless wordy singing".split():
    data = dict(when=word, unless=[dict([(word, True)])], effects=[dict(effect=word)])
    ability, faults = attempt(Ability, data)
    print(len(faults), ability is None or ability == decode(Ability, data))
print(type(attempt(Ability, dict(effects=[dict(effect="heal")]))[0].effects[0]).__name__)
"""
    done = python(ROOT, "-c", code, path=path)
    assert done.stdout.splitlines() == ["0 True", *["3 True"] * 6, "0 True", "Mend"]
    for cause in (
        'the effect "heal" is taken',
        'the condition "in_range" is taken',
        'there is already a trigger "moved"',
        'there is already a trigger "ringing"',
        '"lawless" is left out: BadFeature: Deed has no rule',
        "each of `triggers` is a `Trigger`",
    ):
        assert cause in done.stderr
