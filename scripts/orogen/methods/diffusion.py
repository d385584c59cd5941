"""A graph of nearest neighbours, and the coordinates along which a walk on it mixes slowest."""

from functools import lru_cache, partial
from math import acosh, ceil, isqrt

import numpy as np
from scipy.sparse import csc_array, csr_array, eye_array

from orogen.arrays import Floats
from orogen.methods.neighbours import nearest_neighbours

MOST_NEIGHBOURS = 25
# Beyond a genome's worth of items, an even sample serves as neighbours and time grows linearly.
MOST_ELIGIBLE = 30_000
LEAST_BANDWIDTH = 0.005  # of the total variance
TIE_BREAK = 1e-3
SPARE_VECTORS, MOST_ROUNDS, MOST_DEGREE = 6, 30, 40


def neighbour_graph(x: Floats) -> csr_array:
    """Gaussian weights from each row to its neighbours; 1 to the nearest and to itself.

    Distances count from the nearest neighbour's, as noise in many dimensions adds to them all.
    """
    n = len(x)
    k = min(MOST_NEIGHBOURS, isqrt(4 * n))
    neighbours, distances = nearest_neighbours(x, k, every=ceil(n / MOST_ELIGIBLE))
    excess = distances - distances[:, :1]
    bandwidth = max(np.median(excess[:, -1]), LEAST_BANDWIDTH * x.var(axis=0).sum(), 1e-30)
    starts = np.arange(n + 1) * neighbours.shape[1]
    edges = csr_array((np.exp(-excess / bandwidth).ravel(), neighbours.ravel(), starts), (n, n))
    return edges + eye_array(n, dtype=x.dtype)


def step(graph: csr_array, values: Floats) -> Floats:
    """For each item, the weighted mean of its neighbours' rows of `values`."""
    return graph @ values / graph.sum(axis=1)[:, None]


def diffusion_map(graph: csr_array, count: int, positions: Floats) -> Floats:
    """Shape (items, count): the normalised graph's leading eigenvectors, smoothed by one step."""
    return Diffusion(graph, positions).map(count)


class Diffusion:
    """The diffusion maps of one graph.

    A graph in more than `count` pieces has tied eigenvalues; the items' centred `positions`
    break the tie, so that the pieces that are joined are near each other.
    """

    def __init__(self, graph: csr_array, positions: Floats) -> None:
        self.graph, self.positions = graph, positions
        both_ways = graph + graph.T
        self.root_degree = np.sqrt(both_ways.sum(axis=1))[:, None]
        # By column, no step of a product waits for the one before it.
        normalised = (both_ways / self.root_degree / self.root_degree.T).tocsc()
        self._eigenpairs = lru_cache(1)(partial(leading_eigenpairs, normalised))

    def map(self, count: int, solved_for: int | None = None) -> Floats:
        """Maps that are `solved_for` the same larger count share their eigenvectors."""
        values, vectors = self._eigenpairs(solved_for or count)
        values, vectors = values[-count - SPARE_VECTORS :], vectors[:, -count - SPARE_VECTORS :]
        preference = np.diag(values)
        for wanted in (self.root_degree, self.root_degree * self.positions):
            overlap = vectors.T @ wanted / max(np.linalg.norm(wanted), 1e-30)
            preference += TIE_BREAK * overlap @ overlap.T
        chosen = vectors @ np.linalg.eigh(preference)[1][:, -count:].astype(vectors.dtype)
        return self.root_degree * step(self.graph, chosen / self.root_degree)


def leading_eigenpairs(matrix: csc_array, count: int) -> tuple[Floats, Floats]:
    """The `count` largest eigenpairs, and a few rougher ones before them, in rising order.

    The matrix is symmetric with eigenvalues in -1..1. Subspace iteration, because ARPACK can
    miss copies of a repeated eigenvalue, and well-separated clusters give exactly those.
    """
    n = matrix.shape[0]
    # Any start reaches the same subspace; a fixed one also gives the same rounding.
    start = np.random.default_rng(0).standard_normal((n, min(n, count + SPARE_VECTORS)))
    block: Floats = start.astype(matrix.dtype)
    for _ in range(MOST_ROUNDS):
        basis = np.linalg.qr(block)[0]
        image = matrix @ basis
        values, rotation = np.linalg.eigh(basis.T.astype(float) @ image)
        vectors = basis @ rotation.astype(basis.dtype)
        residuals = np.linalg.norm(image @ rotation - vectors * values, axis=0)
        if residuals[-count:].max() < 1e-2 * (values[-count] - values[0]) + 1e-5:
            break
        block = _damp_below(float(values[0]), matrix, vectors)
    return values, vectors


def _damp_below(edge: float, matrix: csc_array, block: Floats) -> Floats:
    """Apply the Chebyshev polynomial that is small from -1 to `edge` and grows fastest above."""
    centre, radius = (edge - 1) / 2, (edge + 1) / 2
    # A gain of up to e**7 at eigenvalue 1 leaves the other vectors enough of float32's digits.
    degree = min(MOST_DEGREE, int(7 / acosh(max((1 - centre) / radius, 1.001))))
    width = block.shape[1]
    previous = np.pad(block, ((0, 0), (0, -width % 4)))  # whole vectors of the processor
    block = (matrix @ previous - centre * previous) / radius
    for _ in range(degree):
        previous, block = block, 2 / radius * (matrix @ block - centre * block) - previous
    return block[:, :width]
