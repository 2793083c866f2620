"""Lesson 5's practice problems, which pick fresh numbers."""

from math import ceil, exp

from lecture6.authoring import Mistake, Number, Prediction
from lecture6.exercises.mistakes import entries_in
from lecture6.exercises.problem_writing import (
    calculation,
    choice,
    dot,
    kind,
    n,
    score_working,
    sigma,
    term,
    unworked,
)
from lecture6.exercises.variants import Pick, counts, weights


@kind("The whole algorithm", "update", "gradient", by_hand=True)
def sgd_update(pick: Pick) -> Number:
    (w, b), x, y = weights(pick, 2, 9), pick((2, 3, 4)), pick((0, 1))
    rate, p = pick((0.1, 0.2, 0.5)), sigma(w * x + b)
    step = rate * (p - y)
    return calculation(
        "One step of stochastic gradient descent",
        f"Logistic regression with one feature has w = {n(w)} and b = {n(b)}. It takes one SGD "
        f"step on the cross-entropy of the example x = {x}, y = {y}, with learning rate "
        f"η = {rate}. Give the new w and b, in that order.",
        [w - step * x, b - step],
        f"z = {score_working([w], [x], b)}, so ŷ = {n(p)} and the error is {n(p - y)}.\n"
        f"w ← {n(w)} − {rate} × {term(p - y)} × {x} = {n(w - step * x)}.\n"
        f"b ← {n(b)} − {rate} × {term(p - y)} = {n(b - step)}.",
        Mistake("uphill", "Subtract the gradient; adding goes uphill.", [w + step * x, b + step]),
        Mistake("no_rate", "Multiply the gradient by η.", [w - (p - y) * x, b - (p - y)]),
        Mistake("bias_not_updated", "The bias moves too.", [w - step * x, b]),
        Mistake("feature_left_out", "The weight's gradient is error × x.", [w - step, b - step]),
        gain=x * (1 + 2 * rate),
    )


@kind("Stochastic, mini-batch and batch descent", "counting updates")
def update_count(pick: Pick) -> Number:
    m, size, epochs = pick(range(1000, 9000, 50)), pick((16, 32, 64, 128)), pick(range(3, 13))
    batches = ceil(m / size)
    return calculation(
        "Counting updates",
        f"Mini-batch SGD trains on {m} examples, in batches of {size}, for {epochs} epochs. The "
        "examples left at the end of an epoch make one smaller batch. How many updates are there?",
        batches * epochs,
        f"{m // size} full batches and one of {m % size} make {batches}. Each gives one update, "
        f"so {batches} × {epochs} = {batches * epochs}.",
        Mistake("last_batch_dropped", "The smaller batch is an update too.", m // size * epochs),
        Mistake("one_epoch", "That is for one epoch.", batches),
        Mistake("one_per_example", "A batch gives one update, whatever its size.", m * epochs),
        Mistake("one_per_epoch", "An epoch holds an update for each batch.", epochs),
        places=0,
    )


# What each kind of curve shows, and how to tell.
_CURVES = entries_in("""
overfitting: It overfits: stop earlier, or regularise more.
    Overfitting makes the dev loss fall and then rise, while the training loss keeps falling.

rate_too_high: The learning rate is too high.
    Too high a rate makes the training loss itself jump up and down.

rate_too_low: It is far from converged: raise the learning rate, or train for longer.
    With too low a rate, both losses still fall slowly and steadily at the end.

converged: It has converged, and more epochs would change little.
    When training has converged, both losses have levelled off.
""")


@kind("When to stop", "experiment", core=False, by_hand=True)
def training_curve(pick: Pick) -> Prediction:
    curve, _, _ = pick(_CURVES)
    floor, pace = pick(range(20, 36)) / 100, pick(range(8, 13)) / 10
    train, dev = [], []
    for epoch in range(9):
        left = exp(-pace * epoch * {"overfitting": 0.45, "rate_too_low": 0.06}.get(curve, 1))
        loss, gap = floor + (0.69 - floor) * left, 0.06 * (1 - left)
        if curve == "rate_too_high" and epoch:
            loss = (0.9 if epoch % 2 else 0.55) + pick(range(20)) / 100
        if curve == "overfitting":
            gap += 0.045 * max(epoch - 2, 0)
        train.append(f"{loss:6.2f}")
        dev.append(f"{loss + gap:6.2f}")
    table = (
        f"epoch{''.join(f'{e:6}' for e in range(9))}\ntrain{''.join(train)}\ndev  {''.join(dev)}"
    )
    task = (
        "These are a classifier's mean losses on its training and dev sets, epoch by epoch. "
        f"What do they show?\n```\n{table}\n```"
    )
    return choice(pick, "Reading a training curve", task, _CURVES, curve)


@kind("The perceptron's learning rule", "update", core=False, by_hand=True)
def perceptron_update(pick: Pick) -> Number:
    w, x, (b,), rate = weights(pick, 2), counts(pick, 2), weights(pick, 1), pick((0.2, 0.5))
    z = dot(w, x) + b
    if abs(z) < 0.05:  # books differ on a score of exactly 0
        return perceptron_update.make(pick)
    chosen = int(z > 0)
    y = pick((1 - chosen, 1 - chosen, 1 - chosen, chosen))

    def moved(amount: float) -> list[float]:
        return [a + rate * amount * c for a, c in zip(w, x, strict=True)]

    logistic = [
        unworked(f"{n(a)} + {n(rate * c)} × ({y} − σ({n(z)}))", new)
        for a, c, new in zip(w, x, moved(y - sigma(z)), strict=True)
    ]
    right = "It is right, so nothing changes"
    wrong = f"It is wrong, so w ← w + η (y − y*) x = {n(w)} + {term(rate * (y - chosen))} × {n(x)}"
    slip = Mistake("wrong_way", "Add η x for a missed 1, and subtract it for a missed 0.")
    if y == chosen:
        slip = Mistake("learns_when_right", "A perceptron learns only from its mistakes.")
    return calculation(
        "The perceptron's learning rule",
        f"A perceptron has w = {n(w)} and b = {n(b)}. It sees x = {n(x)} with label y = {y}, and "
        f"its learning rate is η = {rate}. Its classes are 0 and 1, and it chooses 1 when its "
        "score is positive. Give w₁ and w₂ after the learning rule is applied to this example.",
        moved(y - chosen),
        f"z = {score_working(w, x, b)}, so it chooses y* = {chosen}.\n"
        f"{right if y == chosen else wrong}: w = {n(moved(y - chosen))}.",
        slip._replace(answer=moved(chosen - y or 2 * y - 1)),
        Mistake("logistic_update", "A perceptron uses its label, not σ(z).", logistic),
        places=0,
    )
