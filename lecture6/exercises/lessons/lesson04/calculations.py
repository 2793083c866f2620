"""Lesson 4's numbers to work out."""

from lecture6.authoring import Mistake, Number

gradient_on_paper = Number(
    title="A gradient by hand",
    section="Gradient descent",
    task="A review has x = [1, 4] and y = 0, and gets ŷ = 0.8. Give ∂L/∂w₁, ∂L/∂w₂ and ∂L/∂b, "
    "in that order, to one decimal place.",
    hints=["Start with the error, ŷ − y.", "Multiply it by each feature; the bias’s is 1."],
    value=[0.8, 3.2, 0.8],
    working="The error is ŷ − y = 0.8.\nTimes [1, 4, 1], that is [0.8, 3.2, 0.8].",
    mistakes=[
        Mistake("sign", "That uses y − ŷ, the way downhill. Use ŷ − y.", [-0.8, -3.2, -0.8]),
        Mistake("labels_ignored", "This label is 0, not 1.", [-0.2, -0.8, -0.2]),
        Mistake("extra_sigmoid_slope", "The ŷ(1 − ŷ) has cancelled.", [0.128, 0.512, 0.128]),
        Mistake("extra_sigmoid_slope", "The ŷ(1 − ŷ) has cancelled.", [0.1, 0.5, 0.1]),
        Mistake("bias_slope", "The bias has a derivative too: the error × 1.", [0.8, 3.2, 0]),
    ],
)

squared_error_gradient = Number(
    title="The chain rule for another loss",
    section="The gradient, step by step",
    explorer="second_minimum",
    task=r"Keep $\hat{y} = \sigma(wx + b)$, but use squared error, $L = (\hat{y} - y)^2$. "
    "An example has x = 3 and y = 1, and gets ŷ = 0.1. Find ∂L/∂w, to three decimal places.",
    hints=[
        "Of the chain’s three factors, only ∂L/∂ŷ is new.",
        "∂L/∂ŷ = 2(ŷ − y). This time nothing cancels.",
    ],
    value=-0.486,
    tolerance=0.0006,
    working="∂L/∂w = 2(ŷ − y) × ŷ(1 − ŷ) × x = −1.8 × 0.09 × 3 = −0.486.\n"
    "Cross-entropy gives (ŷ − y) x = −2.7. With squared error the factor ŷ(1 − ŷ) stays, so "
    "a confident mistake has a small gradient. That is the plateau in the explorer.",
    mistakes=[
        Mistake("cross_entropy", "That is cross-entropy’s derivative. Find ∂L/∂ŷ anew.", -2.7),
        Mistake("chain_link_missing", "You leave out ∂ŷ/∂z = ŷ(1 − ŷ).", -5.4),
        Mistake("constant_factor", "The derivative of u² is 2u. You lost the 2.", -0.243),
        Mistake("features_left_out", "That is ∂L/∂z. Multiply it by ∂z/∂w = x.", -0.162),
        Mistake("first_link_only", "That is ∂L/∂ŷ, the first of three factors.", -1.8),
    ],
)

soft_threshold_on_paper = Number(
    title="Soft-thresholding by hand",
    section="The gradients of L2 and L1",
    task="Soft-threshold w = [0.5, −0.04, −2] by ηλ = 0.1. Give the three new weights, in "
    "order, to two decimal places.",
    hints=["Move each weight 0.1 towards 0.", "A weight that would cross 0 stops there."],
    value=[0.4, 0, -1.9],
    working="0.5 falls to 0.4, and −2 rises to −1.9.\n−0.04 would cross 0, so it stops there.",
    tolerance=0.001,
    mistakes=[
        Mistake("crosses_zero", "A weight stops at 0; it never crosses.", [0.4, 0.06, -1.9]),
        Mistake("l2_for_l1", "That is L2, which takes a share.", [0.45, -0.036, -1.8]),
        Mistake("hard_threshold", "The large weights move towards 0 too.", [0.5, 0, -2]),
        Mistake("always_subtracts", "A negative weight moves up.", [0.4, -0.14, -2.1]),
    ],
)
