"""Lesson 8's practice problems, each solved from the numbers in its task, in their order."""

import re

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


def bigram_model(task, added):
    """A table of every context by every word, whose rows are then made to sum to 1."""
    sentences = [["BOS", *line.split(), "EOS"] for line in re.findall(r"(?m)^    (.+)", task)]
    words = sorted({word for sentence in sentences for word in sentence} - {"BOS"})
    table = {context: dict.fromkeys(words, added) for context in ["BOS", *words]}
    for sentence in sentences:
        for i in range(1, len(sentence)):
            table[sentence[i - 1]][sentence[i]] += 1
    return lambda word, context: table[context][word] / sum(table[context].values())


def bigram_from_text(task):
    return bigram_model(task, "add-one" in task)(*re.search(r"P\((\w+) \| (\w+)\)", task).groups())


def sentence_from_text(task):
    words = re.search("“(.+)”", task)[1].split()
    return np.prod(list(map(bigram_model(task, 0), [*words, "EOS"], ["BOS", *words])))


FROM_TEXT = {
    "bigram_from_text": bigram_from_text,
    "smoothed_bigram_from_text": bigram_from_text,
    "sentence_from_text": sentence_from_text,
}
SOLVED = {
    "padding": padding,
    "sentence_probability": lambda *v: np.prod(np.divide(v[1::2], v[::2])),
    "add_k_probability": add_k_probability,
    "interpolation": lambda *v: np.average(v[:3], weights=[*v[3:], 1 - sum(v[3:])]),
    "kneser_ney_probability": kneser_ney_probability,
    "perplexity_of_tokens": lambda *p: 1 / stats.gmean(p),
}
