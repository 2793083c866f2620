"""The installed package as a wheel, for a site or an autograder to install."""

import base64
import hashlib
import re
from importlib.metadata import metadata
from pathlib import Path

from lecture6._support.zips import zipped

PACKAGE = Path(__file__).parents[1]
# A host has its own server and widgets, which must match its pages, so leave those as they are.
# A kernel hands nothing out, so it reads no PDF.
_THE_HOSTS = re.compile(r"jupyterlab|ipywidgets|nbconvert|json5|pypdfium2")


def wheel() -> tuple[str, bytes]:
    """The installed package as a wheel that asks only for what a kernel needs.

    Its extra, [lab], adds JupyterLab. The source notebooks are left out, as they hold solutions.
    """
    about = metadata("lecture6")
    stem = f"lecture6-{about['Version']}"
    needs = [need for need in about.get_all("Requires-Dist", []) if "extra ==" not in need]
    lines = ["Metadata-Version: 2.1", "Name: lecture6", f"Version: {about['Version']}"]
    lines += [f"Requires-Python: {about['Requires-Python']}", "Provides-Extra: lab"]
    for need in needs:
        condition = '; extra == "lab"' if _THE_HOSTS.match(need) else ""
        lines.append(f"Requires-Dist: {need}{condition}")
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and not {"__pycache__", "notebooks"} & {*path.relative_to(PACKAGE).parts}
    }
    info = {
        "METADATA": "\n".join(lines),
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
        "entry_points.txt": "[console_scripts]\nlecture6 = lecture6.cli.main:main",
    }
    files |= {f"{stem}.dist-info/{name}": f"{text}\n".encode() for name, text in info.items()}
    listing = [
        f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()
    ]
    files[f"{stem}.dist-info/RECORD"] = "\n".join([*listing, f"{stem}.dist-info/RECORD,,"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
