"""Lesson 2's practice problems, each solved from the numbers in its task, in their order."""

import re

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB


def laplace_likelihood(count, tokens, V):
    row = [count, tokens - count] + [0] * int(V - 2)
    return np.exp(MultinomialNB(alpha=1).fit([row, row], [0, 1]).feature_log_prob_[0, 0])


def naive_bayes_posterior(prior, fun, fun0, dull, dull0):
    rows = [[fun0, dull0, 1 - fun0 - dull0], [fun, dull, 1 - fun - dull]]
    model = MultinomialNB(alpha=1e-12, class_prior=[1 - prior, prior]).fit(rows, [0, 1])
    return model.predict_proba([[2, 1, 0]])[0, 1]


def naive_bayes_from_text(task):
    labels, texts = zip(*re.findall(r"(positive|negative): (.+)", task), strict=True)
    words = CountVectorizer().fit(texts)
    model = MultinomialNB(alpha=1).fit(words.transform(texts), labels)
    (test,) = re.findall("“(.+)”", task)
    assert words.transform([test]).max() == 2  # a word is repeated
    return model.predict_proba(words.transform([test]))[0, 1]


FROM_TEXT = {"naive_bayes_from_text": naive_bayes_from_text}
SOLVED = {
    "laplace_likelihood": laplace_likelihood,
    "naive_bayes_posterior": naive_bayes_posterior,
    "regularised_loss": lambda *v: v[4] + v[5] / 2 * np.linalg.norm(v[:3]) ** 2,
}
