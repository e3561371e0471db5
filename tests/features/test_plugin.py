"""The example plug-in, found through its entry point. `.ci/run` also installs it for real."""

import tomllib

import pytest

from tests.features.copies import ROOT, python
from trench_ecs import BadInput, Match

PLUGIN = ROOT / "examples" / "plugin"


def site(folder, points):
    """A folder that looks to Python like one in which a package with these entry points is installed."""
    (info := folder / "plugin-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1\n", "utf-8")
    lines = [f"{name} = {target}" for name, target in points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[trench_ecs.features]", *lines]), "utf-8")
    return folder


def test_it_is_everywhere_and_a_save_that_needs_it_names_it(tmp_path, monkeypatch):
    project = tomllib.loads((PLUGIN / "pyproject.toml").read_text("utf-8"))["project"]
    path = site(tmp_path, project["entry-points"]["trench_ecs.features"]), PLUGIN
    monkeypatch.setenv("PLUGIN_SAVES", str(tmp_path))
    python(ROOT, "-m", "pytest", "-q", "tests/features/installed.py", path=path)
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
