"""Every name that release 0.1.0 exported or that its manual imported, with the fields of its records."""

from dataclasses import fields
from importlib import import_module
from pathlib import Path

import orjson
import pytest

NAMES = orjson.loads((Path(__file__).with_name("samples") / "api" / "names.json").read_bytes())


@pytest.mark.parametrize("module", NAMES)
def test_a_released_name_is_still_there_with_its_fields(module):
    for name, had in NAMES[module].items():
        thing = getattr(import_module(module), name)
        assert not had or {field.name for field in fields(thing)} >= set(had), name
