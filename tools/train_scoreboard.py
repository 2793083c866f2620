"""Train and score every model of `explore.scoreboard`: python tools/train_scoreboard.py [FOLDER]

Each model learns from the training split, is tuned or stopped by the dev split, and is scored on
the test split.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from lecture6.data import datasets
from lecture6.data.saved_models import save
from lecture6.data.trained import SCOREBOARD, STEP, board_network
from lecture6.language_models.counts import CountNGram
from lecture6.language_models.language_model import LanguageModel, perplexity
from lecture6.language_models.mixture import Mixture
from lecture6.language_models.neural import NeuralNGram

WORDS, LONGEST = 2000, 5
SAMPLE = 20  # every twentieth test sentence is also scored apart, for a quick test
ALPHAS = [1, 0.3, 0.1, 0.03, 0.02, 0.01, 0.005, 0.003, 0.002, 0.001, 0.0005, 0.0003, 0.0001]
DISCOUNTS = [0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.875, 0.9, 0.925, 0.95]
NETWORKS: dict[str, dict[str, Any]] = {
    "linear": {"hidden": None},
    "hidden": {},
    "one-hot": {"embedding": None},  # too large to ship
}


def best_counts(k: int, smoothing: str, setting: str, values: list[float]) -> CountNGram:
    """The count model whose `setting` has the value that suits the dev split best."""
    train, dev = datasets.addresses("train"), datasets.addresses("dev")
    settings: list[dict[str, Any]] = [{setting: value} for value in values]
    models = (CountNGram(k + 1, smoothing, max_size=WORDS, **s).fit(train) for s in settings)
    return min(models, key=lambda model: model.perplexity(dev))


def trained(name: str, k: int) -> NeuralNGram:
    """All the networks have one recipe."""
    model = NeuralNGram(k, max_size=WORDS, weight_decay=5e-4, epochs=5, **NETWORKS[name])
    return model.fit(datasets.addresses("train"), datasets.addresses("dev"))


def shipped(model: NeuralNGram, name: str, folder: Path) -> NeuralNGram:
    """Save the model with a byte for each weight, and return it as a reader will load it."""
    for key, values in model.weights.items():
        if values.ndim == 2:
            model.weights[key] = np.round(values / STEP).clip(-127, 127).astype(np.int8)
    save(model, folder / f"{name}-{model.context}.model")
    return board_network(name, model.context, folder)


def scored(model: LanguageModel, size: int, **tuned: float) -> dict[str, Any]:
    """One entry of the board. An infinite perplexity is None, since JSON has no infinity."""
    test = datasets.addresses("test")
    entry: dict[str, Any] = {"size": size, **tuned}
    for key, sentences in ("perplexity", test), ("sample", test[::SAMPLE]):
        p = model.probabilities(sentences)
        entry[key] = round(perplexity(p), 3) if p.all() else None
    return entry


def measured(k: int, folder: Path) -> dict[str, dict[str, Any]]:
    """Every model's entry, for k words of context."""
    plain = CountNGram(k + 1, "mle", max_size=WORDS).fit(datasets.addresses("train"))
    unseen = round(1 - float(plain.seen(datasets.addresses("test")).mean()), 4)
    added = best_counts(k, "add-k", "k", ALPHAS)
    counts = best_counts(k, "kneser-ney", "discount", DISCOUNTS)
    every_length = sum(len(table.ngrams) for table in counts.tables)
    entries = {
        "counts": scored(plain, plain.table_size, unseen=unseen),
        "add-alpha": scored(added, added.table_size, alpha=added.k),
        "kneser-ney": scored(counts, every_length, discount=counts.discount),
    }
    if k == 0:  # a network needs an input
        return entries
    networks = {name: trained(name, k) for name in NETWORKS}
    for name in "linear", "hidden":
        networks[name] = shipped(networks[name], name, folder)
    entries |= {name: scored(model, model.parameter_count) for name, model in networks.items()}
    mixture = Mixture(networks["hidden"], counts).tune(datasets.addresses("dev"))
    size = networks["hidden"].parameter_count + every_length
    return entries | {"mixture": scored(mixture, size, weight=mixture.weight)}


def main() -> None:
    """Write the networks and scores.json, and print the perplexities."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", default=SCOREBOARD)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    contexts = []
    for k in range(LONGEST + 1):
        contexts.append(measured(k, folder))
        print(k, {name: entry["perplexity"] for name, entry in contexts[-1].items()}, flush=True)
    vocabulary = board_network("hidden", 1, folder).vocabulary
    unknown = round(vocabulary.unknown_share(datasets.addresses("test")), 4)
    scores = {"words": len(vocabulary), "unknown": unknown, "contexts": contexts}
    (folder / "scores.json").write_text(json.dumps(scores, indent=1) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
