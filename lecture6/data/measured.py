"""Results that take too long to work out in a lesson."""

import json
from pathlib import Path
from typing import Any

LEARNING_CURVES = Path(__file__).with_name("learning_curves.json")


def learning_curves() -> dict[str, Any]:
    """Two classifiers' accuracy on IMDB reviews, as `tools/measure_curves.py` measured it."""
    return json.loads(LEARNING_CURVES.read_text("utf-8"))
