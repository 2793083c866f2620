"""Lesson 2's contest between Naive Bayes and logistic regression, and what it says of templates."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

import lecture6 as l6
from lecture6 import datasets, explore
from lecture6.data.word_counts import REVIEW
from lecture6.exercises.lessons.lesson02.functions import prefixes
from tests.explore.audit import artist, drag

MODELS = ("Naive Bayes", "logistic regression")


def near(word):
    padded = f"###{word}###"
    gap = padded.index("_")
    return {str(offset): padded[gap + offset] for offset in (-3, -2, -1, 1, 2, 3)}


def vowels(split):
    data = datasets.missing_letters(split)
    return [near(word) for word in data.texts], np.array([c in "aeiou" for c in data.labels])


def curves(**controls):
    explorer = explore.missing_vowel(**controls)
    return [artist(explorer, name).get_ydata() for name in MODELS]


@pytest.mark.slow
def test_the_curves_and_the_answers_for_a_word_are_scikit_learns():
    (train, y), (dev, y_dev), coder = vowels("train"), vowels("dev"), DictVectorizer()
    explorer, X = explore.missing_vowel(word=" Sch_ol", m=1000), coder.fit_transform(train[:1000])
    shown = re.findall(r"= <b[^>]*>([\d.]+)</b>, so", explorer.caption.formula)
    for name, model, p in zip(MODELS, (MultinomialNB(), LogisticRegression()), shown, strict=True):
        accuracy = model.fit(X, y[:1000]).score(coder.transform(dev), y_dev)
        assert artist(explorer, name).get_ydata()[3] == pytest.approx(100 * accuracy, abs=0.3)
        expected = model.predict_proba(coder.transform(near("sch_ol")))[0, 1]
        assert float(p) == pytest.approx(expected, abs=0.02)
    assert artist(explorer, "baseline").get_ydata()[0] == pytest.approx(100 * np.mean(~y_dev))


@pytest.mark.slow
def test_logistic_regression_gains_more_from_more_features_and_more_words():
    (bayes_one, logistic_one), (bayes, logistic) = curves(reach=1), curves()
    assert logistic[-1] - logistic_one[-1] > bayes[-1] - bayes_one[-1] + 1.5
    assert logistic[-1] > bayes[-1] + 2.5
    assert bayes[-1] - bayes[3] < 1.5 < logistic[-1] - logistic[3]  # from 1,000 words on


@pytest.mark.slow
@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("reach", [1, 2, 3])
def test_logistic_regression_ends_ahead_and_the_curves_stay_on_their_axes(reach, pairs):
    bayes, logistic = both = curves(reach=reach, pairs=pairs)
    assert logistic[-1] > bayes[-1]
    assert 55 < np.min(both) < np.max(both) < 100


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_win_on_the_test_words_is_no_luck_whatever_the_smoothing(seed):
    (train, y), (test, y_test), coder = vowels("train"), vowels("test"), DictVectorizer()
    half = np.random.default_rng(seed).permutation(len(y))[::2]
    X, X_test = coder.fit_transform(train)[half], coder.transform(test)
    ours = l6.LogisticRegression(l2=1 / len(half)).fit(X, y[half]).predict(X_test) == y_test
    for alpha in (0.01, 1, 10):
        theirs = l6.NaiveBayes(alpha).fit(X, y[half]).predict(X_test) == y_test
        wins, losses = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
        assert binomtest(wins, wins + losses, alternative="greater").pvalue < 1e-6


def test_the_button_deals_words_on_which_the_models_disagree():
    explorer, dealt = explore.missing_vowel(), set()
    for _ in range(5):
        explorer.press("disagreement")
        dealt.add(explorer.word)
        assert sorted(re.findall(r"so a <b>(\w+)", explorer.caption.formula)) == [
            "consonant",
            "vowel",
        ]
        assert explorer.caption.note == ""
        explorer.press("reveal")
        assert re.search(explorer.word.replace("_", "[a-z]"), explorer.caption.note)
    assert len(dealt) == 5
    drag(explorer, (2.2, 70))
    assert explorer.m == 300


@pytest.mark.parametrize("word", ["", "school", "s__ool", "two w_rds", "caf_é"])
def test_a_word_without_just_one_gap_is_explained(word):
    assert "one _ for the gap" in explore.missing_vowel(word=word).caption.note


@pytest.mark.slow
def test_on_the_test_reviews_naive_bayes_is_as_accurate_and_far_too_confident():
    train, test = datasets.movie_reviews("train"), datasets.movie_reviews("test")
    features = l6.TextFeatures((1, 2))
    X, X_test = features.fit_transform(train.texts), features.transform(test.texts)
    bayes, logistic = (m.fit(X, train.labels) for m in (l6.NaiveBayes(), l6.LogisticRegression()))
    accuracy = bayes.score(X_test, test.labels)
    assert 0 <= accuracy - logistic.score(X_test, test.labels) < 0.025
    assert bayes.predict_proba(X_test).max(axis=1).mean() > accuracy + 0.1
    assert X.shape[1] > X.shape[0]
    assert np.median(X.sum(axis=0)) <= 3


def lessons_negation_template():
    cells = nbformat.read(Path(__file__).parents[2] / "notebooks" / "02_features.ipynb", 4).cells
    (source,) = [cell.source for cell in cells if cell.source.startswith("def negated")]
    exec(source, names := {"l6": l6})
    return names["negated"]


@pytest.mark.slow
def test_negation_just_mends_our_review_and_prefixes_raise_dev_accuracy():
    train, dev = datasets.movie_reviews("train"), datasets.movie_reviews("dev")
    ours, accuracy = [], []
    for templates in ([], [lessons_negation_template()], [prefixes]):
        features = l6.TextFeatures((1, 1), templates=templates)
        model = l6.TextClassifier(features, l6.LogisticRegression()).fit(train.texts, train.labels)
        ours.append(model.predict_proba([REVIEW])[0, 1])
        accuracy.append(model.score(dev.texts, dev.labels))
    assert ours[0] < 0.5 < ours[1] < 0.6
    assert accuracy[0] == pytest.approx(0.76, abs=0.005)
    assert accuracy[1] == pytest.approx(accuracy[0], abs=0.01)
    assert accuracy[2] > accuracy[0] + 0.015


def test_the_best_of_a_thousand_coins_gets_the_accuracy_on_its_card():
    labels = datasets.movie_reviews("dev").labels
    guesses = np.random.default_rng(0).random((1000, len(labels))) < 0.5
    accuracies = (guesses == labels).mean(axis=1)
    spread = f"from {accuracies.min():.0%} to {accuracies.max():.0%}"
    assert spread in l6.check("best_of_a_thousand").message
