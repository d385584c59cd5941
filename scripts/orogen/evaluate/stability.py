"""How well clusters come back when the analysis is repeated on a sample of the items."""

from collections.abc import Iterable

import numpy as np

from orogen.arrays import Flags, Floats, Integers
from orogen.methods.geometry import row_blocks

RESAMPLED_SHARE, RESAMPLED_ITEMS = 0.8, 20_000
FEW_ITEMS = 500
# Hennig's marks: from the first a cluster is valid and stable, below the second not to be trusted.
STABLE, WEAK = 0.75, 0.6


def resamples(n_items: int, rng: np.random.Generator) -> list[Integers]:
    """More draws for small sets, where each is cheap and says less."""
    size = min(RESAMPLED_ITEMS, int(np.ceil(RESAMPLED_SHARE * n_items)))
    return [np.sort(rng.permutation(n_items)[:size]) for _ in range(4 if size > FEW_ITEMS else 10)]


def members_of(labels: Integers, rows: Integers | None = None) -> Flags:
    """Shape (clusters, items). `rows` has each label's item, where clusters overlap.

    An item with a negative label is in no cluster.
    """
    rows = np.arange(len(labels)) if rows is None else rows
    members = np.zeros((labels.max() + 1, rows.max() + 1), dtype=bool)
    members[labels[labels >= 0], rows[labels >= 0]] = True
    return members


def cluster_stability(members: Flags, repeats: Iterable[tuple[Integers, Flags]]) -> Floats:
    """Each cluster's mean Jaccard overlap with its best match in a repeat (Hennig 2007).

    Each repeat is the rows that it drew, and its `members_of` them. NaN if never drawn.
    """
    total, times = np.zeros(len(members)), np.zeros(len(members))
    for rows, again in repeats:
        drawn = members[:, rows]
        sizes = drawn.sum(axis=1)
        shared = np.zeros((len(drawn), len(again)))
        for items in row_blocks(len(rows), len(drawn) + len(again)):
            shared += drawn[:, items].astype(np.float32) @ again[:, items].astype(np.float32).T
        united = sizes[:, None] + again.sum(axis=1) - shared
        total += (shared / np.maximum(united, 1)).max(axis=1, initial=0)
        times += sizes > 0
    return np.divide(total, times, out=np.full(len(members), np.nan), where=times > 0)


def stability(labels: Integers, repeats: Iterable[tuple[Integers, Integers]]) -> float:
    """The mean over the clusters. Each repeat is the rows that it drew and their new labels."""
    again = ((rows, members_of(new)) for rows, new in repeats)
    return float(np.nanmean(cluster_stability(members_of(labels), again)))
