"""Which built-in reviews an explorer may quote to a class. The rest still count in every score."""

import re

# Crude reviews, and jokes about race or accents, that the lessons' models get most wrong.
_UNFIT = re.compile(
    r"\b(farts|crap|bitch|nude|naked|sex\w*|erotic\w*|apartheid"
    r"|lika da accents|chatty black man|fists a bull|amoses and andys)\b"
)


def fit_to_project(review: str) -> bool:
    """Whether a built-in review is free of what we know should not be on a projector."""
    return not _UNFIT.search(review)
