"""What a notebook's stored outputs may hold, to show without a kernel and give nothing away."""

import re
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
# The marks that `exercises/` leaves. Importing that would slow every student's start.
_CARD, _MAP, _USED_MAP = 'class="l6-card', 'class="l6-progress', 'class="l6-progress l6-used'
_NOTE = re.compile(r'(<div class="l6-card-note"[^>]*>).*?(</div>)')
_BLANK = "<b>… "  # the sign on a blank card; a vote's or a problem's has no verdict stored
_USED_IN_0_2 = re.compile(r"You have done [1-9]\d* of \d+ exercises|: .*✗|Practice problems right")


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
        if (blank := _NOTE.sub(r"\1\2", page)) != page:
            output["data"]["text/html"] = blank


def _shows_a_try(output: dict[str, Any]) -> bool:
    """Whether this is a card with a verdict, or the map from `progress` with something tried."""
    page, text = ("".join(output.get("data", {}).get(f"text/{k}", "")) for k in ("html", "plain"))
    if _MAP in page:  # which release 0.2 did not mark as used
        return _USED_MAP in page or bool(_USED_IN_0_2.search(text))
    if verdict := output.get("metadata", {}).get("lecture6", {}).get("verdict"):
        return verdict != "blank"
    return _CARD in page and _BLANK not in page


def outputs(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    """Every output of every cell."""
    return [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
