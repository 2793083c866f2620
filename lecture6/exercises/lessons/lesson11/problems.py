"""Lesson 11's practice problems, which pick fresh numbers."""

from lecture6.authoring import Mistake, Number
from lecture6.exercises.problem_writing import calculation, kind, n
from lecture6.exercises.variants import Pick, counts


def _confusion(pick: Pick) -> tuple[int, int, int, int, str]:
    (tp, fp, fn), tn = counts(pick, 3, 30), pick(range(60, 200))
    story = (
        f"A spam filter marks {tp + 1} spam messages as spam and {fp + 1} good messages as spam. "
        f"It lets through {fn + 1} spam messages and {tn} good ones."
    )
    return tp + 1, fp + 1, fn + 1, tn, story


@kind("Precision and recall", "precision and recall", core=False, by_hand=True)
def precision_and_recall(pick: Pick) -> Number:
    tp, fp, fn, tn, story = _confusion(pick)
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return calculation(
        "Precision and recall",
        f"{story} Give its precision and its recall for spam, in that order.",
        [precision, recall],
        f"Precision: of those marked, {tp} / ({tp} + {fp}) = {n(precision)}.\n"
        f"Recall: of the real spam, {tp} / ({tp} + {fn}) = {n(recall)}.",
        Mistake("swapped", "Wrong order: precision divides by all marked.", [recall, precision]),
        Mistake("other_class", "Those are for good messages.", [tn / (tn + fn), tn / (tn + fp)]),
        Mistake("odds", "Each total includes the true positives.", [tp / fp, tp / fn]),
    )


@kind("Precision and recall", "precision and recall", core=False, by_hand=True)
def f1_score(pick: Pick) -> Number:
    tp, fp, fn, tn, story = _confusion(pick)
    P, R = tp / (tp + fp), tp / (tp + fn)
    F1 = 2 * P * R / (P + R)
    return calculation(
        "The F₁ score",
        f"{story} What is its F₁ for spam?",
        F1,
        f"Precision is {tp}/{tp + fp} = {n(P)}, and recall is {tp}/{tp + fn} = {n(R)}.\n"
        f"F₁ = 2PR / (P + R) = {n(F1)}.",
        Mistake("arithmetic_mean", "F₁ is the harmonic mean: 2PR / (P + R).", (P + R) / 2),
        Mistake("no_two", "The formula has a factor of 2.", P * R / (P + R)),
        Mistake("accuracy", "That is the accuracy.", (tp + tn) / (tp + fp + fn + tn)),
        gain=2 + 3 / (P + R),
    )


@kind("Macro and micro averages", "precision and recall", core=False, by_hand=True)
def macro_recall(pick: Pick) -> Number:
    sizes = [pick((100, 200)), pick((40, 50)), pick((10, 20))]
    right = [size * pick(range(2, 10)) // 10 for size in sizes]
    recalls = [a / b for a, b in zip(right, sizes, strict=True)]
    macro, micro = sum(recalls) / 3, sum(right) / sum(sizes)
    return calculation(
        "Macro and micro averages",
        f"A test set's three classes have {n(sizes)} examples, of which a classifier labels "
        f"{n(right)} correctly. Give its macro-averaged and micro-averaged recall, in that order.",
        [macro, micro],
        f"The classes' recalls are {n(recalls)}, and their mean, the macro average, is {n(macro)}."
        f"\nThe micro average pools the counts: {sum(right)} / {sum(sizes)} = {n(micro)}.",
        Mistake("swapped", "Wrong order: macro treats each class alike.", [micro, macro]),
        Mistake("sum_for_mean", "Divide the sum of the recalls by 3.", [3 * macro, micro]),
    )
