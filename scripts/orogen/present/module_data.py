"""The data behind the module views, the search and the downloads.

Genes, terms and samples are named once, and referred to by position.
"""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from orogen.model.modules import SIGNIFICANT
from orogen.present import colours
from orogen.present.courses import baseline, lines_in_words
from orogen.present.dataset import Dataset
from orogen.present.module_index import ModuleIndex
from orogen.present.records import evenly
from orogen.present.sentences import behaviour
from orogen.present.tracks import MOST_TRACKS, shown_order, time_label

# A module's heatmap loses rows before all the heatmaps together pass this many cells.
HEAT_ROWS, FEWEST_HEAT_ROWS, HEAT_COLUMNS, HEAT_CELLS = 40, 10, 300, 800_000
SHADES, FIRST_SHADE = 25, ord("a")
EFFECT = ("trait", "contrast", "effect", "se", "p", "q", "explained", "n", "main")


def findings_data(dataset: Dataset) -> dict[str, Any]:
    findings, index = dataset.findings, dataset.index
    members = findings.modules.members.drop_duplicates("id")
    genes = pd.Index(members["id"])
    terms = _Terms(index)
    return {
        "name": dataset.name,
        "cutoff": SIGNIFICANT,
        "genes": {
            "id": genes.tolist(),
            "symbol": members["symbol"].mask(members["symbol"] == members["id"], "").tolist(),
            "changes": {
                contrast: _rounded(own.groupby("id")["log2_change"].first().reindex(genes), 2)
                for contrast, own in findings.modules.members.groupby("contrast")
            },
        },
        "rows": _rows(dataset, genes),
        "modules": [_module(index, module, genes) | terms.of(module) for module in index.modules],
        "terms": terms.shared(),
        "heat": _heat(index, genes),
        "samples": sample_data(dataset),
    }


def _module(index: ModuleIndex, module: str, genes: pd.Index) -> dict[str, Any]:
    row, members = index.modules[module], index.members[module]
    return {name: row[name] for name in ("module", "parent", "name", "coherence", "stability")} | {
        "genes": genes.get_indexer(members["id"]).tolist(),
        "kme": _rounded(members["kme"], 3),
        "contrast": members["contrast"].iloc[0],
        "eigengene": _rounded(index.eigengene(module), 2),
        "says": [behaviour(index, module, trait) for trait in index.followed(module)],
        "effects": [[brief(test[n]) for n in EFFECT] for test in index.tests.get(module, [])],
        "leading": [term["name"] or term["term"] for term in index.leading_terms(module, 3)],
    }


class _Terms:
    """The genes behind a term in a module are those that are behind both, anywhere on the page.

    So each term's genes are stored once, and not again for every module that nests in another.
    """

    def __init__(self, index: ModuleIndex) -> None:
        self.found = index.terms
        self.terms: dict[tuple[str, str], tuple[int, list[Any], set[str]]] = {}
        self.behind: dict[str, set[str]] = {module: set() for module in index.modules}
        for module, rows in self.found.items():
            for row in rows:
                facts = [row[name] for name in ("library", "term", "name", "term_size")]
                entry = (len(self.terms), facts, set[str]())
                genes = row["genes"].split(",")
                self.terms.setdefault((row["library"], row["term"]), entry)[2].update(genes)
                self.behind[module].update(genes)
        names = sorted(set().union(*self.behind.values()))
        self.places = {name: place for place, name in enumerate(names)}

    def of(self, module: str) -> dict[str, Any]:
        rows = [
            [self.terms[r["library"], r["term"]][0], r["count"], brief(r["q"]), r["folded_into"]]
            for r in self.found.get(module, [])
        ]
        return {"terms": rows, "behind": self._steps(self.behind[module])}

    def shared(self) -> dict[str, Any]:
        rows = [[*facts, self._steps(genes)] for _, facts, genes in self.terms.values()]
        return {"rows": rows, "genes": list(self.places)}

    def _steps(self, genes: set[str]) -> list[int]:
        """From each position to the next: small numbers, which compress well."""
        return [b - a for a, b in pairwise([0, *sorted(map(self.places.__getitem__, genes))])]


def _rows(dataset: Dataset, genes: pd.Index) -> dict[str, Any]:
    """Every row of the file, with all its names. `gene` is -1 for one in no module."""
    rows, symbols = dataset.findings.study.rows, dataset.findings.annotation.symbols
    known = dict(zip(symbols["id"].tolist(), symbols["symbol"].tolist(), strict=True))
    ids, mapped = rows["row"].tolist(), rows["gene"].tolist()
    own = [gene or row for row, gene in zip(ids, mapped, strict=True)]
    shown = [known.get(gene) or known.get(row, gene) for row, gene in zip(ids, own, strict=True)]
    others = [rows[name].tolist() for name in rows if name not in ("row", "reason")]
    aliases = [
        "\t".join(sorted(set(names[2:]) - {"", *names[:2]})) if any(names[2:]) else ""
        for names in zip(ids, shown, *others, strict=True)
    ]
    codes, reasons = pd.factorize(rows["reason"])
    return {
        "id": ids,
        "symbol": ["" if symbol == row else symbol for row, symbol in zip(ids, shown, strict=True)],
        "aliases": aliases,
        "gene": genes.get_indexer(own).tolist(),
        "reason": codes.tolist(),
        "reasons": reasons.tolist(),
    }


def _heat(index: ModuleIndex, genes: pd.Index) -> dict[str, Any]:
    """The z-scores of every module's top genes, one letter a cell."""
    columns = evenly(len(index.samples), HEAT_COLUMNS)
    members = index.tables.members
    rank = members.groupby("module").cumcount()
    for most in range(HEAT_ROWS, FEWEST_HEAT_ROWS - 1, -5):
        shown = members["id"][rank < most].unique().tolist()
        if len(shown) * len(columns) <= HEAT_CELLS:
            break
    values = index.heat(shown)[:, columns] if shown else np.empty(0)
    shades = np.rint((np.clip(values / colours.Z_LIMIT, -1, 1) + 1) / 2 * (SHADES - 1))
    return {
        "most": most,
        "limit": colours.Z_LIMIT,
        "genes": genes.get_indexer(shown).tolist(),
        "columns": columns.tolist(),
        "cells": (shades + FIRST_SHADE).astype(np.uint8).tobytes().decode(),
        "colours": {
            chr(FIRST_SHADE + shade): colours.shade(colours.DIVERGING, shade / (SHADES - 1))
            for shade in range(SHADES)
        },
    }


def sample_data(dataset: Dataset) -> dict[str, Any]:
    """Those that shaped the modules come first, in the order of the eigengenes."""
    index, design = dataset.index, dataset.index.design
    names = list(dict.fromkeys([*index.samples, *shown_order(design, design.samples["sample"])]))
    by_count = {
        str(count): rows.set_index("sample").reindex(names)
        for count, rows in dataset.findings.groups.groups.groupby("M")
    }
    reasons = {row["sample"]: row["reason"] for row in dataset.quality}
    return {
        "names": names,
        "remarks": [reasons.get(name, "") for name in names],
        "tracks": [
            vars(track) | {"key": [*track.key.items()], "numbers": _rounded(track.numbers, 9)}
            for track in index.tracks_of(names)
        ],
        "sheet": [trait.name for trait in design.roles.traits],
        "mostTracks": MOST_TRACKS,
        "class": strata.name if (strata := index.classes or index.groups) else None,
        "subject": design.roles.subject,
        "time": design.roles.time,
        "baseline": baseline(index),
        "lines": lines_in_words(index),
        "timeLabel": time_label(design),
        "groups": {
            count: [rows["group"].fillna(0).tolist(), _rounded(rows["confidence"], 3)]
            for count, rows in by_count.items()
        },
        "tested": {
            row["M"]: [test["trait"] for test in row["traits"]] for row in dataset.groupings
        },
        "groupColours": colours.CLUSTER_COLOURS,
    }


def _rounded(values: Any, decimals: int) -> list[float | None] | None:
    if values is None:
        return None
    numbers = np.asarray(values, float).round(decimals).tolist()
    return [None if number != number else number for number in numbers]


def brief(value: Any) -> Any:
    return float(f"{value:.4g}") if isinstance(value, float) else value
