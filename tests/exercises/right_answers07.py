import math

import numpy as np
from scipy.special import softmax


def forward_with_loops(X, W1, b1, W2, b2):
    rows = []
    for x in X:
        h = [max(0, sum(x * column) + b) for column, b in zip(W1.T, b1, strict=True)]
        e = [math.exp(np.dot(h, column) + b) for column, b in zip(W2.T, b2, strict=True)]
        rows.append([value / sum(e) for value in e])
    return rows


def forward_in_place(X, W1, b1, W2, b2):
    H = X.dot(W1) + b1
    H[H < 0] = 0
    E = np.exp(H.dot(W2) + b2)
    return E / E.sum(1)[:, None]


RIGHT = {
    "mlp_forward": [
        forward_with_loops,
        forward_in_place,
        lambda X, W1, b1, W2, b2: softmax((X @ W1 + b1).clip(0) @ W2 + b2, axis=1),
    ],
    "mlp_parameters": [3 * 6 + 7 * 4 + 5 * 1, 51.0],
    "hidden_error": [
        lambda d, W, H: np.where(H == 0, 0, np.einsum("mk,jk->mj", d, W)),
        lambda d, W, H: [W @ row * np.sign(h) for row, h in zip(d, H, strict=True)],
    ],
}
