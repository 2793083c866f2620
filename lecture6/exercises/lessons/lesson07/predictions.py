"""Lesson 7's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

xor_guess = Prediction(
    title="One unit, four phrases",
    section="Regression is a network with one layer",
    explorer="hidden_space",
    task="“good” and “not dull” are positive; “dull” and “not good” are negative. With one "
    "weight for “not”, one for “dull” and a bias, how many of the four can one unit get right, "
    "at best?",
    options=Option.listed("""
    training_beats_linearity: All four.
        The weight for “not” adds the same amount to every phrase that has it. No amount of training
        changes that.

    right: Three.
        Yes. A straight boundary can separate one phrase from the rest.

    chance_is_best: Only two.
        The cross-entropy loss is lowest at a coin toss here, but a straight boundary can separate
        one phrase from the rest, which gets three right.
    """),
    explanation="To get all four, “not” would have to lower the score of “good” and raise the "
    "score of “dull”. One weight cannot do both.",
)

linear_layers_guess = Prediction(
    title="Three layers, no activation",
    section="A hidden layer",
    explorer="hidden_space",
    guess=False,
    task="Stack three hidden layers, but leave out the activation, so that each computes "
    r"$\mathbf{x}W + \mathbf{b}$. What decision boundary can that network draw?",
    options=Option.listed("""
    width_bends: Any curve, given enough units.
        The bends come from the activation. Without it, more units add nothing.

    depth_bends: A line with three bends, one for each layer.
        Each layer keeps straight lines straight, so all three together do too.

    right: Only a straight line.
        Yes. The layers multiply out into one layer.
    """),
    explanation="Two such layers are one layer, with weights $W^{[1]}W^{[2]}$:\n"
    r"$(\mathbf{x}W^{[1]} + \mathbf{b}^{[1]})W^{[2]} + \mathbf{b}^{[2]} = "
    r"\mathbf{x}\,(W^{[1]}W^{[2]}) + (\mathbf{b}^{[1]}W^{[2]} + \mathbf{b}^{[2]})$"
    "\nThe same goes for any number of them, so the activation must be non-linear.",
)

hidden_letters_guess = Prediction(
    title="Words that the network has never met",
    section="Play the letter game",
    explorer="missing_letter",
    task="The network guesses 68% of the hidden letters, but most of those words also occur in "
    "training. On the words that do not, softmax regression guesses 30%. How many does the "
    "network guess there?",
    options=Option.listed("""
    same_features_same_model: 30% or less: it has only memorised words.
        It has also learned groups of letters that recur in new words: it gets about 40%.

    small_gain: About 33%: a little of its lead remains.
        More than that remains: it guesses about 40%.

    right: About 40%: half of its lead remains.
        Yes: it guesses about 40%.

    network_knows_everything: About 70%: new words are no harder for it.
        Much of its score comes from common words that it has met. It guesses about 40%.
    """),
    explanation="The table does about as well, with 42%. Even a new word is made of familiar "
    "groups of letters.",
)

zero_start_guess = Prediction(
    title="Starting from zeros",
    section="The starting weights",
    explorer="backprop_wires",
    task="Start a network of sigmoid units with every weight at 0, and train it. What happens "
    "to its hidden units?",
    options=Option.listed(r"""
    right: They stay copies of one another as they change.
        Yes. Equal units get equal gradients, so they are equal after the update too.

    zero_never_moves: They keep their weights of 0 for ever.
        A sigmoid unit gives $\sigma(0) = 0.5$, so $W^{[2]}$ has a gradient. Once that has moved,
        $W^{[1]}$ has one too. Tanh or ReLU units give 0, and never change.

    shuffling_breaks_symmetry: They drift apart, as the examples come in random order.
        Every unit sees the same examples in the same order, so nothing sets them apart.
    """),
    explanation="A whole layer of copies does the work of one unit. So networks start from "
    "small random weights, which break the symmetry.",
)

slow_first_layer = Prediction(
    title="Explain a slow layer",
    section="Training deep networks",
    explorer="activation_slopes",
    guess=False,
    task="You train a network with eight hidden layers of sigmoid units by SGD, from small "
    "random weights. The last layer's weights change quickly, and the first layer's hardly "
    "move. Finite differences agree with your gradient. Why is the first layer so slow?",
    options=Option.listed("""
    dead_for_vanishing: Its units are dead, so their derivatives are exactly 0.
        That can happen to a ReLU. A sigmoid's derivative is never exactly 0.

    layers_update_in_turn: It is updated last, when the later layers have already removed the error.
        All the gradients come from the same forward pass, before any weight changes.

    right: Its gradient has a small factor for each later layer.
        Yes: the gradient vanishes. Each g′ is at most 0.25, so eight give at most $0.25^8$, about
        0.000015, and small weights do not make up for it.

    rate_is_shared: The learning rate is shared out among the layers, and it gets the least.
        SGD multiplies every gradient by the same $η$. It is the gradient that is small.
    """),
)
