"""The project's files as they were at an earlier commit, to run beside today's."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "6dd6cff"


class MissingCommitError(LookupError):
    """This copy of the project lacks the commit, as a shallow clone or a download does."""


@contextmanager
def earlier_tree(commit: str = RELEASE) -> Iterator[Path]:
    """A temporary folder with that commit's files. Python that is started in it imports that code."""
    with TemporaryDirectory() as folder:
        archive, tree = Path(folder, "earlier.zip"), Path(folder, "earlier")
        line = ["git", "archive", "-o", str(archive), "--end-of-options", commit]
        if subprocess.run(line, cwd=ROOT, capture_output=True, check=False).returncode:
            raise MissingCommitError(f"This copy of the project has no commit {commit}.")
        with ZipFile(archive) as packed:
            packed.extractall(tree)
        yield tree
