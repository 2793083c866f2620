"""The review behind a mark, for its tooltip."""

from collections.abc import Iterable
from functools import cache

from lecture6.data import datasets
from lecture6.data.word_filter import fit_to_project


def quote(*rows: int) -> str:
    """The first of these dev reviews that is fit to show a class, in quotation marks."""
    fit: Iterable[str] = filter(fit_to_project, (_texts()[row] for row in rows))
    return next((f"“{text}”" for text in fit), "(Its words are not fit for a projector.)")


@cache
def _texts() -> list[str]:
    return datasets.movie_reviews("dev").texts
