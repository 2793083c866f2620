"""The course as JupyterLite, which runs in the reader's browser. See docs/in-the-browser.md."""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from lecture6._support.pages import render
from lecture6.course.live import python
from lecture6.course.manifest import MANIFEST, Manifest, checksum, with_manifest
from lecture6.course.wheel import PACKAGE

_OURS = PACKAGE / "lab_settings"
_EXTENSIONS = (
    "@deathbeds/jupyterlab-deck",
    "@deathbeds/jupyterlab-fonts",  # which the deck needs
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
    "anywidget",
    "lecture6-run-all",
)
# JupyterLite would install these one by one. worker.js brings all but jedi, which is slow to load.
_LOADED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"]
_SETTINGS = {
    "appName": "lecture6",
    "faviconUrl": "./icon-120x120.png",
    "exposeAppInBrowser": True,
    # Every notebook that opens starts a Python, so those of the last visit are not opened again.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "contentsStorageDrivers": ["asyncStorage"],  # IndexedDB: work must never be in memory only
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": "./worker.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": _LOADED},
        }
    },
}


def link(name: str) -> str:
    """The address, from the site's root, that opens a notebook and runs it."""
    return f"live/lab/index.html?run={quote(name)}"


def files(
    course: dict[str, bytes], wheel: tuple[str, bytes], pyodide: Path | None = None
) -> dict[str, bytes]:
    """Everything in live/, by its path from the site's root. `course` is what students get."""
    made = python.files(wheel[1], pyodide) | _jupyterlite() | {"course.bin": _bundle(course)}
    for path in sorted(Path(__file__).parent.iterdir()):
        if path.suffix in (".js", ".txt"):
            made[path.name] = path.read_bytes()
    bar = render("course/live/bar.html").encode()
    made["lab/index.html"] = made["lab/index.html"].replace(b"</body>", bar + b"</body>")
    return {f"live/{name}": content for name, content in made.items()}


def _bundle(course: dict[str, bytes]) -> bytes:
    """A line that lists the files, and then the files, in gzip: a browser cannot open a zip."""
    whole = with_manifest(course, Manifest())
    sizes = [[name, len(content)] for name, content in whole.items()]
    listing = json.dumps({"edition": checksum(whole[MANIFEST]), "sizes": sizes}).encode()
    return gzip.compress(b"".join([listing, b"\n", *whole.values()]), 6, mtime=0)


def _jupyterlite() -> dict[str, bytes]:
    """JupyterLab for a browser, with our settings and only the extensions that lessons use."""
    from jupyter_core.paths import jupyter_path

    command = [sys.executable, "-P", "-m", "jupyterlite_core.app", "build", "--apps=lab"]
    command += ["--no-sourcemaps", "--ignore-sys-prefix", "--output-dir=built"]
    for name in _EXTENSIONS:
        places = (Path(folder, name) for folder in [str(_OURS), *jupyter_path("labextensions")])
        if not (found := next(filter(Path.is_dir, places), None)):
            raise ValueError(f"The JupyterLab extension {name} is missing. Run: lecture6 doctor")
        command.append(f"--LiteBuildConfig.federated_extensions={found}")
    overrides = json.loads((_OURS / "overrides.json").read_bytes())
    # A notebook names a laptop's kernel, so do not ask which to use. Closing it frees its memory.
    kernels = {"autoStartDefaultKernel": True, "kernelShutdown": True}
    overrides.setdefault("@jupyterlab/notebook-extension:tracker", {}).update(kernels)
    with TemporaryDirectory() as scratch:
        settings = json.dumps({"jupyter-config-data": _SETTINGS | {"settingsOverrides": overrides}})
        Path(scratch, "jupyter-lite.json").write_text(settings, "utf-8")
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if done.returncode:
            raise ValueError(f"JupyterLite could not be built:\n{done.stderr[-2000:]}")
        built = Path(scratch, "built")
        paths = filter(Path.is_file, sorted(built.rglob("*")))
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}
