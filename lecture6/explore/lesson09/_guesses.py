"""What the scoreboard's models expect next. Each model is loaded when it is first asked."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lecture6._support.inputs import Array
from lecture6.data import datasets
from lecture6.data.trained import board_network, board_scores
from lecture6.explore.shared.concordance import Concordance
from lecture6.language_models.counts import CountNGram
from lecture6.text.vocabulary import Vocabulary

ENTRIES = board_scores()["contexts"]  # for each k, each model's scores and tuned settings
_network = cache(board_network)


def vocabulary() -> Vocabulary:
    """The one that all the models share."""
    return _network("hidden", 1).vocabulary


@cache
def concordance() -> Concordance:
    """The training text, which stands in for the tables of plain and add-α counts."""
    return Concordance(datasets.addresses(), vocabulary(), len(ENTRIES) - 1)


@cache
def _kneser_ney(k: int) -> CountNGram:
    model = CountNGram(k + 1, discount=ENTRIES[k]["kneser-ney"]["discount"])
    return model.fit(datasets.addresses(), vocabulary=vocabulary())


def next_word(name: str, context: Sequence[str]) -> Array:
    """P(w | k words of context) for each outcome, (|V| − 1,). Plain counts' 0 / 0 gives zeros."""
    k = len(context)
    entry = ENTRIES[k][name]
    if name == "mixture":
        p, q = next_word("hidden", context), next_word("kneser-ney", context)
        return entry["weight"] * p + (1 - entry["weight"]) * q
    if name in ("counts", "add-alpha"):
        counts = concordance().following(context)[:-1] + entry.get("alpha", 0)
        return counts / (counts.sum() or 1)
    model = _kneser_ney(k) if name == "kneser-ney" else _network(name, k)
    return np.fromiter(model.next_word(context).values(), float)
