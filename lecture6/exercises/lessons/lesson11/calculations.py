"""Lesson 11's numbers to work out."""

from lecture6.authoring import Mistake, Number

macro_and_micro = Number(
    title="Two averages",
    explorer="decision_threshold",
    section="Macro and micro averages",
    task="Of 80 emails that are normal, a filter gets 72 right. Of 15 that are spam it gets 9 "
    "right, and of 5 that are urgent it gets 1 right. Give its macro-averaged recall and then "
    "its micro-averaged recall, to two decimal places.",
    value=[1.7 / 3, 0.82],
    working="The recalls are 72/80 = 0.9, 9/15 = 0.6 and 1/5 = 0.2. Their mean, the macro "
    "average, is 0.57.\nThe micro average pools the counts: (72 + 9 + 1) / 100 = 0.82. The "
    "large class decides it, and hides the poor result on urgent mail.",
    hints=[
        "Macro: find each class's recall, and then their mean.",
        "Micro: add up the counts of all three classes, and then divide once.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            "Right numbers, wrong order. The macro average is the mean of the three recalls.",
            [0.82, 1.7 / 3],
        ),
        Mistake(
            "weighted_by_size",
            "Your macro average weights each class by its size. It gives each class an equal say.",
            [0.82, 0.82],
        ),
        Mistake(
            "not_divided",
            "Divide the sum of the three recalls by the number of classes.",
            [1.7, 0.82],
        ),
    ],
)

precision_in_use = Number(
    title="From the laboratory to the forum",
    explorer="decision_threshold",
    section="When one class is rare",
    task="A detector flags 90% of abusive posts, and 5% of the others. On a forum, 2% of the "
    "posts are abusive. What is its precision there, to two decimal places?",
    value=18 / 67,
    working="Take 1,000 posts. Of the 20 abusive ones it flags 18. Of the other 980 it flags "
    "49.\nSo its precision is 18 / (18 + 49) = 0.27. Most flagged posts are innocent.",
    hints=[
        "Imagine 1,000 posts, and fill in the confusion matrix.",
        "The false positives are 5% of the posts that are not abusive.",
    ],
    mistakes=[
        Mistake("recall", "That is its recall. Precision is a share of the flagged posts.", 0.9),
        Mistake(
            "even_classes",
            "That would be its precision if the two classes were equally common. "
            "Count the true and false positives among 1,000 posts.",
            0.9 / 0.95,
        ),
        Mistake("over_false_only", "Divide by all the flagged posts, TP + FP.", 18 / 49),
    ],
)
