"""Keeps saved notebooks readable without a kernel.

A saved output that names a widget shows "model not found" once that kernel is gone, in place of
the picture or the still card stored beside it. So we save only those.
"""

from pathlib import Path
from typing import Any

from lecture6.course.outputs import keep_pictures, outputs
from lecture6.exercises import markup, record


def keep_answers(notebook: dict[str, Any], attempts: tuple[record.Attempt, ...]) -> None:
    """Note on each blank card what was answered in it, since only the widget showed that."""
    for output in outputs(notebook):
        about = output.get("metadata", {}).get("lecture6", {})
        own = [a for a in attempts if (a.exercise, a.seed) == (about.get("exercise"), None)]
        if own and about.get("verdict") == "blank" and "text/html" in output["data"]:
            page = "".join(output["data"]["text/html"])  # a string, or a list of its lines
            output["data"]["text/html"] = markup.with_note(page, markup.earlier(own, page))


def pre_save_hook(
    model: dict[str, Any], path: str = "", contents_manager: Any = None, **_: Any
) -> None:
    """For Jupyter's `ContentsManager.pre_save_hook`."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])
        if root := getattr(contents_manager, "root_dir", None):
            folder = record.course_folder(Path(root, path.strip("/")).parent)
            keep_answers(model["content"], record.stored(folder).attempts)
