import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import eig
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

from orogen.methods import lsda, pca
from planted import blobs, rng


def dense_lsda(x, labels, neighbours, balance, dimensions):
    """Cai's eigenproblem, with its n x n matrices written out."""
    near = cdist(x, x).argsort(axis=1).argsort(axis=1) <= neighbours
    edges, same = near | near.T, labels[:, None] == labels
    within, between = (edges & same).astype(float), (edges & ~same).astype(float)
    laplacian = np.diag(between.sum(axis=1)) - between
    x = x - x.mean(axis=0)
    values, vectors = eig(
        x.T @ (balance * laplacian + (1 - balance) * within) @ x,
        x.T @ np.diag(within.sum(axis=1)) @ x,
    )
    vectors = vectors[:, np.argsort(-values.real)[:dimensions]].real
    return vectors / np.linalg.norm(vectors, axis=0)


def assert_same_axes(ours, theirs):
    np.testing.assert_allclose(np.abs((ours * theirs).sum(axis=0)), 1, atol=1e-6)


@given(
    seed=st.integers(0, 999),
    neighbours=st.sampled_from([3, 10, 79]),
    balance=st.floats(0.05, 0.95),
)
def test_lsda_equals_the_dense_solution(seed, neighbours, balance):
    x, labels = blobs(4, 80, 6, noise=1.5, seed=seed)
    ours = lsda.fit(x, rng(), labels, neighbours=neighbours, balance=balance).axes
    assert_same_axes(ours, dense_lsda(x, labels, neighbours, balance, 3))


@given(seed=st.integers(0, 999), offset=st.sampled_from([0, 1e6]))
def test_lsda_finds_the_exact_neighbours_among_many_features(seed, offset):
    # Six near copies of each row, whose distances to any other row float32 cannot tell apart.
    x = np.repeat(rng(seed).normal(size=(10, lsda.MANY_FEATURES)), 6, axis=0) + offset
    x += 1e-6 * rng(seed + 1).normal(size=x.shape)
    assert (lsda._nearest(x, 8) == cdist(x, x).argsort(axis=1)[:, 1:9]).all()


def test_lsda_weighs_the_informative_features_of_a_wide_singular_matrix():
    labels = np.arange(40) % 2
    x = rng().normal(size=(40, 500))
    x[:, :10] += 3 * labels[:, None]
    x[:, 100:200] = x[:, 200:300]
    axes = lsda.fit(x, rng(), labels).axes
    assert set(np.argsort(-np.abs(axes[:, 0]))[:10]) == set(range(10))


@pytest.mark.parametrize("reduction", [lsda, pca])
def test_constant_data_reduce_to_zero(reduction):
    x = np.full((8, 5), 0.1)
    np.testing.assert_allclose(reduction.fit(x, rng()).apply(x), np.zeros((8, 1)), atol=1e-12)


@pytest.mark.parametrize("shape", [(50, 8), (12, 90)])
def test_pca_equals_scikit_learn(shape):
    x = rng().normal(size=shape) + 7
    _, axes, singular = pca.principal_axes(x, 5)
    theirs = PCA(5, svd_solver="full").fit(x)
    assert_same_axes(axes, theirs.components_.T)
    np.testing.assert_allclose(singular, theirs.singular_values_)
