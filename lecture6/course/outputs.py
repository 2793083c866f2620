"""What a notebook's stored outputs may hold, so that they show without a kernel."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Take the widget out of every output that also holds a picture or a card, in place."""
    for output in outputs(notebook):
        if "image/png" in output.get("data", {}) or "lecture6" in output.get("metadata", {}):
            output["data"].pop(WIDGET, None)


def outputs(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    """Every output of every cell."""
    return [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
