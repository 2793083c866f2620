"""Naive Bayes against logistic regression, on words with a letter missing."""

import re

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import sigmoid
from lecture6.authoring import (
    Caption,
    Explorer,
    Ladder,
    Pointer,
    Slider,
    Text,
    Toggle,
    button,
    drawing,
)
from lecture6.authoring.caption import html, lines, number, short, symbol, table
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson02._independence import MODELS
from lecture6.explore.lesson02._vowels import SIZES, Trained, neighbours, trained, words


class MissingVowel(Explorer):
    """Is the missing letter a vowel? Type a word, and compare two classifiers' answers.

    The curves show their dev accuracy as the training set grows.
    """

    size = (500, 300)
    rebuild_on = ("reach", "pairs")
    word = Text("word with a gap _", "gov_rnment", symbol="x")
    m = Ladder("training words", SIZES[-1], SIZES)
    reach = Slider("letters each side", 3, 1, 3, 1, symbol="x")
    pairs = Toggle("pairs of letters", False)
    _revealed = ""  # the word whose letter the reader has asked to see

    def setup(self, figure: Figure) -> None:
        self.progress("Training…")
        self._trained = trained(self.reach, self.pairs)
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-0.4, len(SIZES) - 0.6), ylim=(55, 100))
        axes.set(xlabel="training words", ylabel="dev accuracy (%)")
        axes.set_xticks(range(0, len(SIZES), 2), [f"{m:,}" for m in SIZES[::2]])
        axes.grid(axis="y", linewidth=0.5)
        for k, (name, style) in enumerate(MODELS.items()):
            scores = [100 * self._trained[m][k].right.mean() for m in SIZES]
            axes.plot(scores, label=name, gid=name, **style)
            tips = [f"{name}, {m:,} words: {s:.1f}%" for m, s in zip(SIZES, scores, strict=True)]
            drawing.tooltips(axes, range(len(SIZES)), scores, tips)
        baseline = 100 * (1 - words("dev")[2].mean())
        axes.axhline(baseline, color=GREY, lw=1.2, ls="--", gid="baseline")
        axes.text(len(SIZES) - 1.3, baseline + 1, "always say “consonant”", ha="right", color=GREY)
        figure.legend(loc="outside upper center", ncols=2)

    def draw(self) -> Caption:
        drawing.band(self._axes, SIZES.index(self.m), SYMBOLS["x"])
        bayes, logistic = models = self._trained[self.m]
        description = (
            f"With {self.m:,} training words, Naive Bayes gets {bayes.right.mean():.1%} of the dev "
            f"words right, and logistic regression {logistic.right.mean():.1%}."
        )
        differ = bayes.right != logistic.right
        contest = html(
            "They disagree on {:,} dev words. Naive Bayes is right on <b>{:,}</b> of them, "
            "and logistic regression on <b>{:,}</b>.",
            differ.sum(),
            *(model.right[differ].sum() for model in models),
        )
        word = self.word.strip().lower()
        if not re.fullmatch("[a-z]*_[a-z]*", word):
            note = "Type one word in the letters a to z, with one _ for the gap, as in sch_ol."
            why = f"“{short(word)}” is not a word with one gap."
            return Caption(lines(why, "", contest), description, note)

        found = neighbours(word, self.reach, self.pairs)
        columns = [_contributions(model, found) for model in models]
        answers = [_answer(name, sum(column)) for name, column in zip(MODELS, columns, strict=True)]
        rows = [
            (symbol("x", name), *map(number, weights))
            for name, *weights in zip([*found, "bias"], *columns, strict=True)
        ]
        panel = table(["Weight of", "Naive Bayes", "Logistic"], rows)
        note = _truth(word) if self._revealed == self.word else ""
        return Caption(lines(*answers, contest), description, note, panel)

    @button("A word they disagree on")
    def disagreement(self) -> None:
        """Move to the next dev word that one model gets right and the other wrong."""
        bayes, logistic = self._trained[self.m]
        texts = words("dev")[0]
        disputed = list(dict.fromkeys(np.array(texts)[bayes.right != logistic.right].tolist()))
        place = disputed.index(self.word) + 1 if self.word in disputed else 0
        self.move(word=disputed[place % len(disputed)])

    @button("Reveal")
    def reveal(self) -> None:
        """Show the missing letter, if the word is in the dev set."""
        self._revealed = self.word

    def pointer(self, event: Pointer) -> None:
        self.move(m=SIZES[round(event.x)])


def _contributions(model: Trained, found: list[str]) -> list[float]:
    """Each feature's weight and then the bias, rounded as shown, so that they add up on paper."""
    return [round(w, 2) for w in (*(model.weights.get(name, 0) for name in found), model.bias)]


def _answer(name: str, z: float) -> str:
    working = "{}: {:p} = σ({:z}) = {:p}, so a <b>{}</b>"
    return html(working, name, "P(vowel)", z, sigmoid(z), "vowel" if z > 0 else "consonant")


def _truth(word: str) -> str:
    texts, letters, _ = words("dev")
    hidden = sorted({letter for text, letter in zip(texts, letters, strict=True) if text == word})
    whole = " or ".join(f"“{word.replace('_', letter)}”" for letter in hidden)
    return f"In the dev set, this word is {whole}." if whole else "This word is not in the dev set."
