"""From a file of labelled texts to three tested classifiers."""

from collections.abc import Collection
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.wording import count
from lecture6.authoring import Caption, Choice, Text, Toggle, button
from lecture6.authoring.caption import html, lines, short
from lecture6.classifiers.text_classifier import TextClassifier
from lecture6.data import datasets
from lecture6.data.export import write_csv
from lecture6.data.reading.read_labelled import read_labelled
from lecture6.data.saved_models import save
from lecture6.data.word_counts import REVIEW
from lecture6.explore.lesson10 import _charts, _tables
from lecture6.explore.lesson10._bench import Bench, download, written
from lecture6.explore.lesson10._comparison import MODELS, Comparison
from lecture6.explore.lesson10._source import InMemory, Source
from lecture6.explore.shared.own_data import as_labelled


class Workbench(Bench):
    """Upload labelled texts, or give a path or `data=`, and compare three classifiers on them.

    It shows their accuracy, precision, recall and F₁ beside the majority baseline's, their
    mistakes, their features and the code, and saves predictions and models.
    A few of the sample's reviews, unfit for a classroom, are never quoted as mistakes.
    """

    size = (520, 290)
    rebuild_on = ("model", "seed", "balanced")
    text = Text("a new text to classify", REVIEW)
    model = Choice("model", "regression", MODELS, labels={"regression": "logistic regression"})
    show = Choice(
        "show", "data", ["data", "scores by class", "top features", "worst mistakes", "code"]
    )
    seed = Choice("split", 0, range(10))
    balanced = Toggle("class weights", False, folded=True)
    _reader = staticmethod(read_labelled)
    _offered = REVIEW  # the text that we put in the box, which may be replaced

    @staticmethod
    def _sample() -> InMemory:
        line = "data = l6.datasets.movie_reviews('dev')"
        return InMemory("the sample of reviews", datasets.movie_reviews("dev"), line)

    def _prepare(self, data: Any) -> None:
        self._found = Comparison(as_labelled(data), self.seed, self.progress, self.balanced)

    def _take(self, source: Source) -> None:
        super()._take(source)
        if self.text == self._offered and not self._is_sample():
            self._values |= self._checked({"text": short(self._found.test.texts[0], 100)})
            self._offered = self.text

    def _changed(self, names: Collection[str]) -> None:
        super()._changed(names)
        if (self._found.seed, self._found.balanced) != (self.seed, self.balanced):
            self._train_on(self._found.data)

    @button("Save predictions")
    def save_predictions(self) -> tuple[str, bytes]:
        """The test texts, with their labels and the chosen model's, as CSV."""
        found, result = self._found, self._found.results[self.model]
        rows = [
            (text, found.names[y], found.names[k], round(float(p), 4))
            for text, y, k, p in zip(
                found.test.texts, found.y, result.predicted, result.sureness, strict=True
            )
        ]
        heads = ["text", "label", "predicted", "probability"]
        return download("predictions.csv", lambda path: write_csv(path, heads, rows))

    @button("Save model")
    def save_model(self) -> tuple[str, bytes]:
        """The chosen model with its features, as a file for `lecture6.load`."""
        model = TextClassifier(self._found.features, self._found.results[self.model].model)
        return download("classifier.model", lambda path: save(model, path))

    def setup(self, figure: Figure) -> None:
        bars, matrix = figure.subplots(1, 2, width_ratios=[5, 2])
        _charts.draw_scores(bars, self._found, self.model)
        _charts.draw_confusion(matrix, self._found, self.model)

    def draw(self) -> Caption:
        found, result = self._found, self._found.results[self.model]
        x = found.features.transform([self.text])
        p = result.model.predict_proba(x)[0]
        likeliest = [
            html("P(<bdi>{}</bdi>) = {:p}", short(found.names[k], 14), p[k])
            for k in np.argsort(-p, kind="stable")[:3]
        ]
        weighted = " with class weights" if found.balanced else ""
        formula = lines(
            html(
                "<bdi>{}</bdi>: {} to train on, {:,} to test on, {}",
                short(self._source.name, 30),
                count(len(found.train), "text"),
                len(found.test),
                count(len(found.features.names), "feature"),
            ),
            html("{}{} on the new text: {}", self._title(), weighted, html(", ").join(likeliest)),
        )
        accuracy, f1 = (
            ", ".join(
                f"{name.split(' baseline')[0]} {scores[score]:.0%}"
                for name, scores in _charts.all_scores(found).items()
            )
            for score in ("accuracy", "F₁")
        )
        tested = count(len(found.test), "test text")
        description = (
            f"Accuracy on {tested} from {short(self._source.name, 30)}: {accuracy}. "
            f"F₁, {_charts.scope(found)}: {f1}."
        )
        note = "" if x.nnz else "No word of the new text is a feature."
        return self._caption(formula, description, note, self._panel())

    def _title(self) -> str:
        if self.model != "regression":
            return str(self.model)
        return "Logistic regression" if len(self._found.names) == 2 else "Softmax regression"

    def _warnings(self) -> list[str]:
        found, said = self._found, [*super()._warnings()]
        if found.duplicates:
            share = f"{found.duplicates:,} of {len(found.test):,}"
            said.append(f"Test texts that are also in training: {share}. They flatter the scores.")
        if len(found.test) < 30:
            said.append("With so few test texts, the scores are mostly luck.")
        return said + self._doubts()

    def _doubts(self) -> list[str]:
        """What the chosen model's accuracy hides."""
        found, result = self._found, self._found.results[self.model]
        scores, baseline = result.scores, found.baseline["accuracy"]
        rare = min(np.unique(found.y), key=lambda k: found.sizes[k])
        hits, size = np.sum(result.predicted[found.y == rare] == rare), np.sum(found.y == rare)
        if found.sizes.max() >= 3 * found.sizes[rare] and hits / size < scores["accuracy"] - 0.15:
            advice = "" if found.balanced else " Try class weights, under More settings."
            return [
                f"Accuracy misleads here: the baseline gets {baseline:.0%}, and this model finds "
                f"only {hits:,} of the {size:,} “{short(found.names[rare])}”.{advice}"
            ]
        if scores["accuracy"] <= baseline and scores["F₁"] <= found.baseline["F₁"]:
            return ["This model is no better than the baseline. Check the labels, or add texts."]
        return []

    def _panel(self) -> str:
        found, result = self._found, self._found.results[self.model]
        if self.show == "data":
            return _tables.overview(found, said=" ".join(self._alerts))
        if self.show == "scores by class":
            return _tables.by_class(found, result)
        if self.show == "top features":
            return _tables.top_features(found, result)
        if self.show == "worst mistakes":
            return _tables.worst_mistakes(found, result, self._is_sample())
        return self._script(
            f"train, test = split(data, seed={found.seed})",
            f"features = {written(found.features)}",
            f"classifier = {written(result.model)}",
            "model = l6.TextClassifier(features, classifier)",
            "model.fit(train.texts, train.labels)",
            "predicted = model.predict(test.texts)",
            "print(l6.metrics.report(test.labels, predicted))",
            imports="from lecture6.data.split import split\n",
        )
