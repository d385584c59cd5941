"""A dataset's genes against the terms that can be tested."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
import scipy  # which loads its parts on first use; a job that draws or writes needs none

from orogen.arrays import Flags, Integers, Texts
from orogen.model.files import Json, Npz, Stored, Tsv


@dataclass(frozen=True)
class Library:
    """One collection of terms and its background. Both are empty if no id could be annotated.

    ids: the expressed genes, sorted. gene_of_row: each one's index in the background, or -1.
    genes: (background,) the name to show for each gene.
    terms, names: (terms,) ids and names, sorted by id.
    incidence: (background, terms) int32 ones, after propagation.
    """

    ids: Texts
    gene_of_row: Integers
    genes: Texts
    terms: Texts
    names: Texts
    incidence: scipy.sparse.csr_array

    @cached_property
    def term_sizes(self) -> Integers:
        return np.bincount(self.incidence.indices, minlength=len(self.terms))

    @cached_property
    def by_term(self) -> scipy.sparse.csr_array:
        """(terms, background) flags."""
        return self.incidence.astype(bool).T.tocsr()

    @cached_property
    def _by_gene(self) -> scipy.sparse.csc_array:
        return self.incidence.astype(np.min_scalar_type(len(self.genes))).T

    def counts(self, members: Flags) -> Integers:
        """(sets, terms), from members: (sets, background)."""
        width = len(members) + -len(members) % 8  # whole vectors of the processor
        columns = np.zeros((len(self.genes), width), self._by_gene.dtype)
        columns[:, : len(members)] = members.T
        return (self._by_gene @ columns).T[: len(members)].astype(np.int32, order="C")

    def for_rows(self, ids: Texts) -> Library:
        """The same background, with `gene_of_row` for some of the ids."""
        return replace(self, ids=ids, gene_of_row=self.gene_of_row[self.ids.searchsorted(ids)])


def empty_library(ids: Texts) -> Library:
    nothing, none = np.empty(0, dtype=str), scipy.sparse.csr_array((0, 0), dtype=np.int32)
    return Library(ids, np.full(len(ids), -1), nothing, nothing, nothing, none)


def ones_at(rows: Integers, columns: Integers, shape: tuple[int, int]) -> scipy.sparse.csr_array:
    """A sparse matrix that is true at these places. Those with a negative index are left out."""
    kept = (rows >= 0) & (columns >= 0)
    places = rows[kept].astype(np.int32), columns[kept].astype(np.int32)
    return scipy.sparse.csr_array((np.ones(kept.sum(), bool), places), shape=shape)


@dataclass(frozen=True)
class AnnotationFacts:
    """The counts are those of the `scored` library, by which the methods are compared.

    gene_column: the matrix's column that named the genes, where its ids did not do as well.
    """

    annotated: bool = False
    scored: str | None = None
    release: str | None = None
    aspect: str | None = None
    format: str | None = None
    taxon: int | None = None
    organism: str | None = None
    gene_column: str | None = None
    genes_recognised: int = 0
    genes_annotated: int = 0
    terms: int = 0
    dropped_not: int = 0
    dropped_nd: int = 0
    dropped_obsolete: int = 0
    dropped_unknown: int = 0
    files_used: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


TEXTS = ("ids", "genes", "terms", "names")


def save_libraries(path: Path, libraries: dict[str, Library]) -> None:
    arrays: dict[str, Any] = {"libraries": np.array(list(libraries), str)}
    for at, library in enumerate(libraries.values()):
        # As arrays of text, all names would take four times the room of the longest.
        texts = json.dumps({name: getattr(library, name).tolist() for name in TEXTS})
        arrays[f"texts{at}"] = np.frombuffer(texts.encode(), np.uint8)
        arrays[f"gene_of_row{at}"] = library.gene_of_row
        arrays |= {f"{n}{at}": getattr(library.incidence, n) for n in ("indices", "indptr")}
    np.savez(path, **arrays)


def load_libraries(path: Path) -> dict[str, Library]:
    libraries = {}
    with np.load(path) as stored:
        for at, title in enumerate(stored["libraries"].tolist()):
            lists = json.loads(stored[f"texts{at}"].tobytes())
            texts: dict[str, Any] = {name: np.array(lists[name], str) for name in TEXTS}
            indices, shape = stored[f"indices{at}"], (len(texts["genes"]), len(texts["terms"]))
            ones = np.ones(len(indices), np.int32)
            incidence = scipy.sparse.csr_array((ones, indices, stored[f"indptr{at}"]), shape=shape)
            rows = stored[f"gene_of_row{at}"]
            libraries[title] = Library(**texts, gene_of_row=rows, incidence=incidence)
    return libraries


FACTS = Json("genes/annotation.json", AnnotationFacts)
SYMBOLS = Tsv("genes/symbols.tsv", {"id": str, "symbol": str})
FEATURES = Tsv("samples/features.tsv", {"id": str, "gene": str})


@dataclass(frozen=True)
class Annotation(Stored):
    """libraries: those with any term to test, by the name to show.

    symbols: for each input row's id and each expressed gene's id that has one, sorted by id.
    features: the rows that the samples are clustered on, with their genes.
    """

    libraries: Annotated[
        dict[str, Library], Npz("genes/annotation.npz", save_libraries, load_libraries)
    ]
    facts: Annotated[AnnotationFacts, FACTS]
    symbols: Annotated[pd.DataFrame, SYMBOLS]
    features: Annotated[pd.DataFrame, FEATURES]

    def scored(self, ids: Texts) -> Library:
        """The library by which methods are compared, for these genes."""
        library = self.libraries.get(self.facts.scored or "")
        return library.for_rows(ids) if library else empty_library(ids)

    def symbols_of(self, ids: Texts) -> Texts:
        """An id with no known symbol stands for itself."""
        known = dict(zip(self.symbols["id"], self.symbols["symbol"], strict=True))
        return np.array([known.get(name, name) for name in ids.tolist()], str)
