"""What a notebook's stored outputs may hold, to show without a kernel and give nothing away."""

from typing import Any

from lecture6.exercises import markup
from lecture6.exercises.card import HEADINGS

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Take the widget out of every output that also holds a picture or a card, in place."""
    for output in outputs(notebook):
        if "image/png" in output.get("data", {}) or "lecture6" in output.get("metadata", {}):
            output["data"].pop(WIDGET, None)


def forget_answers(notebook: dict[str, Any]) -> None:
    """Leave no trace of the exercises that the instructor tried, in place."""
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if not _shows_a_try(output)]
    for output in outputs(notebook):
        page = "".join(output.get("data", {}).get("text/html", ""))
        if (blank := markup.with_note(page, "")) != page:
            output["data"]["text/html"] = blank


def _shows_a_try(output: dict[str, Any]) -> bool:
    """Whether this is a card with a verdict, or the map from `progress` with something tried."""
    page, text = ("".join(output.get("data", {}).get(f"text/{k}", "")) for k in ("html", "plain"))
    if 'class="l6-progress' in page:
        return not text.startswith("You have done 0 of") or "✗" in text or "Practice pro" in text
    return 'class="l6-card' in page and f"{HEADINGS['blank']}: " not in page


def outputs(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    """Every output of every cell."""
    return [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
