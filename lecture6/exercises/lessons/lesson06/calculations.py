"""Lesson 6's numbers to work out."""

from lecture6.authoring import Mistake, Number

softmax_loss_by_hand = Number(
    section="The loss",
    title="The loss by hand",
    explorer="softmax_bars",
    task="Classes 0, 1 and 2 have scores [2, 1, 0], and the true class is 1. What is the "
    "loss, to two decimal places?",
    hints=["Classes count from 0, so the true class has score 1.", "The loss is −log ŷ₁."],
    value=1.407606,
    logs=True,
    working="The exponentials are 7.389, 2.718 and 1, which sum to 11.107.\n"
    "So ŷ₁ = 2.718 / 11.107 = 0.245, and the loss is −log 0.245 = 1.408.",
    mistakes=[
        Mistake("no_log", "That is the probability ŷ₁. The loss is −log ŷ₁.", 0.244728),
        Mistake(
            "wrong_class",
            "That is the loss for class 0. Classes count from 0, so class 1 is the second.",
            0.407606,
        ),
        Mistake(
            "no_exponential",
            "You took ŷ₁ as 1 / 3. Take exp of the scores before you divide by their sum.",
            1.098612,
        ),
        Mistake(
            "sigmoid_each",
            "That is −log σ(1). In a softmax, ŷ₁ depends on all three scores.",
            0.313262,
        ),
        Mistake("all_classes", "You add −log p for every class. Use only the true one.", 4.2228),
    ],
)

soft_label_gradient = Number(
    title="An uncertain label",
    section="Deriving the gradient",
    task="A text might belong to class 0 or to class 1, so we give it the loss "
    r"$L = -\frac{1}{2}\log \hat{y}_0 - \frac{1}{2}\log \hat{y}_1$. The model gives "
    "ŷ = [0.7, 0.2, 0.1]. Find ∂L/∂z₀, ∂L/∂z₁ and ∂L/∂z₂, in order, to two decimal places.",
    hints=[
        "L is the mean of two ordinary losses: one for class 0, and one for class 1.",
        "The gradient of a mean is the mean of the gradients, and each is ŷ − y.",
    ],
    value=[0.2, -0.3, 0.1],
    working="Class 0's gradient is [−0.3, 0.2, 0.1]. Class 1's is [0.7, −0.8, 0.1].\n"
    "Their mean is [0.2, −0.3, 0.1], which is ŷ − [½, ½, 0]. For any target distribution, the "
    "gradient is ŷ minus that distribution.",
    mistakes=[
        Mistake("one_from_both", "Each class is only half of the label.", [-0.3, -0.8, 0.1]),
        Mistake("sum_for_mean", "Each of the two losses has a factor of ½.", [0.4, -0.6, 0.2]),
        Mistake("true_class_only", "z₂ is in the softmax's denominator too.", [0.2, -0.3, 0]),
        Mistake("one_class", "That is for class 0 alone.", [-0.3, 0.2, 0.1]),
        Mistake("one_class", "That is for class 1 alone.", [0.7, -0.8, 0.1]),
        Mistake("chain_link_missing", "That is ∂L/∂ŷ, and we need ∂L/∂z.", [-0.714, -2.5, 0]),
    ],
)
