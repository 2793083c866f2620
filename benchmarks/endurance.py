"""Memory through five minutes of Play, and the processor time of an idle notebook.

This drives Chromium directly. Under Playwright, which records the page's traffic, the page's
process grows with every frame.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil
import websocket

from benchmarks.timing import row
from tests.browser.lab import QUIET, call, find_chromium, free_port, jupyterlab

KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
PLAY = "document.querySelector('.l6-play')"
FRAMES = "+document.querySelector('.l6-stage').dataset.frames"


class Page:
    """The one page of a Chromium, through its debugging port."""

    def __init__(self, port: int) -> None:
        (page,) = [t for t in call(f"http://127.0.0.1:{port}/json", "") if t["type"] == "page"]
        self.socket = websocket.create_connection(
            page["webSocketDebuggerUrl"], suppress_origin=True
        )

    def send(self, method: str, **values: Any) -> Any:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": values}))
        return json.loads(self.socket.recv()).get("result", {})

    def value(self, script: str) -> Any:
        reply = self.send("Runtime.evaluate", expression=script, awaitPromise=True)
        return reply.get("result", {}).get("value")

    def wait(self, script: str) -> None:
        for _ in range(240):
            if self.value(f"Boolean({script})"):
                return
            time.sleep(0.5)
        raise TimeoutError(script)


def measure() -> Iterator[str]:
    with jupyterlab(None) as lab:
        name = lab.write("from lecture6 import explore\nexplore.playground()")
        with _chromium(f"{lab.url}lab/tree/{name}?token={lab.token}") as page:
            page.wait(f"{KERNEL}?.status === 'idle'")
            page.value("jupyterapp.commands.execute('notebook:run-all-cells')")
            page.wait(PLAY)
            page.value(f"{PLAY}.scrollIntoView({{block: 'end'}}); {PLAY}.click()")
            kernel, renderer = _largest("ipykernel"), _largest("type=renderer")
            readings = []
            for seconds in (30, 150, 150):  # the first half minute fills caches
                time.sleep(seconds)
                page.send("HeapProfiler.collectGarbage")
                readings.append([f"{p.memory_info().rss / 1e6:.0f}" for p in (kernel, renderer)])
            page.value(f"{PLAY}.click()")
            time.sleep(3)
            sizes = "kernel {} MB; page {} MB".format(*map(" → ".join, zip(*readings, strict=True)))
            before, frames = sum(kernel.cpu_times()[:2]), page.value(FRAMES)
            yield row("Five minutes of Play", sizes, "", f"{frames:,} frames", "flat")
            time.sleep(20)
            used = f"kernel {sum(kernel.cpu_times()[:2]) - before:.2f} s of processor time"
            drawn = f"{page.value(FRAMES) - frames} frames"
            yield row("An idle notebook, 20 s", used, "", drawn, "none")


@contextmanager
def _chromium(url: str) -> Iterator[Page]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        port = free_port()
        flags = [*QUIET, "--headless", "--disable-gpu", "--no-first-run", "--window-size=1280,900"]
        flags += [f"--user-data-dir={profile}", f"--remote-debugging-port={port}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)  # as root it will not start otherwise
        process = subprocess.Popen([find_chromium(), *flags, url], stderr=subprocess.DEVNULL)
        try:
            time.sleep(10)
            yield Page(port)
        finally:
            process.terminate()
            process.wait()


def _largest(word: str) -> psutil.Process:
    """Of the processes that we started with this word in their command, the largest."""
    ours = [p for p in psutil.Process().children(recursive=True) if word in " ".join(p.cmdline())]
    return max(ours, key=lambda process: process.memory_info().rss)
