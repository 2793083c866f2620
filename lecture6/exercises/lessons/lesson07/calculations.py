"""Lesson 7's numbers to work out."""

from lecture6.authoring import Mistake, Number

mlp_parameters = Number(
    title="Count the parameters",
    section="Bigger networks",
    explorer="playground",
    task="How many weights and biases are there in a network with 2 inputs, hidden layers of "
    "6 and 4 units, and 1 output? Give a whole number.",
    value=51,
    working="(2 × 6 + 6) + (6 × 4 + 4) + (4 × 1 + 1) = 18 + 28 + 5 = 51",
    hints=[
        "Each unit has a weight for every unit in the layer before, and one bias.",
        "The first hidden layer has 2 × 6 weights and 6 biases.",
    ],
    mistakes=[
        Mistake("no_bias", "Those are the weights. Each unit also has a bias.", 40),
        Mistake("one_bias_a_layer", "Each unit has its own bias, not each layer.", 43),
        Mistake("output_layer_skipped", "The output unit has weights and a bias too.", 46),
        Mistake("no_bias", "The output unit has a bias too.", 50),
        Mistake("input_biases", "The inputs are only numbers: they have no biases.", 53),
        Mistake("units_counted", "That counts the units. Each wire has a weight.", 13),
        Mistake("sizes_multiplied", "Wires join only neighbouring layers: add them up.", 48),
    ],
)

backprop_by_hand = Number(
    title="A backward pass by hand",
    section="Back-propagation",
    explorer="backprop_wires",
    task=r"A network has one input, one tanh hidden unit and a sigmoid output, with weights "
    r"$W^{[1]} = 0.2$ and $W^{[2]} = -1.5$, and biases that you do not need. "
    r"For an example with $x = 4$ and $y = 1$, the forward pass "
    r"gives $h = 0.6$ and $\hat{y} = 0.3$. What is $\partial L / \partial W^{[1]}$, "
    "where $L$ is the cross-entropy loss? Give two decimal places.",
    value=2.688,
    working=r"$\delta^{[2]} = \hat{y} - y = -0.7$"
    "\n"
    r"$g' = 1 - h^2 = 0.64$"
    "\n"
    r"$\delta^{[1]} = \delta^{[2]} \, W^{[2]} \, g' = (-0.7)(-1.5)(0.64) = 0.672$"
    "\n"
    r"$\partial L / \partial W^{[1]} = x \, \delta^{[1]} = 4 \times 0.672 = 2.688$",
    hints=[
        r"Start at the output, with $\delta^{[2]} = \hat{y} - y$, and work backwards.",
        r"$\delta^{[1]} = \delta^{[2]} \, W^{[2]} \, g'$, and for tanh $g' = 1 - h^2$.",
        "A weight's gradient is its input times its unit's error.",
    ],
    mistakes=[
        Mistake("sign", r"Check the signs: $\hat{y} - y$ and $W^{[2]}$ are both negative.", -2.688),
        Mistake("no_slope", "The activation's derivative $g'$ is missing.", 4.2),
        Mistake("no_weight", "The error goes back through $W^{[2]}$: multiply by it.", -1.792),
        Mistake("wrong_weight", "The error goes back through $W^{[2]}$, not $W^{[1]}$.", -0.3584),
        Mistake("no_input", r"That is $\delta^{[1]}$. Multiply it by the input, $x$.", 0.672),
        Mistake("wrong_input", "The input to $W^{[1]}$ is $x$, not $h$.", 0.4032),
        Mistake("wrong_input", "Multiply by the input $x$, not by the weight.", 0.1344),
        Mistake("wrong_layer", "That is the gradient for $W^{[2]}$. Go back one layer.", -0.42),
        Mistake("value_for_slope", "You multiply by $h$. The chain rule asks for $g'$.", 2.52),
        Mistake("wrong_activation", "$h(1 - h)$ is the sigmoid's $g'$, not tanh's.", 1.008),
        Mistake("not_squared", r"The derivative of tanh is $1 - h^2$.", 1.68),
        Mistake("tanh_twice", r"$h$ is already $\tanh z$: do not apply tanh to it.", 2.9886),
        Mistake(
            "extra_sigmoid_slope",
            r"You multiply by $\hat{y}(1 - \hat{y})$. It is already part of $\hat{y} - y$.",
            0.5645,
        ),
    ],
)

count_negations = Number(
    title="Weights for three negations",
    section="The forward pass",
    task="An odd number of negations reverses a phrase's meaning. Let $s$ be their number: "
    r"0, 1, 2 or 3. Three ReLU units compute $h_1 = \max(0, s)$, $h_2 = \max(0, s - 1)$ and "
    r"$h_3 = \max(0, s - 2)$. Find weights for which $z = w_1 h_1 + w_2 h_2 + w_3 h_3$ is 1 "
    "when $s$ is odd, and 0 when it is even. Give three whole numbers: $w_1, w_2, w_3$.",
    value=[1, -2, 2],
    working="$s = 1$: $h = [1, 0, 0]$, so $w_1 = 1$.\n"
    "$s = 2$: $h = [2, 1, 0]$, so $2 + w_2 = 0$ and $w_2 = -2$.\n"
    "$s = 3$: $h = [3, 2, 1]$, so $3 - 4 + w_3 = 1$ and $w_3 = 2$.\n"
    "Each ReLU adds one bend, so enough of them can follow any zigzag.",
    hints=[
        "Write out $[h_1, h_2, h_3]$ for each value of $s$.",
        "At $s = 1$ only $h_1$ is on, which fixes $w_1$. Then $s = 2$ fixes $w_2$.",
    ],
    mistakes=[
        Mistake("relu_as_step", "A ReLU keeps growing: at $s = 2$, $h_1$ is 2.", [1, -1, 1]),
        Mistake("one_unit_each", "The units do not take turns: $h_1$ stays on.", [1, 0, 1]),
        Mistake("last_case", "That works up to $s = 2$. At $s = 3$ it gives 0.", [1, -2, 1]),
        Mistake("last_case", "That works up to $s = 2$. At $s = 3$ it gives −1.", [1, -2, 0]),
    ],
)
