import ctypes
import gc
import os
import signal
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the processes that tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The tests make many short-lived objects, and the usual threshold has the collector run all the time.
gc.set_threshold(50_000)
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")


def pytest_configure(config):
    config.addinivalue_line("markers", "not_under_wine(reason): a fault of Wine itself fails this test")
    config.addinivalue_line("markers", "may_skip: it needs what no install step can give, such as a right")
    if UNDER_WINE:
        # This starts Wine's desktop. Started by a test's child process, it would hold that one's pipes open.
        ctypes.windll.user32.GetDesktopWindow()


def pytest_itemcollected(item):
    if UNDER_WINE and (mark := item.get_closest_marker("not_under_wine")):
        item.add_marker(pytest.mark.skip(f"Wine: {mark.args[0]}"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's folder."""
    monkeypatch.setenv("TRENCH_ECS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI a skip is a failure: it would hide a missing install step."""
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("may_skip"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


def pytest_collection_finish():
    """What has been imported lives to the end, so the collector need not walk it again and again."""
    gc.freeze()


def pytest_collection_modifyitems(items):
    """The monkey takes longest, so it starts first and other workers share the rest."""
    items.sort(key=lambda item: item.path.name != "test_monkey.py")
