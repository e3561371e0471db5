"""How the game's processes print: in which encoding, and where if there is no console."""

import sys
from io import TextIOWrapper

ERROR_ICON = 0x10


def print_any_text() -> None:
    """Write UTF-8 to files and pipes, whatever the system's code page. A terminal keeps its own encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def report_failure(cause: object) -> None:
    """Say why the program ends. On Windows, one with no console would vanish without a word."""
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, str(cause), "Trench ECS", ERROR_ICON)
    else:
        print(cause, file=sys.stderr)
