"""Build a folder that plays with no Python installed: `uv run --group bundle python -m tools.build_app`.

It is for the system that it is built on, and lands in `dist/trench-ecs/`. On Windows it has two programs:
`Trench ECS.exe` plays with no console window, and `trench-ecs.exe` is for the command line.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
APP = ROOT / "dist" / "trench-ecs"
ICON = ROOT / "assets" / "sprites" / "ui" / "window_icon.png"
WINDOWED = "Trench ECS"
EXTRAS = "dask", "distributed", "pettingzoo", "gymnasium", "numpy", "pygame", "pytest", "mypy", "hypothesis"
SYSTEM_LIBRARIES = "libstdc++.so*", "libgcc_s.so*"
"""A player's graphics driver needs the system's own, which may be newer than the builder's."""


def build(scratch: str) -> None:
    icon = Path(scratch, "icon.png")
    with Image.open(ICON) as small:
        small.resize((256, 256), Image.Resampling.NEAREST).save(icon)
    # Only a Windows program holds an icon; elsewhere the window sets its own.
    branding = ["--icon", icon] if sys.platform == "win32" else []
    freeze(APP, scratch, *branding)
    if sys.platform == "win32":
        # Both programs find the same libraries in the folder beside them.
        freeze(twin := Path(scratch, "windowed", WINDOWED), scratch, "--windowed", *branding)
        shutil.copy(twin / f"{WINDOWED}.exe", APP)
    for pattern in SYSTEM_LIBRARIES:
        for library in (APP / "_internal").glob(pattern):
            library.unlink()
    for file in (ROOT / "LICENSE", icon):
        shutil.copy(file, APP)
    for folder in ("docs", "examples"):
        shutil.copytree(ROOT / folder, APP / folder)


def freeze(folder: Path, scratch: str, *more: object) -> None:
    """Make the folder, with a program of its name in it."""
    options = [
        *more,
        *("--name", folder.name, "--noconfirm", "--log-level", "WARN", "--paths", ROOT),
        *("--distpath", folder.parent, "--workpath", scratch, "--specpath", scratch),
        *(f"--add-data={ROOT / data}:trench_ecs/data/{data}" for data in ("prefabs", "assets")),
        # pyglet imports its platform's modules by name, and `schema` reads docstrings from the source.
        *("--collect-submodules", "pyglet", "--collect-all", "components"),
        # Features and their displays are imported by name, too.
        *("--collect-all", "systems"),
        f"--add-data={ROOT / 'trench_ecs' / 'content' / '*.py'}:trench_ecs/content",
        *("--collect-submodules", "websockets", "--collect-all", "font_source_sans_pro"),
        # Their licences must go with them.
        *(f"--copy-metadata={name}" for name in ("python-bidi", "uharfbuzz", "findsystemfontsfilename")),
        "--copy-metadata=trench-ecs",
        # miniaudio's extension imports this from C.
        *("--hidden-import", "_cffi_backend"),
        *(f"--exclude-module={name}" for name in EXTRAS),
        ROOT / "trench_ecs" / "__main__.py",
    ]
    subprocess.run([sys.executable, "-m", "PyInstaller", *map(str, options)], cwd=ROOT, check=True)


def try_out(scratch: str) -> None:
    """Content loads, and worker processes start."""
    for command in (
        ["--version"],
        ["check"],
        ["schema"],
        ["new-mod", "mine"],
        ["sim", "--ruleset", "classic", "--games", "2", "--jobs", "2", "--json"],
    ):
        environment = os.environ | {"TRENCH_ECS_HOME": scratch}
        subprocess.run(
            [APP / APP.name, *command], cwd=scratch, env=environment, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        build(folder)
        try_out(folder)
    print(APP)
