"""The shape of the code: what import-linter's layers cannot say."""

import re
from graphlib import TopologicalSorter
from importlib import import_module

import grimp

from components import Event, TurnEnd, TurnStart
from components.base import members_of
from systems.feature import REGISTRY
from tests.features.copies import ROOT, python
from trench_ecs.screens.battle.battle import Battle

PACKAGES = "components", "systems", "trench_ecs"


def test_no_module_is_in_an_import_cycle_even_by_a_deferred_or_type_only_import():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 300


def test_no_chain_of_our_classes_is_deeper_than_three():
    # Those that know OpenGL need a display, and extend only pyglet's classes.
    names = grimp.build_graph(*PACKAGES, cache_dir=None).modules
    modules = [import_module(name) for name in names if not re.search(r"\.window|\.graphics|__main__", name)]

    def depth(kind):
        return 1 + max(map(depth, kind.__bases__)) if kind.__module__.startswith(PACKAGES) else 0

    kinds = {kind for module in modules for kind in vars(module).values() if type(kind) is type}
    assert max(map(depth, kinds)) == 3
    assert Battle in kinds and Battle.__subclasses__() == []


def test_combat_and_phase_name_no_record_of_another_feature():
    shared = {"phase": {"Death"}, "combat": set()}
    for name, allowed in shared.items():
        others = {
            kind.__name__
            for other in REGISTRY.features.values()
            if other.name != name
            for kind in other.declared(object)
        }
        text = "".join(file.read_text("utf-8") for file in (ROOT / "systems" / name).glob("*.py"))
        assert set(re.findall(r"\w+", text)) & others == allowed


def test_a_match_imports_no_display():
    code = "import sys, trench_ecs; trench_ecs.Match.new().apply({'do': 'end_turn'}); print(*sys.modules)"
    modules = python(ROOT, "-c", code).stdout.split()
    assert "systems.overwatch.system" in modules and not [
        name for name in modules if name.endswith(".display")
    ]


def test_the_features_take_their_turns_in_the_order_of_the_manual():
    def order(signal):
        return [feature.name for _, feature in REGISTRY.reactions[signal]]

    assert order(TurnStart) == [
        "abilities",
        "hiding",
        "overwatch",
        "missions",
        "conditions",
        "morale",
        "abilities",
        "counters",
        "economy",
        "economy",
        "doctrines",
    ]
    assert order(TurnEnd) == [
        "doctrines",
        "conditions",
        "abilities",
        "barrage",
        "flags",
        "buildings",
        "overwatch",
    ]


def test_every_event_of_the_game_belongs_to_a_feature_so_that_it_can_be_sent():
    events = {kind for kind in members_of(Event) if kind.__module__.startswith("components.")}
    assert len(events) > 40 and events - REGISTRY.events.keys() == set()
