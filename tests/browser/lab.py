"""Real JupyterLab in real Chromium, for the tests, the benchmarks and the README's pictures."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from lecture6._support.sources import NOTEBOOKS
from lecture6.course.outputs import WIDGET
from lecture6.server.lab import VARIABLES, lab_command

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
PATIENCE = 180_000  # ms; only a failure waits this long
TWO_REFRESHES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
expect.set_options(timeout=60_000)


def find_chromium():
    """The CHROMIUM setting, or a Chromium or Chrome on the PATH, or None."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def call(url, token, method="GET", body=None):
    """One request to a Jupyter REST API on this machine."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Authorization": f"token {token}"}, method=method)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(request, timeout=120) as reply:
        return json.loads(reply.read() or "null")


@contextmanager
def serving(command, url, token, folder, env=None, patience=120):
    """Run a server until the block ends; it is ready once `url` answers."""
    log = Path(folder) / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder, env=env)
    try:
        for _ in range(patience * 5):
            try:
                call(url, token)
                break
            except OSError:
                assert process.poll() is None, log.read_text("utf-8")
                time.sleep(0.2)
        else:
            raise TimeoutError(f"No answer from {url}.\n{log.read_text('utf-8')}")
        yield process
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


@contextmanager
def jupyterlab(browser):
    """A server started as `lecture6 lab` starts it, under a URL prefix, on an empty folder."""
    with tempfile.TemporaryDirectory() as home:
        folder, port, token = Path(home) / "mon cours é", free_port(), secrets.token_hex()
        folder.mkdir()
        flags = [f"--port={port}", "--no-browser", "--allow-root", "--ServerApp.base_url=/class/"]
        flags += ["--expose-app-in-browser", "--JupyterNotebookApp.expose_app_in_browser=True"]
        private = {
            f"JUPYTER{n}_DIR": str(Path(home) / n) for n in ("_CONFIG", "_DATA", "LAB_WORKSPACES")
        }
        env = VARIABLES | os.environ | private | {"JUPYTER_TOKEN": token}
        url = f"http://127.0.0.1:{port}/class/"
        with serving(lab_command(folder, flags), url + "api/status", token, home, env):
            yield Lab(browser, folder, url, token)


class Lab:
    def __init__(self, browser, folder, url, token):
        self.browser, self.folder, self.url, self.token = browser, folder, url, token

    def write(self, *sources):
        """A scratch notebook with these code cells; returns its name."""
        name = f"scratch-{secrets.token_hex(3)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return name

    def copy(self, lesson):
        shutil.copy(NOTEBOOKS / lesson, self.folder)
        return lesson

    @contextmanager
    def open(self, name, app="lab/tree", **options):
        context = self.browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        try:
            yield Notebook(context.new_page(), f"{self.url}{app}/{name}?reset&token={self.token}")
        finally:
            context.close()
            for session in call(self.url + "api/sessions", self.token):
                call(f"{self.url}api/sessions/{session['id']}", self.token, "DELETE")


class Notebook:
    PANEL = "jupyterapp.shell.currentWidget"

    def __init__(self, page, url):
        self.page, self.errors, self.requests = page, [], []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", self._failed)
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(url)
        self.wait_for_kernel()

    def _failed(self, error):
        # anywidget says this of a busy page; test_stage.py shows that the explorer still works.
        if "Failed to initialize model" not in str(error):
            self.errors.append(error.stack or str(error))

    def wait_for_kernel(self):
        kernel = f"window.jupyterapp && {self.PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"({kernel})?.status === 'idle'", polling=200)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def cells(self):
        return self.page.evaluate(f"{self.PANEL}.content.model.toJSON().cells")

    def outputs(self):
        return [output for cell in self.cells() for output in cell.get("outputs", [])]

    def evaluate(self, expression):
        """The repr of a Python expression, from the notebook's kernel."""
        script = f"""async (value) => (await {self.PANEL}.sessionContext.session.kernel
            .requestExecute({{code: "", silent: true, user_expressions: {{value}}}}).done)
            .content.user_expressions.value"""
        reply = self.page.evaluate(script, expression)
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def cell(self, index):
        """Scroll to a cell, since JupyterLab leaves distant ones out of the page, and return it."""
        self.page.evaluate(f"(i) => {self.PANEL}.content.scrollToItem(i, 'end')", index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def stage(self, index):
        """The explorer in a cell, once it is on the screen and at rest."""
        stage = self.cell(index).locator(".l6-stage")
        stage.evaluate("(node) => node.scrollIntoView({block: 'center'})")
        self.page.evaluate(TWO_REFRESHES)  # an explorer notices a new size at the next
        at_rest(stage)
        return stage

    def stage_cells(self):
        return [
            index
            for index, cell in enumerate(self.cells())
            if any({WIDGET, "image/png"} <= set(o.get("data", {})) for o in cell.get("outputs", []))
        ]


def at_rest(stage):
    expect(stage).to_have_attribute("data-sharp", "true")


def picture(stage):
    return stage.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")


@contextmanager
def answered(stage):
    """Wait until what is done inside the block has been drawn, and the picture rests."""
    before = stage.get_attribute("data-frames")
    yield
    expect(stage).not_to_have_attribute("data-frames", before)
    at_rest(stage)


def cut_off(stage):
    """The parts of an explorer that stick out of it, and how its panel has to be scrolled."""
    return stage.evaluate("""(stage) => {
        const edge = stage.getBoundingClientRect(), panel = stage.querySelector(".l6-panel");
        const out = [...stage.querySelectorAll(":not(.l6-panel *, option)")].filter((node) => {
            const box = node.getBoundingClientRect();
            return box.width && (box.left < edge.left - 1 || box.right > edge.right + 1);
        });
        const more = panel.scrollHeight - panel.clientHeight;
        return [
            ...out.map((node) => `sticks out: ${node.outerHTML.slice(0, 60)}`),
            ...(panel.scrollWidth > panel.clientWidth + 1 ? ["panel scrolls sideways"] : []),
            ...(more > 1 ? [`panel scrolls down ${more} px`] : []),
        ];
    }""")
