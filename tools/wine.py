"""Run the working tree with Windows Python under Wine: `uv run python -m tools.wine [PROGRAM ARGUMENTS]`.

PROGRAM is `trench-ecs`, `pytest`, `python` or the path of an `.exe`. With none, it runs every check.
The first run sets Windows Python up in the user's cache folder, or in `TRENCH_ECS_WINE`.
"""

import os
import shutil
import subprocess
import sys
import threading
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO

import platformdirs
from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(
    os.environ.get("TRENCH_ECS_WINE") or platformdirs.user_cache_path("trench-ecs") / "wine"
).resolve()
PYTHON, PREFIX = CACHE / "python", CACHE / "prefix"
PYTHON_VERSION = "3.11"
PROGRAMS = {"python": [], "pytest": ["-m", "pytest"], "trench-ecs": ["-m", "trench_ecs"]}
CHECKS = {
    "sim": ["trench-ecs", "sim", "--games", "2", "--jobs", "2"],
    "a hosted match": ["pytest", "-q", "tests/net/test_hosting.py"],
    "the standalone folder": ["python", "-m", "tools.build_app"],
    "the tests": ["pytest", "-q"],
}
OVERRIDES = (
    "ucrtbase=n,b",  # Microsoft's comes with Python. Wine's lacks functions that numpy calls.
    "xinput1_4,xinput9_1_0=",  # Wine's lack one that pyglet needs, which then takes xinput1_3.
    "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # No installers, menu entries or debugger's dialog.
)
NEEDED = "wine", "ld", "micromamba", "uv", *(() if os.environ.get("DISPLAY") else ("xvfb-run",))
ADVICE = "install uv and micromamba, and: apt-get install wine wine64 binutils xvfb xauth"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment() -> dict[str, str]:
    defaults = {"WINEDEBUG": "-all", "TRENCH_ECS_HOME": windows_path(CACHE / "home")}
    settings = {
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDLLOVERRIDES": ";".join(OVERRIDES),
        "WINEPATH": f"{windows_path(PYTHON)};{windows_path(PYTHON / 'Library' / 'bin')}",
        "TRENCH_ECS_CHECKOUT": windows_path(ROOT),
    }
    return defaults | dict(os.environ) | settings


def install_python() -> None:
    source = "--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON_VERSION}"
    subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", PYTHON, *source], check=True)


def install_windows() -> None:
    for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
        if status := run(command):
            raise subprocess.CalledProcessError(status, command)
    # Wine 8 lacks this library, which wheels that are built with Rust import.
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        exports = CACHE / "bcryptprimitives.def"
        exports.write_bytes(
            b"LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)


def install_libraries() -> None:
    site = PYTHON / "Lib" / "site-packages"
    target = "--python-platform", "windows", "--python-version", PYTHON_VERSION, "--target", str(site)
    wanted = "--editable", ".", "--group", "dev", "--group", "bundle"
    subprocess.run(
        ["uv", "pip", "install", "--quiet", "--link-mode=copy", *target, *wanted], cwd=ROOT, check=True
    )
    # uv wrote a Linux path here. A variable lets any checkout use the one set-up.
    (link,) = site.glob("*trench_ecs.pth")
    link.write_bytes(b"import os, sys; sys.path.append(os.environ['TRENCH_ECS_CHECKOUT'])\n")


def set_up() -> None:
    """Do each step that is not done, or whose input has changed."""
    CACHE.mkdir(parents=True, exist_ok=True)
    steps = {
        install_python: PYTHON_VERSION.encode(),
        install_windows: b"",
        install_libraries: (ROOT / "pyproject.toml").read_bytes(),
    }
    with FileLock(CACHE / "lock"):
        for step, given in steps.items():
            done = CACHE / f"{step.__name__}.done"
            if not done.exists() or done.read_bytes() != given:
                print(f"{step.__name__.replace('_', ' ')} in {CACHE}", file=sys.stderr)
                step()
                done.write_bytes(given)


def run(command: list[str]) -> int:
    """Run a Windows program, pass its output on, and return its exit status."""
    program, *arguments = command
    start = [str(PYTHON / "python.exe"), "-u", *PROGRAMS[program]] if program in PROGRAMS else [program]
    # Under Wine, Python starts only if all three streams are pipes.
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        ["wine", *start, *arguments], env=environment(), stdin=pipe, stdout=pipe, stderr=pipe
    )
    assert process.stdin
    process.stdin.close()
    streams = (process.stdout, sys.stdout.buffer), (process.stderr, sys.stderr.buffer)
    relays = [threading.Thread(target=relay, args=pair, daemon=True) for pair in streams]
    for thread in relays:
        thread.start()
    try:
        return process.wait()
    except KeyboardInterrupt:  # The program has had it too.
        return process.wait()
    finally:
        # Wine's services inherit the pipes, and may hold them open long after the program has ended.
        for thread in relays:
            thread.join(timeout=1)


def relay(source: BufferedReader, target: BinaryIO) -> None:
    while data := os.read(source.fileno(), 2**16):
        target.write(data)
        target.flush()


def main(command: list[str]) -> int:
    if command and command[0] not in PROGRAMS and not command[0].lower().endswith(".exe"):
        sys.exit(__doc__)
    if missing := [name for name in NEEDED if not shutil.which(name)]:
        sys.exit(f"cannot find {', '.join(missing)}; {ADVICE}")
    if not os.environ.get("DISPLAY"):
        display = "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24 -nolisten tcp"
        os.execvp(display[0], [*display, *sys.orig_argv])
    try:
        set_up()
    except subprocess.CalledProcessError as error:
        sys.exit(f"the set-up failed: {error}")
    if command:
        return run(command)
    os.chdir(ROOT)
    statuses = {name: run(check) for name, check in CHECKS.items()}
    for name, status in statuses.items():
        print(f"{name}: {'FAILED' if status else 'passed'}")
    return any(statuses.values())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
