from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecture6 import CountNGram

TINY = [["a", "b"], ["a", "c"], ["b"]]
corpora = st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=6), min_size=1)


def bigram(smoothing):
    return CountNGram(2, smoothing, min_count=1).fit(TINY)


def by_definition(sentences, n, smoothing, context, word):
    """Chen and Goodman's formulas, with dictionaries; discount 0.6 and k = 0.5."""
    V = len({word for sentence in sentences for word in sentence}) + 2
    padded = [("<s>",) * (n - 1) + (*sentence, "</s>") for sentence in sentences]
    counts = Counter(row[i : i + n] for row in padded for i in range(len(row) - n + 1))

    def p(counts, context):
        after = {ngram[-1]: count for ngram, count in counts.items() if ngram[:-1] == context}
        count, total = after.get(word, 0), sum(after.values())
        if smoothing == "add-k":
            return (count + 0.5) / (total + 0.5 * V)
        if smoothing == "mle":
            return count / total if total else 1 / V
        lower = p(Counter(ngram[1:] for ngram in counts), context[1:]) if context else 1 / V
        return (max(count - 0.6, 0) + 0.6 * len(after) * lower) / total if total else lower

    return p(counts, context)


@pytest.mark.parametrize(
    ("smoothing", "context", "expected"),
    [
        ("add-k", "a", np.array([1, 2, 2, 1, 1]) / 7),
        ("mle", "a", [0, 0.5, 0.5, 0, 0]),
        ("kneser-ney", "a", [0.10625, 0.35625, 0.23125, 0.23125, 0.075]),
        ("kneser-ney", "zebra", np.array([17, 37, 17, 37, 12]) / 120),
    ],
)
def test_known_distributions(smoothing, context, expected):
    p = bigram(smoothing).next_word([context])
    assert list(p) == ["a", "b", "c", "</s>", "<unk>"]
    assert list(p.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("smoothing", "text", "expected"),
    [
        ("add-k", "a b", 2.792573),
        ("add-k", "", 8),
        ("kneser-ney", "a zebra", 4.459791),
        ("mle", "b a", np.inf),
    ],
)
def test_known_perplexities(smoothing, text, expected):
    assert bigram(smoothing).perplexity([text.split()]) == pytest.approx(expected)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(corpora, corpora, st.integers(1, 5), st.sampled_from(["kneser-ney", "add-k", "mle"]))
def test_it_agrees_with_the_definition(train, test, n, smoothing):
    model = CountNGram(n, smoothing, 1, discount=0.6, k=0.5).fit(train)
    windows = [window for sentence in test for window in model.windows(sentence)]
    expected = [by_definition(train, n, smoothing, *window) for window in windows]
    assert model.probabilities(test) == pytest.approx(expected)
    context, word = windows[-1]
    assert model.next_word(context)[word] == pytest.approx(expected[-1])
    assert sum(model.next_word(context).values()) == pytest.approx(1)


def test_long_ngrams_do_not_overflow_their_keys():
    sentence = [f"w{i}" for i in range(40)]  # 43 ** 20 is far beyond 64 bits
    model = CountNGram(20, "mle", 1).fit([sentence])
    assert model.perplexity([sentence]) == 1
    assert model.generate() == sentence


def test_the_table_and_what_it_lacks():
    model = bigram("kneser-ney")
    assert model.table_size == 6
    assert model.seen([["a", "b", "a"]]).tolist() == [True, True, False, False]


def test_settings_wait_for_the_next_fit():
    model = bigram("add-k").set_params(n=4, smoothing="mle")
    assert model.perplexity([[]]) == pytest.approx(8)


@pytest.mark.parametrize(
    "setting",
    [
        {"n": 0},
        {"smoothing": "kn"},
        {"k": -1},
        {"discount": 1.5},
        {"min_count": 0},
        {"max_size": 3},
    ],
)
def test_bad_settings(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} was"):
        CountNGram(**setting).fit(TINY)
