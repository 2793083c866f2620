"""Every model of lessons 8 and 9, at one task: to predict the next word of the addresses."""

from math import inf
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from lecture6.authoring import Caption, Choice, Explorer, Pointer, Slider, Text, Toggle, drawing
from lecture6.authoring.caption import html, lines, number, short, table
from lecture6.authoring.theme import FAINT, GREY, INK, SYMBOLS
from lecture6.explore.lesson09 import _guesses
from lecture6.explore.lesson09._guesses import ENTRIES
from lecture6.explore.shared.corpus import unknown_note
from lecture6.text.tokens import tokenize
from lecture6.text.vocabulary import UNKNOWN


class Look(NamedTuple):
    """The table is the picture's legend, so a model has its marker as a character too."""

    label: str
    colour: str
    marker: str
    character: str


MODELS = {
    "counts": Look("plain counts", GREY, "x", "×"),
    "add-alpha": Look("add-α", SYMBOLS["loss"], "v", "▼"),
    "kneser-ney": Look("Kneser-Ney", INK, "s", "■"),
    "linear": Look("no hidden layer", SYMBOLS["b"], "D", "◆"),
    "hidden": Look("hidden layer", SYMBOLS["x"], "o", "●"),
    "one-hot": Look("one-hot input", SYMBOLS["w"], "^", "▲"),
    "mixture": Look("mixture", SYMBOLS["p"], "*", "★"),
}
COUNTING, NETWORKS = list(MODELS)[:3], list(MODELS)[3:]
LONGEST = len(ENTRIES) - 1


class Scoreboard(Explorer):
    """Drag the length of the context, compare the models' test scores, and read their guesses.

    `networks=False` is lesson 8's board, which has only the models that count.
    """

    size = (360, 300)
    rebuild_on = ("networks", "plot")
    networks = Toggle("networks", True, hidden=True)
    k = Slider("context k", 3, 0, LONGEST, 1)
    last = Choice(
        "models up to",
        "mixture",
        NETWORKS,
        labels={name: MODELS[name].label for name in NETWORKS},
        when={"networks": [True]},
    )
    plot = Choice("plot", "perplexity", ["perplexity", "size"], when={"networks": [True]})
    text = Text("begin a sentence", "")

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-0.25, LONGEST + 0.25), xticks=range(LONGEST + 1))
        axes.set_xlabel("words of context k")
        if self.plot == "size":
            axes.set(ylim=(0, 1.8e6), ylabel="counts or parameters")
            axes.yaxis.set_major_formatter(EngFormatter(sep=""))
            return
        axes.set_ylabel("test perplexity")
        if self.networks:  # close up, since the best models differ by only a few points
            axes.set_ylim(45, 89)
        else:
            axes.set(yscale="log", ylim=(40, 2200), yticks=[50, 100, 200, 500, 1000, 2000])
            drawing.log_ticks(axes.yaxis)

    def draw(self) -> Caption:
        shown = COUNTING + NETWORKS[: NETWORKS.index(self.last) + 1] * self.networks
        names = [name for name in shown if name in ENTRIES[self.k]]
        for name in names:
            self._curve(name)
        self._axes.axvline(self.k, color=FAINT, zorder=1)
        _, near_the_top = (self._axes.transAxes - self._axes.transData).transform((0, 0.96))
        drawing.handle(self._axes, self.k, near_the_top)

        scores = [_value(name, self.k, "perplexity") for name in names]
        columns: dict[str, list[Any]] = {
            "model": [_name(MODELS[name]) for name in names],
            "perplexity": [number(score, 1) for score in scores],
        }
        if self.networks:
            columns["size"] = [f"{_value(name, self.k, 'size'):,}" for name in names]
        tokens, note = tokenize(self.text), ""
        evidence = "Begin a sentence, to see each model guess the next word."
        if tokens:
            vocabulary = _guesses.vocabulary()
            context = [vocabulary.words[i] for i in vocabulary.context(tokens, self.k)]
            columns["best guess"] = [_guess(name, context) for name in names]
            evidence = _evidence(context)
            note = unknown_note(tokens[max(len(tokens) - self.k, 0) :], vocabulary)

        rows = zip(*columns.values(), strict=True)
        panel = html(
            '{}<p style="margin:8px 5px">{}</p>',
            table(list(columns), rows, lit=scores.index(min(scores))),
            self._what_is_missing(names),
        )
        unseen = ENTRIES[self.k]["counts"]["unseen"]
        gaps = html("Test {}-grams never seen in training: <b>{:.0%}</b>", self.k + 1, unseen)
        listed = (f"{MODELS[n].label} {number(s, 1)}" for n, s in zip(names, scores, strict=True))
        description = f"With k = {self.k}, the test perplexities are: {', '.join(listed)}."
        return Caption(lines(gaps, evidence), description, note, panel)

    def _what_is_missing(self, names: list[str]) -> str:
        remarks = []
        if self.networks and self.k == 0:
            remarks.append("A network needs at least one word of context.")
        if _value("add-alpha", self.k, self.plot) > self._axes.get_ylim()[1]:
            remarks.append("Add-α is off the top of the picture.")
        if "one-hot" in names and self.text.strip():
            remarks.append("The one-hot network is too large to include, so it cannot guess.")
        return " ".join(remarks)

    def pointer(self, event: Pointer) -> None:
        self.move(k=event.x)

    def _curve(self, name: str) -> None:
        """A curve ends at k, to keep the rest a surprise, unless lesson 8 has shown it already."""
        end = LONGEST if self.networks and name in COUNTING else self.k
        look, ks = MODELS[name], [k for k in range(end + 1) if name in ENTRIES[k]]
        heights = [_value(name, k, self.plot) for k in ks]
        tip = look.label + ", k = {x}: " + ("{y:,.0f}" if self.plot == "size" else "{y:,.1f}")
        style: dict[str, Any] = {"color": look.colour, "marker": look.marker, "ms": 7, "lw": 2}
        drawing.curve(self._axes, ks, heights, name, tip, **style)

    def _page_spec(self) -> dict[str, Any]:
        """Lesson 8's board leaves out the controls that belong to lesson 9."""
        spec = super()._page_spec()
        return spec | {"controls": [c for c in spec["controls"] if self.networks or not c["when"]]}


def _value(name: str, k: int, measure: str) -> float:
    return ENTRIES[k][name][measure] or inf


def _name(look: Look) -> str:
    return html('<b style="color:{}">{}\u00a0{}</b>', look.colour, look.character, look.label)


def _guess(name: str, context: list[str]) -> str:
    """The likeliest word that the model can name, which <unk> is not, and its probability."""
    if name == "one-hot":
        return "—"
    p, vocabulary = _guesses.next_word(name, context), _guesses.vocabulary()
    p[vocabulary.numbers[UNKNOWN]] = 0
    if (p[:-1] == p[0]).all():
        return "no idea"
    return html("<b>{}</b> {:.2f}", short(vocabulary.words[p.argmax()], 12), p.max())


def _evidence(context: list[str]) -> str:
    if not context:
        return html("With no context, every guess is the commonest word.")
    times = _guesses.concordance().following(context).sum()
    words = " ".join(context)
    return html("Times that “{}” occurs in the training text: <b>{:,}</b>", words, times)
