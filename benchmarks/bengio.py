"""Repeat Table 1 of Bengio, Ducharme, Vincent and Jauvin (2003) on the Brown corpus.

    python benchmarks/bengio.py PATH

PATH is a text file, plain or gzipped, with a sentence on each line and spaces between tokens.
The architecture and the vocabulary are the paper's; the training (Adam, dropout, averaged
weights) is this package's. Only the validation part guides stopping and the mixture's weight.
"""

import argparse
import gzip
import sys
import time
from bisect import bisect_left
from itertools import accumulate
from pathlib import Path
from typing import TypeAlias

from lecture6.language_models.counts import CountNGram
from lecture6.language_models.mixture import Mixture
from lecture6.language_models.neural import NeuralNGram
from lecture6.text.vocabulary import Vocabulary

Corpus: TypeAlias = list[list[str]]
PAPER = {"Kneser-Ney trigram": 321, "Neural": 276, "Mixture": 252}  # their best Kneser-Ney


def read(path: Path) -> Corpus:
    """The sentences of a plain or gzipped file."""
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8")
    return [line.split() for line in text.split("\n") if line.strip()]


def split(sentences: Corpus, train: int, validation: int) -> list[Corpus]:
    """Three parts, cut at the first sentence ends after the given numbers of tokens."""
    ends = list(accumulate(map(len, sentences)))
    a, b = (bisect_left(ends, tokens) + 1 for tokens in (train, train + validation))
    if b >= len(sentences):
        raise ValueError(f"It has too few tokens; expected more than {train + validation:,}.")
    return [sentences[:a], sentences[a:b], sentences[b:]]


def peak_memory() -> str:
    """The most memory that this process has held, where the system tells."""
    if sys.platform == "win32":
        return "not measured"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def compare(train: Corpus, validation: Corpus, test: Corpus, epochs: int) -> None:
    """Train the three models, and print their perplexities beside the paper's."""
    vocabulary = Vocabulary.build(train + validation + test, min_count=4)  # as the paper does
    counts = CountNGram().fit(train, vocabulary=vocabulary)
    neural = NeuralNGram(
        4, 30, 100, epochs=epochs, rate=0.005, batch_size=384, dropout=0.05, weight_decay=2e-4
    )
    print(f"|V| = {len(vocabulary):,}; {neural}", flush=True)
    print(f"Kneser-Ney: validation perplexity {counts.perplexity(validation):.1f}", flush=True)
    neural.fit(train, validation, vocabulary=vocabulary)
    for epoch, perplexity in enumerate(neural.perplexities_):
        print(f"Epoch {epoch}: validation perplexity {perplexity:.1f}", flush=True)
    mixture = Mixture(neural, counts).tune(validation)

    print("\n| Model | Test | Ratio to Kneser-Ney | Paper's test | Paper's ratio |")
    print("|---|---|---|---|---|")
    baseline = counts.perplexity(test)
    for (name, paper), model in zip(PAPER.items(), (counts, neural, mixture), strict=True):
        ours = model.perplexity(test)
        ratio = paper / PAPER["Kneser-Ney trigram"]
        print(f"| {name} | {ours:.1f} | {ours / baseline:.3f} | {paper} | {ratio:.3f} |")
    print(f"\nThe neural model's weight in the mixture is {mixture.weight}.")


def main() -> None:
    """Run the comparison on the corpus named on the command line."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path, help="the corpus, a sentence on each line")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--train", type=int, default=800_000, help="tokens to train on")
    parser.add_argument("--validation", type=int, default=200_000, help="tokens to validate on")
    options = parser.parse_args()
    began = time.perf_counter()
    try:
        parts = split(read(options.path), options.train, options.validation)
    except (OSError, ValueError, EOFError) as error:
        parser.error(f"Cannot use {options.path}. {error}")
    train, validation, test = parts
    compare(train, validation, test, options.epochs)
    wall, cpu = (time.perf_counter() - began) / 60, time.process_time() / 60
    print(f"Time: {wall:.1f} min ({cpu:.1f} min of CPU). Peak memory: {peak_memory()}.")


if __name__ == "__main__":
    main()
