"""Lesson 1's lines to put in order."""

from lecture6.authoring import Mistake, Order

sigmoid_symmetry = Order(
    title="The other label's probability",
    section="The sigmoid",
    task=r"Show that $P(Y{=}0 \mid x) = \sigma(-z)$. Put the steps in order.",
    hints=[
        "Start from what label 0 gets, and put in the definition of σ.",
        "Make one fraction first. Then multiply its top and bottom by eᶻ.",
    ],
    lines=[
        r"$P(Y{=}0 \mid x) = 1 - \sigma(z)$",
        r"$= 1 - 1 / (1 + e^{-z})$",
        r"$= (1 + e^{-z} - 1) / (1 + e^{-z})$",
        r"$= e^{-z} / (1 + e^{-z})$",
        r"$= 1 / (e^{z} + 1)$",
        r"$= \sigma(-z)$",
    ],
    working="So to swap the two labels, change the sign of every weight and of the bias.",
    mistakes=[
        Mistake("fraction_too_soon", "Put in the definition of σ before you combine.", [2, 1]),
        Mistake("cancelled_too_soon", "The 1s can cancel only once they share a top.", [3, 2]),
        Mistake("scaled_too_soon", "Reach one simple fraction, then multiply by eᶻ.", [4, 3]),
    ],
)
