"""Lesson 1's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

one_more_word = Prediction(
    title="One more word of praise",
    section="The sigmoid",
    explorer="sigmoid_curve",
    task="One more word of praise lifts a review's probability from 0.50 to 0.73. "
    "What does the same word do to a review that stands at 0.95?",
    options=Option.listed("""
    weight_adds_probability: It adds 0.23 again.
        That would make 1.18, which is no probability. A weight adds to the score.

    reaches_one: It adds 0.05, and reaches 1.
        The curve comes ever closer to 1, but no finite score reaches it.

    right: It adds 0.03.
        The score rises by the same 1, but the curve is nearly flat there: 0.95 to 0.98.
    """),
    explanation="A feature adds a fixed amount to the score, and not to the probability.",
)

boundary_shape = Prediction(
    title="The shape of the boundary",
    section="Two features and a boundary",
    explorer="decision_boundary",
    guess=False,
    task="With two features, each review is a point in a plane. What shape is the decision "
    r"boundary of $\sigma(\mathbf{w} \cdot \mathbf{x} + b)$?",
    options=Option.listed("""
    sigmoid_bends_boundary: An S, like the sigmoid.
        The S is in how the probability rises across the boundary. The boundary itself is where
        w·x + b = 0, and there is no sigmoid in that.

    right: A straight line.
        σ(z) = 0.5 just where z = 0, and z is linear in x.

    weights_bend_boundary: Straight for small weights, and curved for large ones.
        Large weights make the rise steeper, but w·x + b = 0 is a line at any size.
    """),
    explanation="Logistic regression is a linear classifier. With three features its boundary "
    "is a plane, and with more it is a hyperplane.",
)

double_everything = Prediction(
    title="Doubling every parameter",
    section="Two features and a boundary",
    explorer="decision_boundary",
    task="You double both weights and the bias. What changes?",
    options=Option.listed("""
    right: The probabilities, but none of the labels.
        Every score doubles and keeps its sign: the same answers, more confidently.

    scale_moves_boundary: The boundary moves, and the accuracy with it.
        The boundary is where the score is 0, and twice 0 is still 0.

    scale_changes_nothing: Nothing at all.
        The labels stay, but a score of 1 becomes 2, and 0.73 becomes 0.88.
    """),
    explanation="No label changes, so accuracy cannot choose a scale. Lesson 3's measure can.",
)
