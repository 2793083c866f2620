"""Settings for every test, the notebooks included."""

import contextlib
import os
import socket

import pytest
from hypothesis import settings
from jupyter_client.connect import LocalPortCache

# The tests already run side by side, so more threads in each would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def _live_lessons_only_where_they_are_tested(request):
    """They take seconds to build, and many tests publish. A file marked `live` gets them."""
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("live"):
            page = {"live/lab/index.html": b""}
            patch.setattr("lecture6.course.live.files", lambda *_, **__: page)
        yield


def _port_of_this_process(cache, ip):
    """A free port for a kernel, below those that the system gives to other processes.

    Jupyter lets go of a port before the kernel takes it. If two processes start kernels at once,
    they can be given the same port, and one kernel then dies or hangs.
    """
    first = 20_000 + 100 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    for port in sorted(set(range(first, first + 100)) - cache.currently_used_ports):
        with contextlib.suppress(OSError), socket.create_server((ip, port)):
            cache.currently_used_ports.add(port)
            return port
    raise OSError(f"Ports {first} to {first + 99} are taken. Stop the kernels that use them.")


def pytest_configure():
    LocalPortCache.find_available_port = _port_of_this_process


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too")


@pytest.hookimpl(tryfirst=True)  # pytest-xdist reads the groups in its own hook
def pytest_collection_modifyitems(config, items):
    # A notebook's cells must run in one process, in order, and one browser is load enough.
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
        if item.path.parent.name == "class":  # the decks, whose explorers the lessons run too
            item.add_marker(pytest.mark.slow)
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report
