"""JSON as people write it."""

import json
from pathlib import Path
from typing import Any

import rapidjson

from trench_ecs.content.problems import BadInput, Problem


def read_json(path: Path) -> Any:
    try:
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
        return rapidjson.loads(text, parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)
    except (OSError, ValueError) as error:
        raise BadInput(Problem(str(path), "", str(error))) from None
