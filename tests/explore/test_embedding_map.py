"""The embedding map against scikit-learn."""

import numpy as np
import pytest
from scipy.linalg import null_space
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from lecture6.explore.lesson09.word_neighbours import embedding_map


@pytest.mark.parametrize("seed", range(3))
def test_it_is_the_cosine_and_a_principal_component_at_right_angles(seed):
    E = np.random.default_rng(seed).normal(size=(20, 5))
    across, up = embedding_map(E, 3, [1, 7, 8, 12]).T
    assert across == pytest.approx(cosine_similarity(E)[3])
    rest = normalize(E) @ null_space(E[[3]])
    expected = rest @ PCA(1).fit(rest[[3, 1, 7, 8, 12]]).components_[0]
    assert up == pytest.approx(expected * np.sign(expected @ up))
    assert embedding_map(-E, 3, [1, 7, 8, 12])[:, 1] == pytest.approx(up)
