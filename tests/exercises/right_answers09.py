"""Right answers to lesson 09's exercises, written in other styles."""

import numpy as np

RIGHT = {
    "count_parameters": [
        lambda k, V, h: (k * V + 1) * h + (h + 1) * V,
        lambda k, V, h: sum(np.prod(shape) for shape in [(k * V, h), (h,), (h, V), (V,)]),
    ],
    "embedding_parameters": [62050.0, 1000 * 10 + 21 * 50 + 51 * 1000],
    "embedding_gradient": [(0.7, 1.7), [1, 2] - 0.5 * (np.add([0.4, -0.2], [0.2, 0.8]))],
    "tagger_parameters": [45917.0, 2000 * 20 + (5 * 20 + 1) * 50 + 51 * 17],
}
