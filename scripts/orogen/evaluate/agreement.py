"""How well clusters agree with what is known of their items."""

import numpy as np
import scipy

from orogen.arrays import Floats, Integers

UNMATCHED = -1
SHUFFLES = 1999


def match_clusters(classes: Integers, labels: Integers, n_clusters: int) -> Integers:
    """The class of each cluster under the best one-to-one match, or UNMATCHED.

    The result has one further UNMATCHED at its end, so that the unassigned label -1 indexes it.
    """
    counts = np.zeros((n_clusters, classes.max() + 1), dtype=int)
    assigned = labels >= 0
    np.add.at(counts, (labels[assigned], classes[assigned]), 1)
    clusters, matches = scipy.optimize.linear_sum_assignment(counts, maximize=True)
    class_of_cluster = np.full(n_clusters + 1, UNMATCHED)
    class_of_cluster[clusters] = matches
    return class_of_cluster


def adjusted_rand(classes: Integers, labels: Integers) -> float:
    """1 for the same partition, and 0 on average for unrelated ones (Hubert and Arabie 1985)."""
    counts = _tables(_codes(classes)[None], _codes(labels))[0].astype(float)
    both, rows, columns, total = (
        (n * (n - 1) / 2).sum() for n in (counts, counts.sum(1), counts.sum(0), counts.sum())
    )
    if both == rows == columns:
        return 1.0
    expected = rows * columns / total
    return float((both - expected) / ((rows + columns) / 2 - expected))


def shuffles(subjects: Integers, between: bool, rng: np.random.Generator) -> Integers:
    """Shape (1 + SHUFFLES, samples): whose value each sample takes, its own in the first row.

    Values move either `between` subjects, all of a subject's samples together, or within each.
    """
    _, first, subjects = np.unique(subjects, return_index=True, return_inverse=True)
    if between:
        orders = rng.permuted(np.tile(first, (SHUFFLES, 1)), axis=1)[:, subjects]
    else:
        mixed = (subjects + rng.random((SHUFFLES, len(subjects)))).argsort(axis=1)
        orders = mixed[:, subjects.argsort().argsort()]
    return np.vstack([np.arange(len(subjects)), orders])


def association_p(classes: Integers, labels: Integers, orders: Integers) -> float:
    """The p-value of chi-squared between classes and clusters, over the `shuffles`."""
    counts = _tables(_codes(classes)[orders], _codes(labels))
    shares = counts**2 / np.maximum(counts.sum(axis=2, keepdims=True), 1)
    return _share_as_large((shares.sum(axis=1) / counts[0].sum(axis=0)).sum(axis=1))


def explained_with_p(values: Floats, labels: Integers, orders: Integers) -> tuple[float, float]:
    """The share of the values' variance that lies between clusters, and its p over `shuffles`."""
    members = np.eye(labels.max() + 1)[labels][:, np.unique(labels)]
    centred = values[orders] - values[orders].mean(axis=1, keepdims=True)
    shares = ((centred @ members) ** 2 / members.sum(axis=0)).sum(axis=1) / (centred**2).sum(axis=1)
    return float(shares[0]), _share_as_large(shares)


def _codes(labels: Integers) -> Integers:
    return np.unique(labels, return_inverse=True)[1]


def _tables(classes: Integers, labels: Integers) -> Integers:
    """Shape (rows of `classes`, classes, clusters): a cross-table for each row."""
    shape = len(classes), classes.max() + 1, labels.max() + 1
    cells = (np.arange(shape[0])[:, None] * shape[1] + classes) * shape[2] + labels
    return np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)


def _share_as_large(statistics: Floats) -> float:
    return float((statistics >= statistics[0] - 1e-12).mean())
