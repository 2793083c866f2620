"""Models that are trained and scored already, so that nobody waits in class."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from lecture6.data.on_demand import fetched
from lecture6.data.saved_models import load
from lecture6.language_models.neural import NeuralNGram

ADDRESS_MODEL = Path(__file__).with_name("addresses.model")
LEARNING_CURVES = Path(__file__).with_name("learning_curves.json")
SCOREBOARD = Path(__file__).with_name("scoreboard")
STEP = 1 / 32  # the scoreboard's weights are stored in one byte each, as multiples of this


def address_model() -> NeuralNGram:
    """A fresh copy of the model that `tools/train_model.py` trained on `datasets.addresses()`.

    It has the default vocabulary, so `CountNGram().fit(datasets.addresses())` compares with it.
    """
    return load(fetched(ADDRESS_MODEL))


def learning_curves() -> dict[str, Any]:
    """Two classifiers' accuracy on IMDB reviews, as `tools/measure_curves.py` measured it."""
    return json.loads(LEARNING_CURVES.read_bytes())


def board_scores(folder: Path = SCOREBOARD) -> dict[str, Any]:
    """What `tools/train_scoreboard.py` measured. docs/language-models.md describes it."""
    return json.loads((folder / "scores.json").read_bytes())


def board_network(name: str, k: int, folder: Path = SCOREBOARD) -> NeuralNGram:
    """The scoreboard's "linear" or "hidden" network, for k words of context."""
    model = load(fetched(folder / f"{name}-{k}.model"))
    for key, values in model.weights.items():
        if values.dtype == np.int8:
            model.weights[key] = values.astype(np.float32) * STEP
    return model
