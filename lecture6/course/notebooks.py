"""A notebook's bytes, read and written."""

import json
from functools import lru_cache
from typing import Any

# What is raised on the way through JSON that does not have the expected shape.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)


@lru_cache(128)  # handing out asks several times of each, and its pictures make a notebook long
def typed_cells(content: bytes) -> tuple[tuple[str, str], ...]:
    """Each cell's type and text. Raises one of `DAMAGE` if this is no notebook."""
    return tuple((c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"])


def mend_version(notebook: dict[str, Any]) -> bool:
    """Jupyter cannot open a notebook whose version is 4.0 or "4". Says whether it was so."""
    major, minor = notebook.get("nbformat"), notebook.get("nbformat_minor")
    if major not in (4, "4", "4.0"):
        raise ValueError(f'its "nbformat" is {json.dumps(major)}, where Jupyter writes 4')
    notebook.update(nbformat=4, nbformat_minor=int(float(minor or 0)))
    return not (isinstance(major, int) and isinstance(minor, int))


def dumped(notebook: dict[str, Any]) -> bytes:
    """The notebook, laid out as Jupyter saves one."""
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
