"""Hypergeometric enrichment of every term in every cluster, and the enrichment index."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view

from orogen.arrays import Flags, Floats, Integers
from orogen.model.annotation import Library

CUTOFFS = (0.0001, 0.001, 0.01, 0.1)
TERMS_CUTOFF = 0.01
MIN_GENES = 3
# The terms of a tail that are summed at once.
STRIDE = 16


@dataclass(frozen=True)
class Enrichment:
    """members: (clusters, background). counts, p and q: (clusters, terms)."""

    members: Flags
    term_sizes: Integers
    counts: Integers
    p: Floats
    q: Floats

    def significant(self, cutoff: float) -> Flags:
        return (self.q < cutoff) & (self.counts >= MIN_GENES)

    def scores(self) -> dict[str, float]:
        """The percentage of enriched clusters at each cut-off, and the distinct terms found."""
        clusters = max(len(self.members), 1)
        scores = {
            f"index_{cutoff}": 100 * int(self.significant(cutoff).any(axis=1).sum()) / clusters
            for cutoff in CUTOFFS
        }
        return scores | {"terms": int(self.significant(TERMS_CUTOFF).any(axis=0).sum())}


def enrich(
    library: Library,
    rows: Integers,
    labels: Integers,
    n_clusters: int,
    *,
    q_below: float | None = None,
) -> Enrichment:
    """Test the clusters in which row `rows[i]` has label `labels[i]`; negative labels are out.

    With `q_below`, of at most a half, only the terms under that q have their exact p and q.
    The others' may be too high, which spares most of the work.
    """
    background = len(library.genes)
    genes = library.gene_of_row[rows]
    counted = (genes >= 0) & (labels >= 0)
    members = np.zeros((n_clusters, background), dtype=bool)
    members[labels[counted], genes[counted]] = True
    term_sizes, tails = library.term_sizes, _hypergeometric(background)
    counts = library.counts(members)
    p, q = np.ones(counts.shape), np.ones(counts.shape)
    for cluster, size in enumerate(np.count_nonzero(members, axis=1).tolist()):
        # With no gene in the cluster p is 1, and with no more than by chance, at least a half.
        least = term_sizes * size // background if q_below and background else 0
        met = np.flatnonzero(counts[cluster] > least)
        # Thousands of terms share their pair of numbers, so each pair is worked out once.
        pairs, pair_of_term, repeats = np.unique(
            term_sizes[met] * (background + 1) + counts[cluster, met],
            return_inverse=True,
            return_counts=True,
        )
        marked, hits = np.divmod(pairs, background + 1)
        tail, hopeful = np.ones(len(pairs)), np.ones(len(pairs), bool)
        if q_below:
            # A tail is at least its first term, so these are lower bounds on q.
            lowest = tails.exactly(hits, marked, size)
            hopeful = _q_values(lowest, repeats, len(term_sizes)) < q_below
        tail[hopeful] = tails.upper_tail(hits[hopeful], marked[hopeful], size)
        p[cluster, met] = tail[pair_of_term]
        q[cluster, met] = _q_values(tail, repeats, len(term_sizes))[pair_of_term]
    return Enrichment(members, term_sizes, counts, p, q)


class Hypergeometric:
    """Draws from `total` items. scipy.stats gives the same numbers, but far more slowly."""

    def __init__(self, total: int) -> None:
        self.total = total
        self._log_factorial = scipy.special.gammaln(np.arange(total + 1) + 1.0)
        # Runs of log factorials, rising and then falling. An impossible count meets the infinite
        # margin, which makes its probability 0.
        padded = np.pad(self._log_factorial, 2 * STRIDE, constant_values=np.inf)
        self._runs = sliding_window_view(np.concatenate([padded, padded[::-1]]), STRIDE)
        self._last = 2 * len(padded) - 1

    def exactly(self, hits: Integers, marked: Integers, drawn: int) -> Floats:
        """P(X = hits), for possible numbers of hits."""
        ways = self._log_choose(marked, hits) + self._log_choose(self.total - marked, drawn - hits)
        return np.exp(ways - self._log_choose(self.total, drawn))

    def upper_tail(self, hits: Integers, marked: Integers, drawn: int) -> Floats:
        """P(X >= hits) when `drawn` items are drawn, and `marked` of all items count as hits.

        Sums from `hits` away from the mean, where the terms fall fastest.
        """
        total = self.total
        above = hits * total > marked * drawn
        ways = self._log_choose(total, drawn)
        tail = np.zeros(len(hits))
        live, k = np.arange(len(hits)), np.where(above, hits, hits - 1)
        while len(live):
            rising = above[live]
            inside = self._log_choose_run(marked[live], k, rising)
            outside = self._log_choose_run(total - marked[live], drawn - k, ~rising)
            mass = np.exp(inside + outside - ways)
            tail[live] += mass.sum(axis=1)
            going = mass[:, -1] > 1e-17 * tail[live]
            live, k = live[going], (k + np.where(rising, STRIDE, -STRIDE))[going]
        return np.clip(np.where(above, tail, 1 - tail), 0, 1)

    def _log_choose(self, n: Integers | int, k: Integers | int) -> Floats:
        return self._log_factorial[n] - self._log_factorial[k] - self._log_factorial[n - k]

    def _log_choose_run(self, n: Integers, k: Integers, rising: Flags) -> Floats:
        """(pairs, STRIDE), with k rising or falling by one from column to column."""
        return self._log_factorial[n, None] - self._run(k, rising) - self._run(n - k, ~rising)

    def _run(self, start: Integers, rising: Flags) -> Floats:
        at = start + 2 * STRIDE
        return self._runs[np.where(rising, at, self._last - at)]


_hypergeometric = lru_cache(1)(Hypergeometric)


def benjamini_hochberg(p: Floats) -> Floats:
    """q-values, each row of `p` being one family."""
    once = np.ones(p.shape[1], int)
    return np.array([_q_values(family, once, len(once)) for family in p]).reshape(p.shape)


def _q_values(p: Floats, repeats: Integers, tests: int) -> Floats:
    """Benjamini-Hochberg, where each p stands for `repeats` tests and all others have p = 1."""
    order = np.argsort(p)
    scaled = p[order] * tests / np.cumsum(repeats[order])
    q = np.empty_like(p)
    q[order] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    return q
