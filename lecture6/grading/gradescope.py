"""An autograder for Gradescope. It runs nbgrader on the one submission, so the marks are the same.

The zip's layout and results.json follow Gradescope's autograder specification.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lecture6._support.writing import write_whole
from lecture6._support.zips import zipped
from lecture6.course.source import GRADING
from lecture6.course.wheel import wheel
from lecture6.grading.collect import place
from lecture6.grading.scores import database, folders, is_graded
from lecture6.grading.submissions import read_files, recognised
from lecture6.homework.student import grade_id
from lecture6.homework.upgrade import upgrade_source

# uv fetches the Python that the instructor has; the one in Gradescope's image is too old.
_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
apt-get update && apt-get install -y python3-venv
python3 -m venv /autograder/uv && /autograder/uv/bin/pip install uv
/autograder/uv/bin/uv venv --python {python} /autograder/python
/autograder/uv/bin/uv pip install --python /autograder/python /autograder/source/{wheel} {pins}
"""
_RUN = """\
#!/usr/bin/env bash
cd "$(dirname "$0")"
PATH="$PWD/python/bin:$PATH" exec python3 -P -m lecture6.grading.gradescope {homework}
"""
_UNFINISHED = (
    "The autograder did not finish, so this 0 is not your mark. Check that Restart Kernel and "
    "Run All Cells gets to the end of your notebook. If it does, tell your instructor."
)


def autograder(folder: Path, homework: str) -> bytes:
    """The zip to upload. It holds the solutions and the hidden tests."""
    recognised(folder, homework, {}, [])  # which explains a wrong name or folder
    wheel_name, package = wheel()
    pins = " ".join(f"{name}=={version(name)}" for name in ("numpy", "scipy", "ipykernel"))
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    scripts = {
        "setup.sh": _SETUP.format(python=python, wheel=wheel_name, pins=f"{pins} 'nbgrader<0.10'"),
        "run_autograder": _RUN.format(homework=shlex.quote(homework)),
    }
    files = {name: text.encode() for name, text in scripts.items()} | {wheel_name: package}
    for path in [folder / GRADING, *sorted((folder / "source" / homework).rglob("*"))]:
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not re.search(r"/\.|__pycache__", name):
            files[f"grading/{name}"] = content = path.read_bytes()
            if path.suffix == ".ipynb":  # the wheel has no built-in homework to upgrade it from
                upgrade_source(notebook := json.loads(content))
                files[f"grading/{name}"] = json.dumps(notebook, indent=1).encode()
    return zipped(files, programs=scripts)


def results(root: Path, homework: str, folder: Path) -> dict[str, Any]:
    """Grade root/submission in the scratch `folder`, and return what results.json should hold."""
    shutil.copytree(root / "source" / "grading", folder)
    lines: list[str] = []
    found = recognised(folder, homework, read_files(root / "submission", lines), lines)
    if not found or len({notebook.source for notebook in found}) < len(found):
        lines.append(f"Nothing was graded. Upload just one copy of your {homework} notebook.")
        return {"score": 0, "output": "\n".join(lines)}
    student = _student(root / "submission_metadata.json", found[0].signed)
    lines += [line for notebook in found for line in place(folder, student, notebook)]
    # Nobody is here to look at a notebook that kills the kernel, so only that cell fails.
    for step in (["generate_assignment"], ["autograde", "--RunTests.restarts=3"]):
        subprocess.run([sys.executable, "-P", "-m", "nbgrader", *step, homework], cwd=folder)
    if not is_graded(*folders(folder, student, homework)):
        return {"score": 0, "output": _UNFINISHED}
    tests = []
    with database(folder) as gradebook:
        for notebook in gradebook.find_submission(homework, student).notebooks:
            path = folder / "autograded" / student / homework / f"{notebook.name}.ipynb"
            said = _messages(path) if path.exists() else {}
            if any("The kernel died" in message for message in said.values()):
                lines.append(
                    "The kernel died or hung in a cell, perhaps for lack of memory. That cell "
                    "failed, and the others were graded without it."
                )
            for grade in sorted(notebook.grades, key=lambda g: [*said, g.name].index(g.name)):
                if grade.cell_type == "code" and grade.auto_score is not None:
                    marks = {"score": grade.score, "max_score": grade.max_score}
                    tests.append({"name": grade.name, "output": said.get(grade.name, "")} | marks)
                else:
                    lines.append(f"{grade.name} ({grade.max_score:g} points) is marked by hand.")
    # The messages quote the hidden tests, so they wait until the instructor publishes the marks.
    tests = [test | {"visibility": "after_published"} for test in tests]
    return {
        "output": "\n".join([f"Graded with the numbers for {student}.", *lines]),
        "tests": tests,
    }


def _student(metadata: Path, signed: str) -> str:
    """The signature, if it is a submitter's email, its part before the @, or their student id."""
    users = json.loads(metadata.read_bytes()).get("users", []) if metadata.exists() else []
    ids = [
        str(own).casefold()
        for user in users
        for own in (user["email"].partition("@")[0], user["email"], user.get("sid"))
        if own
    ]
    student = signed.casefold() if signed.casefold() in ids or not ids else ids[0]
    return student if re.fullmatch(r"\w[\w@.+' -]*", student) else "unknown"


def _messages(path: Path) -> dict[str, str]:
    """What each cell printed or raised, without the traceback, which quotes hidden tests."""
    said = {}
    for i, cell in enumerate(json.loads(path.read_bytes())["cells"]):
        parts = [
            "".join(output.get("text", [])) + "".join(output.get("traceback", [])[-1:])
            for output in cell.get("outputs", [])
        ]
        name = grade_id(cell) or f"cell {i}"
        said[name] = re.sub(r"\x1b\[[\d;]*m", "", "".join(parts))  # without the terminal's colours
    return said


def _report(graded: dict[str, Any]) -> None:
    write_whole(Path("results/results.json"), json.dumps(graded, indent=1).encode())


if __name__ == "__main__":
    _report({"score": 0, "output": _UNFINISHED})  # in case this process is killed too
    with tempfile.TemporaryDirectory() as scratch:
        _report(results(Path.cwd(), sys.argv[1], Path(scratch) / "grading"))
