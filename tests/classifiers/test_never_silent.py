"""Ordinary slips with a model give a good result, a warning or an error, and lose nothing."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_wine
from sklearn.utils.estimator_checks import check_estimator

import lecture6 as l6
from lecture6.classifiers import mlp
from lecture6.classifiers.mlp import mlp_cost_and_gradient
from lecture6.text.vocabulary import Vocabulary

KINDS = [l6.LogisticRegression, l6.SoftmaxRegression, l6.NaiveBayes, l6.MLP]
each_kind = pytest.mark.parametrize("kind", KINDS)
TEXTS, LABELS = ["a good film", "a bad film", "good fun", "bad plot"] * 3, [1, 0, 1, 0] * 3
SENTENCES = [text.split() for text in TEXTS]


def quick(kind, **settings):
    return kind(epochs=30, **settings) if kind is l6.MLP else kind(**settings)


def table():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.poisson(2, (80, 3)), columns=["a", "b", "c"])
    return X, (X.a > X.c).astype(int)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, lambda X: X * 1e-7])
def test_the_mlp_learns_features_of_very_unequal_size(form):
    X, y = load_wine(return_X_y=True)
    assert l6.MLP(epochs=100).fit(form(X[::2]), y[::2]).score(form(X[1::2]), y[1::2]) > 0.9


@each_kind
def test_a_model_no_better_than_the_majority_says_so_and_a_better_one_is_quiet(kind):
    with pytest.warns(UserWarning, match='majority class \\(90%\\). Try class_weight="balanced"'):
        quick(kind).fit(np.ones((50, 2)), np.arange(50) < 5)
    with warnings.catch_warnings(action="error"):
        quick(kind).fit(*table())


@each_kind
def test_columns_are_matched_by_name_even_after_saving(kind, tmp_path):
    X, y = table()
    l6.save(quick(kind).fit(X, y), tmp_path / "m.model")
    model = l6.load(tmp_path / "m.model")
    assert np.array_equal(
        model.predict_proba(X[["c", "a", "b"]]), model.predict_proba(X.to_numpy())
    )
    with pytest.raises(ValueError, match="no column 'b'"):
        model.predict(X.rename(columns={"b": "d"}))


@each_kind
def test_measurements_as_labels_are_refused(kind):
    with pytest.raises(ValueError, match="50 different continuous values"):
        kind().fit(np.eye(50), np.random.default_rng(0).random(50))


def test_half_stars_are_classes_and_a_label_for_each_row_gives_a_warning():
    assert len(l6.NaiveBayes().fit(np.eye(10), np.arange(1, 11) / 2).classes_) == 10
    with pytest.warns(UserWarning, match="50 different labels"):
        l6.NaiveBayes().fit(np.eye(50), np.arange(50))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: l6.MLP(seed=-1).fit(*table()), "seed was -1"),
        (lambda: l6.LogisticRegression(seed=0.5).fit(*table()), "seed was 0.5"),
        (lambda: l6.SoftmaxRegression(batch_size=0).fit(*table()), "batch_size was 0"),
        (lambda: l6.TextClassifier(l6.MLP(), l6.TextFeatures()).fit(TEXTS, LABELS), "features was"),
        (lambda: l6.TextClassifier(l6.TextFeatures(), l6.MLP).fit(TEXTS, LABELS), "classifier was"),
        (lambda: l6.NaiveBayes(class_weight=np.ones(2)).fit(*table()), "if not a dictionary"),
        (lambda: l6.NaiveBayes().fit(np.eye(2), [["a"], ["a", "b"]]), "one label for each"),
        (lambda: l6.TextFeatures(templates=["sufix"]).extract("good"), "was 'sufix'"),
        (lambda: l6.TextFeatures(templates=None).fit(TEXTS), "templates was None"),
        (lambda: l6.TextFeatures().fit(None), "texts was a NoneType"),
        (lambda: l6.TextFeatures().fit({"text": TEXTS}), "texts was a dict"),
        (lambda: Vocabulary(["a"]).encode("a b"), "tokens was 'a b'"),
        (lambda: Vocabulary(["a"]).windows(SENTENCES, -1), "k was -1"),
        (lambda: Vocabulary(["a"]).context(["a"], 1.5), "k was 1.5"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def fitted():
    """Each kind of model, a change of settings, its training data, and what it predicts."""
    counts = {"ngrams": (2, 2), "binary": False, "templates": ["character"]}
    both = l6.TextClassifier(l6.TextFeatures(), l6.MLP(epochs=30))
    language = l6.NeuralNGram(1, 4, 4, min_count=1, epochs=3)
    words = lambda model: list(model.next_word(["a"]).values())  # noqa: E731
    return [
        (quick(l6.MLP), {"activation": "relu"}, table(), lambda m: m.predict_proba(table()[0])),
        (l6.TextFeatures(), counts, (TEXTS,), lambda m: m.transform(["good good fun"]).toarray()),
        (both, {"features__ngrams": (2, 2)}, (TEXTS, LABELS), lambda m: m.predict_proba(TEXTS)),
        (language, {"activation": "relu"}, (SENTENCES,), words),
        (l6.CountNGram(min_count=1), {"n": 1, "smoothing": "mle"}, (SENTENCES,), words),
    ]


@pytest.mark.parametrize("case", range(5))
def test_new_settings_wait_for_the_next_fit(case, tmp_path):
    model, settings, data, predict = fitted()[case]
    before = predict(model.fit(*data))
    model.set_params(**settings)
    assert model.get_params().items() >= settings.items()
    l6.save(model, tmp_path / "m.model")
    assert np.array_equal(predict(model), before)
    assert np.array_equal(predict(l6.load(tmp_path / "m.model")), before)
    afresh = fitted()[case][0].set_params(**settings).fit(*data)
    assert np.array_equal(predict(model.fit(*data)), predict(afresh))
    assert not np.array_equal(predict(model), before)


@pytest.mark.parametrize(
    ("case", "settings", "data"),
    [
        (0, {"update": "sgd", "rate": 1e200, "activation": "relu"}, None),
        (1, {"min_count": 99}, None),
        (2, {}, (["other words here"] * 4, [1] * 4)),
        (3, {"update": "sgd", "rate": 1e30, "activation": "relu"}, None),
        (4, {"n": 0}, None),
    ],
)
def test_a_refit_that_raises_leaves_the_earlier_model_whole(case, settings, data):
    model, _, good, predict = fitted()[case]
    before = predict(model.fit(*good))
    with pytest.raises(ValueError):
        model.set_params(**settings).fit(*data or good)
    assert np.array_equal(predict(model), before)


def test_on_wide_sparse_features_a_step_is_the_dense_gradients_step():
    X = sparse.random_array((40, 2000), density=0.005, rng=0, format="csr")
    y = np.arange(40) % 2
    model = l6.MLP((3,), l2=0, update="sgd", rate=0.5, batch_size=7)
    steps = model.steps(X, y)
    before = [values.copy() for values in model.theta]
    batch = next(steps).batch
    gradients = mlp_cost_and_gradient(before, X.toarray()[batch], y[batch], "tanh")[1]
    for old, new, gradient in zip(before, model.theta, gradients, strict=True):
        assert np.allclose(new, old - 0.5 * gradient)


def test_long_training_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(mlp, "PATIENCE", 0)
    quick(l6.MLP).fit(*table())
    assert not capsys.readouterr().err
    l6.MLP(epochs=400).fit(*table())
    assert "1200/1200" in capsys.readouterr().err


EXPECTED_FAILURES = {
    "check_dont_overwrite_parameters": "the weights have the lecture's names, w and b, with no _",
    "check_estimators_unfitted": "the error is our own class, as we do not need scikit-learn",
    "check_dtype_object": "a dictionary inside X gives a ValueError with advice, not a TypeError",
    "check_supervised_y_2d": "a column of labels is accepted without scikit-learn's own warning",
}
FOR_COUNTS = {"check_class_weight_classifiers": "it gives Naive Bayes negative features"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@each_kind
def test_scikit_learns_own_checks(kind):
    results = check_estimator(quick(kind), on_fail=None, on_skip=None)
    failed = {result["check_name"] for result in results if result["status"] == "failed"}
    assert failed == {*EXPECTED_FAILURES, *(FOR_COUNTS if kind is l6.NaiveBayes else ())}
    assert sum(result["status"] == "passed" for result in results) >= 50
