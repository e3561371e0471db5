"""Build a folder that plays with no Python installed: `uv run --group bundle python -m tools.build_app`.

It is for the system that it is built on, and lands in `dist/trench-ecs/`.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
APP = ROOT / "dist" / "trench-ecs"
EXTRAS = "dask", "distributed", "pettingzoo", "gymnasium", "numpy", "pygame", "pytest", "mypy", "hypothesis"
SYSTEM_LIBRARIES = "libstdc++.so*", "libgcc_s.so*"
"""A player's graphics driver needs the system's own, which may be newer than the builder's."""


def build(scratch: str) -> None:
    options = [
        *("--name", APP.name, "--noconfirm", "--log-level", "WARN", "--paths", ROOT),
        *("--distpath", APP.parent, "--workpath", scratch, "--specpath", scratch),
        *(f"--add-data={ROOT / folder}:trench_ecs/data/{folder}" for folder in ("prefabs", "assets")),
        # pyglet imports its platform's modules by name, and `schema` reads docstrings from the source.
        *("--collect-submodules", "pyglet", "--collect-all", "components"),
        # Features and their displays are imported by name, too.
        *("--collect-all", "systems"),
        f"--add-data={ROOT / 'trench_ecs' / 'content' / '*.py'}:trench_ecs/content",
        *("--collect-submodules", "websockets", "--collect-all", "font_source_sans_pro"),
        # Their licences must go with them.
        *(f"--copy-metadata={name}" for name in ("python-bidi", "uharfbuzz", "findsystemfontsfilename")),
        # miniaudio's extension imports this from C.
        *("--hidden-import", "_cffi_backend"),
        *(f"--exclude-module={name}" for name in EXTRAS),
        ROOT / "trench_ecs" / "__main__.py",
    ]
    subprocess.run([sys.executable, "-m", "PyInstaller", *map(str, options)], cwd=ROOT, check=True)
    for pattern in SYSTEM_LIBRARIES:
        for library in (APP / "_internal").glob(pattern):
            library.unlink()
    shutil.copy(ROOT / "LICENSE", APP)
    for folder in ("docs", "examples"):
        shutil.copytree(ROOT / folder, APP / folder)


def try_out(scratch: str) -> None:
    """Content loads, and worker processes start."""
    for command in (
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
