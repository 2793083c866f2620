"""The classifiers that this lesson evaluates, as their scores for the dev texts."""

from lecture6._support.inputs import Array
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.explore.shared.texts import Texts, log_odds

MODELS = ("logistic regression", "Naive Bayes")


def dev_scores(texts: Texts, model: str, m: int | None = None) -> Array:
    """The logit z of each dev text, from words and bigrams in the first m training texts."""
    if (model, m) not in texts.results:
        features, X = texts.bag(2)
        if model == "Naive Bayes":
            w, b = log_odds(NaiveBayes().fit(X[:m], texts.y[:m]))
        else:
            regression = LogisticRegression().fit(X[:m], texts.y[:m])
            w, b = regression.w, regression.b
        texts.results[model, m] = features.transform(texts.dev.texts) @ w + b
    return texts.results[model, m]
