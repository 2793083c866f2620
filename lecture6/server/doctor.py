"""`lecture6 doctor`: checks a student's set-up, in words that they can paste into a message."""

import locale
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from lecture6.course.manifest import MANIFEST, read_manifest

_SHOWN = ["lecture6", "jupyterlab", "ipykernel", "ipywidgets", "anywidget", "numpy", "matplotlib"]
_REINSTALL = "Delete the folder .venv and run start.py again, or install lecture6 again."


def examine(folder: Path) -> bool:
    """Print a line for each check, with a remedy for each that fails. Says whether all passed."""
    checks: list[tuple[str, Callable[[], str], str]] = [
        ("Packages", _packages, _REINSTALL),
        ("Corpora", _corpora, _REINSTALL),
        ("Extensions", _extensions, _REINSTALL),
        ("Kernel", _kernel, "Run `jupyter kernelspec list`: python3 must be this Python's."),
        ("Course", lambda: _course(folder), "Mend that, or give doctor your course's folder."),
    ]
    _say(f"Python {platform.python_version()} at {sys.executable}")
    _say(f"{platform.platform()}, text in {locale.getencoding()}")
    passed = True
    for name, check, remedy in checks:
        try:
            _say(f"ok      {name}: {check()}")
        except Exception as error:  # whatever went wrong is the finding
            _say(f"FAILED  {name}: {error}\n        {remedy}")
            passed = False
    _say("All is well." if passed else "If that does not mend it, send all these lines for help.")
    return passed


def _say(line: str) -> None:
    """Print it without the student's user name."""
    print(line.replace(str(Path.home()), "~"), flush=True)


def _packages() -> str:
    return ", ".join(f"{name} {version(name)}" for name in _SHOWN)


def _corpora() -> str:
    from lecture6 import datasets

    reviews, sentences = datasets.movie_reviews("dev").texts, datasets.addresses("dev")
    return f"{len(reviews):,} reviews and {len(sentences):,} sentences in the dev sets"


def _extensions() -> str:
    from jupyter_core.paths import jupyter_path

    wanted = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@deathbeds/jupyterlab-deck"]
    for name in wanted:
        if not any(Path(folder, name).is_dir() for folder in jupyter_path("labextensions")):
            raise ValueError(f"JupyterLab cannot find {name}.")
    return "explorers and slides are installed"


def _kernel() -> str:
    import nbformat
    from nbclient import NotebookClient

    code = "from lecture6 import explore; explore.sigmoid_curve().snapshot()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        place = {"metadata": {"path": empty}}
        NotebookClient(notebook, kernel_name="python3", allow_errors=True, resources=place).execute(
            stderr=subprocess.DEVNULL
        )
    for output in notebook.cells[0].outputs:
        if output.output_type == "error":
            raise ValueError(f"{output.ename}: {output.evalue}")
    return "it starts, finds lecture6 and draws"


def _course(folder: Path) -> str:
    if not (folder / MANIFEST).exists() and Path(MANIFEST).exists():
        folder = Path()
    if not folder.is_dir():
        return f"there is none yet in {folder}; `lecture6 lab` makes it"
    read_manifest(folder)
    tempfile.TemporaryFile(dir=folder).close()
    taken = {*sys.stdlib_module_names, *_SHOWN, "scipy"}
    for path in folder.glob("*.py"):
        if path.stem in taken:
            raise ValueError(f"{path} hides Python's own {path.stem}. Rename your file.")
    return f"{len(list(folder.glob('*.ipynb')))} notebooks in {folder.resolve()}, which is writable"
