"""The review behind a mark, for its tooltip."""

from collections.abc import Iterable
from functools import cache

from lecture6.authoring.caption import number
from lecture6.data import datasets
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.shared.landscape import reviews


def quote(*rows: int) -> str:
    """The first of these dev reviews that is fit to show a class, in quotation marks."""
    fit: Iterable[str] = filter(fit_to_project, (_texts()[row] for row in rows))
    return next((f"“{text}”" for text in fit), "(Its words are not fit for a projector.)")


def about_review(row: int) -> str:
    """A dev review's label, its one feature x, and its text."""
    label = "Positive" if reviews().y[row] else "Negative"
    return f"{label}, x = {number(reviews().x[row], 0)}: {quote(row)}"


@cache
def _texts() -> list[str]:
    return datasets.movie_reviews("dev").texts
