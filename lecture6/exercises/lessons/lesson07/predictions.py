"""Lesson 7's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

EXERCISES = [
    Prediction(
        name="xor_guess",
        title="One unit, four phrases",
        section="Four phrases",
        explorer="hidden_space",
        task="“good” and “not dull” are positive; “dull” and “not good” are negative. With one "
        "weight for “not”, one for “dull” and a bias, how many of the four can one unit get right, "
        "at best?",
        options={
            "a": Option(
                "All four, with enough training.",
                "“not” must lower the score of “good” and raise that of “dull”, but its one "
                "weight adds the same amount to both. No amount of training changes that.",
                "training_beats_linearity",
            ),
            "b": Option("Three.", "Yes. A line can cut off one corner of the square."),
            "c": Option(
                "Only two.",
                "The cross-entropy loss is lowest at a coin toss here, but a line can cut off one "
                "corner of the square, which gets three right.",
                "chance_is_best",
            ),
        },
        explanation="The positive phrases need $b > 0$ and $w_1 + w_2 + b > 0$. Add them: "
        "$w_1 + w_2 + 2b > 0$.\n"
        r"The negative ones need $w_1 + b \le 0$ and $w_2 + b \le 0$. Add them: "
        r"$w_1 + w_2 + 2b \le 0$."
        "\nBoth cannot hold, so no line gets all four right: XOR is not linearly separable.",
    ),
    Prediction(
        name="linear_layers_guess",
        title="Three layers, no activation",
        section="A hidden layer",
        explorer="hidden_space",
        task="Stack three hidden layers, but leave out the activation, so that each computes "
        r"$\mathbf{x}W + \mathbf{b}$. What decision boundary can that network draw?",
        options={
            "a": Option(
                "Any curve, given enough units.",
                "The bends come from the activation. Without it, more units add nothing.",
                "width_bends",
            ),
            "b": Option(
                "A line with three bends, one for each layer.",
                "Each layer keeps straight lines straight, so all three together do too.",
                "depth_bends",
            ),
            "c": Option("Only a straight line.", "Yes. The layers multiply out into one layer."),
        },
        explanation="Two such layers are one layer, with weights $W^1W^2$:\n"
        r"$(\mathbf{x}W^1 + \mathbf{b}^1)W^2 + \mathbf{b}^2 = "
        r"\mathbf{x}\,(W^1W^2) + (\mathbf{b}^1W^2 + \mathbf{b}^2)$"
        "\nThe same goes for any number of them, so the activation must be non-linear.",
    ),
    Prediction(
        name="hidden_letters_guess",
        title="A network plays the letter game",
        section="On real text: a missing letter",
        explorer="missing_letter",
        task="Naive Bayes guesses 41% of the hidden letters, and softmax regression 48%. Give a "
        "network with 128 ReLU units the same features and the same examples. How many will it "
        "guess?",
        options={
            "a": Option(
                "About 48%: it has no new information.",
                "It has the same inputs, but it can use them in combination. It guesses 68%.",
                "same_features_same_model",
            ),
            "b": Option(
                "About 55%: one more gain of the same size.",
                "The gain is much larger: it guesses 68%.",
                "small_gain",
            ),
            "c": Option("About 70%.", "Yes: it guesses 68%."),
            "d": Option(
                "Nearly all of them.",
                "Four neighbours often leave a choice: `ca_` may be “can”, “car” or “cap”. It "
                "guesses 68%.",
                "network_knows_everything",
            ),
        },
        explanation="In the first two models, each neighbour adds to a letter's score, whatever "
        "the other neighbours are. A hidden unit can respond to several of them together.",
    ),
    Prediction(
        name="zero_start_guess",
        title="Starting from zeros",
        section="The starting weights",
        explorer="backprop_wires",
        task="Start a network of sigmoid units with every weight at 0, and train it. What happens "
        "to its hidden units?",
        options={
            "a": Option(
                "They change, but stay copies of one another.",
                "Yes. Equal units get equal gradients, so they are equal after the update too.",
            ),
            "b": Option(
                "Nothing ever changes.",
                r"A sigmoid unit gives $\sigma(0) = 0.5$, so $W^2$ has a gradient, and once $W^2$ "
                "has moved, $W^1$ has one too. Tanh or ReLU units give 0, and would never change.",
                "zero_never_moves",
            ),
            "c": Option(
                "They drift apart, as the examples come in random order.",
                "Every unit sees the same examples in the same order, so nothing sets them apart.",
                "shuffling_breaks_symmetry",
            ),
        },
        explanation="A whole layer of copies does the work of one unit. So networks start from "
        "small random weights, which break the symmetry.",
    ),
    Prediction(
        name="slow_first_layer",
        title="Explain a slow layer",
        section="Training deep networks",
        explorer="activation_slopes",
        guess=False,
        task="You train a network with eight hidden layers of sigmoid units by SGD, from small "
        "random weights. The last layer's weights change quickly, and the first layer's hardly "
        "move. Finite differences agree with your gradient. Why is the first layer so slow?",
        options={
            "a": Option(
                "Its units are dead, so their derivatives are exactly 0.",
                "That can happen to a ReLU. A sigmoid's derivative is never exactly 0.",
                "dead_for_vanishing",
            ),
            "b": Option(
                "It is updated last, when the later layers have already removed the error.",
                "All the gradients come from the same forward pass, before any weight changes.",
                "layers_update_in_turn",
            ),
            "c": Option(
                "Its gradient is a product with a factor of at most 0.25 for each layer.",
                r"Yes: the gradient vanishes. Eight such factors give at most $0.25^8$, about "
                "0.000015, and small weights do not make up for it.",
            ),
            "d": Option(
                "The learning rate is shared out among the layers, and it gets the least.",
                "SGD multiplies every gradient by the same $η$. It is the gradient that is small.",
                "rate_is_shared",
            ),
        },
    ),
]
