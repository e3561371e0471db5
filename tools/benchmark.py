"""Measure the game: `python -m tools.benchmark [SUBJECT ...] [--json] [--quick]`."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

import orjson
from rich.console import Console
from rich.table import Table


def main() -> None:
    # Also run as a plain script, from any folder.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    package = importlib.import_module("tools.benchmarks")
    known = [found.name for found in pkgutil.iter_modules(package.__path__) if not found.name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subjects", nargs="*", help=f"some of: {', '.join(known)}")
    parser.add_argument("--json", action="store_true", help="print the figures by key")
    parser.add_argument("--quick", action="store_true", help="only see that it works")
    options = parser.parse_args()
    if unknown := set(options.subjects) - set(known):
        parser.error(f"unknown subject: {', '.join(sorted(unknown))}")
    figures = [
        figure
        for subject in options.subjects or known
        for figure in importlib.import_module(f"tools.benchmarks.{subject}").measure(options.quick)
    ]
    if options.json:
        print(orjson.dumps({figure.key: figure.value for figure in figures}).decode())
        return
    table = Table("key", "value", "target", "what")
    for figure in figures:
        table.add_row(figure.key, f"{figure.value:.4g}", figure.target, figure.what)
    Console().print(table)


if __name__ == "__main__":
    main()
