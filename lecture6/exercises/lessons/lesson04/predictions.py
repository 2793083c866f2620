"""Lesson 4's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

downhill_guess = Prediction(
    title="Reading a derivative",
    section="Optimising without the map",
    explorer="foggy_descent",
    guess=False,
    task=r"At the present weights, $\partial J/\partial w = -0.9$. What lowers the loss?",
    options=Option.listed("""
    follows_slope: Making w a little smaller.
        A negative derivative means that the loss falls as w grows. Go against its sign.

    right: Making w a little larger.
        The derivative is negative, so the loss falls as w grows.

    slope_as_destination: Setting w to −0.9.
        A derivative gives a direction and a steepness, but not the place of the minimum.
    """),
)

direction_guess = Prediction(
    title="Where the arrow points",
    section="The loss surface",
    explorer="loss_surface",
    task=r"You stand somewhere on the loss surface. Where does $-\nabla J$ point?",
    options=Option.listed("""
    aims_at_minimum: Straight at the lowest point.
        That holds in a perfectly round bowl. In an oval one, the steepest way down usually misses
        the minimum.

    aims_when_near: At the minimum, once you are near it.
        However near you go, the contours are still ovals, and the direction can miss.

    right: At right angles to the contour.
        The loss is constant along a contour, and changes fastest straight across it.
    """),
    explanation="The gradient describes the surface only near one point, so it can miss the "
    "minimum. That is why we find it again after every step.",
)

second_minimum_guess = Prediction(
    title="A second valley",
    section="Can gradient descent get stuck?",
    explorer="second_minimum",
    guess=False,
    task="Can the cross-entropy loss of logistic regression have a second valley, in which "
    "gradient descent gets stuck?",
    options=Option.listed("""
    sigmoid_makes_valleys: Yes, because the sigmoid is curved.
        The sigmoid bends both ways, but −log σ(z) only ever bends upwards.

    noise_makes_valleys: Yes, if the labels are noisy.
        Whatever its label, each example’s loss only bends upwards, and so does the mean.

    right: No, on any data.
        The loss only ever bends upwards: it is convex.
    """),
    explanation="So every local minimum is a global minimum.",
)

separable_guess = Prediction(
    title="Training with no mistakes left",
    section="When every label is right",
    explorer="separable_data",
    task="Every training review is classified correctly, and there is no penalty. "
    "What does more gradient descent do to w?",
    options=Option.listed("""
    right: It makes w grow, without end.
        Larger scores bring each ŷ nearer to its label, and the loss falls.

    stops_when_right: Nothing: there are no mistakes left.
        The gradient uses ŷ − y, which is not 0 just because ŷ is on the right side of ½.

    shrinks_unaided: It pulls w back towards 0.
        Only a penalty does that. The loss by itself rewards more confidence.
    """),
    explanation="Doubling w and b keeps every decision and lowers every example’s loss. So the "
    "loss has no minimum, and the weights never converge. An L2 penalty gives it one.",
)
