"""A published course in real Chromium, for the tests and the benchmark.

With LECTURE6_PYODIDE naming a Pyodide distribution, the site carries it and the browser can reach
no host but this one. Without it, the browser can also reach Pyodide's official CDN.
"""

import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from lecture6.cli.main import main
from tests.browser.lab import PATIENCE, QUIET, Notebook, find_chromium

PYODIDE = Path(os.environ["LECTURE6_PYODIDE"]) if os.environ.get("LECTURE6_PYODIDE") else None
HOSTS = ["127.0.0.1"] if PYODIDE else ["127.0.0.1", "cdn.jsdelivr.net"]


def publish(course, site):
    own_pyodide = ["--pyodide", str(PYODIDE)] if PYODIDE else []
    main(["publish", str(site), "--from", str(course), *own_pyodide])


@contextmanager
def static_server(folder):
    """Python's plain file server. Yields its address, and a list of each file sent and its size."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent.append((self.path, len(content := source.read())))
            output.write(content)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 100

        def handle_error(self, *_):  # a page that is closed hangs up on us
            pass

    with Server(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", sent
        finally:
            server.shutdown()


@contextmanager
def profile(browser_type, folder):
    """Chromium with its storage and its cache on disk, as a student has it."""
    rules = ", ".join(["MAP * ~NOTFOUND", *(f"EXCLUDE {host}" for host in HOSTS)])
    flags = [*QUIET, f"--host-resolver-rules={rules}", *["--no-proxy-server"] * bool(PYODIDE)]
    context = browser_type.launch_persistent_context(
        folder, executable_path=find_chromium(), args=flags, viewport={"width": 1280, "height": 720}
    )
    try:
        yield context
    finally:
        context.close()


class LiveNotebook(Notebook):
    """A tab that has opened `url`, and followed "Run this lesson" if that is a page of the site."""

    def __init__(self, context, url, wait=True):
        self.page, self.errors, self.requests = context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", self._failed)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)
        if "/live/" not in url:
            self.page.get_by_role("link", name="Run this lesson").first.click()
        self.news = self.page.locator("#l6-news-text")
        if wait:
            self.finished()

    def button(self, name):
        return self.page.locator("#l6-bar").get_by_role("button", name=name)

    def finished(self):
        """Wait until the lesson has run, when the page offers to run it again."""
        self.page.wait_for_timeout(500)
        expect(self.button("Run this lesson")).to_be_visible(timeout=PATIENCE)

    def cell(self, index):
        return super().cell(index).locator("visible=true")  # other notebooks are open too

    def evaluate(self, expression):
        """The repr of a Python expression. JupyterLite's kernel has no user expressions."""
        script = f"""async (code) => {{
            const future = {self.PANEL}.sessionContext.session.kernel.requestExecute({{code}});
            let text = "";
            future.onIOPub = ({{content}}) => {{ text += content.text ?? ""; }};
            return [(await future.done).content, text];
        }}"""
        reply, text = self.page.evaluate(script, f"print(repr({expression}), end='')")
        assert reply["status"] == "ok", reply
        return text

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"(name) => {self.PANEL}.context?.path === name", arg=name)

    def run(self):
        self.button("Run this lesson").click()
        self.finished()

    def stored(self, name):
        """A file as the browser keeps it: a notebook's JSON, or another file's text."""
        script = """async ([name, format]) =>
            (await jupyterapp.serviceManager.contents.get(name, {content: true, format})).content"""
        return self.page.evaluate(script, [name, "json" if name.endswith(".ipynb") else "text"])

    def type_cell(self, source):
        """Type in a new last cell."""
        add = f"""() => {{ const {{content}} = {self.PANEL};
            content.model.sharedModel.addCell({{cell_type: "code", source: ""}});
            return content.activeCellIndex = content.widgets.length - 1; }}"""
        self.cell(self.page.evaluate(add)).locator(".cm-content").click()
        self.page.keyboard.insert_text(source)
