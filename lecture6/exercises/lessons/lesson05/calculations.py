"""Lesson 5's numbers to work out."""

from lecture6.authoring import Mistake, Number

count_updates = Number(
    title="Counting updates",
    section="Epochs and updates",
    explorer="descent_race",
    task="Exactly how many updates are made in 3 epochs over 8,530 examples, in batches of 32?",
    hints=[
        "Each batch makes one update.",
        "The last batch of each epoch is short, but counts.",
    ],
    value=801,
    working="8,530 = 266 × 32 + 18, so an epoch has 266 full batches and a short one.\n"
    "That is 267 updates an epoch, and 3 × 267 = 801.",
    mistakes=[
        Mistake("epoch_is_update", "That counts epochs. Every batch makes an update.", 3),
        Mistake("one_epoch", "That is one epoch's updates, and there are three epochs.", 267),
        Mistake("last_batch_dropped", "The 18 examples left over make a batch too.", 798),
        Mistake(
            "batches_span_epochs",
            "Each epoch has its own short batch, so round up before you multiply by 3.",
            800,
        ),
        Mistake("not_rounded", "A short batch still makes one whole update.", 799.6875),
        Mistake("examples_seen", "That counts examples, not batches.", 25590),
    ],
)

step_by_hand = Number(
    title="One update, by hand",
    section="One update",
    explorer="sgd_line_by_line",
    task="Logistic regression starts from w = [0, 0] and b = 0. Make one update with η = 0.2 "
    "on x = [1, 4], y = 0. Give the new w₁, w₂ and b, in that order, to two decimal places.",
    hints=["With every weight at 0, ŷ = σ(0) = 0.5.", "∂L/∂wⱼ is (ŷ − y) xⱼ."],
    value=[-0.1, -0.4, -0.1],
    working="ŷ = 0.5, so the error is 0.5 − 0 = 0.5. The gradient is 0.5 × [1, 4] = [0.5, 2] "
    "for w, and 0.5 for b.\nSubtracting 0.2 times each from 0 gives [−0.1, −0.4, −0.1].",
    mistakes=[
        Mistake("sign", "You step uphill. Subtract η × the gradient.", [0.1, 0.4, 0.1]),
        Mistake("rate_forgotten", "Multiply the gradient by η = 0.2.", [-0.5, -2, -0.5]),
        Mistake("step_returned", "That is the gradient. Now take the step.", [0.5, 2, 0.5]),
        Mistake(
            "bias_not_updated", "The bias moves too: its derivative is ŷ − y.", [-0.1, -0.4, 0]
        ),
        Mistake("no_sigmoid", "The score is 0, but ŷ is σ(0) = 0.5.", [0, 0, 0]),
    ],
)

rating_step = Number(
    title="SGD for another model",
    section="One update",
    task=r"A model predicts a review's stars as $z = \mathbf{w} \cdot \mathbf{x} + b$, with no "
    r"sigmoid. Its loss is $L = \frac{1}{2}(z - y)^2$. From w = [1, −1] and b = 3, make one "
    "update with η = 0.1 on x = [2, 1], which has y = 2 stars. Give the new w₁, w₂ and b, in "
    "that order, to two decimal places.",
    hints=[
        "SGD is the same for every model: θ ← θ − η ∇L. Only the gradient is new.",
        "By the chain rule, ∂L/∂wⱼ = ∂L/∂z × ∂z/∂wⱼ = (z − y) xⱼ.",
    ],
    value=[0.6, -1.2, 2.8],
    working="z = 2 − 1 + 3 = 4, so ∂L/∂z = z − y = 2. The gradient is 2 × [2, 1, 1] = "
    "[4, 2, 2].\nSubtracting 0.1 times that gives [0.6, −1.2, 2.8].\n"
    "This is linear regression, and its gradient is error × feature too.",
    mistakes=[
        Mistake("sign", "You step uphill. Subtract η × the gradient.", [1.4, -0.8, 3.2]),
        Mistake("constant_factor", "The ½ cancels the square's 2.", [0.2, -1.4, 2.6]),
        Mistake("half_kept", "The square's 2 cancels the ½.", [0.8, -1.1, 2.9]),
        Mistake(
            "wrong_score",
            "The error is z − y, where z = 4 has the bias and no sigmoid.",
            [1.2, -0.9, 3.1],
        ),
        Mistake("bias_not_updated", "The bias moves too: ∂L/∂b = z − y.", [0.6, -1.2, 3]),
        Mistake("rate_forgotten", "Multiply the gradient by η = 0.1.", [-3, -3, 1]),
        Mistake("step_returned", "That is the gradient. Now take the step.", [4, 2, 2]),
    ],
)
