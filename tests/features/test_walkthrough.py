"""The steps of docs/architecture.md, done to a copy of the project."""

import re
from textwrap import dedent

from tests.features.copies import ROOT, copied, python

PLAY = """
from tests.driver import Driver
from tests.frontline import unit

with Driver(mods=["duellist.json"]) as user:
    units = [unit("sapper", 0, (5, 4)), unit("duellist", 1, (7, 4))]
    user.start(ruleset="frontline", map="open", phase="attack", units=units)
    user.hover_tile((7, 4))
    assert user.sees("Counter 50 %"), user.texts()
    assert user.sees("Sapper: 15 damage")
    user.click_tile((7, 4))
    assert [one["hp"] for one in user.match.state()["units"]] == [120 - 15, 100 - 30]
"""
GUARDS = (
    "tests/content/test_manual.py::test_the_reference_is_current",
    "tests/tools/test_api_page.py",
    "tests/systems/test_agenda.py",
    "tests/features/test_structure.py",
    "tests/released/test_matches.py::test_a_new_match_goes_as_it_went_in_the_release[frontline]",
)


def test_three_files_and_one_line_add_counter_attack_and_break_no_test(tmp_path):
    folder, page = copied(tmp_path / "game"), (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    steps = page[page.index("## Add a feature") :]
    files = re.findall(r"```\w+\n +(?:#|//) (\S+)\n(.*?) +```", steps, re.DOTALL)
    assert len(files) == 3
    for name, code in files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(dedent(code), encoding="utf-8")
    line, after, name = re.search(r"the line `(.+?)` after `(.+?)` in\s+`(.+?)`", steps).groups()
    (folder / name).write_text(
        (folder / name).read_text("utf-8").replace(after, f"{after}\n    {line}"), "utf-8"
    )
    for command in re.findall(r"`python (-m tools\S+)`", steps):
        python(folder, *command.split())
    python(folder, "-c", PLAY)
    assert "0 errors, 0 warnings" in python(folder, "-m", "trench_ecs", "check", "duellist.json").stdout
    python(folder, "-m", "pytest", "-q", *GUARDS)
