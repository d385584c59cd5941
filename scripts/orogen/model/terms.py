"""The enrichment tables of the compared gene clusterings."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from orogen.model.cells import cell


class TermRow(NamedTuple):
    M: int
    cluster: int
    term: str
    name: str
    count: int  # type: ignore[assignment]
    cluster_size: int
    term_size: int
    background: int
    p: float
    q: float
    genes: str


def save_terms(folder: str | Path, reduction: str, method: str, rows: Iterable[TermRow]) -> None:
    """p and q keep all their digits."""
    path = Path(folder, "genes", reduction, method, "enrichment.tsv")
    path.parent.mkdir(parents=True, exist_ok=True)
    # Writing a float is slow, and many terms share their p or q.
    number, text = cache(repr), cache(cell)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\t".join(TermRow._fields) + "\n")
        file.writelines(
            f"{m}\t{cluster}\t{text(term)}\t{text(name)}\t{count}\t{size}\t{term_size}"
            f"\t{background}\t{number(p)}\t{number(q)}\t{cell(genes)}\n"
            for m, cluster, term, name, count, size, term_size, background, p, q, genes in rows
        )
