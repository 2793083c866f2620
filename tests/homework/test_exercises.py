"""Each homework exercise against outside references, other right answers and its mistakes."""

import re
import sys
from collections import Counter, defaultdict
from functools import reduce
from itertools import product

import numpy as np
import pytest
from scipy import special, stats
from sklearn import metrics, preprocessing

from lecture6 import finite_differences
from lecture6.authoring import mistakes_in
from lecture6.exercises import exercises
from lecture6.homework.marking import Marker
from tests.homework.notebooks import SOURCES, cells, execute, recorded, released, solved, verdict

FUNCTIONS = {n: hw for hw in SOURCES for n, c in cells(hw).items() if "marker.record(" in c.source}
each_function = pytest.mark.parametrize("name", FUNCTIONS)


def mark_negation(tokens):
    def negates(t):
        return t in ("not", "no", "never") or t[-3:] == "n't"

    for i, token in enumerate(tokens):
        signs = [t for t in tokens[:i] if negates(t) or t in ".,!?;:"]
        plain = negates(token) or token in ".,!?;:" or not signs or not negates(signs[-1])
        yield token if plain else f"NOT_{token}"


def idf_weights(documents, least):
    holding = {w: sum(w in d for d in documents) for d in documents for w in d}
    return {w: -np.log(n / len(documents)) for w, n in holding.items() if n >= least}


def tf_idf(tokens, idf):
    words = [w for w in idf if idf[w] and w in tokens]
    values = np.array([tokens.count(w) * idf[w] for w in words])
    return dict(zip(words, values / np.linalg.norm(values), strict=True))


def adagrad_step(w, history, x, y, rate):
    w, G, v = (np.array([d.get(j, 0) for j in x]) for d in (w, history, x))
    g = (special.expit(w @ v) - y) * v
    step = g / (np.hypot(G**0.5, g) + 1e-8)
    return [dict(zip(x, a, strict=True)) for a in (w - rate * step, G + g * g)]


def follower_tables(X, y):
    tables = defaultdict(Counter)
    for i, j in product(range(len(X)), range(X.shape[1] + 1)):
        tables[tuple(X[i, j:])][y[i]] += 1
    return tables


def witten_bell(tables, context, word, V):
    p, left = 0, 1
    for counts in filter(None, (tables.get(context[i:]) for i in range(len(context) + 1))):
        total = sum(counts.values()) + len(counts)
        p, left = p + left * counts.get(word, 0) / total, left * len(counts) / total
    return p + left / V


def deep_forward(X, Ws, bs):
    Z = X.dot(Ws[0]) + bs[0]
    return [X, *deep_forward(Z * 0.1 ** (Z <= 0), Ws[1:], bs[1:])] if Ws[1:] else [X, Z]


def deep_backward(layers, Ws, dZ):
    below = dZ @ Ws[-1].T * (0.1 + 0.9 * (layers[-2] > 0))
    dWs, dbs = deep_backward(layers[:-1], Ws[:-1], below) if Ws[1:] else ((), ())
    return (*dWs, np.einsum("mi,mj", layers[-2], dZ)), (*dbs, sum(dZ))


def bilinear_scores(X, E, C, b):
    return [[sum(e @ (c * E[w]) for c, w in zip(C, x, strict=True)) for e in E] for x in X] + b


def bilinear_gradient(X, y, E, C, b):
    hot = np.eye(len(E))
    dZ = (special.softmax(bilinear_scores(X, E, C, b), axis=1) - hot[y]) / len(y)
    dE = np.einsum("mv,mkd,kd->vd", dZ, E[X], C) + np.einsum("mkw,mv,vd,kd->wd", hot[X], dZ, E, C)
    return dE, np.einsum("mv,vd,mkd->kd", dZ, E, E[X]), dZ.sum(0)


def macro_f1(y, predicted, K):
    pairs = list(zip(y, predicted, strict=True))
    uses = Counter([*y, *predicted])
    return sum(2 * pairs.count((c, c)) / uses[c] for c in uses) / K


def letter_windows(words, k):
    texts = [np.array([*bytes(f"{'`' * k}{word}`", "ascii")]) - 96 for word in words]
    rows = np.vstack([np.lib.stride_tricks.sliding_window_view(text, k + 1) for text in texts])
    return rows[:, :-1], rows[:, -1]


def forward(X, E, W1, b1, W2, b2):
    x = np.hstack([E[column] for column in X.T])
    return x, (h := np.tanh(x @ W1 + b1)), special.softmax(h @ W2 + b2, axis=1)


def output_gradients(h, y_hat, y):
    delta2 = (y_hat - (y[:, None] == range(y_hat.shape[1]))) / len(y)
    return delta2, np.einsum("mu,mv->uv", h, delta2), sum(delta2)


def hidden_gradients(x, h, delta2, W1, W2):
    delta1 = np.einsum("mv,uv->mu", delta2, W2) / np.cosh(np.arctanh(h)) ** 2
    return np.einsum("mn,mu->nu", x, delta1), sum(delta1), np.einsum("mu,nu->mn", delta1, W1)


OTHERS = {
    "embedding_gradient": lambda X, dx, V: np.eye(V)[X.ravel()].T @ dx.reshape(X.size, -1),
    "precision": lambda y, predicted: y @ predicted / predicted.sum(),
    "area_under_curve": lambda s, y: (
        stats.mannwhitneyu(s[y == 1], s[y == 0]).statistic / (sum(y) * sum(1 - y))
    ),
    "standardise_like": lambda X, R: np.array(
        [[(v - c.mean()) / (c.std() or 1) for v, c in zip(row, R.T, strict=True)] for row in X]
    ),
    "smoothed_targets": lambda y, K, e: np.array(
        [[e / K + (1 - e) * (c == t) for c in range(K)] for t in y]
    ),
    "soft_cross_entropy": lambda Z, T: (
        np.mean(special.logsumexp(Z, axis=1) - (T * Z).sum(1)),
        (special.softmax(Z, axis=1) - T) / len(Z),
    ),
    "em_weight": lambda p, q, steps: reduce(
        lambda w, _: np.mean(1 / (1 + (1 - w) * q / (w * p))), range(steps), 0.5
    ),
}


def cases(name):
    return recorded(FUNCTIONS[name], name, graded=True).cases(None)


def solution(name):
    return solved(FUNCTIONS[name])[name]


@each_function
def test_a_right_answer_written_otherwise_passes(name, capsys):
    names = {"marker": Marker(), "np": np, name: OTHERS.get(name) or globals()[name]}
    for text in released(FUNCTIONS[name])[name]:
        execute(text, names, sys.stdout)
    printed = capsys.readouterr()
    assert (printed.out.count(f"✓ {name}"), printed.err) == (2, "")


@each_function
def test_a_blank_fails_and_grading_has_inputs_that_students_have_not_seen(name):
    hw = FUNCTIONS[name]
    for blank in ("None", "...", "lambda *_: None"):
        assert verdict(hw, name, f"{name} = {blank}", graded=False) == "blank"
    assert len(cases(name)) > len(recorded(hw, name).cases(None))


@each_function
def test_each_mistake_is_named_from_the_students_recording(name):
    hw = FUNCTIONS[name]
    listing = re.search(r'(?s)mistakes = """(.*?)"""', cells(hw)[name].source)[1]
    mistakes = mistakes_in(solution(name), listing)
    assert len(mistakes) >= 2
    for mistake in mistakes:
        card = recorded(hw, name).judge(mistake.answer)
        assert (card.passed, card.mistake, card.solution) == (False, mistake.id, "")
        assert mistake.message in card.message


def test_no_lesson_sets_the_same_exercise():
    assert not {name for name, hw in FUNCTIONS.items() if hw != "hw4"} & set(exercises())


def test_the_solutions_agree_with_scikit_learn():
    for scores, y in cases("area_under_curve"):
        ours = solution("area_under_curve")(scores, y)
        assert ours == pytest.approx(metrics.roc_auc_score(y, scores))
    for y, said, K in cases("macro_f1"):
        theirs = metrics.f1_score(y, said, labels=range(K), average="macro", zero_division=0)
        assert solution("macro_f1")(y, said, K) == pytest.approx(theirs)
    for X, reference in cases("standardise_like"):
        theirs = preprocessing.StandardScaler().fit(reference).transform(X)
        assert solution("standardise_like")(X, reference) == pytest.approx(theirs)


def test_the_gradients_agree_with_finite_differences():
    def agree(cost, arrays, slopes):
        for i, slope in enumerate(slopes):
            measured = finite_differences(
                lambda at, i=i: cost(*arrays[:i], at, *arrays[i + 1 :]), arrays[i]
            )
            assert slope == pytest.approx(measured, abs=1e-6)

    *_, (X, y, *weights) = cases("bilinear_gradient")
    agree(
        lambda *w: -special.log_softmax(bilinear_scores(X, *w), axis=1)[range(len(y)), y].mean(),
        weights,
        solution("bilinear_gradient")(X, y, *weights),
    )
    *_, (X, Ws, bs) = cases("deep_forward")
    T, n, soft = np.tile([0.8, 0.2], (len(X), 1)), len(Ws), solution("soft_cross_entropy")
    layers = deep_forward(X, Ws, bs)
    dWs, dbs = solution("deep_backward")(layers, Ws, soft(layers[-1], T)[1])
    agree(lambda *w: soft(deep_forward(X, w[:n], w[n:])[-1], T)[0], Ws + bs, dWs + dbs)


def test_witten_bell_is_a_distribution():
    for tables, context, _, V in cases("witten_bell"):
        p = [solution("witten_bell")(tables, context, w, V) for w in range(V)]
        assert min(p) > 0
        assert sum(p) == pytest.approx(1)
