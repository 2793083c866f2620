"""The curves that cross in lesson 2: what the reader sees, and that they can be measured again."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from lecture6 import TextFeatures, datasets, explore
from lecture6.data import corpora, trained
from tests.explore.audit import artist, drag, tooltips
from tools import measure_curves

MODELS = ("Naive Bayes", "logistic regression")


def on_screen(explorer):
    return [artist(explorer, name).get_ydata() for name in MODELS]


def test_it_opens_without_showing_the_crossing():
    explorer = explore.learning_curves()
    bayes, logistic = on_screen(explorer)
    assert len(bayes) == len(logistic) == 1
    assert len(tooltips(explorer)) == 2
    assert "Naive Bayes is 3.0 points ahead" in explorer.caption.formula


def test_dragging_shows_the_curves_cross_and_later_with_bigrams():
    explorer = explore.learning_curves()
    drag(explorer, (100, 80), (2200, 80))
    assert explorer.m == 2000
    assert "about level" in explorer.caption.formula
    drag(explorer, (2000, 80), (22_000, 80))
    bayes, logistic = on_screen(explorer)
    assert [round(logistic[-1]), round(bayes[-1])] == [89, 86]
    assert (logistic > bayes).tolist() == [False] * 4 + [True] * 4
    explorer.set(features="+ bigrams")
    bayes, logistic = on_screen(explorer)
    assert (logistic > bayes).tolist() == [False] * 5 + [True] * 3
    assert [round(logistic[-1]), round(bayes[-1])] == [91, 89]
    assert "logistic regression is" in explorer.caption.formula
    low, high = explorer.figure.axes[0].get_ylim()
    assert low < min(*bayes, *logistic) < max(*bayes, *logistic) < high


@pytest.mark.slow
@pytest.mark.parametrize(("features", "sizes"), [("words", [100, 5000]), ("+ bigrams", [100])])
def test_the_tool_measures_the_stored_points_again(features, sizes):
    stored = trained.learning_curves()
    assert stored["sizes"] == list(measure_curves.SIZES)
    again = measure_curves.curves(measure_curves.FEATURES[features], sizes)
    for name in MODELS:
        points = dict(zip(stored["sizes"], stored["accuracy"][features][name], strict=True))
        assert again[name] == pytest.approx([points[m] for m in sizes], abs=0.002)


@pytest.mark.slow
def test_the_tool_chooses_on_the_dev_rows_and_agrees_with_scikit_learn():
    reviews, train = datasets.movie_reviews(), np.arange(5000, 6500)
    X, y = TextFeatures((1, 1)).fit_transform(reviews.texts), np.array(reviews.labels)
    kept = X[:, np.flatnonzero(X[train].sum(axis=0) >= 2)]
    expected = []
    for models in (
        [MultinomialNB(alpha=alpha) for alpha in (0.1, 0.3, 1, 3, 10)],
        [LogisticRegression(C=1 / (l2 * len(train))) for l2 in (0.001, 0.01, 0.1, 1)],
    ):
        dev = [m.fit(kept[train], y[train]).score(kept[3000:5000], y[3000:5000]) for m in models]
        expected.append(models[np.argmax(dev)].score(kept[:3000], y[:3000]))
    assert measure_curves.accuracies(X, y, train) == pytest.approx(expected, abs=0.003)


@pytest.mark.slow
def test_the_sentences_hold_less_text_than_a_thousand_reviews_and_naive_bayes_leads_on_them():
    train, dev = datasets.movie_reviews("train"), datasets.movie_reviews("dev")
    whole = [len(text.split()) for text, _ in corpora.reviews("imdb")]
    assert sum(len(text.split()) for text in train.texts) < 1000 * np.mean(whole)
    words = TextFeatures(ngrams=(1, 1))
    X, X_dev = words.fit_transform(train.texts), words.transform(dev.texts)
    bayes, logistic = (
        model.fit(X, train.labels).score(X_dev, dev.labels)
        for model in (MultinomialNB(), LogisticRegression(C=1 / (0.001 * len(train.texts))))
    )
    assert 0 < bayes - logistic < 0.03
