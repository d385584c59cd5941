"""The enriched terms of any sets of genes, in all libraries."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from orogen.arrays import Texts
from orogen.evaluate.enrichment import enrich
from orogen.evaluate.folding import leaders
from orogen.model.annotation import Annotation, Library
from orogen.model.modules import ENRICHMENT, SIGNIFICANT

# Sets tested at once, which bounds the memory.
BATCH = 100


def term_table(sets: Mapping[str, Texts], annotation: Annotation) -> pd.DataFrame:
    """The terms with q below `SIGNIFICANT`, by set and then by p. Sets hold expressed genes' ids.

    Each set and library is one family of tests, and is folded by itself.
    """
    names = list(sets)
    blocks = [
        block | {"library": np.full(len(block["p"]), title, object)}
        for title, library in annotation.libraries.items()
        for start in range(0, len(names), BATCH)
        for block in _blocks({name: sets[name] for name in names[start : start + BATCH]}, library)
    ]
    if not blocks:
        return ENRICHMENT.frame()
    table = pd.DataFrame({key: np.concatenate([b[key] for b in blocks]) for key in blocks[0]})
    place = table["module"].map({name: at for at, name in enumerate(names)})
    return ENRICHMENT.frame(table.iloc[np.lexsort((table["p"], place))])


def _blocks(sets: Mapping[str, Texts], library: Library) -> Iterator[dict[str, Any]]:
    """The table's columns for each set that has a term."""
    rows = [library.ids.searchsorted(ids) for ids in sets.values()]
    labels = np.repeat(np.arange(len(sets)), list(map(len, rows)))
    test = enrich(library, np.concatenate(rows), labels, len(sets), q_below=SIGNIFICANT)
    symbols = library.genes.astype(object)
    for at, (name, listed) in enumerate(zip(sets, test.significant(SIGNIFICANT), strict=True)):
        if not listed.any():
            continue
        terms, members = np.flatnonzero(listed), np.flatnonzero(test.members[at])
        terms = terms[np.argsort(test.p[at, terms], kind="stable")]
        hits = library.by_term[terms].toarray().take(members, axis=1)
        ids, own = library.terms[terms].astype(object), symbols[members]
        yield {
            "module": np.full(len(terms), name, object),
            "term": ids,
            "name": library.names[terms].astype(object),
            "count": test.counts[at, terms],
            "module_size": np.full(len(terms), len(members)),
            "term_size": test.term_sizes[terms],
            "background": np.full(len(terms), len(symbols)),
            "p": test.p[at, terms],
            "q": test.q[at, terms],
            "genes": np.array([",".join(own[hit].tolist()) for hit in hits], object),
            "folded_into": np.append(ids, "")[leaders(hits)],
        }
