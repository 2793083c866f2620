"""Lesson 4's lines to put in order."""

from lecture6.authoring import Mistake, Order

convex_minimum_proof = Order(
    title="What convexity guarantees",
    section="Can gradient descent get stuck?",
    explorer="second_minimum",
    task="J is convex. Order these lines to prove that a local minimum A is a global minimum.",
    hints=[
        "It is a proof by contradiction, so it starts by supposing the opposite.",
        "Each line uses a symbol or a result from the line before it.",
    ],
    lines=[
        "Suppose that some point $B$ has $J(B) < J(A)$.",
        r"Let $C = (1 - t)A + tB$, for any $t$ with $0 < t < 1$.",
        r"By convexity, $J(C) \le (1 - t)J(A) + tJ(B)$.",
        "The right-hand side is less than $J(A)$, so $J(C) < J(A)$.",
        "A small $t$ puts this lower point as near to $A$ as we like: a contradiction.",
    ],
    working="If any point were lower than A, the chord to it would fall from the very start. "
    "A convex function lies on or under its chords, so A could not be a local minimum.",
    mistakes=[
        Mistake("used_before_defined", "C is built from B, so B must come first.", [1, 0]),
        Mistake("point_not_defined", "Say what C is before you bound J(C).", [2, 1]),
        Mistake("bound_not_stated", "J(C) < J(A) follows from the convexity bound.", [3, 2]),
        Mistake("concludes_early", "The contradiction needs J(C) < J(A) first.", [4, 3]),
    ],
)
