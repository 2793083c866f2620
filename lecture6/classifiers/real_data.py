"""What the MLP needs for real data, and the lecture does not: scaling and sparsity."""

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix


def standardised(X: Matrix) -> tuple[Matrix, Array, Array]:
    """(X − centre) / spread, and those two, each (n,). Features of a usual size are left alone.

    Large inputs saturate the hidden units from the first step, and then nothing is learnt.
    """
    centre, spread = np.zeros(X.shape[1]), np.ones(X.shape[1])
    largest = abs(X).max()
    if sparse.issparse(X):  # subtracting a mean would fill in all the zeros
        if largest <= 100:
            return X, centre, spread
        spread = np.maximum(abs(X).max(axis=0).toarray().ravel(), 1)
        return sparse.csr_array(X.multiply(1 / spread)), centre, spread
    if 0.01 <= largest <= 10:
        return X, centre, spread
    varies = np.ptp(X, axis=0) > 0
    centre, spread = X.mean(axis=0), np.where(varies, X.std(axis=0), 1)
    return (X - centre) / spread, centre, spread


def is_wide_and_sparse(X: Matrix) -> bool:
    """Whether an example holds only a small share of many features, as a text does."""
    return sparse.issparse(X) and X.shape[1] > 1000 and X.nnz < 0.02 * X.shape[0] * X.shape[1]


def features_used(X: Matrix, batch: Array) -> tuple[Array, Array]:
    """The u columns in which these rows of a CSR matrix hold anything, and that block, (m, u)."""
    starts, lengths = X.indptr[batch], X.indptr[batch + 1] - X.indptr[batch]
    rows = np.repeat(np.arange(len(batch)), lengths)
    entries = np.arange(len(rows)) + (starts - (lengths.cumsum() - lengths))[rows]
    used, columns = np.unique(X.indices[entries], return_inverse=True)
    block = np.bincount(rows * len(used) + columns, X.data[entries], len(batch) * len(used))
    return used, block.reshape(len(batch), len(used))
