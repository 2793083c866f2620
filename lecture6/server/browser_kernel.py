"""Making JupyterLite's kernel behave as a laptop's does. course/live/worker.js calls `prepare`."""

import io
import json
import sys
import zipfile
from functools import partial
from importlib import import_module
from typing import Any

from IPython import get_ipython
from tqdm import tqdm

from lecture6.course.wheel import PACKAGE
from lecture6.data import on_demand

MOST_WRITES = 5000  # by one cell; an endless loop that prints would freeze the page


def prepare(site: str) -> None:
    """`site` is the address of the folder live/."""
    shell: Any = get_ipython()
    type(shell).parent_header = property(lambda _: getattr(shell.kernel, "_parent_header", None))
    shell.Completer.use_jedi = False
    tqdm.monitor_interval = 0  # its monitor is a thread, and a browser's Python has none
    for name, address in json.loads((PACKAGE.parent / "lecture6-data.json").read_bytes()).items():
        on_demand.WAITING[PACKAGE.parent / name] = partial(_unpack, site + address)
    for stream in (sys.stdout, sys.stderr):
        _limit(stream, shell)
    import_module("lecture6.authoring")  # which every lesson needs, so do it while the page loads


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
        raise OSError(f"This lesson's data could not be fetched from {address}. {advice}") from None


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
