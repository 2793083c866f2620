"""Lesson 0's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

first_guess = Prediction(
    title="Always saying positive",
    section="Check your set-up",
    task="A lazy program calls every review in “Check your set-up” positive. "
    "How often is it right?",
    options=Option.listed("""
    baseline_zero: Never.
        It is right on every positive review. Look at how many of those there are.

    right: Half the time.
        Half of the reviews are positive. A useful program must do better than this.

    baseline_unbalanced: Most of the time.
        It would be, if most reviews were positive. Compare the two counts.
    """),
)
