"""The course in the page, beside a server's and plain JupyterLite. Needs LECTURE6_PYODIDE."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import numpy as np

from benchmarks.chromium import NOTEBOOK, Page, chromium
from benchmarks.dragging import LEADS, SCRIPT, SECONDS
from benchmarks.timing import row, spread
from lecture6._support.writing import write_whole
from lecture6._support.zips import zipped
from lecture6.course import live
from lecture6.course.contents import handout
from lecture6.course.wheel import wheel
from tests.browser.lab import NOTEBOOKS, call, jupyterlab
from tests.browser.live import PYODIDE, static_server

ROUNDS, PATIENCE = 3, 300
LESSONS = [path.name for path in sorted(NOTEBOOKS.glob("0[1-9]_*.ipynb"))]
IDLE = f"{NOTEBOOK}.sessionContext.session.kernel.status === 'idle'"
FINISHED = "!document.querySelector('#l6-run').hidden"
# Seconds from the first cell's start to the last reply in the core, by the page's own clock.
CORE = f"""(() => {{
    const {{ content, sessionContext }} = {NOTEBOOK}, cells = content.widgets.map((c) => c.model);
    const end = cells.findIndex((cell) => cell.getMetadata("tags")?.includes("end-of-core"));
    const last = cells.slice(0, end).findLast((cell) => cell.type === "code").id;
    let start, id;
    const {{ kernel }} = sessionContext.session;
    return new Promise((done) => kernel.anyMessage.connect((_, {{ msg }}) => {{
        if (msg.metadata.cellId) start ??= performance.now();
        if (msg.metadata.cellId === last) id = msg.header.msg_id;
        if (id && msg.header.msg_type === "execute_reply" && msg.parent_header.msg_id === id)
            done((performance.now() - start) / 1000);
    }}));
}})()"""


def measure() -> Iterator[str]:
    if not PYODIDE:
        yield row("In the browser", "not measured: LECTURE6_PYODIDE is not set", "", "", "")
        return
    with tempfile.TemporaryDirectory() as folder, static_server(folder) as (url, sent):
        for name, content in live.files(handout().files, wheel(), PYODIDE).items():
            write_whole(Path(folder, name), content)
        _plain_jupyterlite(Path(folder), PYODIDE)
        yield from _first_visits(url, sent)
        yield from _lessons(url)


def _plain_jupyterlite(folder: Path, pyodide: Path) -> None:
    """In plain/, with nothing of ours. Its kernel needs `comm`, which it would fetch from PyPI."""
    source = folder / "source"
    shutil.copytree(pyodide, source / "static" / "pyodide")
    comm = {p.as_posix(): p.read_binary() for p in metadata.files("comm") or [] if p.hash}
    write_whole(source / f"pypi/comm-{metadata.version('comm')}-py3-none-any.whl", zipped(comm))
    write_whole(source / "files" / LESSONS[0], (NOTEBOOKS / LESSONS[0]).read_bytes())
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    settings = {"jupyter-config-data": {"exposeAppInBrowser": True, "litePluginSettings": kernel}}
    write_whole(source / "jupyter-lite.json", json.dumps(settings).encode())
    command = [sys.executable, "-m", "jupyterlite_core.app", "build", "--output-dir=../plain"]
    subprocess.run([*command, "--no-sourcemaps"], cwd=source, check=True, capture_output=True)


def _seconds_until(page: Page, url: str, script: str) -> float:
    start = time.perf_counter()
    page.send("Page.navigate", url=url)
    page.wait(script, PATIENCE)
    return time.perf_counter() - start


def _first_visits(url: str, sent: list[tuple[str, int]]) -> Iterator[str]:
    ours, plain, first = [], [], url + live.link(LESSONS[0])
    for turn in range(ROUNDS):
        with chromium() as page:
            plain.append(_seconds_until(page, f"{url}plain/lab/?path={LESSONS[0]}", IDLE))
        with chromium() as page:
            sent.clear()
            ours.append(_seconds_until(page, first, "document.querySelector('.l6-stage canvas')"))
            if turn == 0:
                page.wait(FINISHED, PATIENCE)
                yield row("Downloaded for lesson 1", _megabytes(sent), "", "", "45 MB")
                _leave(page)
                sent.clear()
                _seconds_until(page, first, FINISHED)
                yield row("Downloaded on a second visit", _megabytes(sent), "", "", "nothing large")
    against = f"JupyterLite's idle kernel {spread(plain, 's')}"
    result = f"{np.median(ours) / np.median(plain):.2f} × as long"
    yield row(
        "From the link to lesson 1's first explorer", spread(ours, "s"), against, result, "1.4"
    )


def _megabytes(sent: list[tuple[str, int]]) -> str:
    return f"{sum(size for _, size in sent) / 1e6:.1f} MB"


def _leave(page: Page) -> None:
    page.value("jupyterapp.commands.execute('docmanager:save')")
    page.send("Page.navigate", url="about:blank")
    page.wait("!window.jupyterapp")


def _lessons(url: str) -> Iterator[str]:
    with jupyterlab(None) as lab, chromium() as here, chromium() as there:
        for lesson, (name, control) in zip(LESSONS, LEADS.items(), strict=True):
            kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
            _seconds_until(there, url + live.link(lesson), kernel)
            core = there.value(CORE)
            there.wait(FINISHED, PATIENCE)
            yield row(f"In the page: the core of {lesson[:-6]}", f"{core:.1f} s", "", "", "19 s")
            here.run_all(lab, lab.copy(lesson))
            local, ours = np.transpose(
                [[_drag(page, name, control) for page in (here, there)] for _ in range(ROUNDS)]
            )
            against = f"on a server {spread(local, 'frames/s')}"
            result = f"{np.median(ours) / np.median(local):.2f} × as fast"
            work = f"In the page: dragging `{name}`"
            yield row(work, spread(ours, "frames/s"), against, result, "0.75")
            _leave(here)
            _leave(there)
            for session in call(lab.url + "api/sessions", lab.token):
                call(f"{lab.url}api/sessions/{session['id']}", lab.token, "DELETE")


def _drag(page: Page, name: str, control: str | None) -> float:
    label = f"Explorer: {name.replace('_', ' ')}"
    place = f"""document.querySelector('.l6-stage[aria-label="{label}"]').parentNode"""
    page.wait(place)
    page.value(f"{place}.scrollIntoView({{block: 'end'}})")
    time.sleep(1)
    options = {"control": f'[name="{control}"]' if control else "canvas", "seconds": SECONDS}
    return float(page.value(f"({SCRIPT})({place}, {json.dumps(options)})")[0])
