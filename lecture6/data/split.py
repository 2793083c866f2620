"""Setting aside some texts to tune and test on."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from lecture6._support.inputs import check_number, check_share
from lecture6.data.labelled import LabelledTexts
from lecture6.text.tokens import tokenize


def split(
    data: LabelledTexts, test_share: float = 0.2, seed: int = 0
) -> tuple[LabelledTexts, LabelledTexts]:
    """(train, test), shuffled, with about `test_share` of each class in test.

    Every class is in both parts, except that a class with a single example is only in train.
    """
    check_number("test_share", test_share, above=True)
    check_share("test_share", test_share, below=True)
    check_number("seed", seed, whole=True)
    order = np.random.default_rng(seed).permutation(len(data)).tolist()
    classes = defaultdict(list)
    for row in order:
        classes[data.labels[row]].append(row)
    held = set()
    for rows in classes.values():
        held.update(rows[: min(max(1, round(test_share * len(rows))), len(rows) - 1)])
    if not held:
        raise ValueError("data has no class with two examples, so none can be tested. Add more.")

    def part(rows: list[int]) -> LabelledTexts:
        texts, labels = [data.texts[i] for i in rows], [data.labels[i] for i in rows]
        return LabelledTexts(texts, labels, label_names=dict(data.label_names))

    return part([i for i in order if i not in held]), part([i for i in order if i in held])


def train_dev_test_split(
    data: Any, dev_share: float = 0.1, test_share: float = 0.1, seed: int = 0
) -> tuple[Any, Any, Any]:
    """(train, dev, test), shuffled, from what `read_labelled` or `read_corpus` returns.

    Each class is divided in the same shares. Any other list is divided as sentences are.
    """
    check_number("dev_share", dev_share, above=True)
    check_number("test_share", test_share, above=True)
    if dev_share + test_share >= 1:
        raise ValueError(
            f"dev_share and test_share add up to {dev_share + test_share:g}, which leaves nothing "
            "to train on; expected shares such as 0.1 and 0.1."
        )
    if isinstance(data, list):
        whole = LabelledTexts(data, [0] * len(data))
    elif isinstance(data, LabelledTexts):
        whole = data
    else:
        raise ValueError(
            f"data was a {type(data).__name__}; expected a list, or what read_labelled returns."
        )
    if max(Counter(whole.labels).values(), default=0) < 3:
        raise ValueError("data has no class with three examples, one for each part. Add more.")
    rest, test = split(whole, test_share, seed)
    train, dev = split(rest, dev_share / (1 - test_share), seed)
    return (train, dev, test) if whole is data else (train.texts, dev.texts, test.texts)


def count_duplicates(train: LabelledTexts, test: LabelledTexts) -> int:
    """How many test texts have the same tokens as a training text. They flatter the score."""
    seen = {" ".join(tokenize(text)) for text in train.texts}
    return sum(" ".join(tokenize(text)) in seen for text in test.texts)
