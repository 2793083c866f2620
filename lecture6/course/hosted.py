"""Lessons for a Jupyter that someone else runs, such as Colab: they install what they need."""

import json
from urllib.parse import quote

import nbformat

from lecture6.course.notebooks import dumped

_INSTALL = """\
# Run this cell first. It installs lecture6 if this notebook's Python lacks it.
import importlib.util
import subprocess
import sys

if importlib.util.find_spec("lecture6") is None:
    wheel = {wheel!r}
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", wheel], capture_output=True, text=True
    )
    importlib.invalidate_caches()
    if pip.returncode:
        raise RuntimeError("lecture6 could not be installed.\\n" + pip.stderr)
    print("Installed. If explorers do not appear, restart the kernel and reload this page.")"""
_FETCH = """

# The course's other files. One that you already have is left alone.
import pathlib
import urllib.request

for name, address in {files!r}.items():
    if not (path := pathlib.Path(name)).exists():
        content = urllib.request.urlopen(address).read()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)"""


def notebooks(files: dict[str, bytes], url: str, wheel_name: str) -> dict[str, bytes]:
    """Each notebook under hosted/, with a first cell that fetches what it needs from `url`."""
    made = {}
    for name in (name for name in files if name.endswith(".ipynb")):
        folder = name[: name.rfind("/") + 1]
        others = [n for n in files if n.startswith(folder) and not n.endswith(".ipynb")]
        code = _INSTALL.format(wheel=url + wheel_name)
        if others:
            code += _FETCH.format(files={n.removeprefix(folder): url + quote(n) for n in others})
        notebook = json.loads(files[name])
        cell = nbformat.v4.new_code_cell(code, id="install-lecture6")
        if notebook["nbformat_minor"] < 5:  # an older notebook's cells may not have ids
            del cell["id"]
        notebook["cells"].insert(0, cell)
        made[f"hosted/{name}"] = dumped(notebook)
    return made
