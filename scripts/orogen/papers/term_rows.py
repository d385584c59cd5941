"""The terms of each gene clustering, as the rows of its enrichment table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, repeat

import numpy as np

from orogen.arrays import Integers
from orogen.evaluate.enrichment import CUTOFFS, TERMS_CUTOFF, Enrichment
from orogen.evaluate.folding import leaders
from orogen.model.annotation import Library
from orogen.model.terms import TermRow

TOP_TERMS = 3


@dataclass(frozen=True)
class ClusterTerms:
    """One cluster's qualifying terms, by p.

    genes: term after term, the places in the cluster of its `count` genes.
    """

    rows: list[TermRow]
    genes: Integers

    def folded_into(self, first: int | None = None) -> list[str]:
        """For the first so many terms, the stronger one that each folds into, or ""."""
        counts = [row.count for row in self.rows[:first]]
        hits = np.zeros((len(counts), self.rows[0].cluster_size), dtype=bool)
        hits[np.repeat(np.arange(len(counts)), counts), self.genes[: sum(counts)]] = True
        return [self.rows[at].term if at >= 0 else "" for at in leaders(hits).tolist()]

    def leading(self) -> list[TermRow]:
        """The first few significant terms that fold into no other."""
        significant, looked_at = sum(row.q < TERMS_CUTOFF for row in self.rows), 0
        found: list[TermRow] = []
        while len(found) < TOP_TERMS and looked_at < significant:
            looked_at = min(significant, max(8, 4 * looked_at))
            folded = zip(self.rows, self.folded_into(looked_at), strict=False)
            found = [row for row, leader in folded if not leader]
        return found[:TOP_TERMS]


class TermLister:
    def __init__(self, library: Library) -> None:
        self.by_term = library.by_term
        self.genes, self.terms, self.names = (
            names.astype(object) for names in (library.genes, library.terms, library.names)
        )

    def __call__(self, test: Enrichment) -> Iterator[ClusterTerms]:
        """For each cluster that has a term."""
        count, background = test.members.shape
        for cluster, qualifies in enumerate(test.significant(max(CUTOFFS))):
            if not len(terms := np.flatnonzero(qualifies)):
                continue
            terms = terms[np.argsort(test.p[cluster, terms], kind="stable")]
            members, annotated = test.members[cluster], self.by_term[terms].indices
            genes = annotated.compress(members.take(annotated))
            symbols, counts = self.genes.take(genes).tolist(), test.counts[cluster, terms]
            rows = map(
                TermRow,
                repeat(count),
                repeat(cluster + 1),
                self.terms[terms],
                self.names[terms],
                counts.tolist(),
                repeat(int(members.sum())),
                test.term_sizes[terms].tolist(),
                repeat(background),
                test.p[cluster, terms].tolist(),
                test.q[cluster, terms].tolist(),
                (",".join(symbols[a:b]) for a, b in pairwise([0, *counts.cumsum().tolist()])),
            )
            yield ClusterTerms(list(rows), (members.cumsum() - 1).take(genes))
