"""Opens a results folder of version 0.1, which had flat clusterings and one column of classes.

Its matrices and its chosen gene clusters are kept as they are. What that version did not
compute, such as eigengenes and groupings, is worked out from them. Nothing is written.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from orogen.arrays import Matrix
from orogen.evaluate.groups import group_samples
from orogen.evaluate.modules import describe_modules
from orogen.methods.registry import clustering_name
from orogen.model.annotation import FEATURES, SYMBOLS, Annotation, AnnotationFacts, Library
from orogen.model.comparison import GeneChoice
from orogen.model.design import SAMPLES, Design
from orogen.model.files import Tsv, load
from orogen.model.findings import Findings, Input, Provenance
from orogen.model.matrices import load_matrix
from orogen.model.study import DROPPED, ORIGINS, QUALITY, ROWS, Axis, Preparation, Study
from orogen.model.tree import GENES, NODES, Tree, TreeFacts
from orogen.prepare.design import build_design
from orogen.running.upgrade import KEPT_AS
from orogen.settings import resolve, without_paths
from orogen.versions import all_versions
from orogen.wording import CAUTION

NOTE = (
    f"{CAUTION}The values and clusters were computed by orogen 0.1, which did not normalise "
    "between samples or check their quality. They were described by the version named below."
)


def read_version1(folder: Path) -> Findings:
    dataset = resolve({"datasets": {"old": {"matrix": "old"}}})["datasets"]["old"]
    dataset |= {"normalise": "none", "time": "none", "subject": "none"}
    study = _study(folder, dataset)
    annotation = _annotation(folder, study)
    name = (folder.parent if folder.name == KEPT_AS else folder).resolve().name
    inputs = [Input(**record) for record in _json(folder / "inputs.json") or []]
    return Findings(
        study,
        annotation,
        describe_modules(study, _tree(folder), annotation),
        group_samples(study, seed=0),
        Provenance(name, inputs, all_versions(), without_paths(dataset), seed=0),
    )


def _study(folder: Path, dataset: dict[str, Any]) -> Study:
    expression = load_matrix(folder / "expression.npz")
    preparation = msgspec.convert(_json(folder / "expression.json"), Preparation, strict=False)
    genes, gene_axis = _axis(folder, "genes", expression)
    samples, sample_axis = _axis(folder, "samples", expression)
    origins, dropped = _table(ORIGINS, folder), _table(DROPPED, folder)
    # Of rows that share an id, the one with the highest mean stood for the gene.
    by_mean = np.argsort(expression.values.mean(axis=1), kind="stable")
    place = dict(zip(expression.rows[by_mean].tolist(), by_mean.tolist(), strict=True))
    values = expression.values[[place[row] for row in origins["row"]]]
    kept = origins.rename(columns={"id": "gene"})
    unflagged = dict.fromkeys(("outlier", "failed", "duplicate"), False)
    return Study(
        expression=expression,
        preparation=replace(
            preparation,
            notes=[NOTE, *preparation.notes],
            filters={str(k): int(n) for k, n in dropped["reason"].value_counts().items()},
        ),
        design=_design(folder, dataset),
        quality=QUALITY.frame({"sample": s, "offset": 0} | unflagged for s in expression.columns),
        expressed=Matrix(values, genes.rows, expression.columns),
        genes=genes,
        gene_axis=gene_axis,
        samples=samples,
        sample_axis=sample_axis,
        origins=origins,
        rows=ROWS.frame(pd.concat([kept, dropped.rename(columns={"id": "row"})])),
        dropped=dropped,
    )


def _axis(folder: Path, axis: str, expression: Matrix) -> tuple[Matrix, Axis]:
    if facts := _json(folder / axis / "prepared.json"):
        return load_matrix(folder / axis / "prepared.npz"), msgspec.convert(
            facts, Axis, strict=False
        )
    none = expression.rows[:0]
    columns = expression.columns if axis == "genes" else none
    reason = f"The {axis} were not clustered."
    return Matrix(np.empty((0, len(columns))), none, columns), Axis(0, 0, False, reason=reason)


def _design(folder: Path, dataset: dict[str, Any]) -> Design:
    sheet, column = load(SAMPLES, folder), _json(folder / "samples.json")["class_column"]
    traits = {column: dict(zip(sheet["sample"], sheet["class"], strict=True))} if column else {}
    named = dataset | {"class_column": column}
    return build_design(traits, sheet["sample"].tolist(), named, has_sheet=bool(column))


def _annotation(folder: Path, study: Study) -> Annotation:
    facts = msgspec.convert(
        _json(folder / "genes/annotation.json") or {}, AnnotationFacts, strict=False
    )
    if not facts.annotated:
        return Annotation({}, facts, SYMBOLS.frame(), _table(FEATURES, folder))
    with np.load(folder / "genes/annotation.npz") as stored:
        rows, genes, terms, names, indices = (
            stored[name] for name in ("gene_of_row", "genes", "terms", "names", "indices")
        )
        ones = np.ones(len(indices), np.int32)
        incidence = csr_array((ones, indices, stored["indptr"]), (len(genes), len(terms)))
    title, ids = f"GO {facts.aspect}" if facts.aspect else "Gene sets", study.genes.rows
    return Annotation(
        {title: Library(ids, rows, genes, terms, names, incidence)},
        replace(facts, scored=title),
        SYMBOLS.frame(pd.DataFrame({"id": ids[rows >= 0], "symbol": genes[rows[rows >= 0]]})),
        _table(FEATURES, folder),
    )


def _tree(folder: Path) -> Tree:
    choice = GeneChoice.load(folder)
    if (chosen := choice.recommendation) is None:
        return Tree(NODES.frame(), GENES.frame(), TreeFacts())
    members = choice.members[choice.members["cluster"] > 0].sort_values(["cluster", "id"])
    genes = pd.DataFrame({"id": members["id"], "module": "m" + members["cluster"].astype(str)})
    facts = TreeFacts(clustering_name(chosen.reduction, chosen.method, chosen.M))
    return Tree(NODES.frame(genes[["module"]].drop_duplicates()), GENES.frame(genes), facts)


def _table(file: Tsv, folder: Path) -> pd.DataFrame:
    """That version wrote no file for an axis that was not clustered."""
    return load(file, folder) if (folder / file.path).is_file() else file.frame()


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else None
