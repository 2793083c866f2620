"""Lesson 6's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

softmax_shift_guess = Prediction(
    title="Adding to every score",
    section="The softmax",
    explorer="softmax_bars",
    explanation=r"For any $c$, $\exp(z_k + c) = \exp(z_k)\exp(c)$, and $\exp(c)$ cancels "
    "above and below the line. Only the differences between scores matter.",
    task="Four classes have scores 2, 1, 0 and −1. We add 3 to each. The probabilities…",
    options=Option.listed("""
    all_rise: all rise.
        They sum to 1, so one can rise only if another falls.

    ratios_matter: move closer together.
        The softmax sees differences between scores, not ratios, and 5 − 4 = 2 − 1.

    right: stay as they are.
        Every exponential is multiplied by e³, and so is their sum. It cancels.

    sum_forgotten: move further apart.
        The exponentials do move apart, but their sum grows by the same factor, e³.
    """),
)

softmax_border_guess = Prediction(
    title="The shape of the regions",
    section="Watching it learn",
    explorer="softmax_regions",
    task="Softmax regression divides a plane among three classes. The decision boundaries "
    "between them are…",
    options=Option.listed("""
    right: straight.
        Two classes tie where their scores are equal, and that is a linear equation in x.

    exp_bends_border: curved, because exp is a curve.
        exp keeps the order of the scores, so a boundary is where two linear scores tie.

    needs_a_half: straight, with a gap in the middle that no class wins.
        Some class has the largest score at every point, even if its probability is below a half.
    """),
)

biases_alone = Prediction(
    title="A model with no features",
    section="Deriving the gradient",
    guess=False,
    task="Three classes make up 50%, 30% and 20% of the training set. A softmax regression has "
    "no features, only biases, and is trained until its gradient is zero. What does it output?",
    options=Option.listed("""
    majority_takes_all: ŷ = [1, 0, 0], since the first class is always the best guess.
        Then half of the examples would have probability 0, and an infinite loss.

    right: ŷ = [0.5, 0.3, 0.2], the share of each class.
        The gradient for b is the mean of ŷ − y, which is ŷ − [0.5, 0.3, 0.2]. It is zero only here.

    biases_learn_nothing: ŷ = [⅓, ⅓, ⅓], since it knows nothing about an example.
        It starts there. But the mean of ŷ − y is not zero, so the biases move.

    shares_as_scores: ŷ = softmax([0.5, 0.3, 0.2]), since each bias becomes its class's share.
        The gradient compares the shares with the probabilities, not with the biases.
    """),
    explanation="So the biases can do the work of Naive Bayes's prior, P(y).",
)
