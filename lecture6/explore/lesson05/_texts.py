"""Texts with two classes, since the lesson trains a sigmoid."""

from typing import Any

from lecture6.data.labelled import LabelledTexts
from lecture6.explore.stage import own_data
from lecture6.explore.stage.caption import short


def two_classes(data: Any) -> tuple[LabelledTexts, LabelledTexts, str]:
    """(train, dev, a note). With more than two classes, the largest stands against the rest."""
    train, dev = own_data.labelled(data)
    classes = sorted(set(train.labels))
    if len(classes) < 2:
        raise ValueError(f"data has only one class, {classes[0]!r}; expected two or more.")
    if len(classes) == 2:
        one, other, note = classes[1], train.name(classes[0]), ""
    else:
        one, other = max(classes, key=train.labels.count), "the rest"
        note = f"A sigmoid has two classes, so this is “{short(train.name(one))}” against the rest."
    names = {0: other, 1: train.name(one)}
    train, dev = (
        LabelledTexts(part.texts, [int(label == one) for label in part.labels], label_names=names)
        for part in (train, dev)
    )
    return train, dev, note
