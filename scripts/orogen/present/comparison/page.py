"""The report: each dataset's findings, then its comparison of methods and the papers' claims."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from orogen.evaluate.enrichment import CUTOFFS, MIN_GENES, TERMS_CUTOFF
from orogen.evaluate.folding import SAME_GENES
from orogen.evaluate.stability import RESAMPLED_ITEMS, RESAMPLED_SHARE, STABLE, WEAK
from orogen.methods.registry import FULL_NAMES, METHODS
from orogen.model.comparison import INDICES
from orogen.papers.contests import OUTCOMES, failed
from orogen.papers.hearing import span
from orogen.present import wording
from orogen.present.chapters import ComparisonChapter, FindingsChapter
from orogen.present.comparison.view import Compared
from orogen.present.packing import packed
from orogen.present.pictures import Picture
from orogen.present.records import Row, distinct
from orogen.present.templating import Templates


def comparison_chapter(
    compared: Compared, pictures: Mapping[str, Picture], settings: Mapping[str, Any]
) -> ComparisonChapter:
    """`settings` has the config's `samples` and `parameters`."""
    dataset = {"name": compared.findings.provenance.name, "pictures": pictures}
    templates = _templates(d=dataset, c=compared, settings=settings)
    return templates.filled(ComparisonChapter, "comparison.html")


def full_report(chapters: Sequence[tuple[FindingsChapter, ComparisonChapter]]) -> str:
    """Several datasets get an overview."""
    compared = {findings.name: comparison for findings, comparison in chapters}
    datasets = [findings for findings, _ in chapters]
    return _templates(datasets=datasets, compared=compared).page("report.html")


def _templates(**names: Any) -> Templates:
    return Templates(
        (span, failed, packed, comparison_data, pooled_contests, confusion_matrix),
        METHODS=METHODS,
        FULL_NAMES=FULL_NAMES,
        PROTOCOLS=wording.PROTOCOLS,
        INDICES=dict(zip(INDICES, CUTOFFS, strict=True)),
        COMPARED={"min_genes": MIN_GENES, "cutoff": TERMS_CUTOFF, "same_genes": SAME_GENES}
        | {"share": RESAMPLED_SHARE, "items": RESAMPLED_ITEMS, "stable": STABLE, "weak": WEAK},
        **names,
    )


def comparison_data(compared: Compared) -> dict[str, Any]:
    """What the scripts fill tables and downloads from. Members are stored by column."""
    others: dict[str, list[list[Any]]] = {
        wording.clustering_name(row): [] for row in compared.runs("genes")
    }
    for row in compared.table("genes/top_terms"):
        cells = [row[name] for name in ("cluster", "name", "term", "q", "count")]
        others[wording.clustering_name(row)].append(cells)
    return {
        "members": {axis: _members(compared, axis) for axis in compared.chosen},
        "terms": [row for row in compared.table("genes/terms") if row["q"] < TERMS_CUTOFF],
        "others": others,
    }


def pooled_contests(contests: Sequence[Row]) -> list[Row]:
    """The wins, ties and losses of all datasets together."""
    keys = ("reduction", "metric", "method", "rivals")
    totals: dict[tuple[str, ...], Counter[str]] = {}
    for row in contests:
        total = totals.setdefault(tuple(row[key] for key in keys), Counter())
        total.update({outcome: row[outcome] for outcome in OUTCOMES})
    return [dict(zip(keys, key, strict=True)) | dict(total) for key, total in totals.items()]


def confusion_matrix(rows: Sequence[Row]) -> tuple[list[str], dict[str, list[float]]]:
    """The predicted classes, "" last for no match, and each known class's counts in that order."""
    counts = {(row["class"], row["predicted"]): row["samples"] for row in rows}
    known, predicted = set(distinct(rows, "class")), set(distinct(rows, "predicted"))
    columns = sorted(known | predicted, key=lambda name: (not name, name))
    return columns, {a: [counts.get((a, b), 0) for b in columns] for a in sorted(known)}


def _members(compared: Compared, axis: str) -> dict[str, list[Any]]:
    rows = compared.table(f"{axis}/members")
    columns = {name: [row[name] for row in rows] for name in ("id", "cluster")}
    if any(row["membership"] is not None for row in rows):
        columns["membership"] = [row["membership"] for row in rows]
    if any(row.get("gene") not in (None, "", row["id"]) for row in rows):
        columns["gene"] = [row["gene"] for row in rows]
    return columns
