"""Writing mods for tests."""

import json
import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image

from trench_ecs import Match
from trench_ecs.mods.loading import check_mods

SAMPLES = Path(__file__).parent / "samples"
MARKSMAN = {"id": "marksman", "extends": "gunner", "name": "Marksman", "components": {"Health": {"max": 70}}}


def write(folder, files):
    """Files by name: bytes and text as they are, and anything else as JSON."""
    for name, content in files.items():
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def picture(width=32, height=32, mode="RGBA", format="PNG", colour="magenta"):
    data = BytesIO()
    Image.new("RGB", (width, height), colour).convert(mode).save(data, format)
    return data.getvalue()


def unit(id="marksman", **components):
    return {"id": id, "extends": "gunner", "components": components}


def reported(*mods):
    """Each problem as a line, with only the last part of its file's path."""
    return [str(problem).replace(problem.file, Path(problem.file).name, 1) for problem in check_mods(mods)]


def original_game(folder):
    """The sample of the original's files, with the strips that it names."""
    shutil.copytree(SAMPLES / "original", folder)
    for entry in json.loads((folder / "conf" / "unitConf.json").read_bytes()):
        for team, colour, mode in (("spritesBlue", "blue", "RGB"), ("spritesRed", "red", "RGBA")):
            strip = picture(192, 64, mode, "BMP", colour)
            write(folder, {path.removeprefix("../"): strip for path in entry[team].values()})
    return folder


def play(match: Match, commands=150):
    """Play on with a spread of the legal commands, and return them."""
    played = []
    while len(played) < commands and (legal := match.legal_commands()):
        played.append(legal[len(played) * 7 % len(legal)])
        match.apply(played[-1])
    return played
