import re
from pathlib import Path

from components import Language, Prefab
from systems.queries import refusals
from systems.queries.words import name_of, phrase, say, verbatim
from trench_ecs.mods.loading import load_catalog


def test_a_name_stays_text_inside_a_sentence():
    message = phrase("reach", unit=name_of(Prefab("odd", name="{tiles} %s")), tiles=6)
    assert say(message, {"reach": "a {unit} reaches {tiles}"}) == "a {tiles} %s reaches 6"


def test_a_language_translates_names_but_not_what_a_user_typed():
    texts = {"name.gunner": "Schütze", "": "oops"}
    assert say(name_of(Prefab("gunner", name="Gunner")), texts) == "Schütze"
    assert say(verbatim("name.gunner"), texts) == "name.gunner"


def test_every_refusal_has_an_english_text():
    keys = set(re.findall(r'"(refusal\.\w+)"', Path(refusals.__file__).read_text(encoding="utf-8")))
    assert keys and keys <= set(load_catalog().get(Language, "en").texts)
