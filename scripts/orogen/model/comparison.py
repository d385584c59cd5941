"""The comparison of methods on one dataset: scores, the clustering to show, and the claims."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pandas as pd

from orogen.model.files import File, Json, Stored, Tsv, load

Verdict = Literal[
    "separate_groups",
    "continuum",
    "no_clear_structure",
    "too_few_to_tell",
    "nothing_to_test_against",
]
Reason = Literal[
    "separate_groups",
    "most_terms",
    "finest_stable",
    "best_silhouette",
    "most_stable",
    "only_candidate",
]


@dataclass(frozen=True)
class Plan:
    """counts: the M that were possible, for each axis that was clustered. notes: on the rest."""

    counts: dict[str, list[int]]
    notes: list[str]


@dataclass(frozen=True)
class Recommendation:
    """The clustering to show. docs/recommendation.md explains each `reason` and `verdict`.

    stability: the mean over its clusters. stable: that mean is high, and no cluster is weak.
    scores, random: its scores, and those of random centres at the same M and coverage.
    signal: whether it carries biology; None if that could not be tested.
    follows: the sheet's columns that it follows. labelled: the samples that have a class.
    """

    reduction: str
    method: str
    M: int
    terms: float | None
    silhouette: float | None
    stability: float | None
    scores: dict[str, Any]
    random: dict[str, Any]
    signal: bool | None
    class_p: float | None
    stable: bool
    reason: Reason
    verdict: Verdict
    separate_at: list[int]
    chosen_by_user: list[str]
    weak_clusters: list[int] = field(default_factory=list)
    separation_p: float | None = None
    counts_tried: list[int] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)
    labelled: int | None = None


Columns = dict[str, type]

RUN: Columns = {"reduction": str, "method": str, "M": int}
INDICES = ("index_0.0001", "index_0.001", "index_0.01", "index_0.1")
MEASURES = ("accuracy", "ari", "correlation", "distance")
GENE_MEASURES: Columns = dict.fromkeys((*INDICES, "terms", "coverage", "silhouette"), float)
GENE_MEASURES |= {"status": str, "clusters": int, "m": float}
TERM: Columns = {"M": int, "cluster": int, "term": str, "name": str, "count": int}
TERM |= {"cluster_size": int, "term_size": int, "background": int}
TERM |= {"p": float, "q": float, "genes": str}
MEMBER: Columns = {"id": str, "cluster": int, "membership": float, "rank": int}
MEMBER |= {"correlation": float, "margin": float, "neighbour": int}
CLAIM: Columns = dict.fromkeys(
    ("claim", "statement", "verdict", "preparation", "reduction", "M", "metric", "evidence"), str
)


def _on_both_axes(name: str, columns: Columns, rest: type | None = None) -> dict[str, Tsv]:
    return {axis: Tsv(f"{axis}/{name}", columns, rest) for axis in ("genes", "samples")}


PLAN = Json("plan.json", Plan)
TIMINGS = _on_both_axes("timings.tsv", RUN | {"seconds": float})
STRUCTURE = _on_both_axes(
    "structure.tsv",
    {"M": int, "reduction": str, "method": str, "p": float, "verdict": str, "separate": bool}
    | {"distance": float},
    rest=float,
)
STABILITY = _on_both_axes(
    "stability.tsv", RUN | dict.fromkeys(("terms", "silhouette", "stability", "weakest"), float)
)
GENE_SCORES = Tsv("genes/scores.tsv", RUN | GENE_MEASURES)
MATCHED = Tsv("genes/matched.tsv", RUN | {"scored": str} | GENE_MEASURES)
TOP_TERMS = Tsv(
    "genes/top_terms.tsv",
    RUN | {"cluster": int, "term": str, "name": str, "count": int, "q": float},
    exact=("q",),
)
GENE_MEMBERS = Tsv("genes/chosen/members.tsv", MEMBER | {"gene": str})
GENE_CLUSTERS = Tsv(
    "genes/chosen/clusters.tsv",
    {"cluster": int, "size": int, "terms": int, "highest_in": str, "explained": float}
    | {"class_p": float, "class_q": float, "stability": float, "name": str},
)
PROFILES = Tsv(
    "genes/chosen/profiles.tsv",
    {"cluster": int, "sample": str, "mean": float, "low": float, "high": float},
)
CHOSEN_TERMS = Tsv("genes/chosen/terms.tsv", TERM | {"folded_into": str}, exact=("p", "q"))
SAMPLE_SCORES = Tsv(
    "samples/scores.tsv",
    RUN
    | {"protocol": str, "accuracy": float, "error_rate": float}
    | dict.fromkeys((*MEASURES, *(f"{measure}_sd" for measure in MEASURES)), float)
    | {"runs": int, "status": str, "silhouette": float, "clusters": int, "samples": int},
)
CONFUSION = Tsv(
    "samples/confusion.tsv",
    RUN | {"protocol": str, "class": str, "predicted": str, "samples": float},
)
CONVERGENCE = Tsv("samples/convergence.tsv", RUN | {"evaluations": int, "objective": float})
INFORMATIVE = Tsv(
    "samples/informative_genes.tsv", {"id": str, "gene": str, "weight": float, "labels": str}
)
SAMPLE_MEMBERS = Tsv("samples/chosen/members.tsv", MEMBER | {"class": str})
SAMPLE_CLUSTERS = Tsv(
    "samples/chosen/clusters.tsv", {"cluster": int, "size": int, "stability": float}
)
POSITIONS = Tsv("samples/chosen/positions.tsv", {"id": str}, rest=float)
CLAIMS, SPEED = Tsv("claims.tsv", CLAIM), Tsv("timings.tsv", CLAIM)
CONTESTS = Tsv(
    "contests.tsv",
    dict.fromkeys(("reduction", "method", "rivals", "metric"), str)
    | dict.fromkeys(("wins", "ties", "losses"), int),
)
METHOD_MEANS = Tsv(
    "methods.tsv",
    dict.fromkeys(("axis", "reduction", "method"), str)
    | dict.fromkeys(("index", "terms", "coverage", "silhouette"), float)
    | {"runs": int, "failed": int},
)


class AxisResults(Stored):
    """Tables that are empty where an axis, or the method that they are about, was not run.

    Version 0.1 wrote no file then, so an absent file reads as an empty one.
    """

    @classmethod
    def empty(cls) -> Self:
        return cls(**{name: _nothing(part) for name, part in cls._parts().items()})

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        def content(part: File) -> Any:
            return load(part, folder) if Path(folder, part.path).is_file() else _nothing(part)

        return cls(**{name: content(part) for name, part in cls._parts().items()})


def _nothing(part: File) -> pd.DataFrame | None:
    return part.frame() if isinstance(part, Tsv) else None


@dataclass(frozen=True)
class GeneScores(AxisResults):
    """An M that the data do not allow has a row whose status starts with "skipped"."""

    scores: Annotated[pd.DataFrame, GENE_SCORES]
    matched: Annotated[pd.DataFrame, MATCHED]
    top_terms: Annotated[pd.DataFrame, TOP_TERMS]
    timings: Annotated[pd.DataFrame, TIMINGS["genes"]]


@dataclass(frozen=True)
class SampleScores(AxisResults):
    """scores: `samples` is the number of samples that accuracy and ari are of."""

    scores: Annotated[pd.DataFrame, SAMPLE_SCORES]
    confusion: Annotated[pd.DataFrame, CONFUSION]
    convergence: Annotated[pd.DataFrame, CONVERGENCE]
    informative_genes: Annotated[pd.DataFrame, INFORMATIVE]
    timings: Annotated[pd.DataFrame, TIMINGS["samples"]]


@dataclass(frozen=True)
class GeneChoice(AxisResults):
    """structure: one clustering at each M, tested for separation. stability: those resampled."""

    recommendation: Annotated[
        Recommendation | None, Json("genes/recommendation.json", Recommendation | None)
    ]
    structure: Annotated[pd.DataFrame, STRUCTURE["genes"]]
    stability: Annotated[pd.DataFrame, STABILITY["genes"]]
    members: Annotated[pd.DataFrame, GENE_MEMBERS]
    clusters: Annotated[pd.DataFrame, GENE_CLUSTERS]
    profiles: Annotated[pd.DataFrame, PROFILES]
    terms: Annotated[pd.DataFrame, CHOSEN_TERMS]


@dataclass(frozen=True)
class SampleChoice(AxisResults):
    """positions: `id`, then two columns named after their axes."""

    recommendation: Annotated[
        Recommendation | None, Json("samples/recommendation.json", Recommendation | None)
    ]
    structure: Annotated[pd.DataFrame, STRUCTURE["samples"]]
    stability: Annotated[pd.DataFrame, STABILITY["samples"]]
    members: Annotated[pd.DataFrame, SAMPLE_MEMBERS]
    clusters: Annotated[pd.DataFrame, SAMPLE_CLUSTERS]
    positions: Annotated[pd.DataFrame, POSITIONS]


@dataclass(frozen=True)
class Conclusions(Stored):
    """What follows from the scores. The claim on `speed` stands apart, as times never repeat."""

    plan: Annotated[Plan, PLAN]
    genes: GeneChoice
    samples: SampleChoice
    claims: Annotated[pd.DataFrame, CLAIMS]
    speed: Annotated[pd.DataFrame, SPEED]
    contests: Annotated[pd.DataFrame, CONTESTS]
    methods: Annotated[pd.DataFrame, METHOD_MEANS]


@dataclass(frozen=True)
class Comparison(Stored):
    """All but the tables of each single clustering and their enrichment."""

    genes: GeneScores
    samples: SampleScores
    conclusions: Conclusions
