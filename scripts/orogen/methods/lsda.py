"""Locality Sensitive Discriminant Analysis (Cai, He, Zhou, Han and Bao 2007)."""

from math import isqrt
from typing import Literal

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from orogen.arrays import Floats, Integers
from orogen.methods.geometry import cluster_means, row_blocks, squared_norms
from orogen.methods.neighbours import nearest_neighbours
from orogen.methods.pca import Projection, principal_axes, with_fixed_signs

Count = int | Literal["auto"]

ALL_PAIRS_UP_TO = 2000
SPARSE_NEIGHBOURS = 10
MANY_FEATURES = 30


def fit(
    x: Floats,
    rng: np.random.Generator,
    labels: Integers | None = None,
    n_clusters: int | None = None,
    dimensions: int = 15,
    neighbours: Count = "auto",
    balance: float = 0.1,
    basis: Count = "auto",
    provisional_clusters: int = 30,
    starts: int = 10,
) -> Projection:
    """At most one axis fewer than the classes, which are provisional ones without `labels`."""
    if labels is None:
        labels = provisional_labels(x, rng, n_clusters, provisional_clusters, starts)
    dimensions = default_dimensions(labels, dimensions)
    return discriminant_axes(x, labels, dimensions, neighbours, balance, basis)


def provisional_labels(
    x: Floats, rng: np.random.Generator, n_clusters: int | None, most: int, starts: int = 10
) -> Integers:
    """k-means at `n_clusters` or, for a reduction that serves every M, at a generous count."""
    from orogen.methods import kmeans  # a fit to known classes is spared scikit-learn's import

    return kmeans.cluster(x, n_clusters or min(most, max(2, isqrt(len(x)))), rng, starts).labels


def default_dimensions(labels: Integers, most: int = 15) -> int:
    return max(1, min(most, len(np.unique(labels)) - 1))


def discriminant_axes(
    x: Floats, labels: Integers, dimensions: int, neighbours: Count, balance: float, basis: Count
) -> Projection:
    """The leading solutions of X'(b Lb + (1 - b) Ww) X a = lambda X' Dw X a."""
    # Solving in a PCA basis removes the singular directions, and those that only fit noise.
    mean, components, _ = principal_axes(x, default_basis(len(x)) if basis == "auto" else basis)
    if components.size == 0:
        return Projection(mean, np.eye(len(mean), 1))
    z = (x - mean) @ components
    _, labels = np.unique(labels, return_inverse=True)
    if neighbours == "auto":
        neighbours = len(x) if len(x) <= ALL_PAIRS_UP_TO else SPARSE_NEIGHBOURS
    if neighbours >= len(x) - 1:
        within, between = _complete_graphs(z, labels)
    else:
        within, between = _neighbour_graphs(z, labels, _nearest(x, neighbours))
    (within_degree, within_sums), (between_degree, between_sums) = within, between
    # In place, as each of these is as large as x.
    mixed = np.subtract(between_degree[:, None] * z, between_sums, out=between_sums)
    mixed *= balance
    within_sums *= 1 - balance
    mixed += within_sums
    spread = z.T @ mixed
    _, vectors = eigh(spread, z.T @ (within_degree[:, None] * z))
    axes = components @ vectors[:, ::-1][:, :dimensions]
    return Projection(mean, with_fixed_signs(axes / np.linalg.norm(axes, axis=0)))


def default_basis(items: int) -> int:
    """Twenty components, or one per ten items if that is more, but never above half the items."""
    return max(1, min(max(20, items // 10), items // 2))


Graph = tuple[Floats, Floats]  # each item's degree, and the sum of its neighbours' rows (W z)


def _complete_graphs(z: Floats, labels: Integers) -> tuple[Graph, Graph]:
    sizes = np.bincount(labels).astype(float)
    sums = (cluster_means(z, labels, len(sizes)) * sizes[:, None])[labels]
    return (sizes[labels], sums), (len(z) - sizes[labels], z.sum(axis=0) - sums)


def _nearest(x: Floats, k: int) -> Integers:
    """With many features, twice as many are sought in float32, and then ranked precisely."""
    if x.shape[1] < MANY_FEATURES:
        return nearest_neighbours(x, k)[0]
    near = nearest_neighbours((x - x.mean(axis=0)).astype(np.float32), 2 * k)[0]
    for rows in row_blocks(len(x), 16 * near.shape[1] * x.shape[1]):
        order = squared_norms(x[near[rows]] - x[rows, None]).argsort(axis=1)
        near[rows] = np.take_along_axis(near[rows], order, axis=1)
    return near[:, :k]


def _neighbour_graphs(z: Floats, labels: Integers, nearest: Integers) -> tuple[Graph, Graph]:
    start, end = np.repeat(np.arange(len(z)), nearest.shape[1]), nearest.ravel()

    def graph(same_class: bool) -> Graph:
        kept = (labels[start] == labels[end]) == same_class
        edges = csr_array((np.ones(kept.sum()), (start[kept], end[kept])), shape=(len(z), len(z)))
        edges = edges.maximum(edges.T)
        sums = edges @ z
        if same_class:  # with self-loops
            sums += z
        return edges.sum(axis=1) + same_class, sums

    return graph(True), graph(False)
