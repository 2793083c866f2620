"""Real JupyterHub on loopback, with the shipped configuration and throwaway accounts."""

import os
import secrets
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.browser.lab import call, free_port, serving

SHIPPED = Path(__file__).parents[2] / "hub" / "jupyterhub_config.py"
FOR_TESTS = """
load_subconfig({shipped!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/class/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {token!r}
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.JupyterHub.services = [{{"name": "test", "api_token": {token!r}}}]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "test", "services": ["test"], "scopes": scopes}}]
"""


@contextmanager
def jupyterhub():
    with tempfile.TemporaryDirectory() as name:
        folder, ports, token = Path(name), [free_port() for _ in range(3)], secrets.token_hex()
        homes = str(folder / "{username}")
        text = FOR_TESTS.format(shipped=str(SHIPPED), ports=ports, token=token, homes=homes)
        (folder / "jupyterhub_config.py").write_text(text, encoding="utf-8")
        hub = Hub(folder, f"http://127.0.0.1:{ports[0]}/class/", token)
        # Debian's proxy finds its modules there, even under another build of Node.js.
        env = {"NODE_PATH": "/usr/share/nodejs"} | dict(os.environ)
        with serving(
            [sys.executable, "-m", "jupyterhub"], hub.url + "hub/api/", token, folder, env
        ):
            yield hub


class Hub:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def start(self, student):
        """Start a student's server, and return its address."""
        if not (self.folder / student).exists():
            self._api(student, "POST")
        self._api(f"{student}/server", "POST")
        self._wait(student, lambda servers: servers.get("", {}).get("ready"))
        return f"{self.url}user/{student}/"

    def stop(self, student):
        self._api(f"{student}/server", "DELETE")
        self._wait(student, lambda servers: not servers)

    def _api(self, path, method="GET"):
        return call(f"{self.url}hub/api/users/{path}", self.token, method)

    def _wait(self, student, done):
        for _ in range(600):
            if done(self._api(student)["servers"]):
                return
            time.sleep(0.2)
        raise TimeoutError((self.folder / "server.log").read_text("utf-8"))
