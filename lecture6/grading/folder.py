"""A course folder, laid out as nbgrader expects."""

import re
from pathlib import Path

from lecture6.homework.student import sources

CONFIG = """\
from lecture6.homework.grading import configure

c = get_config()
configure(c)

# Your own settings go below. nbgrader generate_config, in an empty folder, lists them all.
c.CourseDirectory.course_id = "lecture6"
c.Execute.timeout = 60  # seconds for one cell; then it is interrupted, and grading goes on
"""


def set_up(folder: Path, new: str | None = None) -> dict[str, bool]:
    """Write each file that is missing. Says, for each file's name, whether it was written.

    The homework is ours, or with `new` a template of that name.
    """
    if new is not None and not re.fullmatch(r"[A-Za-z0-9][\w-]*", new, re.ASCII):
        raise ValueError(f"NAME was {new!r}; expected letters, digits, - and _, as in hw5.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"DIR was {folder}, which is a file. Name a folder, new or old.")
    files = {"nbgrader_config.py": CONFIG.encode()}
    if new:
        template = Path(__file__).with_name("template.ipynb").read_bytes()
        files[f"source/{new}/{new}.ipynb"] = template.replace(b"HOMEWORK_NAME", new.encode())
    for path in [] if new else sources():
        files[f"source/{path.stem.partition('_')[0]}/{path.name}"] = path.read_bytes()
    (folder / "submitted").mkdir(parents=True, exist_ok=True)
    return {name: _write_if_new(folder / name, content) for name, content in files.items()}


def _write_if_new(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
