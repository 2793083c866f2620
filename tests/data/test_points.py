import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from lecture6.data.points import SHAPES, cloud


@pytest.mark.parametrize("shape", SHAPES)
def test_a_cloud_is_seeded_balanced_and_learnable_and_only_blobs_by_a_line(shape):
    X, y = cloud(shape, 400)
    assert np.array_equal(X, cloud(shape, 400)[0])
    assert np.bincount(y).tolist() == [200, 200]
    assert np.abs(X).max() < 3.3
    assert KNeighborsClassifier(3).fit(X, y).score(*cloud(shape, seed=1)) > 0.95
    assert (LogisticRegression().fit(X, y).score(X, y) > 0.95) == (shape == "blobs")


@pytest.mark.parametrize("bad", [{"shape": "ring"}, {"m": 0}, {"noise": -1}, {"classes": 1}])
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} was"):
        cloud(**{"shape": "blobs"} | bad)
