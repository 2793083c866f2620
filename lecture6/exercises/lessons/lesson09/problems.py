"""Lesson 9's practice problems, which pick fresh numbers."""

from math import exp, tanh

from lecture6.authoring import Mistake, Number
from lecture6.exercises.problem_writing import (
    calculation,
    dot,
    kind,
    n,
    score_working,
)
from lecture6.exercises.variants import Pick, weights


@kind("How large is it?", "parameters", by_hand=True)
def one_hot_parameters(pick: Pick) -> Number:
    size, V, h = pick((3, 4, 5)), pick(range(1000, 10001, 1000)), pick((20, 50, 100, 200))
    k, output = size - 1, h * V + V
    total = k * V * h + h + output
    return calculation(
        "Parameters of the one-hot neural n-gram",
        f"A neural {size}-gram model concatenates the one-hot vectors of its context words. "
        f"Its vocabulary has {V} words, for input and output alike, and it has {h} hidden units. "
        "Every unit has a bias. How many parameters does it have?",
        total,
        f"The context is {k} words, so x has {k * V} entries.\nHidden layer: {k * V} × {h} + {h}. "
        f"Output layer: {h} × {V} + {V}.\nTogether, {total}.",
        Mistake("no_biases", "Those are the weights. Add the biases.", k * V * h + h * V),
        Mistake("one_word", "Each context word has its own weights.", V * h + h + output),
        Mistake("n_words", "An n-gram's context is n − 1 words.", size * V * h + h + output),
        Mistake("no_output_layer", "The output layer has parameters too.", k * V * h + h),
        places=0,
    )


@kind("Embeddings", "parameters", by_hand=True)
def embedding_parameters(pick: Pick) -> Number:
    k, V = pick((2, 3, 4)), pick(range(1000, 10001, 1000))
    d, h = pick((10, 30, 40)), pick((20, 50, 100))
    layers = k * d * h + h + h * V + V
    total = V * d + layers
    return calculation(
        "Parameters of a neural n-gram with embeddings",
        f"A neural language model concatenates the embeddings of {k} context words. Each of its "
        f"{V} words has one embedding, of {d} numbers. Then come {h} hidden units, and an output "
        "unit for each word, all with weights and a bias. How many parameters does it have?",
        total,
        f"Embeddings: {V} × {d}, one table for all positions.\nThe input has {k} × {d} = {k * d} "
        f"numbers.\nHidden layer: {k * d} × {h} + {h}. "
        f"Output layer: {h} × {V} + {V}.\nTogether, {total}.",
        Mistake("no_embeddings", "The embeddings are parameters too.", layers),
        Mistake("table_for_each", "All positions share one table.", k * V * d + layers),
        Mistake("no_biases", "Those are the weights. Add the biases.", total - h - V),
        Mistake("not_joined", f"The input has {k} × {d} numbers.", total - (k - 1) * d * h),
        places=0,
    )


@kind("Embeddings", "forward pass")
def neural_next_word(pick: Pick) -> Number:
    first, second, w = weights(pick, 2, 9), weights(pick, 2, 9), weights(pick, 4, 9)
    output = weights(pick, 3, 20)

    def probability(h: float) -> float:
        return exp(h * output[0]) / sum(exp(h * v) for v in output)

    z = dot(first + second, w)
    scores = [tanh(z) * v for v in output]
    p = probability(tanh(z))
    return calculation(
        "The neural n-gram's forward pass",
        f"A tiny neural trigram model has the embeddings we = {n(first)} and must = {n(second)}. "
        f"It concatenates them, in order, and has one tanh hidden unit, with weights "
        f"{n(w)}. That unit's weights to the three possible next words, act, go and win, are "
        f"{n(output)}. All biases are zero. What is P(act | we must)?",
        p,
        f"x = {n(first + second)}, so z = {score_working(w, first + second, 0)}, "
        f"and h = tanh({n(z)}) = {n(tanh(z))}.\n"
        f"The scores are {n(scores)}, and their exponentials {n([exp(s) for s in scores])}.\n"
        f"The first, divided by their sum, is {n(p)}.",
        Mistake("no_activation", "Put the hidden unit's score through tanh.", probability(z)),
        Mistake("context_reversed", "“we” comes first.", probability(tanh(dot(second + first, w)))),
        Mistake("scores_returned", "That is the word's score. Apply the softmax.", scores[0]),
        gain=2 + 4 / sum(map(exp, scores)),
    )
