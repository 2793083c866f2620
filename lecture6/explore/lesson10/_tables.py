"""The workbench's tables. Each shows a file's words only through `html` and `table`, as text."""

import numpy as np
from markupsafe import Markup

from lecture6._support.wording import count
from lecture6.authoring.caption import html, short, table
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.lesson10._comparison import Comparison, Result
from lecture6.metrics import report

MOST_ROWS = 30
_OVERRULE = "To change how a file is read, use the options box under More settings."


def overview(found: Comparison, said: str) -> Markup:
    """The classes' sizes, the reader's notes (less those already `said`), and the first texts."""
    data, tested = found.data, np.bincount(found.y, minlength=len(found.names))
    rows = [
        [_named(found, k), f"{(a + b) / len(data):.0%}", f"{a:,}", f"{b:,}"]
        for k, (a, b) in enumerate(zip(found.sizes[:MOST_ROWS], tested, strict=False))
    ]
    first = [
        [html("<b>{}</b> {}", short(data.name(label), 16), _quoted(text, 90))]
        for text, label in zip(data.texts[:4], data.labels, strict=False)
    ]
    return Markup().join(
        [
            table(["class", "share", "train", "test"], rows),
            _more(found),
            *(
                html("<div><i>{}</i></div>", note)
                for note in data.notes[:MOST_ROWS]
                if note not in said
            ),
            html("<div><i>{}</i></div>", _OVERRULE) if data.notes else "",
            table(["The first texts"], first),
        ]
    )


def by_class(found: Comparison, result: Result) -> Markup:
    """Each class's precision, recall and F₁."""
    scores = report(found.y, result.predicted)
    rows = [
        [_named(found, k), *(f"{score:.0%}" for score in three)]
        for k, *three in zip(
            scores.classes, scores.precision, scores.recall, scores.f1, strict=True
        )
    ]
    return table(["class", "precision", "recall", "F₁"], rows[:MOST_ROWS]) + _more(found)


def top_features(found: Comparison, result: Result) -> Markup:
    """Each class's most telling features."""
    rows = [
        [
            html("<b>{}</b><br>", _named(found, k))
            + html(" · ").join(_quoted(found.features.names[j], 24) for j in columns)
        ]
        for k, columns in enumerate(result.strongest[:MOST_ROWS])
    ]
    return table(["Features that, alone, most suggest a class"], rows) + _more(found)


def worst_mistakes(found: Comparison, result: Result, is_sample: bool) -> Markup:
    """The test texts whose true class got the least probability.

    The sample's unfit reviews are counted but not quoted. Nothing of a user's own is left out.
    """
    quotable = (i for i in result.mistakes if not is_sample or fit_to_project(found.test.texts[i]))
    rows = [
        [
            html(
                "<b>{}</b>, taken for {} ({:.0%} sure)<br>{}",
                short(found.names[found.y[i]], 16),
                short(found.names[result.predicted[i]], 16),
                result.sureness[i],
                _quoted(found.test.texts[i], 2000),
            )
        ]
        for i in list(quotable)[:5]
    ]
    heading = count(len(result.mistakes), "mistake")
    return table([f"{heading}, worst first" if rows else heading], rows)


def _named(found: Comparison, k: int) -> str:
    """With many classes or long names, the confusion matrix goes by these numbers."""
    return f"{short(found.names[k], 20)} ({k})"


def _quoted(text: str, width: int) -> Markup:
    return html("“<bdi>{}</bdi>”", short(text, width))  # bdi: it may run from right to left


def _more(found: Comparison) -> Markup:
    more = len(found.names) - MOST_ROWS
    return html("<div>and {:,} more</div>", more) if more > 0 else Markup()
