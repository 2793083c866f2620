"""Lesson 8's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from scipy import stats


def padding(n, sentences, words, n_again):
    texts = np.array_split(["w"] * int(words), int(sentences))
    padded = [["<s>"] * int(n - 1) + [*text, "</s>"] for text in texts]
    grams = [np.lib.stride_tricks.sliding_window_view(text, int(n)) for text in padded]
    return [sum(text.count("<s>") for text in padded), sum(map(len, grams))]


def add_k_probability(pair, context, V, k):
    return stats.dirichlet(np.array([pair, context - pair] + [0] * int(V - 2)) + k).mean()[0]


def kneser_ney_probability(pair, context, followers, before, bigrams, d):
    # Build the counts, discount each, and share out whatever is missing from a total of 1.
    row = np.array([pair, context - pair - followers + 2] + [1] * int(followers - 2))
    kept = (row - d) / row.sum()
    assert row.min() >= 1
    return kept[0] + (1 - kept.sum()) * before / bigrams


SOLVED = {
    "padding": padding,
    "sentence_probability": lambda *v: np.prod(np.divide(v[1::2], v[::2])),
    "add_k_probability": add_k_probability,
    "interpolation": lambda *v: np.average(v[:3], weights=[*v[3:], 1 - sum(v[3:])]),
    "kneser_ney_probability": kneser_ney_probability,
    "perplexity_of_tokens": lambda *p: 1 / stats.gmean(p),
}
