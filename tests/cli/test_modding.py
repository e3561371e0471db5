import json

import pytest
from jsonschema import validate

from tests.content.making import MARKSMAN, SAMPLES, unit, write
from trench_ecs import Match
from trench_ecs.mods.library import mods_folder


def test_check_passes_the_shipped_content(trench_ecs):
    assert trench_ecs("check") == (0, "0 errors, 0 warnings\n", "")


def test_check_fails_on_errors_and_not_on_warnings(trench_ecs, tmp_path):
    write(tmp_path, {"[bold]a.json": unit("gunnar"), "b.json": unit(Helth={}, Weapon={"range": -1})})
    status, out, err = trench_ecs("check", tmp_path / "[bold]a.json")
    assert (status, out) == (0, "0 errors, 1 warning\n")
    assert "[bold]a.json: id: warning: " in err
    status, out, _ = trench_ecs("check", tmp_path, "--json")
    report = json.loads(out)
    assert (status, report["ok"], report["errors"], report["warnings"]) == (1, False, 2, 1)
    assert report["problems"][1] == {
        "file": str(tmp_path / "b.json"),
        "place": "components.Helth",
        "message": 'unknown component "Helth"; did you mean "Health"?',
        "warning": False,
    }


def test_check_counts_notes_apart_from_warnings(trench_ecs, tmp_path):
    write(tmp_path, {"golem.json": {"components": {"Health": {"max": 9}, "Recruit": {"cost": 5}}}})
    assert trench_ecs("check", tmp_path / "golem.json")[:2] == (0, "0 errors, 0 warnings, 1 note\n")
    report = json.loads(trench_ecs("check", tmp_path / "golem.json", "--json")[1])
    assert (report["ok"], report["warnings"], report["problems"][0]["note"]) == (True, 0, True)


def test_check_loads_other_mods_first(trench_ecs, tmp_path):
    write(tmp_path, {"base.json": MARKSMAN, "elite.json": {"extends": "marksman"}})
    assert trench_ecs("check", tmp_path / "elite.json")[0] == 1
    assert trench_ecs("check", tmp_path / "elite.json", "--mod", tmp_path / "base.json")[0] == 0


def test_show_resolves_inheritance(trench_ecs, tmp_path):
    shown = json.loads(trench_ecs("show", "marksman", "--mod", write(tmp_path, {"a.json": MARKSMAN}))[1])
    assert (shown["kind"], shown["components"]["Health"]) == ("unit", {"max": 70})
    assert shown["components"]["Weapon"]["damage"] == 50
    assert json.loads(trench_ecs("show", "classic")[1])["kind"] == "ruleset"
    assert trench_ecs("show", "guner") == (1, "", 'unknown id "guner"; did you mean "gunner"?\n')


def test_show_takes_a_ruleset(trench_ecs):
    def health(*options):
        shown = trench_ecs("show", "runner", "--mod", SAMPLES / "format_3", *options)[1]
        return json.loads(shown)["components"]["Health"]["max"]

    assert health("--ruleset", "old_hands") == 123 != health() == health("--ruleset", "frontline")
    refusal = '--ruleset: unknown ruleset "frontlin"; did you mean "frontline"?\n'
    assert trench_ecs("show", "rifleman", "--ruleset", "frontlin") == (1, "", refusal)


def test_a_broken_installed_mod_is_set_aside_but_a_broken_mod_option_stops(trench_ecs):
    folder = write(mods_folder(), {"bad.json": "{", "good.json": MARKSMAN})
    status, out, err = trench_ecs("show", "marksman")
    assert (status, json.loads(out)["name"]) == (0, "Marksman")
    assert err.startswith('the mod "bad" is set aside: ')
    assert trench_ecs("show", "marksman", "--mod", folder / "bad.json")[:2] == (1, "")


@pytest.mark.parametrize(("name", "id"), [("Mön Mod", "mön_mod"), ("hq", "new_hq"), ("mod", "new_mod")])
def test_a_new_mod_works_and_fits_its_own_schema(trench_ecs, tmp_path, name, id):
    folder = tmp_path / name
    assert trench_ecs("new-mod", folder)[0] == 0
    assert trench_ecs("check", folder) == (0, "0 errors, 0 warnings\n", "")
    entry = json.loads((folder / f"{id}.json").read_bytes())
    schema = json.loads((folder / entry["$schema"]).read_bytes())
    assert schema == json.loads(trench_ecs("schema")[1])
    validate(entry, schema)
    match = Match.from_scenario({"ruleset": "breakthrough", "offers": [id]}, [folder])
    assert id in match.snapshot.rules.rosters[0]
    match.apply({"do": "buy", "offer": 0})
    assert match.state()["units"][0]["prefab"] == id


def test_new_mod_overwrites_nothing(trench_ecs, tmp_path):
    status, _, err = trench_ecs("new-mod", write(tmp_path, {"mod.json": "mine"}))
    assert (status, (tmp_path / "mod.json").read_text()) == (1, "mine")
    assert "already exists" in err


def test_strings_are_a_language_mod_that_keeps_what_is_translated(trench_ecs, tmp_path):
    done = write(tmp_path / "done", {"fr.json": {"kind": "language", "texts": {"phase.buy": "Achat"}}})
    out = trench_ecs("strings", "--language", "fr", "--mod", done)[1]
    texts = json.loads(out)["texts"]
    assert (texts["phase.buy"], texts["phase.move"], texts["name.gunner"]) == ("Achat", "Move", "Gunner")
    assert "about.gunner" in texts
    assert trench_ecs("check", write(tmp_path / "new", {"fr.json": out})) == (0, "0 errors, 0 warnings\n", "")


def test_export_writes_a_file_that_loads(trench_ecs, tmp_path):
    mod = write(tmp_path, {"moor.json": {"extends": "open"}}) / "moor.json"
    file = tmp_path / "out" / "moor.map.zip"
    assert trench_ecs("export", "moor", "--mod", mod, "--into", file.parent) == (0, f"Wrote {file}\n", "")
    assert trench_ecs("show", "moor", "--mod", file) == trench_ecs("show", "moor", "--mod", mod)
    status, _, error = trench_ecs("export", "moor", "--mod", mod, "--into", mod)
    assert status == 1 and "cannot be saved" in error
