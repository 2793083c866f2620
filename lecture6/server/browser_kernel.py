"""Making JupyterLite's kernel behave as a laptop's does. course/live/worker.js calls `prepare`."""

import io
import json
import sys
import zipfile
from functools import partial
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from urllib.parse import urljoin

from IPython import get_ipython
from tqdm import tqdm

from lecture6.course.wheel import PACKAGE
from lecture6.data import on_demand

MOST_WRITES = 5000  # by one cell; an endless loop that prints would freeze the page


def prepare(site: str, put_off: dict[str, str]) -> None:
    """`site` is the address of live/, and `put_off` has those of packages not yet loaded."""
    shell: Any = get_ipython()
    type(shell).parent_header = property(lambda _: getattr(shell.kernel, "_parent_header", None))
    shell.Completer.use_jedi = False
    tqdm.monitor_interval = 0  # its monitor is a thread, and a browser's Python has none
    waiting = json.loads((PACKAGE.parent / "lecture6-data.json").read_bytes()) | put_off
    for name, address in waiting.items():
        on_demand.WAITING[PACKAGE.parent / name] = partial(_unpack, urljoin(site, address))
    sys.meta_path.append(_Fetcher())
    # As on a laptop, the student's folder comes after Python's library and before other packages.
    sys.path.sort(key=lambda folder: {"": 1, str(PACKAGE.parent): 2}.get(folder, 0))
    for stream in (sys.stdout, sys.stderr):
        _limit(stream, shell)
    # Lessons need these. Later, each import would wait for the page to search the student's folder.
    for name in ("lecture6.authoring", "lecture6.explore.stage.widget"):
        import_module(name)


class _Fetcher:
    """Python asks this last, when it cannot find a module."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if PACKAGE.parent / name not in on_demand.WAITING:
            return None
        on_demand.fetched(PACKAGE.parent / name)
        invalidate_caches()
        return PathFinder.find_spec(name)


def _unpack(address: str) -> None:
    from js import XMLHttpRequest
    from pyodide.ffi import JsException

    request = XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
        zipfile.ZipFile(io.BytesIO(request.response.to_bytes())).extractall(PACKAGE.parent)
    except (JsException, AttributeError, zipfile.BadZipFile):
        advice = "Check your connection, and run the cell again."
        raise OSError(f"This cell needs {address}, which did not come. {advice}") from None


def _limit(stream: Any, shell: Any) -> None:
    write, run, writes = stream.write, None, 0

    def limited(text: str) -> None:
        nonlocal run, writes
        if run is not shell.parent_header:
            run, writes = shell.parent_header, 0
        writes += 1
        if writes <= MOST_WRITES or text.startswith("\r"):  # a progress bar keeps its own pace
            write(text)
        elif writes == MOST_WRITES + 1:
            write("\n[This cell prints too much, so the rest is not shown.]\n")

    stream.write = limited
