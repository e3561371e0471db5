"""The encoding of what the game's processes print."""

import sys
from io import TextIOWrapper


def print_any_text() -> None:
    """Write UTF-8 to files and pipes, whatever the system's code page. A terminal keeps its own encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
